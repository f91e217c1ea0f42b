"""Playing quick games while somebody waits at a terminal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from hexfront.arena.balance.fair_funds import PROBES, find_fair_funds
from hexfront.arena.balance.games import Series
from hexfront.arena.balance.report import FundsAdvice, advice_on
from hexfront.arena.executors import all_cores, workers
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import complain, progress
from hexfront.players.quick import QUICK
from hexfront.rules.state import State

_LINES_OF_PROGRESS = 10


def fairest_funds(start: State, funds: Sequence[int], games: int) -> FundsAdvice:
    """As far as about so many games can tell. `funds` are those that it has now, by side."""
    batch = -(-games // (PROBES + 3))
    prepare_seats([QUICK])
    with workers(min(batch, all_cores()), None) as pool:
        series = Series(start, pool)
        with counting_games("Finding fair funds", (PROBES + 3) * batch) as series.on_game:
            found = find_fair_funds(series, funds, list(series.play(batch)), batch)
    return advice_on(start, funds, found)


@contextmanager
def counting_games(title: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal. Anywhere else, as in Tiled's console, a line now and then."""
    played, stride = count(1), -(-total // _LINES_OF_PROGRESS)
    with progress("games") as bar:
        task = bar.add_task(title, total=total)

        def advance() -> None:
            bar.update(task, completed=(done := next(played)), refresh=True)
            if bar.disable and done % stride == 0:
                complain(f"{title}: {done} of {total} games")

        yield advance

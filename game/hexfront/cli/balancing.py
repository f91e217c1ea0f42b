"""Playing quick games while somebody waits at a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from hexfront.cli.terminal import progress

_LINES_OF_PROGRESS = 10


@contextmanager
def counting_games(
    title: str, total: int, tell: Callable[[str], object] = str
) -> Iterator[Callable[[], None]]:
    """A bar on a terminal. Elsewhere, as in Tiled's console, `tell` gets a line now and then."""
    played, stride = count(1), -(-total // _LINES_OF_PROGRESS)
    with progress("games") as bar:
        task = bar.add_task(title, total=total)

        def advance() -> None:
            bar.update(task, completed=(done := next(played)), refresh=True)
            if bar.disable and done % stride == 0:
                tell(f"{title}: {done} of {total} games")

        yield advance

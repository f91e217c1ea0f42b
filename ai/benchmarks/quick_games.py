"""Whether quick games tell the truth about a map, and whether they make random maps fair.

Run `python -m ai.benchmarks.quick_games agreement`, `speed` or `random-maps` from the checkout.
Each row stands alone, and may be asked for by its name.
"""

import time
from typing import Annotated

import typer

from hexfront.arena.balance.fair_funds import teams_of, wins_of
from hexfront.arena.balance.games import Series, with_extra_funds
from hexfront.arena.balance.openings import fair_head_starts, games_for
from hexfront.arena.balance.report import verdict_on
from hexfront.arena.executors import Workers, all_cores, workers
from hexfront.arena.summary import Rate, rate
from hexfront.authoring.battlefield.assemble import assemble
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.generator import Features, random_draft
from hexfront.authoring.library import find_map, list_maps
from hexfront.authoring.maps import load_map
from hexfront.cli.preparing import prepare_seats
from hexfront.players.chronicle import Chronicle
from hexfront.players.quick import QUICK, make_quick_games
from hexfront.players.seat import Seat
from hexfront.rules.state import State
from hexfront.storage.rulesets import load_rules

from .targets import require

Names = Annotated[list[str] | None, typer.Argument(help="Only these rows.")]

FIRST_SEED = 1000
"""No game that found a map's funds had a seed so high."""
FAIR_MARGIN = 0.08
MOST_SECONDS = 0.36
"""That is a thousand games in three minutes on two cores."""
_PLAIN, _KEYS = Features(), Features(keys=True)
MAPS = {
    "ash-ford": lambda: load_map(find_map("ash-ford")).state,
    "equal-funds": lambda: generated((12, 8), 11, _PLAIN, balanced=False),
    "fair-funds": lambda: generated((12, 8), 11, _PLAIN),
    "rich-blue": lambda: with_extra_funds(generated((12, 8), 12, _PLAIN), (0, 12)),
    "fixed-armies": lambda: generated((12, 8), 13, _PLAIN, factories=False),
}
SHAPES = {
    "plain": _PLAIN,
    "keys": _KEYS,
    "three": Features(3, keys=True),
    "four": Features(4, keys=True),
}
app = typer.Typer()


def generated(
    size: tuple[int, int],
    seed: int,
    features: Features,
    *,
    factories: bool = True,
    balanced: bool = True,
) -> State:
    """As `hexfront new --random` makes it."""
    draft = random_draft(size, seed, features, factories=factories)
    start = assemble(draft, load_rules(), seed, Problems()).state
    assert start
    return with_extra_funds(start, fair_head_starts(start, balanced * games_for(start), int))


def played(
    start: State, pool: Workers, games: int, seats: tuple[Seat, ...] = ()
) -> list[Chronicle]:
    return list(Series(start, pool, seats, seed=FIRST_SEED).play(games))


def shares_of(wins: list[int]) -> list[Rate]:
    return [rate(each, sum(wins)) for each in wins]


@app.command()
def agreement(names: Names = None, quick: int = 400, full: int = 100, jobs: int = 0) -> None:
    """Red's share and the verdict in quick games, and with `marshal` at full strength."""
    prepare_seats([QUICK])
    targets = {}
    with workers(jobs or all_cores()) as pool:
        for name in names or MAPS:
            start, shares = MAPS[name](), []
            for games in (played(start, pool, quick), played(start, pool, full, (QUICK, QUICK))):
                shares.append(red := shares_of(wins_of(teams_of(start), games))[0])
                print(f"{name}: {red} of {red.of}, {verdict_on(start, games)}", flush=True)
            guess, truth = shares
            agrees = truth.low <= (guess.rate or 0) <= truth.high
            targets[f"on {name}, the quick share is within the other's interval"] = agrees
    require(targets)


@app.command()
def speed(names: Names = None, games: int = 8) -> None:
    """The CPU time of a quick game on each skirmish map that the compiled loop plays."""
    prepare_seats([QUICK])
    targets = {}
    with workers(1) as pool:
        for name in names or [each.name for each in list_maps() if each.group == "skirmish"]:
            start = load_map(find_map(name)).state
            if names or make_quick_games(start):
                began = time.process_time()
                played(start, pool, games)
                seconds = (time.process_time() - began) / games
                targets[f"a game on {name} takes {seconds:.2f} s"] = seconds <= MOST_SECONDS
    require(targets)


@app.command()
def random_maps(
    names: Names = None, maps: int = 8, games: int = 50, balanced: bool = True, jobs: int = 0
) -> None:
    """Each side's share of whole quick games, on 16x12 maps from seed 100 on."""
    prepare_seats([QUICK])
    targets = {}
    with workers(jobs or all_cores()) as pool:
        for name in names or SHAPES:
            began, seeds = time.process_time(), range(100, 100 + maps)
            starts = [generated((16, 12), seed, SHAPES[name], balanced=balanced) for seed in seeds]
            seconds = (time.process_time() - began) / maps
            by_map = [wins_of(teams_of(start), played(start, pool, games)) for start in starts]
            shares = shares_of([sum(each) for each in zip(*by_map, strict=True)])
            print(f"{name}: {seconds:.1f} s a map; wins {by_map}", *shares, sep="\n  ", flush=True)
            fair = all(abs((each.rate or 0) - 1 / len(shares)) <= FAIR_MARGIN for each in shares)
            targets[f"on {name} maps, each side has a fair share"] = fair
    require(targets)


if __name__ == "__main__":
    app()

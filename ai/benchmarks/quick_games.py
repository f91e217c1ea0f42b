"""Whether quick games tell the truth about a map, and whether they make random maps fair.

Run `python -m ai.benchmarks.quick_games agreement` or `random-maps` from the checkout. Each row
stands alone, and may be asked for by its name.
"""

import time
from typing import Annotated

import typer

from hexfront.arena.balance.fair_funds import teams_of, wins_of
from hexfront.arena.balance.games import Series, with_extra_funds
from hexfront.arena.balance.openings import fair_head_starts, games_for
from hexfront.arena.executors import Workers, all_cores, workers
from hexfront.arena.summary import Rate, rate
from hexfront.authoring.battlefield.assemble import assemble
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.generator import Features, random_draft
from hexfront.authoring.library import find_map
from hexfront.authoring.maps import load_map
from hexfront.cli.preparing import prepare_seats
from hexfront.players.quick import QUICK
from hexfront.players.seat import Seat
from hexfront.rules.state import State
from hexfront.storage.rulesets import load_rules

from .targets import require

Names = Annotated[list[str] | None, typer.Argument(help="Only these rows.")]

FIRST_SEED = 1000
"""No game that found a map's funds had a seed so high."""
FAIR_MARGIN = 0.08
_PLAIN, _KEYS = Features(), Features(keys=True)
MAPS = {
    "ash-ford": lambda: load_map(find_map("ash-ford")).state,
    "keys-equal": lambda: generated((16, 12), 4, _KEYS, balanced=False),
    "keys": lambda: generated((16, 12), 4, _KEYS),
    "small": lambda: generated((12, 8), 2, _PLAIN),
    "fixed-armies": lambda: generated((12, 8), 3, _PLAIN, factories=False),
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


def wins_in(start: State, pool: Workers, games: int, seats: tuple[Seat, ...] = ()) -> list[int]:
    return wins_of(teams_of(start), list(Series(start, pool, seats, seed=FIRST_SEED).play(games)))


def shares_of(wins: list[int]) -> list[Rate]:
    return [rate(each, sum(wins)) for each in wins]


@app.command()
def agreement(names: Names = None, quick: int = 200, full: int = 40, jobs: int = 0) -> None:
    """Red's share in quick games, and with `marshal` at full strength."""
    prepare_seats([QUICK])
    targets = {}
    with workers(jobs or all_cores()) as pool:
        for name in names or MAPS:
            start = MAPS[name]()
            guess = shares_of(wins_in(start, pool, quick))[0]
            truth = shares_of(wins_in(start, pool, full, (QUICK, QUICK)))[0]
            print(f"{name}: {guess} of {guess.of} quick games, {truth} of {truth.of}", flush=True)
            agrees = truth.low <= (guess.rate or 0) <= truth.high
            targets[f"on {name}, the quick share is within the other's interval"] = agrees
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
            by_map = [wins_in(start, pool, games) for start in starts]
            shares = shares_of([sum(each) for each in zip(*by_map, strict=True)])
            print(f"{name}: {seconds:.1f} s a map; wins {by_map}", *shares, sep="\n  ", flush=True)
            fair = all(abs((each.rate or 0) - 1 / len(shares)) <= FAIR_MARGIN for each in shares)
            targets[f"on {name} maps, each side has a fair share"] = fair
    require(targets)


if __name__ == "__main__":
    app()

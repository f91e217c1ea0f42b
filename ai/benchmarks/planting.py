"""Checks that a review finds a bad turn that was planted in a game of `marshal`, and few others.

Run `python -m ai.benchmarks.planting --help` from the checkout. The games and their plants are
kept, so a second run costs only the reviews.
"""

from collections import Counter
from functools import partial
from itertools import islice
from statistics import fmean
from typing import Annotated, NamedTuple

import msgspec
import typer

from hexfront.arena.executors import in_order, workers
from hexfront.authoring.generator.suite import MEASURING_SEEDS, TESTING_SEEDS
from hexfront.files.atomic import write_atomically
from hexfront.session.record import MatchRecord
from hexfront.storage.saves.files import SUFFIX, read_save, write_save

from .chances import Calls, calibration, calls_in, reviewed
from .kept_games import Folder, KeptGames, start_of
from .plants import Plant, plant_in
from .targets import require

_FOUND, _FALSE_ALARMS = 0.85, 1.0


def planted(games: KeptGames, seed: int) -> tuple[Plant, MatchRecord] | None:
    """None for a game in which no costly turn was found."""
    note, save = games.path(seed, "-planted.json"), games.path(seed, f"-planted{SUFFIX}")
    if not note.exists():
        if made := plant_in(games.game(seed), seed):
            write_save(save, made[1])
        write_atomically(note, msgspec.json.encode(made and made[0]))
    plant = msgspec.json.decode(note.read_bytes(), type=Plant | None)
    return (plant, read_save(save)) if plant else None


class Trial(NamedTuple):
    """How the review did on one game, with its plant and without."""

    seed: int
    plant: Plant
    losses: dict[int, float]
    """Those of the spoilt game's turning points, by their steps."""
    alarms: int
    calls: Calls


def try_review(games: KeptGames, seed: int) -> Trial | None:
    """Playouts would see through fog, and take long with four sides: those games are left out."""
    scenario = start_of(seed).scenario
    if scenario.fog or len(scenario.sides) > 2 or not (found := planted(games, seed)):
        return None
    (plant, spoilt), unspoilt = found, reviewed(games.game(seed))
    losses = {each.step: round(each.loss, 3) for each in reviewed(spoilt).mistakes}
    return Trial(seed, plant, losses, len(unspoilt.mistakes), calls_in(unspoilt))


def main(
    folder: Folder,
    games: Annotated[int, typer.Option(help="How many are to have a plant.")] = 200,
    budget: Annotated[int, typer.Option(help="marshal's, in the games.")] = 40,
    tuning: Annotated[bool, typer.Option(help="Use the games that are not held back.")] = False,
    jobs: Annotated[int, typer.Option(help="How many processes.")] = 1,
) -> None:
    """Review each game twice: as it was played, and with one turn spoilt."""
    work = partial(try_review, KeptGames(folder, "marshal", budget))
    seeds = TESTING_SEEDS if tuning else MEASURING_SEEDS
    tally, trials = Counter[str](), list[Trial]()
    with workers(jobs) as pool:
        tried = (each for _, each in in_order(pool.run(work, seeds)))
        for trial in islice(filter(None, tried), games):
            seed, plant, losses, alarms, _ = trial
            tally["a turning point"] += plant.step in losses
            tally["the costliest"] += max(losses, key=losses.__getitem__, default=-1) == plant.step
            tally["the first"] += min(losses, default=-1) == plant.step
            trials.append(trial)
            told = f"{plant.way} at {plant.step} costs {plant.was - plant.left:.0%}"
            print(f"{seed}: {told}; {losses}; unspoilt {alarms}", flush=True)
    cost = fmean(each.plant.was - each.plant.left for each in trials)
    print(f"\n{games} plants, which cost {cost:.0%} on average.")
    for name, count in tally.items():
        print(f"The plant was {name} in {count} ({count / games:.0%}).")
    alarm_rate = fmean(each.alarms for each in trials)
    print(f"An unspoilt game has {alarm_rate:.2f} turning points. The chances in those games:\n")
    require(
        {
            **calibration([each.calls for each in trials]),
            f"the plant is the first in {_FOUND:.0%}": tally["the first"] >= _FOUND * games,
            "under one false alarm a game": alarm_rate < _FALSE_ALARMS,
        }
    )


if __name__ == "__main__":
    typer.run(main)

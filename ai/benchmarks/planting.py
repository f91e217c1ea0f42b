"""Checks that a review finds a bad turn that was planted in a game of `marshal`, and few others.

Run `python -m ai.benchmarks.planting --help` from the checkout. The games and their plants are
kept, so a second run costs only the reviews.
"""

from collections import Counter
from statistics import fmean
from typing import Annotated

import msgspec
import typer

from hexfront.authoring.generator.suite import MEASURING_SEEDS, TESTING_SEEDS
from hexfront.files.atomic import write_atomically
from hexfront.review.review import Review
from hexfront.session.record import MatchRecord
from hexfront.storage.saves.files import SUFFIX, read_save, write_save

from .chances import calibration, reviewed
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


def main(
    folder: Folder,
    games: Annotated[int, typer.Option(help="How many are to have a plant.")] = 200,
    budget: Annotated[int, typer.Option(help="marshal's, in the games.")] = 40,
    tuning: Annotated[bool, typer.Option(help="Use the games that are not held back.")] = False,
) -> None:
    """Playouts would see through fog, and take long with four sides: those games are left out."""
    kept, tally, costs = KeptGames(folder, "marshal", budget), Counter[str](), list[float]()
    unspoilt = list[Review]()
    for seed in TESTING_SEEDS if tuning else MEASURING_SEEDS:
        scenario = start_of(seed).scenario
        if scenario.fog or len(scenario.sides) > 2 or not (found := planted(kept, seed)):
            continue
        plant, spoilt = found
        unspoilt.append(reviewed(kept.game(seed)))
        losses = {each.step: round(each.loss, 3) for each in reviewed(spoilt).mistakes}
        tally["a turning point"] += plant.step in losses
        tally["the costliest"] += max(losses, key=losses.__getitem__, default=None) == plant.step
        tally["the earliest"] += min(losses, default=None) == plant.step
        costs.append(plant.was - plant.left)
        print(f"{seed}: {plant.way} at {plant.step} costs {costs[-1]:.0%}; {losses}", flush=True)
        if len(costs) == games:
            break
    print(f"\n{games} plants, which cost {fmean(costs):.0%} on average.")
    for name, count in tally.items():
        print(f"The plant was {name} in {count} ({count / games:.0%}).")
    alarms = fmean(len(each.mistakes) for each in unspoilt)
    print(f"An unspoilt game has {alarms:.2f} turning points. The chances in those games:\n")
    require(
        {
            **calibration(unspoilt),
            f"the plant is the costliest in {_FOUND:.0%}": tally["the costliest"] >= _FOUND * games,
            "under one false alarm a game": alarms < _FALSE_ALARMS,
        }
    )


if __name__ == "__main__":
    typer.run(main)

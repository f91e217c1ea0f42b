"""What abilities are worth to a level: it plays itself with their use forbidden.

With `--unseen`, the rules are the standard with ten abilities that no training has seen.
Run `python -m ai.benchmarks.abilities` from the checkout; `--help` lists what can be changed.
"""

import sys
import tomllib
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from hexfront.arena.executors import all_cores, workers
from hexfront.arena.summary import rate
from hexfront.authoring.generator.suite import MEASURING_SEEDS, unbegun_suite
from hexfront.files.checked import overlay
from hexfront.players.seat import Seat
from hexfront.rules.opening import begin_battle, with_armies
from hexfront.session.match import Match, player_seed
from hexfront.storage.rulesets import load_rules

from .conceded import play_out
from .targets import require

UNSEEN = Path(__file__).with_name("unseen-abilities.toml")
TARGETS = {False: 75, True: 65}
"""The least percentage of the decided games, by whether the abilities are unseen."""


class Trial(NamedTuple):
    """One game, on the generated map of its seed. Both sides field one army, the next each seed."""

    rules: str
    seats: tuple[Seat, Seat]
    """With abilities, and without."""
    seed: int
    gifted: int
    """The side that may use them."""


def play(trial: Trial) -> bool | None:
    """Whether the side with abilities won. None if it is undecided."""
    rules = load_rules(trial.rules)
    (start,) = unbegun_suite([trial.seed], rules=rules).values()
    if armies := list(rules.armies):
        start = with_armies(start, dict.fromkeys((0, 1), armies[trial.seed % len(armies)]))
    seats = {side: trial.seats[side != trial.gifted] for side in (0, 1)}
    seeds = {side: player_seed(trial.seed, side) for side in seats}
    outcome = play_out(Match(begin_battle(start), seats, seeds)).outcome
    return trial.gifted in outcome.winners if outcome and outcome.winners else None


def main(
    player: str = "marshal",
    settings: Annotated[str, typer.Option(help="TOML, laid over the player's profile.")] = "",
    rules: str = "theatre",
    unseen: bool = False,
    pairs: int = 100,
    first_seed: int = MEASURING_SEEDS[0],
    jobs: int = all_cores(),
) -> None:
    own = tomllib.loads(settings)
    seats = Seat(player, own), Seat(player, overlay(own, {"abilities": {"enabled": False}}))
    seeds = range(first_seed, first_seed + pairs)
    trials = [Trial(str(UNSEEN) if unseen else rules, seats, s, g) for s in seeds for g in (0, 1)]
    scores = []
    with workers(jobs) as pool:
        for _, score in pool.run(play, trials):
            scores.append(score)
            record = f"{scores.count(True)}-{scores.count(False)}"
            print(f"After {len(scores)} games: {record}", file=sys.stderr)
    won, decided = scores.count(True), len(scores) - scores.count(None)
    print(f"With abilities: {rate(won, decided)} of {decided} decided games, of {len(scores)}")
    least = TARGETS[unseen]
    require({f"it wins {least}% against itself without them": 100 * won >= least * max(1, decided)})


if __name__ == "__main__":
    typer.run(main)

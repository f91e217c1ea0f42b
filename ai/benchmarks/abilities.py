"""What abilities are worth to a level: it plays itself with their use forbidden.

With `--unseen`, the rules are the standard with ten abilities that no training has seen.
Run `python -m ai.benchmarks.abilities` from the checkout; `--help` lists what can be changed.
"""

import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from hexfront.arena.executors import all_cores, play_all
from hexfront.arena.fixtures import Fixture, RunSettings, schedule
from hexfront.arena.summary import rate
from hexfront.authoring.generator.suite import MEASURING_SEEDS, unbegun_suite
from hexfront.files.checked import overlay
from hexfront.players.seat import Seat
from hexfront.rules.opening import begin_battle
from hexfront.rules.ruleset import RuleSet
from hexfront.storage.rulesets import load_rules

from .officers import ROUNDS, SMALL_BUDGET
from .targets import require

UNSEEN = Path(__file__).with_name("unseen-abilities.toml")
TARGETS = {False: 75, True: 65}
"""The least percentage of the decided games, by whether the abilities are unseen."""


def fixtures(rules: RuleSet, seats: tuple[Seat, Seat], pairs: int, first: int) -> Iterator[Fixture]:
    """A swapped pair on each new generated map, with both sides fielding each army in turn."""
    armies = list(rules.armies) or [""]
    for seed in range(first, first + pairs):
        ((name, unbegun),) = unbegun_suite([seed], rules=rules).items()
        army = armies[seed % len(armies)]
        settings = RunSettings(seats, ROUNDS, armies=(army, army))
        yield from schedule(name, begin_battle(unbegun), settings, 2, seed, unbegun=unbegun)


def main(
    player: str = "marshal",
    settings: Annotated[
        str, typer.Option(help="TOML, laid over the player's profile.")
    ] = SMALL_BUDGET,
    rules: str = "theatre",
    unseen: bool = False,
    pairs: int = 100,
    first_seed: int = MEASURING_SEEDS[0],
    jobs: int = all_cores(),
) -> None:
    own = tomllib.loads(settings)
    seats = Seat(player, own), Seat(player, overlay(own, {"abilities": {"enabled": False}}))
    planned = list(fixtures(load_rules(UNSEEN if unseen else rules), seats, pairs, first_seed))
    scores = []
    for _, result in play_all(planned, jobs):
        if result.played.forfeits:
            sys.exit(f"{result.fixture.map}: a player forfeited: {result.played.forfeits}")
        scores.append(result.score(0))
        print(f"After {len(scores)} games: {scores.count(1)}-{scores.count(0)}", file=sys.stderr)
    won, decided = scores.count(1), scores.count(1) + scores.count(0)
    print(f"With abilities: {rate(won, decided)} of {decided} decided games, of {len(scores)}")
    least = TARGETS[unseen]
    require({f"it wins {least}% against itself without them": 100 * won >= least * max(1, decided)})


if __name__ == "__main__":
    typer.run(main)

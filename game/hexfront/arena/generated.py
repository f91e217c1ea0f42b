"""Games on generated maps: a new map for each seed."""

from collections.abc import Iterator
from dataclasses import dataclass

from hexfront.arena.fixtures import Fixture, RunSettings, schedule
from hexfront.authoring.generator.suite import KINDS, suite
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.state import State


@dataclass(frozen=True)
class GeneratedMaps:
    """A supply of random maps, one for each seed."""

    seeds: range
    fog: bool = False
    teams: bool = False
    rules: RuleSet | None = None

    def battle(self, number: int) -> tuple[str, State, int]:
        """Its name, its start and its seed. Maps of a kind share a name, and so their totals."""
        seed = self.seeds[number % len(self.seeds)]
        (start,) = suite([seed], fog=self.fog, teams=self.teams, rules=self.rules).values()
        return f"generated-{KINDS[seed % len(KINDS)]}", start, seed

    def schedule(self, settings: RunSettings, games: int, first: int = 0) -> Iterator[Fixture]:
        """The players take every seat in turn on each map."""
        each = settings.games_a_seed
        for number, played in enumerate(range(0, games, each), first):
            name, start, seed = self.battle(number)
            yield from schedule(name, start, settings, min(each, games - played), seed)

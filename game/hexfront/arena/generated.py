"""Games on generated maps: a new map for each seed."""

from collections.abc import Iterator
from dataclasses import dataclass

from hexfront.arena.fixtures import Fixture, RunSettings, schedule
from hexfront.authoring.generator.suite import KINDS, unbegun_suite
from hexfront.rules.opening import begin_battle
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
        name, unbegun, seed = self._unbegun(number)
        return name, begin_battle(unbegun), seed

    def _unbegun(self, number: int) -> tuple[str, State, int]:
        seed = self.seeds[number % len(self.seeds)]
        (unbegun,) = unbegun_suite(
            [seed], fog=self.fog, teams=self.teams, rules=self.rules
        ).values()
        return f"generated-{KINDS[seed % len(KINDS)]}", unbegun, seed

    def schedule(self, settings: RunSettings, games: int, first: int = 0) -> Iterator[Fixture]:
        """The players take every seat in turn on each map."""
        each = settings.games_a_seed
        for number, played in enumerate(range(0, games, each), first):
            (name, unbegun, seed), count = self._unbegun(number), min(each, games - played)
            yield from schedule(name, begin_battle(unbegun), settings, count, seed, unbegun=unbegun)

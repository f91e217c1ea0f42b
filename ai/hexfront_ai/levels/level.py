"""A player that is a method under a profile."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import msgspec

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront.rules.state import State
from hexfront.sim.compiling.kernels import Progress
from hexfront_ai.analysis.battle_index import BattleIndex, BattleIndexes
from hexfront_ai.levels.marshal import decide_by_search
from hexfront_ai.levels.purpose import with_intent
from hexfront_ai.levels.squads import decide_by_squads
from hexfront_ai.levels.wedge import decide_by_wedge
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.forecast import Forecaster
from hexfront_ai.profile.loading import load_profile, profile_files
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.jobs import prepare_search
from hexfront_ai.strategy.assessment import take_in
from hexfront_ai.strategy.memory import store
from hexfront_ai.strategy.powers import power_decision

_METHODS: dict[str, Callable[[Profile, View, BattleIndex, SearchCache], Decision]] = {
    "wedge": lambda profile, view, battle, _: decide_by_wedge(profile, view, battle),
    "squads": decide_by_squads,
    "search": decide_by_search,
}


class Level:
    def __init__(self, name: str, settings: Mapping[str, Any] | None = None, **preset: str) -> None:
        self.profile = load_profile(name, {**preset, **(settings or {})})
        self.files = profile_files(name)
        """Where the profile came from, so that the inspector can reload it."""
        self.settings: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self.profile))
        self._indexes = BattleIndexes(self.profile.goals)
        self._cache: SearchCache | None = None

    def decide(self, view: View) -> Decision:
        profile, scenario = self.profile, view.state.scenario
        if not self._cache or self._cache.scenario is not scenario:
            self._cache = SearchCache(scenario, profile.evaluation)
        battle, method = self._indexes.at(view.state), _METHODS[profile.method]
        power = power_decision(view, battle)
        if power and profile.fog.estimate and scenario.fog:
            # The view's events are told only once.
            return replace(power, memory=store(take_in(view, profile), view.memory))
        decision = power or method(profile, view, battle, self._cache)
        if view.explain and not power:
            return with_intent(decision, profile, view, battle, self._cache)
        return decision

    def prospects(self, state: State) -> dict[int, float]:
        """This makes it a `Judge`."""
        return self._forecaster.prospects(state)

    @cached_property
    def _forecaster(self) -> Forecaster:
        return Forecaster()

    def prepare(self, progress: Progress | None = None) -> None:
        if self.profile.method != "wedge":
            prepare_search(progress)

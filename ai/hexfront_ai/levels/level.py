"""A player that is a method under a profile."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import msgspec
from msgspec.structs import replace as changed

from hexfront.players.decision import Decision
from hexfront.players.extension import Extension
from hexfront.players.learner import Fit, Learner, TrainingGame
from hexfront.players.protocol import Player, View
from hexfront.players.quick import QuickGames
from hexfront.players.simulation import Simulation
from hexfront.rules.fog.minefields import suspicions_after
from hexfront.rules.questions import open_question
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import State
from hexfront.sim.compiling.kernels import Progress
from hexfront_ai.analysis.battle_index import BattleIndex, BattleIndexes
from hexfront_ai.evaluation.terms import network_of, tables_of, vector_of
from hexfront_ai.levels.answering import decide_answer
from hexfront_ai.levels.free_uses import free_use
from hexfront_ai.levels.marshal import decide_by_search
from hexfront_ai.levels.purpose import with_purpose
from hexfront_ai.levels.quick import BUDGET, QuickTurns, is_open_battle
from hexfront_ai.levels.quick_games import MOST_UNITS, CompiledGames
from hexfront_ai.levels.safeguards import (
    keeps_its_heal,
    with_needed_worker,
    with_overdue_purchase,
    without_penned_purchase,
)
from hexfront_ai.levels.squads import decide_by_squads
from hexfront_ai.levels.wedge import decide_by_wedge
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.forecast import may_win, prospects
from hexfront_ai.planning.simulation import FastSimulation
from hexfront_ai.profile.features import FIRST_PRICE
from hexfront_ai.profile.loading import load_profile, profile_files
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.jobs import prepare_search
from hexfront_ai.strategy.assessment import take_in
from hexfront_ai.strategy.memory import recall, store
from hexfront_ai.strategy.powers import power_decision
from hexfront_ai.training.fitting import first_guess, refit
from hexfront_ai.training.games import play_games
from hexfront_ai.training.network_fitting import first_network, refit_network

_METHODS: dict[str, Callable[[Profile, View, BattleIndex, SearchCache], Decision]] = {
    "wedge": lambda profile, view, battle, _: decide_by_wedge(profile, view, battle),
    "squads": decide_by_squads,
    "search": decide_by_search,
}


class Level:
    """One of the bundled players."""

    def __init__(self, name: str, settings: Mapping[str, Any] | None = None, **preset: str) -> None:
        self.profile = load_profile(name, {**preset, **(settings or {})})
        self.files = profile_files(name)
        """Where the profile came from, so that the inspector can reload it."""
        self.settings: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self.profile))
        self._indexes = BattleIndexes(self.profile.goals, self.profile.value)
        self._cache: SearchCache | None = None
        self.extension = Extension()
        """This makes it `Extendable`."""

    def decide(self, view: View) -> Decision:
        profile, scenario = self.profile, view.state.scenario
        battle, cache = self._indexes.at(view.state), self._cache_for(scenario)
        battle.extension = self.extension
        if scenario.fog and profile.goals.scouting:
            battle.looked = int(recall(view.memory).looked or "0", 16)
        if scenario.rules.has_abilities and profile.abilities.enemy:
            view = _minding_mines(view, battle)
        early = None if profile.search.powers else power_decision(view, battle)
        early = free_use(profile, view, battle, cache) or early
        question = open_question(view.state) if profile.method != "wedge" else None
        if question and view.unit is None:
            early = decide_answer(view, question, self.prospects)
        if early and profile.fog.estimate and scenario.fog:
            # The view's events are told only once.
            memory = take_in(replace(view, memory=early.memory), profile)
            return replace(early, memory=store(memory, view.memory))
        if not early and profile.search.powers and keeps_its_heal(profile, battle, cache):
            profile = changed(profile, search=changed(profile.search, powers=False))
        decision = early or _METHODS[profile.method](profile, view, battle, cache)
        if not question and profile.purchases.searched and profile.method != "wedge":
            decision = without_penned_purchase(decision, profile, view, battle, cache)
            decision = with_overdue_purchase(decision, profile, view, battle, cache)
            decision = with_needed_worker(decision, profile, view, battle)
        if view.explain and (view.appraise or not early):
            return with_purpose(decision, profile, view, battle, cache)
        return decision

    def prospects(self, state: State) -> dict[int, float]:
        """This and the next make it a `Judge`."""
        return prospects(self._cache_for(state.scenario), self._indexes.at(state), self.profile)

    def may_win(self, state: State) -> bool:
        return may_win(self._cache_for(state.scenario), self._indexes.at(state), self.profile)

    def stand_in(self, start: State) -> Player:
        """Its quick form or, where that would miss the point of a map, itself on a small budget."""
        if is_open_battle(start):
            return QuickTurns(self.profile)
        quick = copy(self)
        # Were it to ease off when ahead, it would have no budget left, and miss a deadline.
        search = changed(self.profile.search, budget=BUDGET, phases=1, ease=1.0)
        quick.profile = changed(self.profile, search=search)
        return quick

    def quick_games(self, start: State) -> QuickGames | None:
        """None for a map that self-play would miss the point of, or whose draws it lacks."""
        fits = is_open_battle(start, MOST_UNITS) and not start.rules.economy.draw
        return CompiledGames(self.profile, start.scenario) if fits else None

    def simulate(self, state: State) -> Simulation:
        """This makes it `Simulating`."""
        return FastSimulation.of(
            self._cache_for(state.scenario), self._indexes, self.profile, state
        )

    def first_guess(self) -> dict[str, Any]:
        """This and the next two make it a `Learner`."""
        prices = self.profile.value.prices
        return {"value": tables_of(first_guess(FIRST_PRICE + len(prices)), first_network(), prices)}

    def self_play(
        self,
        starts: Sequence[State],
        kinds: Sequence[str],
        budget: int,
        seed: int,
        known: Sequence[bytes] = (),
    ) -> list[TrainingGame]:
        return play_games(self.profile, starts, kinds, budget, seed, known)

    def learn(
        self, lessons: Sequence[TrainingGame], kinds: Sequence[str], prior: Learner | None
    ) -> Fit:
        held, value = prior.profile.value if isinstance(prior, Level) else None, self.profile.value
        games, network = [lesson.examples for lesson in lessons], network_of(value)
        weights, loss = refit(
            vector_of(value, kinds), network, vector_of(held, kinds) if held else None, games
        )
        network = refit_network(network, network_of(held) if held else None, weights, games)
        return Fit({"value": tables_of(weights, network, kinds)}, loss)

    def can_start_early(self, state: State) -> bool:
        """This makes it an `EarlyStarter`: as `recruit`, or on a tutorial's small board."""
        light = self.profile.squad_size == 1 or bool(state.scenario.story.steps)
        return light and self.profile.method == "squads" and not self.profile.lookahead.depth

    def _cache_for(self, scenario: Scenario) -> SearchCache:
        if not self._cache or self._cache.scenario is not scenario:
            self._cache = SearchCache(scenario, self.profile)
        return self._cache

    def prepare(self, progress: Progress | None = None) -> None:
        if self.profile.method != "wedge":
            prepare_search(progress)


def _minding_mines(view: View, battle: BattleIndex) -> View:
    """With what its events tell of the enemy's mines in its memory, and known to the battle."""
    memory = recall(view.memory)
    found = battle.surveyor.suspicions = suspicions_after(
        memory.suspicions, view.events, view.state, view.state.to_move
    )
    if found == memory.suspicions:
        return view
    return replace(view, memory=store(changed(memory, suspicions=found), view.memory))

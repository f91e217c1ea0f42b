"""Whole quick games in the compiled loop, and reading their accounts."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from statistics import fmean
from typing import TypeVar

import numpy as np

from hexfront.players.chronicle import Chronicle
from hexfront.rules.chance import roll
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import Outcome, State
from hexfront.rules.victory import sides_in
from hexfront.sim.compiling.records import Floats
from hexfront.sim.position import DRAW, PLAYING, REASONS, Position
from hexfront_ai.evaluation.context import TEAMS
from hexfront_ai.levels.quick import BUDGET, CHOICES
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.forecast import chance_from
from hexfront_ai.planning.layout import search_for
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.jobs import RUN, Job
from hexfront_ai.search.quick_games import ENTRIES, Entry, first_counts

MOST_UNITS = 80
"""At the start. The time of a turn grows with their square."""
_SPARE_UNITS, _SPARE_IN_PLAYOUT = 70, 20
_HASTY = 3
"""The budget of a playout."""
_EFFORT = 6000
"""For a round. A game then takes about a sixth of a second, whatever the map."""
_WITH_ABILITIES = 0.35
"""The share of that under rules with abilities, which make a plan dearer to try."""
_MOST_BUDGET = 120

Key = TypeVar("Key")


class CompiledGames:
    """The `QuickGames` of one scenario."""

    def __init__(self, profile: Profile, scenario: Scenario) -> None:
        self._cache, self._settings = SearchCache(scenario, profile), profile.search
        share = _WITH_ABILITIES if scenario.rules.has_abilities else 1
        self._effort = _EFFORT * share / len(scenario.sides)

    def play(self, start: State, seed: int, rounds: int) -> Chronicle:
        return self._chronicle(start, seed, rounds, _MOST_BUDGET, self._effort)

    def play_opening(self, start: State, seed: int, rounds: int) -> Chronicle:
        return self._chronicle(start, seed, rounds, BUDGET, inf)

    def _chronicle(
        self, start: State, seed: int, rounds: int, budget: int, effort: float
    ) -> Chronicle:
        pos, account = self._run(
            start, seed, start.round + rounds - 1, budget, effort, _SPARE_UNITS
        )
        (held, taken, dead, _), scenario = first_counts(pos), start.scenario
        team, sites = int(account[Entry.WINNER]), list(start.board.sites)
        winners = tuple(side for side in scenario.sides if scenario.teams[side] == team)
        outcome = Outcome(winners, REASONS[int(account[Entry.REASON])])
        bought = _counted(account[ENTRIES:held], list(start.rules.units))
        return Chronicle(
            outcome=None if team == PLAYING else outcome,
            last_round=int(account[Entry.LAST_ROUND]),
            log_odds=account[Entry.LOG_ODDS : ENTRIES].tolist(),
            bought=Counter({(side, kind): count for (kind, side), count in bought.items()}),
            deaths=_counted(account[dead:], range(len(pos.hexes))),
            held=_counted(account[held:taken], sites),
            turns=int(account[Entry.TURNS]),
            taken={cell for cell, _ in _counted(account[taken:dead], sites)},
        )

    def playout(self, start: State, side: int, seed: int, last_round: int) -> float:
        """The evaluation flatters whoever searched last, so every side's last verdict counts."""
        _, account = self._run(start, seed, last_round, _HASTY, inf, _SPARE_IN_PLAYOUT)
        if (winner := int(account[Entry.WINNER])) != PLAYING:
            return 0.5 if winner == DRAW else float(winner == start.scenario.teams[side])
        odds = account[Entry.LOG_ODDS : ENTRIES]
        return chance_from(
            fmean(odds[each] * (1 if start.allied(each, side) else -1) for each in sides_in(start))
        )

    def _run(
        self, start: State, seed: int, last_round: int, budget: int, effort: float, spare: int
    ) -> tuple[Position, Floats]:
        """Gives the game's account."""
        pos, ctx = self._cache.lay_out(start, spare=spare)
        account = np.zeros(first_counts(pos)[-1])
        account[: Entry.WINNER] = last_round, effort, budget
        search = search_for(pos, CHOICES, anneals=True)._replace(output=account)
        counters, settings = search.counters, self._settings
        counters.phases, counters.revisions = settings.phases, settings.revisions
        counters.replies, counters.trust = settings.replies, settings.trust
        counters.seed = roll(seed, "quick") % (1 << 30)
        RUN(Job.PLAY_QUICK_GAME, pos, ctx, search, search_for(pos, CHOICES, anneals=True))
        return pos, account


def _counted(counts: Floats, keys: Sequence[Key]) -> Counter[tuple[Key, int]]:
    """One table of an account, by its rows' keys and by side."""
    places = np.flatnonzero(counts).tolist()
    return Counter({(keys[each // TEAMS], each % TEAMS): int(counts[each]) for each in places})

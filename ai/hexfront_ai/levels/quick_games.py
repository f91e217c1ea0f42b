"""Whole quick games in the compiled loop, and reading their accounts."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from hexfront.players.chronicle import Chronicle
from hexfront.rules.chance import roll
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import Outcome, State
from hexfront.sim.compiling.records import Floats
from hexfront.sim.position import PLAYING, REASONS
from hexfront_ai.evaluation.context import TEAMS
from hexfront_ai.levels.quick import BUDGET, CHOICES
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.layout import search_for
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.jobs import RUN, Job
from hexfront_ai.search.quick_games import ENTRIES, Entry, first_counts

MOST_UNITS = 80
"""At the start. The time of a turn grows with their square."""
_SPARE_UNITS = 70

Key = TypeVar("Key")


class CompiledGames:
    """The `QuickGames` of one scenario."""

    def __init__(self, profile: Profile, scenario: Scenario) -> None:
        self._cache = SearchCache(scenario, profile)

    def play(self, start: State, seed: int, rounds: int) -> Chronicle:
        pos, ctx = self._cache.lay_out(start, spare=_SPARE_UNITS)
        held, taken, dead, end = first_counts(pos)
        account = np.zeros(end)
        account[Entry.ROUNDS] = start.round + rounds - 1
        search = search_for(pos, CHOICES, anneals=True)._replace(output=account)
        counters, scenario = search.counters, start.scenario
        counters.budget, counters.phases, counters.seed = BUDGET, 1, roll(seed, "quick") % (1 << 30)
        RUN(Job.PLAY_QUICK_GAME, pos, ctx, search, search)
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


def _counted(counts: Floats, keys: Sequence[Key]) -> Counter[tuple[Key, int]]:
    """One table of an account, by its rows' keys and by side."""
    places = np.flatnonzero(counts).tolist()
    return Counter({(keys[each // TEAMS], each % TEAMS): int(counts[each]) for each in places})

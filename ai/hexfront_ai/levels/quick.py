"""A level's quick stand-in, for when many games matter more than the best ones."""

import numpy as np

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront.rules.chance import roll
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.state import State
from hexfront.rules.victory import sides_in
from hexfront.sim.compiling.kernels import Progress
from hexfront.sim.steps import commands_for
from hexfront_ai.analysis.battle_index import BattleIndexes
from hexfront_ai.levels.free_uses import free_use
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.layout import search_for
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.drafting import MOST_BUILDERS, draft, enlist
from hexfront_ai.search.jobs import RUN, Job, prepare_search
from hexfront_ai.search.self_play import DECIDED, take_turn

BUDGET = 12
"""The plans that are tried for each unit."""
_LARGEST_ARMY = 40
"""Beyond this many units in all, one search of them costs more than a search for each squad."""
CHOICES = 1200


def is_open_battle(start: State, most_units: int = _LARGEST_ARMY) -> bool:
    """Whether it is of the kind that self-play knows: no fog, script, orders or exits."""
    scenario, units = start.scenario, [*start.army, *(each.unit for each in start.reserves)]
    told = scenario.script.with_goals or scenario.objectives.exits or any(u.duty for u in units)
    return not (scenario.fog or told or len(units) > most_units)


class QuickTurns:
    """A player that takes each turn as self-play does: one short search of its whole army."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._cache: SearchCache | None = None
        self._indexes = BattleIndexes(profile.goals, profile.value)

    def prepare(self, progress: Progress | None = None) -> None:
        prepare_search(progress)

    def decide(self, view: View) -> Decision:
        state = view.state
        quiet, decided = view.memory or (0, False)
        if not self._cache or self._cache.scenario is not state.scenario:
            self._cache = SearchCache(state.scenario, self._profile)
        if state.rules.has_abilities and (
            free := free_use(self._profile, view, self._indexes.at(state), self._cache)
        ):
            return free
        pos, ctx = self._cache.lay_out(state, spare=2 * MOST_BUILDERS)
        take_turn(pos, ctx, quiet, decided)
        search = search_for(pos, CHOICES, anneals=True)
        search = search._replace(output=np.empty(len(ctx.features) + len(ctx.viewpoint.terms)))
        counters = search.counters
        counters.budget, counters.phases = BUDGET, 1
        counters.seed = roll(view.seed, state.round, "quick") % (1 << 30)
        enlist(pos, ctx, search)
        draft(pos, ctx, search)
        for job in (Job.THINK, Job.TRACE):
            RUN(job.value, pos, ctx, search, search)  # type: ignore[arg-type]
        played = np.asarray(search.played)[: counters.played].tolist()
        commands = commands_for(self._cache.simulator, pos, played)
        fights = any(isinstance(each, Order) and each.action != "wait" for each in commands)
        quiet = 0 if fights else quiet + len(sides_in(state))
        memory = [quiet, bool(abs(ctx.viewpoint.log_odds) > DECIDED)]
        return Decision([*commands, EndTurn()], memory)

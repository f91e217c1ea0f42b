"""Keeping the search from buying what could never leave its factory."""

from msgspec.structs import replace

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront.rules.check import place_refusal
from hexfront.rules.commands import Build
from hexfront.sim.compiling.records import column
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.pockets import is_penned
from hexfront_ai.levels.searched_turn import Planned, SearchedTurn
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.planner import Planner
from hexfront_ai.profile.weights import Profile
from hexfront_ai.strategy.memory import recall


def without_penned_purchase(
    decision: Decision, profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
) -> Decision:
    """If it buys such a unit, that building's purchase is searched again without those kinds."""
    state = view.state
    while isinstance(build := decision.commands[0], Build) and is_penned(battle, build):
        turn, site = SearchedTurn(profile, view, battle, cache), build.site
        memory = replace(recall(decision.memory), builders=(site,), builds=())
        planner, ways_out = Planner(cache, battle, profile, memory, [], [site]), {}
        for name in state.rules.units:
            places = (Build(site, name, at) for at in state.board.within(site, 0, 1))
            free = [b for b in places if not (place_refusal(state, b) or is_penned(battle, b))]
            ways_out[name] = free
            if not free:
                column(planner.pos.kinds, "offered")[
                    cache.simulator.kind_row(battle.side, name)
                ] = 0
        match planner.improve((), profile.search.budget, view.seed, False):
            case (Build() as found,):
                found = found if found in ways_out[found.kind] else ways_out[found.kind][0]
                return turn.play(Planned(memory, (found,), planner))
        decision = turn.finish(memory)
    return decision

"""The method of `marshal`: a search of each squad's turn, from what the pipeline rates best."""

from msgspec.structs import replace

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.levels.searched_turn import SearchedTurn
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.profile.weights import Profile
from hexfront_ai.strategy.assessment import assess_turn, take_in
from hexfront_ai.strategy.squads import form_squad


def decide_by_search(
    profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
) -> Decision:
    memory = take_in(view, profile)
    if memory.round != view.state.round:
        memory = assess_turn(battle, memory, profile)
    battle.set_prices(*memory.prices)
    turn = SearchedTurn(profile, view, battle, cache)
    if memory.searched and (memory.power_due or battle.ready.intersection(memory.squad)):
        return turn.follow(memory)
    if not battle.ready:
        return turn.finish(memory)
    squad = form_squad(battle, max(1, profile.squad_size))
    return turn.play(turn.plan(replace(memory, squad=tuple(unit.id for unit in squad))))

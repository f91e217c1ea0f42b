"""When a level that mostly goes by its ratings stops to search: to win or not to lose, or
to weigh its officer's power.
"""

from msgspec.structs import replace

from hexfront.rules.commands import UsePower
from hexfront_ai.evaluation.context import NEXT_TURN
from hexfront_ai.levels.searched_turn import Planned, SearchedTurn
from hexfront_ai.planning.evaluator import Evaluator
from hexfront_ai.planning.urgency import caution_under, turns_to_defeat
from hexfront_ai.strategy.memory import Memory
from hexfront_ai.strategy.squads import form_squad

_FOR_A_WIN = (1, 3)
"""Factors on the budget, tried in turn. Most wins are plain, but a few take several units."""
_LAST_CHANCE = 2
"""The factor on the eve of a defeat, when only one move may save the game."""


def watch_objectives(
    turn: SearchedTurn, memory: Memory, begins: bool
) -> tuple[Memory, Planned | None]:
    """As a squad forms: how the races stand, and a searched plan if they call for one.

    `begins` is true for the first squad of a turn.
    """
    battle, profile, state = turn.battle, turn.profile, turn.state
    weights = profile.objectives
    if not (weights.weight or profile.search.budget):
        return memory, None
    # The turn's first look took in the whole army, and found nothing near its end.
    seen_whole = not begins and state.army.counts[battle.side] <= profile.search.friends
    if seen_whole and not (memory.racing or state.scenario.fog or state.scenario.script):
        return memory, None
    squad = [battle.unit(each) for each in memory.squad]
    evaluator = Evaluator(turn.cache, battle, profile.search, squad)
    soonest = evaluator.soonest()
    # Goals see to the keys, until the race for points is nearly run.
    horizon = weights.horizon / (2 if evaluator.ctx.viewpoint.scores else 1)
    racing = bool(weights.weight) and min(soonest) <= horizon
    memory = replace(memory, racing=racing)
    defeat = turns_to_defeat(soonest, battle.team)
    endangered = defeat <= weights.alarm
    # One squad's failure to find a win stands for those of the same units.
    hopeful = soonest[battle.team] <= NEXT_TURN and not seen_whole
    if profile.search.budget and (endangered or hopeful or (begins and turn.may_use_power())):
        everyone = tuple(unit.id for unit in form_squad(battle, profile.search.friends))
        for effort in _FOR_A_WIN if hopeful else [_LAST_CHANCE if defeat <= NEXT_TURN else 1]:
            planned = turn.plan(replace(memory, squad=everyone), effort)
            assert planned.planner
            if planned.planner.trace(planned.plan).wins:
                return memory, planned
        if endangered or UsePower() in planned.plan:
            return memory, planned
    if begins and weights.alarm:
        caution = caution_under(memory.caution, soonest, battle.team, profile.evaluation)
        if caution < memory.caution:
            memory = replace(memory, caution=caution, tempo="losing the race: take risks")
    return memory, None

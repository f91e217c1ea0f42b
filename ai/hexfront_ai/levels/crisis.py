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

_FOR_A_WIN = 3
"""A win that takes several units is hard to find, and seldom looked for."""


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
    squad = [battle.unit(each) for each in memory.squad]
    evaluator = Evaluator(turn.cache, battle, profile.search, squad)
    soonest = evaluator.soonest()
    # Goals see to the keys, until the race for points is nearly run.
    horizon = weights.horizon / (2 if evaluator.ctx.viewpoint.scores else 1)
    racing = bool(weights.weight) and min(soonest) <= horizon
    memory = replace(memory, racing=racing)
    endangered = turns_to_defeat(soonest, battle.team) <= weights.alarm
    # One squad's failure to find a win stands for those of the same units.
    hopeful = soonest[battle.team] <= NEXT_TURN and (
        begins or state.army.counts[battle.side] > profile.search.friends
    )
    if profile.search.budget and (endangered or hopeful or (begins and turn.may_use_power())):
        everyone = tuple(unit.id for unit in form_squad(battle, profile.search.friends))
        planned = turn.plan(replace(memory, squad=everyone), _FOR_A_WIN if hopeful else 1)
        assert planned.planner
        if endangered or UsePower() in planned.plan or planned.planner.trace(planned.plan).wins:
            return memory, planned
    if begins and weights.alarm:
        caution = caution_under(memory.caution, soonest, battle.team, profile.evaluation)
        if caution < memory.caution:
            memory = replace(memory, caution=caution, tempo="losing the race: take risks")
    return memory, None

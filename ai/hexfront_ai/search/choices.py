"""Every choice of the unit that moves next, each scored with the rest of the plan."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.legal import list_orders
from hexfront.sim.moves import flood
from hexfront.sim.position import GUARD, Position, StepAction, restore
from hexfront_ai.evaluation.context import Context
from hexfront_ai.search.intents import choose_landings
from hexfront_ai.search.trials import HOPELESS, Kept, Search, copy_plan, try_plan


@kernel
def score_choices(pos: Position, ctx: Context, search: Search, exactly: bool) -> None:
    """Improve the first step of TRIAL, into BEST. The first choice listed is the planned one.

    Unless asked `exactly`, a choice that cannot be the best may get too high a score.
    """
    counters = search.counters
    search.choice_scores[0] = try_plan(pos, ctx, search, 1, counters.replies, HOPELESS)
    copy_plan(search, Kept.TRIAL, Kept.CURRENT)
    copy_plan(search, Kept.TRIAL, Kept.BEST)
    restore(pos, search.start)
    search.choices[0], counters.choices = search.steps[0], 1
    list_choices(pos, ctx, search, search.steps[0].unit)
    seed = counters.seed
    for index in range(1, counters.choices):
        copy_plan(search, Kept.CURRENT, Kept.TRIAL)
        search.steps[0], counters.seed = search.choices[index], seed
        bar = HOPELESS if exactly else search.scores[Kept.BEST]
        search.choice_scores[index] = try_plan(pos, ctx, search, 1, counters.replies, bar)
        if search.scores[Kept.TRIAL] > search.scores[Kept.BEST]:
            copy_plan(search, Kept.TRIAL, Kept.BEST)


@kernel
def list_choices(pos: Position, ctx: Context, search: Search, slot: int) -> None:
    """Add the unit's orders to `search.choices`, while there is room. A guard attacks or stays."""
    unit, counters = pos.units[slot], search.counters
    orders, stops = search.choices[counters.choices :], flood(pos, slot)
    for index in range(list_orders(pos, slot, pos.scratch.reached[:stops], orders)):
        step = orders[index]
        if unit.stance == GUARD and step.action != StepAction.ATTACK and step.to != unit.cell:
            continue
        if step.action != StepAction.UNLOAD or choose_landings(pos, ctx, step, 0):
            search.choices[counters.choices] = step
            counters.choices += 1

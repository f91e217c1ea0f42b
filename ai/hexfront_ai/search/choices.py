"""Every choice that the search gives one unit."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.legal import list_orders
from hexfront.sim.moves import flood
from hexfront.sim.position import GUARD, Position, StepAction
from hexfront_ai.evaluation.context import Context
from hexfront_ai.search.intents import choose_landings, shirks
from hexfront_ai.search.plans import Search
from hexfront_ai.search.using import list_some_uses


@kernel
def list_choices(pos: Position, ctx: Context, search: Search, slot: int) -> None:
    """Add the unit's orders to `search.choices`, while there is room. A guard attacks or stays."""
    unit, counters = pos.units[slot], search.counters
    orders, stops = search.choices[counters.choices :], flood(pos, slot)
    for index in range(list_orders(pos, slot, pos.scratch.reached[:stops], orders)):
        step = orders[index]
        if unit.stance == GUARD and step.action != StepAction.ATTACK and step.to != unit.cell:
            continue
        if shirks(pos, step):
            continue
        if step.action != StepAction.UNLOAD or choose_landings(pos, ctx, step, 0):
            search.choices[counters.choices] = step
            counters.choices += 1
    if pos.game.occasions:
        counters.choices += list_some_uses(pos, ctx.hints, slot, search.choices[counters.choices :])

"""The orders that a unit may be given, listed for the AI's search and for the environment."""

from hexfront.sim.abilities import can_use, is_charged
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints, Table
from hexfront.sim.effects.scope import list_ring
from hexfront.sim.moves import can_attack, can_capture, can_land, next_passenger, within_span
from hexfront.sim.position import NOBODY, Position, Step, StepAction, Unit
from hexfront.sim.repertoire import Occasion


@kernel
def list_orders(pos: Position, slot: int, stops: Ints | list[int], orders: Table[Step]) -> int:
    """List the unit's legal orders that end on these hexes, which it can reach, and count them.

    Attacks come first, and abilities are left to `list_uses`.
    Those that do not fit are left out, and the caller chooses the `drops`.
    """
    unit, count = pos.units[slot], 0
    for other in range(pos.turn.slots):
        if within_span(pos, unit, pos.units[other]):
            for cell in stops:
                if not _boards(pos, unit, cell) and can_attack(pos, unit, cell, pos.units[other]):
                    count = _add(orders, count, slot, cell, StepAction.ATTACK, other)
    for cell in stops:
        acts = not _boards(pos, unit, cell)
        if acts and can_capture(pos, unit, cell):
            count = _add(orders, count, slot, cell, StepAction.CAPTURE, NOBODY)
        count = _add(orders, count, slot, cell, StepAction.WAIT, NOBODY)
        if acts and unit.load and can_unload(pos, slot, cell, NOBODY):
            count = _add(orders, count, slot, cell, StepAction.UNLOAD, NOBODY)
    return count


@kernel
def list_uses(pos: Position, slot: int, stops: Ints | list[int], orders: Table[Step]) -> int:
    """As `list_orders`, for the unit's abilities. There may be thousands."""
    unit, aims, count = pos.units[slot], pos.scope.aims, 0
    for row in range(pos.kinds[unit.kind].first_ability, pos.kinds[unit.kind].end_ability):
        ability = pos.abilities[row]
        for cell in stops:
            if is_charged(pos, unit, ability, Occasion.ORDERED) and not _boards(pos, unit, cell):
                ring = list_ring(pos, cell, ability.nearest, ability.farthest, NOBODY, aims)
                for aim in aims[:ring]:
                    if count < len(orders) and can_use(pos, slot, cell, row, aim):
                        orders[count].ability, orders[count].aim = row, aim
                        count = _add(orders, count, slot, cell, StepAction.USE, NOBODY)
    return count


@kernel
def can_unload(pos: Position, carrier: int, cell: int, after: int) -> bool:
    """Whether any passenger beyond the slot `after` could step off a carrier that stops there."""
    slot = next_passenger(pos, carrier, after)
    while slot != NOBODY:
        for direction in range(6):
            if can_land(pos, pos.units[slot], cell + pos.game.steps[direction]):
                return True
        slot = next_passenger(pos, carrier, slot)
    return False


@kernel
def _boards(pos: Position, unit: Unit, cell: int) -> bool:
    return cell != unit.cell and pos.hexes[cell].unit != NOBODY


@kernel
def _add(
    orders: Table[Step], count: int, slot: int, cell: int, action: StepAction, target: int
) -> int:
    if count == len(orders):
        return count
    step = orders[count]
    step.unit, step.to, step.action, step.target = slot, cell, action, target
    return count + 1

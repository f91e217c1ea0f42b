"""Keeping the trait `safe` up to date, on the careful side. The rules' own verdict is too dear.

A unit becomes safe here only if no enemy could attack it even over open ground.
"""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import within_span
from hexfront.sim.position import Place, Position, Step, StepAction, Unit


@kernel
def follow_safety(pos: Position, step: Step, moved: bool) -> None:
    """After a unit's order: judge again those whom its move or its kill may concern."""
    mover = pos.units[step.unit]
    kills = step.action == StepAction.ATTACK and pos.units[step.target].place == Place.GONE
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.place != Place.ON_BOARD:
            continue
        if (slot == step.unit and moved) or (kills and not unit.safe):
            unit.safe = _is_out_of_span(pos, unit)
        elif moved and mover.place == Place.ON_BOARD and within_span(pos, mover, unit):
            unit.safe = 0
    for slot in range(pos.turn.slots):
        if pos.units[slot].place == Place.ABOARD:
            pos.units[slot].safe = pos.units[pos.units[slot].carrier].safe


@kernel
def _is_out_of_span(pos: Position, unit: Unit) -> bool:
    for slot in range(pos.turn.slots):
        other = pos.units[slot]
        if other.place == Place.ON_BOARD and within_span(pos, other, unit):
            return False
    return True

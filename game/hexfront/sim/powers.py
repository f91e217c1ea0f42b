"""Ranks and officers. A unit's numbers change by its moving to another row of the kinds."""

from hexfront.sim.circumstances import refresh
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import Position


@kernel
def charge(pos: Position, owner: int, hp: int) -> None:
    """Charge a side's power, after a fight of its in which `hp` were lost in all."""
    side = pos.sides[owner]
    if not side.powered:
        side.charge = min(pos.game.power_charge[owner], side.charge + hp)


@kernel
def add_experience(pos: Position, slot: int, dealt: int) -> None:
    """Give the unit its experience for dealing that much, and any rank that this earns."""
    unit = pos.units[slot]
    unit.experience += dealt
    while 0 < pos.kinds[unit.kind].promotion <= unit.experience:
        unit.experience -= pos.kinds[unit.kind].promotion
        unit.kind += pos.game.rank_rows
        refresh(pos, slot)
    if pos.kinds[unit.kind].promotion == 0:
        unit.experience = 0


@kernel
def can_use_power(pos: Position) -> bool:
    """Whether the side to move has an officer whose power is charged."""
    return 0 < pos.game.power_charge[pos.turn.to_move] <= pos.sides[pos.turn.to_move].charge


@kernel
def set_powered(pos: Position, owner: int, powered: int) -> None:
    """Begin or end the bonuses of a side's power."""
    side = pos.sides[owner]
    shift, side.powered = (powered - side.powered) * pos.game.power_rows, powered
    if shift == 0:
        return
    for slot in range(pos.turn.slots):
        if pos.units[slot].side == owner:
            pos.units[slot].kind += shift
            refresh(pos, slot)

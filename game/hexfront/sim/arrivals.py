"""Units that join a battle under way."""

from hexfront.rules.arrivals import ARRIVAL_SPREAD
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_stand
from hexfront.sim.position import NOBODY, NOWHERE, Place, Position, Unit


@kernel
def bring_due(pos: Position) -> None:
    """Bring on the reserves of the side to move whose round has come."""
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        ours = unit.place == Place.IN_RESERVE and unit.side == pos.turn.to_move
        if ours and not unit.awaits and unit.arrives <= pos.turn.round_number:
            _bring(pos, slot)


@kernel
def call_up(pos: Position, trigger: int) -> bool:
    """Bring on the reserves that wait for the trigger of this name, and tell if there were any.

    One that finds no room is due from now on.
    """
    called = False
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.place == Place.IN_RESERVE and unit.awaits == trigger:
            called, unit.awaits, unit.arrives = True, 0, pos.turn.round_number
            pos.sides[unit.side].waiting -= 1 + unit.load
            pos.sides[unit.side].reserves += 1
            _bring(pos, slot)
    return called


@kernel
def _bring(pos: Position, slot: int) -> None:
    unit = pos.units[slot]
    cell = _room_near(pos, unit)
    if cell == NOWHERE:
        return
    unit.place, unit.cell, pos.hexes[cell].unit = Place.ON_BOARD, cell, slot
    pos.sides[unit.side].reserves -= 1
    pos.sides[unit.side].units += 1 + unit.load
    for other in range(pos.turn.slots):
        if pos.units[other].place == Place.ABOARD_IN_RESERVE and pos.units[other].carrier == slot:
            pos.units[other].place = Place.ABOARD


@kernel
def _room_near(pos: Position, unit: Unit) -> int:
    """The first free hex in the order of `Board.within`."""
    for far in range(ARRIVAL_SPREAD + 1):
        for x in range(-far, far + 1):
            for z in range(-far, far + 1):
                cell = unit.cell + x * pos.game.x_step + z * pos.game.z_step
                if max(abs(x), abs(z), abs(x + z)) != far or not 0 <= cell < len(pos.hexes):
                    continue
                ground = pos.hexes[cell]
                free = ground.unit == NOBODY and ground.x == pos.hexes[unit.cell].x + x
                if free and can_stand(pos.kinds[unit.kind], ground):
                    return cell
    return NOWHERE

"""Units that join a battle under way."""

from hexfront.rules.arrivals import ARRIVAL_SPREAD
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_stand
from hexfront.sim.position import (
    NOBODY,
    NOWHERE,
    Place,
    Position,
    Unit,
)


@kernel
def bring_reserves(pos: Position, trigger: int) -> None:
    """Those that wait for the trigger of this name. For 0, the mover's that are due."""
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.place != Place.IN_RESERVE:
            continue
        side = pos.sides[unit.side]
        if trigger and unit.arrives == -trigger:
            unit.arrives = pos.turn.round_number
            side.waiting -= 1 + unit.load
            side.reserves += 1
        elif (
            trigger
            or unit.side != pos.turn.to_move
            or not 0 <= unit.arrives <= pos.turn.round_number
        ):
            continue
        cell = _room_near(pos, unit)
        if cell != NOWHERE:
            unit.place, unit.cell, pos.hexes[cell].unit = Place.ON_BOARD, cell, slot
            side.reserves -= 1
            side.units += 1
            for other in range(pos.turn.slots if unit.load else 0):
                passenger = pos.units[other]
                if passenger.place == Place.ABOARD_IN_RESERVE and passenger.carrier == slot:
                    passenger.place = Place.ABOARD
                    side.units += 1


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

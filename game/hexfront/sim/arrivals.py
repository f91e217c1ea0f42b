"""Units that join a battle under way."""

from hexfront.rules.arrivals import ARRIVAL_SPREAD
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_stand
from hexfront.sim.position import (
    ABOARD,
    ABOARD_IN_RESERVE,
    IN_RESERVE,
    NOBODY,
    NOWHERE,
    ON_BOARD,
    Position,
    Unit,
)


@kernel
def bring_reserves(p: Position, trigger: int) -> None:
    """Those that wait for the trigger of this name. For 0, the mover's that are due."""
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.place != IN_RESERVE:
            continue
        side = p.sides[unit.side]
        if trigger and unit.arrives == -trigger:
            unit.arrives = p.turn.round_number
            side.waiting -= 1 + unit.load
            side.reserves += 1
        elif trigger or unit.side != p.turn.to_move or not 0 <= unit.arrives <= p.turn.round_number:
            continue
        cell = _room_near(p, unit)
        if cell != NOWHERE:
            unit.place, unit.cell, p.hexes[cell].unit = ON_BOARD, cell, slot
            side.reserves -= 1
            side.units += 1
            for other in range(p.turn.slots if unit.load else 0):
                passenger = p.units[other]
                if passenger.place == ABOARD_IN_RESERVE and passenger.carrier == slot:
                    passenger.place = ABOARD
                    side.units += 1


@kernel
def _room_near(p: Position, unit: Unit) -> int:
    """The first free hex in the order of `Board.within`."""
    for far in range(ARRIVAL_SPREAD + 1):
        for x in range(-far, far + 1):
            for z in range(-far, far + 1):
                cell = unit.cell + x * p.game.x_step + z * p.game.z_step
                if max(abs(x), abs(z), abs(x + z)) != far or not 0 <= cell < len(p.hexes):
                    continue
                ground = p.hexes[cell]
                free = ground.unit == NOBODY and ground.x == p.hexes[unit.cell].x + x
                if free and can_stand(p.kinds[unit.kind], ground):
                    return cell
    return NOWHERE

"""Fog, for a position that holds the whole truth. A search needs none of this: it has a view."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import in_zone, is_smoky
from hexfront.sim.position import (
    LAND,
    MOST_CARGO,
    NOBODY,
    NOWHERE,
    Place,
    Position,
    Step,
    StepAction,
    distance,
)
from hexfront.sim.routes import can_stop, find_route


@kernel
def watches(pos: Position, team: int, cell: int, on_land: bool) -> bool:
    """Whether the team would see a land unit there, or any other."""
    there = pos.hexes[cell]
    hidden = on_land and (pos.grounds[there.ground].hides != 0 or is_smoky(pos, there))
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.team == team and unit.place == Place.ON_BOARD:
            kind, here = pos.kinds[unit.numbers], pos.hexes[unit.cell]
            far = kind.sight + (pos.grounds[here.ground].outlook if kind.domain == LAND else 0)
            if distance(there, here) <= (1 if hidden else far):
                return True
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        ours = site.owner != NOBODY and pos.sides[site.owner].team == team
        if ours and distance(there, pos.hexes[site.cell]) <= 1:
            return True
    return False


@kernel
def veil(pos: Position, team: int) -> None:
    """Lift from the board the enemies that the team cannot see."""
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        on_land = pos.kinds[unit.kind].domain == LAND
        foe = unit.place == Place.ON_BOARD and unit.team != team
        if foe and not watches(pos, team, unit.cell, on_land):
            unit.place, pos.hexes[unit.cell].unit = Place.VEILED, NOBODY


@kernel
def unveil(pos: Position) -> None:
    """Put back on the board the units that `veil` lifted."""
    for slot in range(pos.turn.slots):
        if pos.units[slot].place == Place.VEILED:
            pos.units[slot].place, pos.hexes[pos.units[slot].cell].unit = Place.ON_BOARD, slot


@kernel
def spring_ambush(pos: Position, step: Step) -> None:
    """Unveil the position, and cut an order that was given on it down to what really happens."""
    unit, path = pos.units[step.unit], pos.scratch.path
    length = find_route(pos, unit, step.to)
    unveil(pos)
    pos.scratch.routed = length
    for place in range(1, length):
        other = pos.hexes[path[place]].unit
        blocked = other != NOBODY and pos.units[other].team != unit.team
        if blocked or (place < length - 1 and in_zone(pos, unit, path[place])):
            stop = place
            while stop > 0 and not can_stop(pos, unit, path[stop]):
                stop -= 1
            step.to, step.action, pos.scratch.routed = path[stop], StepAction.WAIT, stop + 1
            return
    if step.action == StepAction.UNLOAD:
        for place in range(MOST_CARGO):
            other = pos.hexes[step.drops[place]].unit
            if step.drops[place] != NOWHERE and other != NOBODY and other != step.unit:
                step.action = StepAction.WAIT

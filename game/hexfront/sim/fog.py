"""Fog, for a position that holds the whole truth. A search needs none of this: it has a view."""

from typing import NamedTuple

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints
from hexfront.sim.moves import can_stand, in_zone
from hexfront.sim.position import (
    LAND,
    MOST_CARGO,
    NOBODY,
    NOWHERE,
    ON_BOARD,
    UNLOAD,
    VEILED,
    WAIT,
    Position,
    Step,
    distance,
)
from hexfront.sim.scripting.facts import find_route


class Sight(NamedTuple):
    ranges: Ints
    """By row of the kinds."""
    outlook: Ints
    """By cell, as is `hides`."""
    hides: Ints


@kernel
def watches(p: Position, sight: Sight, team: int, cell: int, on_land: bool) -> bool:
    """Whether the team would see a land unit there, or any other."""
    there = p.hexes[cell]
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.team == team and unit.place == ON_BOARD:
            far = sight.ranges[unit.kind]
            far += sight.outlook[unit.cell] if p.kinds[unit.kind].domain == LAND else 0
            if distance(there, p.hexes[unit.cell]) <= (1 if on_land and sight.hides[cell] else far):
                return True
    for index in range(len(p.sites)):
        site = p.sites[index]
        ours = site.owner != NOBODY and p.sides[site.owner].team == team
        if ours and distance(there, p.hexes[site.cell]) <= 1:
            return True
    return False


@kernel
def veil(p: Position, sight: Sight, team: int) -> None:
    """Lift from the board the enemies that the team cannot see."""
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        on_land = p.kinds[unit.kind].domain == LAND
        foe = unit.place == ON_BOARD and unit.team != team
        if foe and not watches(p, sight, team, unit.cell, on_land):
            unit.place, p.hexes[unit.cell].unit = VEILED, NOBODY


@kernel
def unveil(p: Position) -> None:
    for slot in range(p.turn.slots):
        if p.units[slot].place == VEILED:
            p.units[slot].place, p.hexes[p.units[slot].cell].unit = ON_BOARD, slot


@kernel
def spring_ambush(p: Position, step: Step) -> None:
    """Unveil the position, and cut an order that was given on it down to what really happens."""
    game, unit = p.game, p.units[step.unit]
    index = find_route(p, unit, step.to)
    unveil(p)
    # The way is linked from its end, so the last obstacle that is met here comes first.
    stop, at = NOBODY, index
    while at != 0:
        other = p.hexes[game.way_cell[at]].unit
        blocked = other != NOBODY and p.units[other].team != unit.team
        if blocked or (at != index and in_zone(p, unit, game.way_cell[at])):
            stop = at
        at = game.way_from[at]
    while stop > 0:
        ground = p.hexes[game.way_cell[stop]]
        if ground.unit == NOBODY and can_stand(p.kinds[unit.kind], ground):
            break
        stop = game.way_from[stop]
    if stop != NOBODY:
        step.to, step.action = game.way_cell[stop], WAIT
    for place in range(MOST_CARGO if step.action == UNLOAD else 0):
        other = p.hexes[step.drops[place]].unit
        if step.drops[place] != NOWHERE and other != NOBODY and other != step.unit:
            step.action = WAIT

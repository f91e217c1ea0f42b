"""The effects that move a unit, and the mines that any way of entering a hex sets off."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.effects.scope import Scope
from hexfront.rules.effects.units import hurt
from hexfront.rules.state import State
from hexfront.rules.victory import judge_exit

COLLISION = 1
"""The hp that an enemy loses when something stops it from being pushed the whole way."""


def room_for(state: State, kind: str, cells: Iterable[Cell]) -> list[Cell]:
    """Those of the hexes that are free, and on which a unit of this kind can stand."""
    ground, numbers = state.scenario.ground, state.rules.units[kind]
    return [cell for cell in cells if not state.army.at(cell) and ground.can_stand(numbers, cell)]


def is_mined_against(state: State, unit: Unit, cell: Cell) -> bool:
    """Whether the unit would set off a mine by entering the hex."""
    mine = state.mines.get(cell)
    return (
        bool(mine and not state.allied(mine.side, unit.side)) and state.kind(unit).domain != "air"
    )


def set_off_mine(state: State, unit: Unit, events: list[ev.Event]) -> State:
    """For a unit that has just entered its hex."""
    if not (state.mines and is_mined_against(state, unit, unit.cell)):
        return state
    mines = dict(state.mines)
    mine = mines.pop(unit.cell)
    events.append(ev.Detonated(unit.cell, mine.side))
    return hurt(replace(state, mines=mines), [unit], mine.damage, events)


def drop(state: State, scope: Scope, events: list[ev.Event]) -> State:
    """Put each unit on the first hex that has room for it, whatever lies between."""
    for unit in scope.units:
        if state.army.get(unit.id) and (room := room_for(state, unit.kind, scope.cells)):
            landed = _moved(unit, room[0])
            events.append(ev.Dropped(landed, (unit.cell, landed.cell)))
            state = set_off_mine(judge_exit(state.with_unit(landed), landed), landed, events)
    return state


def shove(state: State, scope: Scope, hexes: int, events: list[ev.Event]) -> State:
    """Push the units straight away from the origin or, by a negative number, pull them to it.

    Those in front go first, so that they leave room.
    """
    board, sign = state.board, 1 if hexes > 0 else -1
    for unit in sorted(scope.units, key=lambda u: -sign * board.distance(scope.origin, u.cell)):
        if not state.army.get(unit.id):
            continue
        step, path, mined = sign * board.heading(scope.origin, unit.cell), [unit.cell], False
        while (
            len(path) <= abs(hexes) and not mined and room_for(state, unit.kind, [path[-1] + step])
        ):
            path.append(path[-1] + step)
            mined = is_mined_against(state, unit, path[-1])
        if path[1:]:
            events.append(ev.Pushed(unit := _moved(unit, path[-1]), tuple(path)))
            state = state.with_unit(unit)
        if mined:
            state = set_off_mine(state, unit, events)
        elif len(path) <= hexes and not scope.is_friend(state, unit.side):
            state = hurt(state, [unit], COLLISION, events)
    return state


def _moved(unit: Unit, cell: Cell) -> Unit:
    return replace(unit, cell=cell, capture_progress=0, dug=0)

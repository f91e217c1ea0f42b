"""The effects that change a hex, or put something on it."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Unit, unit_id
from hexfront.rules.board import Cell
from hexfront.rules.effects.moving import room_for
from hexfront.rules.effects.scope import Scope
from hexfront.rules.effects.units import in_order, take_off
from hexfront.rules.script import Effect
from hexfront.rules.state import Mine, State


def reshape(state: State, place: Sequence[Cell], terrain: str, events: list[ev.Event]) -> State:
    """Whatever cannot stand on the new ground is lost."""
    if cells := sorted(cell for cell in place if state.board.terrain[cell] != terrain):
        state = state.with_terrain(dict(state.terrain) | dict.fromkeys(cells, terrain))
        events.append(ev.Reshaped(tuple(cells), terrain))
    ground, standing = state.scenario.ground, filter(None, map(state.army.at, place))
    lost = [unit for unit in standing if not ground.can_stand(state.kind(unit), unit.cell)]
    return take_off(state, in_order(state, lost), True, events)


def lay_smoke(state: State, cells: Sequence[Cell], rounds: int, events: list[ev.Event]) -> State:
    events += [ev.Smoked(tuple(sorted(cells)))] * bool(cells)
    return replace(state, smoke=_prolonged(state.smoke, cells, state.after_rounds(rounds)))


def wreck(state: State, cells: Sequence[Cell], rounds: int, events: list[ev.Event]) -> State:
    events += map(ev.Wrecked, sorted(cells))
    return replace(state, wrecked=_prolonged(state.wrecked, cells, state.after_rounds(rounds)))


def _prolonged(ends: dict[Cell, int], cells: Sequence[Cell], until: int) -> dict[Cell, int]:
    return ends | {cell: max(until, ends.get(cell, 0)) for cell in cells}


def can_mine(state: State, scope: Scope, cell: Cell) -> bool:
    """An enemy's mine is no bar, or that would give it away. It is replaced."""
    ours = cell in state.mines and scope.is_friend(state, state.mines[cell].side)
    return not (ours or state.army.at(cell) or cell in state.board.sites)


def lay_mines(state: State, scope: Scope, damage: int, events: list[ev.Event]) -> State:
    mine = Mine(scope.side or 0, damage)
    events += [ev.Mined(tuple(sorted(scope.cells)), mine.side)] * bool(scope.cells)
    return replace(state, mines=state.mines | dict.fromkeys(scope.cells, mine))


def sweep(state: State, scope: Scope, events: list[ev.Event]) -> State:
    """Take up every mine there but a friend's."""
    mines = state.mines
    found = {c for c in scope.cells if c in mines and not scope.is_friend(state, mines[c].side)}
    events += [ev.Swept(tuple(sorted(found)))] * bool(found)
    return replace(state, mines={cell: mine for cell, mine in mines.items() if cell not in found})


def room_to_spawn(state: State, effect: Effect, scope: Scope) -> list[Cell]:
    """A hex for each new unit, as far as the army's cap allows."""
    side = scope.side or 0
    allowed = 0 if state.sides[side].out else state.rules.army.cap - state.army.counts[side]
    return room_for(state, effect.name, scope.cells)[: max(0, min(effect.amount, allowed))]


def spawn(state: State, scope: Scope, kind: str, events: list[ev.Event]) -> State:
    """One that an ability makes has to wait a turn, as if it had been bought."""
    side = scope.side or 0
    waits = scope.user is not None and side == state.to_move
    for cell in scope.cells:
        serial = state.sides[side].next_serial
        events.append(
            ev.Arrived(unit := Unit(unit_id(side, serial), kind, side, cell, acted=waits))
        )
        state = state.with_unit(unit).with_side(side, next_serial=serial + 1)
    return state

"""Who can attack where, as a view has it."""

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.danger import danger_at, firing_places
from hexfront.rules.movement import reach
from hexfront.rules.powers import foreseen
from hexfront.rules.state import State


def danger(view: State, unit: Unit) -> dict[Cell, list[Unit]]:
    """For each hex where the unit could stop and be attacked next turn, by whom."""
    stops = [cell for cell in reach(view, unit) if cell == unit.cell or not view.army.at(cell)]
    return danger_at(view, unit, stops)


def field_of_fire(view: State, unit: Unit) -> set[Cell]:
    """Every hex that the unit's weapons could reach in its next turn."""
    view = foreseen(view, view.to_move)
    kind = view.kind(unit)
    origins = firing_places(view, unit) if kind.armed else {}
    return {cell for origin in origins for cell in view.board.within(origin, *kind.range)}

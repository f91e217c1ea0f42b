"""How far a capture gets."""

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import capture_gain
from hexfront.rules.state import State


def progress_after(state: State, unit: Unit, cell: Cell) -> int:
    """The unit's progress if it now captured on `cell`. Moving there starts it afresh."""
    so_far = unit.capture_progress if cell == unit.cell else 0
    return so_far + capture_gain(unit.hp, state.kind(unit).capture)


def completes_capture(state: State, unit: Unit, cell: Cell) -> bool:
    """Whether capturing on `cell` now would take the building."""
    return progress_after(state, unit, cell) >= state.scenario.ground.buildings[cell].capture

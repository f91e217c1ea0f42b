"""The mouse and the keys while a scratch position is being edited."""

from collections.abc import Callable
from functools import partial

from hexfront.rules.board import Cell
from hexfront.rules.commands import Refusal
from hexfront.text.names import title
from hexfront.text.refusals import refusal_text
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.scratch import ScratchPosition
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.widgets.base import Callback

_OF_THE_GAME = ("undo", "redo", "end_turn", "skip", "next_unit", "previous_unit", "next_site")
_OF_A_REPLAY = ("play", "step_on", "step_back", "turn_on", "turn_back", "to_start", "to_end")
"""These actions would throw the edits away, or change the game unseen."""


class WhatIf:
    """The keys and the drags that edit a `ScratchPosition` position."""

    def __init__(self, inspection: Inspection) -> None:
        self._inspection, self._host = inspection, inspection.host
        self._edits_before_drag: int | None = None

    def begin(self) -> None:
        """The unit that is shown stays the one asked about, however the others are moved."""
        inspection, finding = self._inspection, self._inspection.finding
        past = inspection.question if inspection.looking_back else None
        unit = finding.unit if finding and not inspection.pending else inspection.picked_unit
        inspection.scratch = ScratchPosition(past.moment if past else inspection.debug.moment)
        inspection.scratch.take(unit)
        inspection.picked, inspection.looking_back = unit.id if unit else None, False
        inspection.refresh()

    def actions(self, scratch: ScratchPosition) -> dict[str, Callback]:
        edits: dict[str, Callable[[], Refusal | None]] = {}
        if scratch.in_hand:
            edits["put_here"] = lambda: scratch.move(self._host.cursor)
            edits["less_hp"] = partial(scratch.change_hp, -1)
            edits["more_hp"] = partial(scratch.change_hp, 1)
            edits["remove"] = scratch.remove
        if scratch.edits:
            edits["undo_edit"] = scratch.undo
        barred: dict[str, Callback] = dict.fromkeys(_OF_THE_GAME + _OF_A_REPLAY, self.remind)
        return barred | {name: partial(self._edit, edit) for name, edit in edits.items()}

    def remind(self) -> None:
        self._host.remark(f"This is not the game's position. {key_for('back')} goes back to it.")

    def drag(self, scratch: ScratchPosition, start: Cell, cell: Cell | None, dropped: bool) -> bool:
        """The unit follows the pointer over the hexes where it can stand."""
        if self._edits_before_drag is None:
            if not (unit := scratch.state.army.at(start)):
                return False
            scratch.take(unit)
            self._edits_before_drag = scratch.edits
        if cell is not None:
            before = scratch.moment
            self._host.move_cursor(cell, reveal=False)
            refusal = scratch.move(cell, amend=scratch.edits > self._edits_before_drag)
            if scratch.moment is not before:
                self._inspection.refresh()
            if dropped:
                self._complain(refusal)
        if dropped:
            self._edits_before_drag = None
        return True

    def _edit(self, edit: Callable[[], Refusal | None]) -> None:
        self._complain(edit())
        self._inspection.refresh()

    def _complain(self, refusal: Refusal | None) -> None:
        if refusal:
            self._host.window.play("refuse")
            self._host.remark(f"{title(refusal_text(refusal))}.")

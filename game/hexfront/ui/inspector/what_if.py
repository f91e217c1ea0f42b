"""The mouse and the keys while a scratch position is being edited."""

from collections.abc import Callable
from functools import partial

from hexfront.rules.board import Cell
from hexfront.rules.commands import Refusal
from hexfront.text.names import title
from hexfront.text.refusals import refusal_text
from hexfront.ui.inspector.inquiry import Inquiry
from hexfront.ui.inspector.scratch import Scratch
from hexfront.ui.kit.widgets.base import Callback

_OF_THE_GAME = ("undo", "redo", "end_turn", "skip", "next_unit", "previous_unit", "next_site")
_OF_A_REPLAY = ("play", "step_on", "step_back", "turn_on", "turn_back", "to_start", "to_end")
"""These actions would throw the edits away, or change the game unseen."""


class WhatIf:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._screen = inquiry, inquiry.screen
        self._edits_before_drag: int | None = None

    def begin(self) -> None:
        """The unit that is shown stays the one asked about, however the others are moved."""
        inquiry, finding = self._inquiry, self._inquiry.finding
        past = inquiry.question if inquiry.looking_back else None
        unit = finding.unit if finding and not inquiry.pending else inquiry.picked_unit
        inquiry.scratch = Scratch(past.moment if past else self._screen.moment)
        inquiry.scratch.take(unit)
        inquiry.picked, inquiry.looking_back = unit.id if unit else None, False
        inquiry.refresh()

    def actions(self, scratch: Scratch) -> dict[str, Callback]:
        edits: dict[str, Callable[[], Refusal | None]] = {}
        if scratch.in_hand:
            edits["put_here"] = lambda: scratch.move(self._screen.cursor)
            edits["less_hp"] = partial(scratch.change_hp, -1)
            edits["more_hp"] = partial(scratch.change_hp, 1)
            edits["remove"] = scratch.remove
        if scratch.edits:
            edits["undo_edit"] = scratch.undo
        barred: dict[str, Callback] = dict.fromkeys(_OF_THE_GAME + _OF_A_REPLAY, self.remind)
        return barred | {name: partial(self._edit, edit) for name, edit in edits.items()}

    def remind(self) -> None:
        self._screen.remark("This is not the game's position. Esc goes back to it.")

    def drag(self, scratch: Scratch, start: Cell, cell: Cell | None, dropped: bool) -> bool:
        """The unit follows the pointer over the hexes where it can stand."""
        if self._edits_before_drag is None:
            if not (unit := scratch.state.army.at(start)):
                return False
            scratch.take(unit)
            self._edits_before_drag = scratch.edits
        if cell is not None:
            before, self._screen.cursor = scratch.moment, cell
            refusal = scratch.move(cell, amend=scratch.edits > self._edits_before_drag)
            if scratch.moment is not before:
                self._inquiry.refresh()
            if dropped:
                self._complain(refusal)
        if dropped:
            self._edits_before_drag = None
        return True

    def _edit(self, edit: Callable[[], Refusal | None]) -> None:
        self._complain(edit())
        self._inquiry.refresh()

    def _complain(self, refusal: Refusal | None) -> None:
        if refusal:
            self._screen.window.play("refuse")
            self._screen.remark(f"{title(refusal_text(refusal))}.")

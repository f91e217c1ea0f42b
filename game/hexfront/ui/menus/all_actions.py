"""All that can be done on a screen, as a list: a controller has too few buttons for it."""

from collections.abc import Sequence

from hexfront.text.translation import tr
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.controls import Button

_ROWS = 11


class ActionsDialog(Dialog):
    """A button for each action that is on offer."""

    width, per_page = 620, 2 * _ROWS

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        offered = screen.actions()
        self._entries = {
            each.action: (tr(each.label), offered[each.action], key_for(each.action))
            for each in screen.bindings()
            if each.action in offered and each.label and each.action != "back"
        }
        for spot in screen.surface.spots:
            if spot.press:
                _, _, key = self._entries.get(spot.id, ("", None, ""))
                self._entries[spot.id] = f"{spot.label} {spot.shown}".strip(), spot.press, key

    def content(self) -> Sequence[Widget | None]:
        buttons = [
            Button(id, label, self.closing(press), key or " ")
            for id, (label, press, key) in self.pager.visible([*self._entries.items()])
        ]
        halves = buttons[:_ROWS], buttons[_ROWS:]
        columns = [Column(half, gap=4, grow=True) for half in halves]
        return [Row(columns, stretch=True), self.footer(Button("close", tr("Close"), self.close))]

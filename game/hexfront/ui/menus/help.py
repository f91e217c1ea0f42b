"""The help screen, made from the key bindings of the screen that opens it."""

from collections.abc import Sequence

from hexfront.text.translation import tr, tr_noop
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.keys import Binding
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Text, heading
from hexfront.ui.kit.widgets.controls import Button

_COLUMNS = 3
_HOW_TO_PLAY = tr_noop(
    "Each unit may move and then act once a turn. Select one, then a "
    "hex to move to or an enemy to attack: there are no dice, so the "
    "forecast is what will happen. Foot soldiers capture buildings. "
    "Towns pay each turn, and factories, airfields and ports build."
)
_MOUSE = (
    (tr_noop("Click"), tr_noop("Select, move, aim, confirm")),
    (tr_noop("Right-click"), tr_noop("Cancel")),
    (tr_noop("Point"), tr_noop("Path, forecast, enemy reach")),
    (tr_noop("Drag"), tr_noop("Pan")),
    (tr_noop("Wheel"), tr_noop("Zoom")),
)


class HelpDialog(Dialog):
    """The list of what each key does on this screen."""

    width = 1000

    def content(self) -> Sequence[Widget | None]:
        groups = {tr_noop("Mouse"): [(tr(how), what) for how, what in _MOUSE]}
        groups |= _rows_by_group(self.screen.help_bindings())
        columns: list[list[Widget]] = [[] for _ in range(_COLUMNS)]
        for group, rows in groups.items():
            column = min(columns, key=len)
            column += [Gap(height=6), Text(tr(group), 15, theme.GOLD, True)]
            for keys, what in rows:
                meaning = Text(tr(what), 13, theme.MUTED, lines=2, grow=True)
                column.append(Row([Text(keys, 13, bold=True, lines=2, width=96), meaning]))
        return [
            heading(tr("Help")),
            Text(tr(_HOW_TO_PLAY), 14, lines=4),
            Row([Column(each, gap=4, grow=True) for each in columns], gap=24, stretch=True),
            self.footer(Button("close", tr("Close"), self.close, primary=True)),
        ]


def _rows_by_group(bindings: Sequence[Binding]) -> dict[str, list[tuple[str, str]]]:
    keys: dict[tuple[str, str], list[str]] = {}
    for binding in bindings:
        if name := key_for(binding.action):
            keys.setdefault((binding.group, binding.help), []).append(name)
    groups: dict[str, list[tuple[str, str]]] = {}
    for (group, what), names in keys.items():
        # Shift+← Shift+↑ reads better as Shift+← ↑.
        held = names[0][: names[0].rfind("+", 0, -1) + 1]
        listed = " ".join([names[0], *(name.removeprefix(held) for name in names[1:])])
        groups.setdefault(group, []).append((listed, what))
    return groups

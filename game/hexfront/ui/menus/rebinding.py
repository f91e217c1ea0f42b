"""Choosing the key or the controller's button for each action."""

from collections.abc import Sequence
from functools import partial

from hexfront.text.names import title
from hexfront.text.translation import tr
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.keymap import KEYMAP, key_for
from hexfront.ui.kit.keys import BINDINGS, CONTEXTS, Binding
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Picker, Pressable

_MODIFIERS = ("shift", "ctrl", "alt", "command", "option", "windows", "meta")


class KeysDialog(Dialog):
    """The list of actions, in which their keys are changed."""

    width = 680
    _context, _awaited = next(iter(CONTEXTS)), ""

    def take_key(self, key: str) -> bool:
        if not self._awaited:
            return False
        if key.rpartition("+")[2][1:] not in _MODIFIERS:
            if key != "escape" or self._awaited == "back":
                self.screen.window.change_settings(keys=KEYMAP.rebound(self._awaited, key))
            self._awaited = ""
        return True

    def content(self) -> Sequence[Widget | None]:
        window = self.screen.window
        where = Picker.among("where", tr("Where"), [*CONTEXTS], self._context, self._show, tr)
        rows = [self._row(each) for each in self.pager.visible(CONTEXTS[self._context])]
        clashing = [title(action) for action in KEYMAP.chosen if _conflicts(action)]
        unknown = sorted(KEYMAP.chosen.keys() - BINDINGS.keys())
        reset = partial(window.change_settings, keys={}) if KEYMAP.chosen else None
        problems = [tr("In conflict: {list}.", list=", ".join(clashing))] * bool(clashing)
        problems += [tr("There is no action {list}.", list=", ".join(unknown))] * bool(unknown)
        close = Button("close", tr("Close"), self.close)
        return [
            Row([Column([heading(tr("Keys"))], grow=True), where]),
            Column(rows, gap=3),
            *(note(each, 2, theme.BAD) for each in problems),
            self.footer(Button("reset", tr("Defaults"), reset), close),
        ]

    def _show(self, context: str) -> None:
        self._context, self._awaited, self.pager.page = context, "", 0

    def _row(self, binding: Binding) -> Widget:
        action, others = binding.action, _conflicts(binding.action)
        keys = "  ".join(filter(None, (key_for(action, False), key_for(action, True))))
        names = ", ".join(map(title, others))
        about = tr("Also {list}", list=names) if others else tr(binding.help)
        cells = [
            Text(title(action), 13, bold=True, width=140),
            Text(about, 12, theme.BAD if others else theme.MUTED, grow=True),
            Text(tr("Press one…") if action == self._awaited else keys, 13, theme.GOLD, True),
        ]
        wait = partial(setattr, self, "_awaited", action)
        return Pressable(f"bind {action}", title(action), Row(cells), wait, pad_y=5)


def _conflicts(action: str) -> list[str]:
    return KEYMAP.conflicts(action) if action in BINDINGS else []

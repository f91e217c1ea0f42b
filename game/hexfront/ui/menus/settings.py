"""The settings dialog. A change takes effect, and is stored, at once."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from hexfront.storage.settings import Speed
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.widgets import Button, Choice, Column, Row, Text, Widget, heading, note
from hexfront.ui.menus.rebinding import KeysDialog

_PERCENT = "{}%".format


def on_or_off(value: bool) -> str:
    return "On" if value else "Off"


def problem_text(problem: str) -> str:
    return f"{problem}\nThe file is left as it is, and changes to the settings last until you quit."


class SettingsDialog(Dialog):
    width = 480

    def content(self) -> Sequence[Widget | None]:
        problem, switch = self.screen.window.settings_problem, (False, True)
        rows = [
            self._row("Volume", "volume", range(0, 101, 10), _PERCENT),
            self._row("Music", "music", range(0, 101, 10), _PERCENT),
            self._row("Interface scale", "interface_scale", (75, 90, 100, 110, 125, 150), _PERCENT),
            self._row("Animation speed", "animation", get_args(Speed), str.capitalize),
            self._row("Reduced motion", "reduced_motion", switch, on_or_off),
            self._row("Full screen", "full_screen", switch, on_or_off),
            self._row("Danger overlay", "danger_overlay", switch, on_or_off),
            self._row("Warn of idle units", "warn_of_idle_units", switch, on_or_off),
        ]
        return [
            heading("Settings"),
            Column(rows, gap=6),
            note(problem_text(problem), 8, theme.BAD) if problem else None,
            self.footer(
                Button("keys", "Keys", lambda: self.screen.open(KeysDialog(self.screen))),
                Button("close", "Close", self.close),
            ),
        ]

    def _row(
        self, name: str, key: str, values: Sequence[Any], show: Callable[[Any], str]
    ) -> Widget:
        window = self.screen.window
        present = getattr(window.settings, key)
        offered = values if present in values else sorted([*values, present])
        choice = Choice.among(
            key, name, offered, present, lambda value: window.change_settings(**{key: value}), show
        )
        return Row([Text(name, 16, grow=True), choice])

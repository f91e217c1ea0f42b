"""The settings dialog. A change takes effect, and is stored, at once."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from hexfront.storage.catalogues import language_for, language_names
from hexfront.storage.settings import Speed
from hexfront.text.names import title
from hexfront.text.translation import tr
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Picker
from hexfront.ui.menus.rebinding import KeysDialog

_PERCENT = "{}%".format
_SCALES = 75, 90, 100, 110, 125, 150


def on_or_off(value: bool) -> str:
    return tr("On") if value else tr("Off")


def _language_name(code: str) -> str:
    return language_names()[language_for(code)] if code else tr("The system's")


def problem_text(problem: str) -> str:
    return tr(
        "{problem}\nThe file is left as it is, and changes to the settings last until you quit.",
        problem=problem,
    )


class SettingsDialog(Dialog):
    """The player's settings, to change."""

    width = 480

    def content(self) -> Sequence[Widget | None]:
        problem, switch = self.screen.window.settings_problem, (False, True)
        rows = [
            self._row(tr("Language"), "language", ["", *language_names()], _language_name),
            self._row(tr("Volume"), "volume", range(0, 101, 10), _PERCENT),
            self._row(tr("Music"), "music", range(0, 101, 10), _PERCENT),
            self._row(tr("Interface scale"), "interface_scale", _SCALES, _PERCENT),
            self._row(tr("Animation speed"), "animation", get_args(Speed), title),
            self._row(tr("Reduced motion"), "reduced_motion", switch, on_or_off),
            self._row(tr("Full screen"), "full_screen", switch, on_or_off),
            self._row(tr("Danger overlay"), "danger_overlay", switch, on_or_off),
            self._row(tr("Warn of idle units"), "warn_of_idle_units", switch, on_or_off),
        ]
        return [
            heading(tr("Settings")),
            Column(rows, gap=6),
            note(problem_text(problem), 8, theme.BAD) if problem else None,
            self.footer(
                Button("keys", tr("Keys"), lambda: self.screen.open(KeysDialog(self.screen))),
                Button("close", tr("Close"), self.close),
            ),
        ]

    def _row(
        self, name: str, key: str, values: Sequence[Any], show: Callable[[Any], str]
    ) -> Widget:
        window = self.screen.window
        present = getattr(window.settings, key)
        offered = values if present in values else sorted([*values, present])
        choice = Picker.among(
            key, name, offered, present, lambda value: window.change_settings(**{key: value}), show
        )
        return Row([Text(name, 16, grow=True), choice])

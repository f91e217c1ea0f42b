"""Typing what a person at this screen is called."""

from collections.abc import Callable, Sequence

from hexfront.players.seat import LONGEST_NAME
from hexfront.text.translation import tr
from hexfront.ui.kit.form import Field, Form
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.controls import Button


class NameDialog(Form):
    """The form that asks for a player's name."""

    def __init__(self, screen: Screen, present: str, keep: Callable[[str], object]) -> None:
        super().__init__(screen, [Field("name", tr("Name"), LONGEST_NAME, present)])
        self._keep = keep

    def content(self) -> Sequence[Widget | None]:
        done = Button("done", tr("Done"), self.submit, primary=True)
        return [self.box(self.active), self.footer(self.cancel_button(), done)]

    def submit(self) -> None:
        self._keep(self.active.text.strip())
        self.close()

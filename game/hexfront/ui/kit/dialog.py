"""A panel that takes all input until it is closed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from hexfront.errors import HexfrontError
from hexfront.text.translation import tr
from hexfront.ui.kit import theme
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, heading
from hexfront.ui.kit.widgets.controls import Button, Pager
from hexfront.ui.kit.widgets.surface import Placed


class Dialog:
    """A panel that takes all input until it is closed."""

    width: float = 460
    dimming = theme.faded(theme.INK, 0.62)
    anchor = 0.5, 0.5
    per_page = 10

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    @cached_property
    def pager(self) -> Pager:
        """For a long list or text. The wheel and the page keys turn it."""
        return Pager(self.per_page)

    def content(self) -> Sequence[Widget | None]:
        """Its widgets, from the top down."""
        raise NotImplementedError

    def actions(self) -> Mapping[str, Callback]:
        """By their names in `keys.py`. They come before those that work its controls."""
        return {"back": self.close}

    def typed(self, text: str) -> None:
        """The player typed this."""

    def take_key(self, key: str) -> bool:
        """True keeps a key from meaning any action."""
        return False

    def close(self) -> None:
        if self in self.screen.dialogs:
            self.screen.dialogs.remove(self)
        self.screen.changed()

    def closing(self, action: Callback | None) -> Callback:
        """An action that closes the dialog first."""

        def close_and_act() -> None:
            self.close()
            if action:
                action()

        return close_and_act

    def place(self) -> Placed:
        body = Column(self.content(), gap=12)
        panel = Panel(body, pad=24, radius=14, edge=theme.CONTROL, width=self.width)
        return Placed(panel, self.anchor, keyboard=f"dialog {id(self)}", dimming=self.dimming)

    def cancel_button(self) -> Widget:
        return Button("cancel", tr("Cancel"), self.close)

    def footer(self, *buttons: Widget | None) -> Widget:
        return Row([self.pager.control(), Gap(grow=True), *buttons])


@contextmanager
def noticing(screen: Screen, title: str) -> Iterator[None]:
    """A HexfrontError ends the block, and is shown in a notice with this title."""
    try:
        yield
    except HexfrontError as error:
        screen.open(Notice(screen, title, str(error)))


@dataclass(eq=False)
class Notice(Dialog):
    """Some text and a row of answers. The last answer is the primary one; Escape just closes."""

    screen: Screen
    title: str
    text: str
    answers: Sequence[tuple[str, Callback | None]] = ()
    width = 540

    def content(self) -> Sequence[Widget | None]:
        answers = self.answers or [(tr("OK"), None)]
        buttons = [
            Button(f"answer {place}", words, self.closing(action), primary=place == len(answers))
            for place, (words, action) in enumerate(answers, 1)
        ]
        body = Text(self.text, 16, lines=22)
        return [heading(self.title), body, Gap(height=2), self.footer(*buttons)]

"""What a map says or asks, in a dialog that keeps clear of the hexes that it is about."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from hexfront.rules import events as ev
from hexfront.rules.board import Cell
from hexfront.rules.script import Portrait, Question, name_key
from hexfront.rules.state import State
from hexfront.text.names import own_name
from hexfront.text.translation import tr, tr_data
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.keymap import with_keys
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Button

_LOW, _HIGH = (0.4, 0.88), (0.4, 0.14)
_BAND = 0.42
"""The share of the window's height that a dialog at the top or at the bottom may cover."""


class MessageDialog(Dialog):
    """What the map has to say. The board stays bright, since the message is about a place on it."""

    width, per_page = 560, 16
    dimming = theme.faded(theme.INK, 0.15)
    anchor = _LOW

    def __init__(
        self, screen: Screen, text: str, speaker: str = "", face: Picture | None = None
    ) -> None:
        super().__init__(screen)
        self.text, self.speaker, self._face = tr_data(text), own_name(speaker), face

    def keep_clear_of(self, heights: Sequence[float]) -> "MessageDialog":
        """Each is from 0 at the top of the window to 1 at the bottom."""
        above, below = (
            sum(0 <= each <= _BAND for each in e) for e in (heights, [1 - h for h in heights])
        )
        self.anchor = _HIGH if below > above else _LOW
        return self

    def content(self) -> Sequence[Widget | None]:
        done = Button("ok", tr("OK"), partial(self.pager.turn_or, self.close), primary=True)
        return [Row([*self._speech(), done], gap=16)]

    def _speech(self) -> list[Widget]:
        name = Text(self.speaker, 15, theme.GOLD, True) if self.speaker else None
        page = self.pager.page_of(with_keys(self.text), 16, 320)
        words = Column([name, page, self.pager.control()], gap=4, grow=True)
        return [Icon(self._face, 96) if self._face else Icon(icon("message"), 40), words]


class QuestionDialog(MessageDialog):
    """A choice in dialogue. It can be put aside to look at the board, but not passed over."""

    def __init__(
        self,
        screen: Screen,
        question: Question,
        face: Picture | None,
        choose: Callable[[int], None],
    ) -> None:
        super().__init__(screen, question.text, question.speaker, face)
        self._options, self._choose = question.options, choose

    def content(self) -> Sequence[Widget | None]:
        answers = [
            Button(f"answer {n}", tr_data(each.text), self.closing(partial(self._choose, n)))
            for n, each in enumerate(self._options)
        ]
        later = Button("later", tr("Look at the board first"), self.close, points=12)
        return [Row(self._speech(), gap=16), Column(answers, gap=6), self.footer(later)]


def asker(view: State, question: Question) -> Portrait | None:
    """One with no portrait looks like the unit of that name."""
    key = name_key(question.speaker)
    named = (Portrait(u.kind, u.side) for u in view.army if key and name_key(u.name) == key)
    return question.portrait or next(named, None)


def cells_at_issue(view: State, speaker: str, events: Iterable[ev.Event]) -> list[Cell]:
    """Where the speaker stands, and where something has just happened."""
    key = name_key(speaker)
    cells = [unit.cell for unit in view.army.by_id.values() if key and name_key(unit.name) == key]
    for event in events:
        match event:
            case ev.Reshaped(changed) | ev.Smoked(changed) | ev.Mined(changed):
                cells += changed
            case ev.Arrived(unit) | ev.Moved(unit) | ev.Destroyed(unit) | ev.Struck(unit):
                cells.append(unit.cell)
            case ev.Defected(unit) | ev.Dropped(unit):
                cells.append(unit.cell)
            case ev.Captured(cell) | ev.Ceded(cell):
                cells.append(cell)
    return cells

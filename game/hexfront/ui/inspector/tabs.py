"""What the inspector's pages share: the row that chooses one, and the frames of their panels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hexfront.players.wording import figure
from hexfront.ui.inspector.bot_query import BotQuery
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.scroll import Scroll, Scrolled
from hexfront.ui.kit import theme
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, note

DOCK_WIDTH = 304
_FIGURE_WIDTH = 54
_TABS_WITH_ROOM_FOR_KEYS = 3


def dock(inspection: Inspection, rows: Sequence[Widget | None]) -> Widget:
    names, button = inspection.tabs, inspection.host.button
    keyed = len(names) <= _TABS_WITH_ROOM_FOR_KEYS
    buttons = (button(name, lit=name == inspection.tab, keyed=keyed) for name in names)
    tabs = Row([replace(each, points=12, grow=True) for each in buttons], gap=3)
    column = Column([tabs if inspection.open else None, *rows], gap=5)
    return Panel(column, pad=10, pad_y=6, radius=0, width=DOCK_WIDTH)


def waiting(inspection: Inspection, query: BotQuery[Any], head: Sequence[Widget] = ()) -> Widget:
    """The dock of a page that has nothing to show yet."""
    words = "Thinking…" if query.pending else query.problem or inspection.why_no_turn
    return dock(inspection, [*head, note(words, 10, theme.TEXT)])


def sidebar(rows: Sequence[Widget], scroll: Scroll) -> Widget:
    return Panel(Scrolled(rows, scroll, gap=3), pad=12, pad_y=6, radius=0)


def section(title: str, about: str = "") -> list[Widget]:
    words = [Text(about, 12, theme.MUTED, lines=5)] if about else []
    return [Gap(height=4), Text(title, 15, bold=True, lines=2), *words]


def term_row(name: str, *values: float | str, bold: bool = False) -> Widget:
    cells = (value if isinstance(value, str) else figure(value) for value in values)
    figures = [Text(cell, 13, bold=bold, align=1, width=_FIGURE_WIDTH) for cell in cells]
    return Row([Text(name, 13, bold=bold, lines=4, grow=True), *figures], gap=2)

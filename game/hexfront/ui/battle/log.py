"""What the viewer has seen lately, in words."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from hexfront.rules.board import Cell
from hexfront.rules.events import Event, Moved, TurnBegan
from hexfront.session.client import Viewpoint
from hexfront.text.events import describe
from hexfront.text.translation import tr
from hexfront.ui.battle.cards import emblem
from hexfront.ui.battle.commanders import Commander
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Row
from hexfront.ui.kit.widgets.content import Icon, Text


class Line(NamedTuple):
    """One line of the log."""

    text: str
    side: int | None
    cell: Cell | None


def log_lines(
    viewpoint: Viewpoint,
    commanders: Mapping[int, Commander],
    most: int | None = None,
    unplayed: int = 0,
    *,
    moves: bool = True,
) -> list[Line]:
    """The newest first, less the events that the board has yet to play.

    Without `moves` a short log is left to the fights, since the board shows where units went.
    """

    def line(event: Event) -> Line | None:
        if isinstance(event, TurnBegan) and event.side in commanders:
            when = tr("Round {round}", round=event.round)
            return Line(f"{when} · {commanders[event.side].turn}", event.side, None)
        if isinstance(event, Moved) and event.path[1:] and not moves:
            return None
        told = describe(event, viewpoint.view)
        return Line(*told) if told else None

    events = islice(viewpoint.recent_events(), unplayed, None)
    return list(islice(filter(None, map(line, events)), most))


def log_line(line: Line, points: float) -> Widget:
    plain = line.side is not None and line.cell is not None
    text = Text(line.text, points, theme.MUTED if plain else theme.TEXT, not plain, grow=True)
    mark = Icon(icon("message"), points) if line.side is None else emblem(line.side, points)
    return Row([mark, text], gap=6)

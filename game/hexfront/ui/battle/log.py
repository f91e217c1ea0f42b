"""What the viewer has seen lately, in words."""

from itertools import islice
from typing import NamedTuple

from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.session.client import Viewpoint
from hexfront.text.events import describe


class Line(NamedTuple):
    """One line of the log."""

    text: str
    side: int | None
    cell: Cell | None


def log_lines(
    viewpoint: Viewpoint, view: State, most: int | None = None, unplayed: int = 0
) -> list[Line]:
    """The newest first, less the events that the board has yet to play."""
    events = islice(viewpoint.recent_events(), unplayed, None)
    described = (describe(event, view) for event in events)
    return [Line(*each) for each in islice(filter(None, described), most)]

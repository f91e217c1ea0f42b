"""What each side has seen lately."""

from collections import deque
from typing import NamedTuple

from hexfront.rules.board import Cell
from hexfront.rules.commands import EndTurn
from hexfront.rules.events import Event
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.session.moment import Moment
from hexfront.text.events import describe

_MOST_EVENTS = 6000


class Line(NamedTuple):
    text: str
    side: int | None
    cell: Cell | None


def seen_by(moment: Moment, viewer: int | None) -> tuple[Event, ...]:
    """A viewer of None is an onlooker, who sees everything."""
    return moment.events if viewer is None else moment.seen[viewer]


class Log:
    def __init__(self, sides: tuple[int, ...]) -> None:
        self._seen: dict[int | None, deque[tuple[int, Event]]] = {
            viewer: deque(maxlen=_MOST_EVENTS) for viewer in (None, *sides)
        }

    def add(self, step: int, moment: Moment) -> None:
        """Note the moment that follows the first `step` steps."""
        for viewer, events in self._seen.items():
            events.extend((step, event) for event in seen_by(moment, viewer))

    def forget_after(self, step: int) -> None:
        for events in self._seen.values():
            while events and events[-1][0] > step:
                events.pop()

    def recall(self, match: Match, step: int, most_steps: int) -> Moment:
        """Start again from the round of turns that led to `step`, and give the moment there."""
        self.forget_after(-1)
        first, turns = step, 0
        while first > max(0, step - most_steps) and turns <= len(match.state.scenario.sides):
            first -= 1
            turns += EndTurn() in match.steps[first].commands
        moment = match.moment(first)
        if not first:
            self.add(0, moment)
        for index in range(first, step):
            moment, _ = moment.after(match.steps[index])
            self.add(index + 1, moment)
        return moment

    def lines(self, view: State, viewer: int | None, most: int = _MOST_EVENTS) -> list[Line]:
        """The newest first."""
        lines: list[Line] = []
        for _, event in reversed(self._seen[viewer]):
            if len(lines) == most:
                break
            if described := describe(event, view):
                lines.append(Line(*described))
        return lines

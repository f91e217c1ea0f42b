"""A place in a match's history, and whose eyes it is seen through."""

from collections import deque
from collections.abc import Iterator, Mapping

from hexfront.rules.economy import starting_funds
from hexfront.rules.events import Event
from hexfront.rules.fog.minefields import Suspicion
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.session.moment import Moment

MOST_EVENTS = 6000


class Playhead:
    """A place in a match's history, as one viewer sees it: the base of a game or a replay.

    It keeps what each side has seen lately, since the viewer may change.
    """

    def __init__(self, match: Match, viewer: int | None) -> None:
        self._match, self.viewer = match, viewer
        self.step, self.moment, self.held = 0, match.start, False
        self._seen: dict[int | None, deque[tuple[int, Event]]] = {
            each: deque(maxlen=MOST_EVENTS) for each in (None, *match.seats)
        }

    @property
    def view(self) -> State:
        return self.moment.view_for(self.viewer)

    @property
    def players(self) -> Mapping[int, str]:
        return {side: seat.label for side, seat in self._match.seats.items()}

    @property
    def starting_funds(self) -> Mapping[int, int]:
        return starting_funds(self._match.start.state)

    @property
    def suspicions(self) -> tuple[Suspicion, ...]:
        return () if self.viewer is None else self.moment.suspicions[self.viewer]

    def recent_events(self) -> Iterator[Event]:
        return (event for _, event in reversed(self._seen[self.viewer]))

    def move_to(self, step: int, moment: Moment) -> None:
        """To the next step or an earlier one. `moment` is where the first `step` steps lead."""
        self.step, self.moment = step, moment
        for viewer, events in self._seen.items():
            while events and events[-1][0] >= step:
                events.pop()
            events.extend((step, event) for event in moment.events_for(viewer))

    def seek(self, step: int, most_recalled: int) -> None:
        """To any step, recalling the round of turns that led to it, or at most so many steps."""
        match = self._match
        first = match.timeline.round_before(step, most_recalled)
        for events in self._seen.values():
            events.clear()
        self.moment = match.moment(first)
        if not first:
            self.move_to(0, self.moment)
        for index in range(first, step):
            self.move_to(index + 1, match.timeline.after(index, self.moment))
        self.step, self.moment = step, match.now if step == len(match.steps) else self.moment

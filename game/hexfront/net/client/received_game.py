"""The game as a server has told it: the updates that wait to be shown, and the one that is."""

from collections import deque
from collections.abc import Iterable, MutableSequence
from itertools import groupby

from msgspec import Raw
from msgspec.structs import replace

from hexfront.net import messages as m
from hexfront.rules.events import Event, Told, TurnBegan
from hexfront.rules.fog.minefields import Suspicion, suspicions_after
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import State
from hexfront.session.client import Forfeit, Update
from hexfront.session.debug import Debug
from hexfront.session.match import Match
from hexfront.session.moment import Moment
from hexfront.session.playhead import MOST_EVENTS, Playhead
from hexfront.session.record import MatchRecord
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.checks import require
from hexfront.storage.saves.files import decode_save
from hexfront.storage.saves.unpacking import unpack_history
from hexfront.storage.wire import decode_events, decode_view, encode_events

_MOST_WAITING = 1000
"""Past this many updates the oldest are skipped, as are the oldest unread messages."""


def follow(events: MutableSequence[Event], update: Update) -> None:
    """Bring a list of what has happened up to date. It may begin within an undone step."""
    for event in reversed(update.undone):
        if events and events[-1] == event:
            events.pop()
    events += update.events


class ReceivedGame:
    """A client's copy of a game, made of what the server has sent.

    It lasts while the bout, the viewer and the debugger's rights stay the same.

    Whatever takes a message raises HexfrontError if that is impossible.
    """

    def __init__(self, scenario: Scenario, position: m.Position, *, catch_up: bool) -> None:
        self._scenario, self.bout, self.viewer = scenario, position.bout, position.viewer
        require(self.viewer in (None, *scenario.sides), "viewer", "that side is not in the game")
        self.waiting: deque[tuple[Update, tuple[int, Moment] | None]] = deque()
        """Each with its true step and moment, if there is a debugger."""
        self.recent: deque[Event] = deque(maxlen=MOST_EVENTS)
        self.unread: deque[Told] = deque(maxlen=_MOST_WAITING)
        self.at_start = position.at_start and catch_up
        self.record: MatchRecord | None = None
        """Of the finished game."""
        self.debug: Debug | None = None
        self.view = self.latest = self._view(position.view)
        self._take_save(position.save)
        earlier, events = self._events(position.earlier), self._events(position.events)
        if position.save and not self.record:
            self._mirror = Match.from_record(self._record(position.save))
            self._playhead = Playhead(self._mirror, self.viewer)
            self._playhead.seek(len(self._mirror.steps), 0)
            self.debug = Debug(self._mirror, self._playhead, live=True)
        self.recent += earlier
        if catch_up and position.before and not self.debug:
            self.view = self._view(position.before)
            require(not self.view.outcome, "before", "the game was over already")
            self._wait(Update(self.latest, events))
        else:
            self.recent += events
        if catch_up:
            self.unread += (event for event in self.recent if isinstance(event, Told))
        self.suspicions = self._suspected((), self.recent)

    def continues_with(self, position: m.Position) -> bool:
        """Whether `resume` will do for it."""
        same = (position.bout, position.viewer) == (self.bout, self.viewer)
        ended = bool(position.save and self._view(position.view).outcome)
        return same and not self.debug and (ended or not position.save)

    def resume(self, position: m.Position) -> None:
        """After a lost connection, jump to the present with the news that was missed."""
        view = self._view(position.view)
        news = self._events(position.earlier) + self._events(position.events)
        queued = (event for update, _ in self.waiting for event in update.events)
        known = {encode_events([event]) for event in (*self.recent, *queued)}
        missed = tuple(event for event in news if encode_events([event]) not in known)
        if missed or view != self.latest:
            self.latest = view
            self._take_save(position.save)
            self._wait(Update(view, missed, jumped=True))

    def change(self, changed: m.Changed) -> None:
        view, events, truth = self._view(changed.view), self._events(changed.events), None
        forfeit = changed.forfeit and Forfeit(changed.forfeit[0], changed.forfeit[1])
        require(not forfeit or forfeit.side in self._scenario.sides, "forfeit", "no such side")
        if self.debug and changed.undone:
            require(self._mirror.steps, "undone", "there is no step to take back")
            self._mirror.rewind(len(self._mirror.steps) - 1)
            truth = len(self._mirror.steps), self._mirror.now
        elif self.debug:
            packed: saved.MatchStep = m.decode(bytes(changed.step), saved.MatchStep)
            (step,) = unpack_history([packed], self._scenario.board)
            truth = len(self._mirror.steps) + 1, self._mirror.take(step)
        self.latest = view
        self._take_save(changed.save)
        if changed.undone:
            self._wait(Update(view, jumped=True, undone=events), truth)
        else:
            self._wait(Update(view, events, forfeit=forfeit or None), truth)

    def next_update(self) -> Update | None:
        if not self.waiting:
            return None
        update, truth = self.waiting.popleft()
        self.view, self.at_start = update.view, False
        follow(self.recent, update)
        known, news = ((), self.recent) if update.undone else (self.suspicions, update.events)
        self.suspicions = self._suspected(known, news)
        self.unread += (event for event in update.events if isinstance(event, Told))
        if truth:
            self._playhead.move_to(*truth)
        return update

    def _suspected(
        self, known: tuple[Suspicion, ...], events: Iterable[Event]
    ) -> tuple[Suspicion, ...]:
        if self.viewer is not None and self.view.rules.has_effects:
            # Turn by turn, so that a mine is suspected before the move that finds it.
            for _, turn in groupby(events, lambda event: isinstance(event, TurnBegan)):
                known = suspicions_after(known, turn, self.view, self.viewer)
        return known

    def _wait(self, update: Update, truth: tuple[int, Moment] | None = None) -> None:
        self.waiting.append((update, truth))
        if len(self.waiting) > _MOST_WAITING:
            self.next_update()

    def _view(self, data: Raw) -> State:
        view = decode_view(bytes(data), self._scenario)
        require(self.viewer in (None, view.viewer), "view", "it is another side's")
        return view

    def _events(self, data: Raw) -> tuple[Event, ...]:
        return decode_events(bytes(data), self._scenario) if data else ()

    def _take_save(self, data: Raw) -> None:
        self.record = self._record(data) if self.latest.outcome else None
        ended = self.record.present.outcome if self.record else None
        require(ended == self.latest.outcome, "save", "it has another end")

    def _record(self, data: Raw) -> MatchRecord:
        record, ours = decode_save(bytes(data).decode(errors="replace"), "save"), self._scenario
        theirs = record.start.scenario.as_drawn
        same = (theirs.board, theirs.sides, theirs.rules) == (ours.board, ours.sides, ours.rules)
        require(same, "save", "it is of another game")
        return replace(record, map_file="")  # a server names no file on this machine

"""What each participant is sent. Nothing of the board leaves the server but through here."""

import asyncio
from collections.abc import Collection, Iterable
from time import time

from msgspec import Raw
from msgspec.structs import replace

from hexfront.net import limits
from hexfront.net.messages import ABSENT, Changed, Position, SeatStatus, Table, Topic, one_line
from hexfront.net.server.connection import Clearance, Participant
from hexfront.net.server.packing import pack_last_step
from hexfront.net.server.status import GameStatus
from hexfront.players.seat import LONGEST_NAME, UNNAMED
from hexfront.rules.events import Answered, Event, Mined, Told
from hexfront.rules.fog.witness import without_mines
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.session.moment import Moment
from hexfront.session.session import Change
from hexfront.storage.saves.files import encode_save
from hexfront.storage.wire import encode_events, encode_view

_MOST_RECALLED = 5000
_LONGEST_REASON = 500


class Broadcaster:
    """Sends each participant of a game what they may know of it."""

    def __init__(self, match: Match, status: GameStatus) -> None:
        self._match, self._status = match, status
        self._saved: tuple[Moment, Raw] | None = None

    def name_of(self, side: int) -> str:
        seat = self._match.seats[side]
        name = self._status.names.get(side, UNNAMED) if seat.is_human else seat.name
        return one_line(name, limits.NAME_LENGTH)

    def agreed(self, topic: Topic, sides: Collection[int]) -> bool:
        return bool(sides) and all((side, topic) in self._status.votes for side in sides)

    async def send_updates(
        self,
        participants: Collection[Participant],
        change: Change | None = None,
        mover: int | None = None,
    ) -> None:
        """Bring them up to date. `change` is the step just stored, and `mover` who gave it."""
        accesses = {participant: self._access(participant) for participant in participants}
        opening = any(
            access.open and access != participant.access for participant, access in accesses.items()
        )
        if self._match.state.outcome or opening:
            await self._pack_save()
        for participant, access in accesses.items():
            if access != participant.access:
                participant.access = access
                participant.send(self._position(participant, access))
            elif change and (changed := self._changed(participant, access, change, mover)):
                participant.send(changed)
        self.send_table(participants)

    def send_table(self, participants: Collection[Participant]) -> None:
        status, here = self._status, {participant.side for participant in participants}
        seats = {side: self._seat_status(side, side in here) for side in sorted(self._match.seats)}
        watching = tuple(
            sorted(participant.name for participant in participants if participant.side is None)
        )
        table, deadline = Table(seats, watching, status.host, status.clock), status.deadline
        left = None if deadline is None else min(status.clock, max(0, round(deadline - time())))
        for participant in participants:
            if participant.table != (table, deadline):
                participant.table = table, deadline
                participant.send(replace(table, seconds_left=left))

    def _seat_status(self, side: int, here: bool) -> SeatStatus:
        name, status = self.name_of(side), self._status
        if not self._match.seats[side].is_human:
            return SeatStatus(name, "bot")
        votes = tuple(sorted(topic for voter, topic in status.votes if voter == side))
        if here:
            return SeatStatus(name, "here", votes)
        return SeatStatus(name, "away" if side in status.names else "invited", votes)

    def _access(self, participant: Participant) -> Clearance:
        state, bout = self._match.state, self._status.bout
        people = [side for side in self._match.humans if not state.sides[side].out]
        if participant.side is not None:
            # The end opens everything anyway, and must come as a step that can be watched.
            was_open = participant.access is not None and participant.access.open
            opened = was_open if state.outcome else self.agreed("debug", people)
            return Clearance(bout, participant.side, opened)
        if state.outcome and participant.access and participant.access.viewer is not None:
            return participant.access
        if state.outcome or not state.scenario.fog:
            return Clearance(bout, state.scenario.sides[0])
        if (inviter := participant.inviter) is None:
            return Clearance(bout, None)
        allies = [side for side in people if state.allied(side, inviter)]  # who share its view
        return Clearance(bout, inviter if self.agreed("spectators", [inviter, *allies]) else None)

    def _position(self, participant: Participant, access: Clearance) -> Position:
        match, viewer = self._match, access.viewer
        serial = 0 if participant.side is None else self._status.serials.get(participant.side, 0)
        if viewer is None:
            return Position(access.bout, serial)
        participant.view = match.now.view_for(viewer)
        position = Position(access.bout, serial, viewer, view=_shown(participant.view, participant))
        if access.open or match.state.outcome:
            position.save = self._save()
        if participant.side is None:
            position.viewer = viewer if match.state.scenario.fog else None
        else:
            self._add_news(position, participant.side)
            position.undoable = self._undoable_for(participant)
        return position

    def _undoable_for(self, participant: Participant) -> int:
        return self._status.undoable if participant.side == self._match.state.to_move else 0

    def _add_news(self, position: Position, side: int) -> None:
        """All that the side has seen since its last command, so that it can be watched now."""
        match, looked = self._match, self._status.looked.get(side)
        news = match.now.news(side)
        if looked is None or len(news) > _MOST_RECALLED:
            position.earlier = Raw(encode_events(news[-_MOST_RECALLED:]))
            return
        then = match.moment(looked)
        position.at_start = not looked
        position.earlier = Raw(encode_events(then.seen[side]))
        if later := news[len(then.news(side)) :]:
            position.before = Raw(encode_view(then.view_for(side)))
            position.events = Raw(encode_events(later))

    def _changed(
        self, participant: Participant, access: Clearance, change: Change, mover: int | None
    ) -> Changed | None:
        if access.viewer is None or participant.view is None:
            return None
        update = change.told_to(access.viewer, participant.view)
        if not (update or access.open or (mover is not None and participant.side == mover)):
            return None
        participant.view = update.view if update else participant.view
        events, forfeit = (update.events + update.undone, update.forfeit) if update else ((), None)
        if participant.side is None:
            events = tuple(_public(events, participant.view))
        return Changed(
            _shown(participant.view, participant),
            Raw(encode_events(events)),
            (forfeit.side, one_line(forfeit.reason, _LONGEST_REASON)) if forfeit else None,
            Raw(pack_last_step(self._match)) if access.open and not change.undone else ABSENT,
            self._save() if participant.view.outcome else ABSENT,
            change.undone is not None,
            self._undoable_for(participant),
        )

    async def _pack_save(self) -> None:
        now = self._match.now
        if not (self._saved and self._saved[0] is now):
            record = self._match.record()
            named = {
                side: replace(record.seats[side], called=name[:LONGEST_NAME])
                for side, name in self._status.names.items()
            }
            record = replace(record, seats=record.seats | named)
            self._saved = now, Raw(await asyncio.to_thread(encode_save, record))

    def _save(self) -> Raw:
        assert self._saved and self._saved[0] is self._match.now
        return self._saved[1]


def _shown(view: State, participant: Participant) -> Raw:
    """A spectator may be anybody, and so sees no side's mines or question."""
    watching = participant.side is None
    return Raw(encode_view(replace(view, mines={}, question=None) if watching else view))


def _public(events: Iterable[Event], view: State) -> Iterable[Event]:
    """Less the map's messages to one side, its answers, and where mines are laid."""
    for event in events:
        if not (isinstance(event, Told | Answered | Mined) and event.side is not None):
            yield without_mines(view, event, None)

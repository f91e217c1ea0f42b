"""What each guest of a game is told. Nothing of the board leaves the server but through here."""

import asyncio
from collections.abc import Collection, Iterable
from time import time

from msgspec import Raw
from msgspec.structs import replace

from hexfront.net import limits
from hexfront.net.messages import ABSENT, Changed, Position, SeatStatus, Table, Topic, one_line
from hexfront.net.server.connection import Guest, Sight
from hexfront.net.server.packing import pack_last_step
from hexfront.net.server.status import Standing
from hexfront.players.seat import LONGEST_NAME
from hexfront.rules.events import Event, Told
from hexfront.session.match import Match
from hexfront.session.moment import Moment
from hexfront.session.session import Change
from hexfront.storage.saves.files import encode_save
from hexfront.storage.wire import encode_events, encode_view

_MOST_RECALLED = 5000
_LONGEST_REASON = 500
UNNAMED = "Player"


class Teller:
    def __init__(self, match: Match, standing: Standing) -> None:
        self._match, self._standing = match, standing
        self._saved: tuple[Moment, Raw] | None = None

    def name_of(self, side: int) -> str:
        seat = self._match.seats[side]
        name = self._standing.names.get(side, UNNAMED) if seat.is_human else seat.name
        return one_line(name, limits.NAME_LENGTH)

    def agreed(self, topic: Topic, sides: Collection[int]) -> bool:
        return bool(sides) and all((side, topic) in self._standing.votes for side in sides)

    async def tell(
        self, guests: Collection[Guest], change: Change | None = None, mover: int | None = None
    ) -> None:
        """Bring them up to date. `change` is the step just stored, and `mover` who gave it."""
        sights = {guest: self._sight(guest) for guest in guests}
        opening = any(sight.open and sight != guest.sight for guest, sight in sights.items())
        if self._match.state.outcome or opening:
            await self._pack_save()
        for guest, sight in sights.items():
            if sight != guest.sight:
                guest.sight = sight
                guest.send(self._position(guest, sight))
            elif change and (changed := self._changed(guest, sight, change, mover)):
                guest.send(changed)
        self.tell_table(guests)

    def tell_table(self, guests: Collection[Guest]) -> None:
        standing, here = self._standing, {guest.side for guest in guests}
        seats = {side: self._seat_status(side, side in here) for side in sorted(self._match.seats)}
        watching = tuple(sorted(guest.name for guest in guests if guest.side is None))
        table, deadline = Table(seats, watching, standing.host, standing.clock), standing.deadline
        left = None if deadline is None else min(standing.clock, max(0, round(deadline - time())))
        for guest in guests:
            if guest.table != (table, deadline):
                guest.table = table, deadline
                guest.send(replace(table, seconds_left=left))

    def _seat_status(self, side: int, here: bool) -> SeatStatus:
        name, standing = self.name_of(side), self._standing
        if not self._match.seats[side].is_human:
            return SeatStatus(name, "bot")
        votes = tuple(sorted(topic for voter, topic in standing.votes if voter == side))
        if here:
            return SeatStatus(name, "here", votes)
        return SeatStatus(name, "away" if side in standing.names else "invited", votes)

    def _sight(self, guest: Guest) -> Sight:
        state, bout = self._match.state, self._standing.bout
        people = [side for side in self._match.humans if not state.sides[side].out]
        if guest.side is not None:
            # The end opens everything anyway, and must come as a step that can be watched.
            was_open = guest.sight is not None and guest.sight.open
            opened = was_open if state.outcome else self.agreed("debug", people)
            return Sight(bout, guest.side, opened)
        if state.outcome and guest.sight and guest.sight.eyes is not None:
            return guest.sight
        if state.outcome or not state.scenario.fog:
            return Sight(bout, state.scenario.sides[0])
        for side in people:  # a side's view is its whole team's
            if self.agreed("spectators", [each for each in people if state.allied(each, side)]):
                return Sight(bout, side)
        return Sight(bout, None)

    def _position(self, guest: Guest, sight: Sight) -> Position:
        match, eyes = self._match, sight.eyes
        serial = 0 if guest.side is None else self._standing.serials.get(guest.side, 0)
        if eyes is None:
            return Position(sight.bout, serial)
        guest.view = match.now.view_for(eyes)
        position = Position(sight.bout, serial, eyes, view=Raw(encode_view(guest.view)))
        if sight.open or match.state.outcome:
            position.save = self._save()
        if guest.side is None:
            position.viewer = eyes if match.state.scenario.fog else None
        else:
            self._add_news(position, guest.side)
        return position

    def _add_news(self, position: Position, side: int) -> None:
        """All that the side has seen since its last command, so that it can be watched now."""
        match, looked = self._match, self._standing.looked.get(side)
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
        self, guest: Guest, sight: Sight, change: Change, mover: int | None
    ) -> Changed | None:
        if sight.eyes is None or guest.view is None:
            return None
        update = change.told_to(sight.eyes, guest.view)
        if not (update or sight.open or (mover is not None and guest.side == mover)):
            return None
        guest.view = update.view if update else guest.view
        events, forfeit = (update.events, update.forfeit) if update else ((), None)
        if guest.side is None:
            events = tuple(_public(events))
        return Changed(
            Raw(encode_view(guest.view)),
            Raw(encode_events(events)),
            (forfeit.side, one_line(forfeit.reason, _LONGEST_REASON)) if forfeit else None,
            Raw(pack_last_step(self._match)) if sight.open else ABSENT,
            self._save() if guest.view.outcome else ABSENT,
        )

    async def _pack_save(self) -> None:
        now = self._match.now
        if not (self._saved and self._saved[0] is now):
            record = self._match.record()
            named = {
                side: replace(record.seats[side], called=name[:LONGEST_NAME])
                for side, name in self._standing.names.items()
            }
            record = replace(record, seats=record.seats | named)
            self._saved = now, Raw(await asyncio.to_thread(encode_save, record))

    def _save(self) -> Raw:
        assert self._saved and self._saved[0] is self._match.now
        return self._saved[1]


def _public(events: Iterable[Event]) -> Iterable[Event]:
    """Less the map's messages to one side."""
    return (event for event in events if not isinstance(event, Told) or event.side is None)

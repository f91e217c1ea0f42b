"""All of a server's games. Only those in use are in memory."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Mapping
from time import monotonic, time

import msgspec
from msgspec.structs import replace

from hexfront.errors import BadFile, HexfrontError
from hexfront.net import messages as m
from hexfront.net.art_wire import decode_art
from hexfront.net.invites import hashed, new_token
from hexfront.net.server.packing import pack_whole, unpack_match
from hexfront.net.server.room import Room
from hexfront.net.server.status import GameStatus
from hexfront.net.server.store import Invitation, Store, StoredGame, Tables
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from hexfront.session.record import MatchRecord
from hexfront.storage.saves.files import decode_save

log = logging.getLogger("hexfront.server")
_SWEEP_SECONDS = 5
_GRACE_SECONDS = 600
"""A side that a restart leaves with less than this on its clock gets a whole turn again."""
GONE = "This invite opens no game here. It may be cut short, or its game may have been removed."


class Lobby:
    """The games of a server, which it creates, loads and puts away."""

    def __init__(self, store: Store, most_games: int) -> None:
        self.store, self._most_games = store, most_games
        self._rooms: dict[int, Room] = {}
        self._loading: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._own_bots: dict[int, Mapping[int, Seat]] = {}
        self._damaged: set[int] = set()
        self._thinking, self._started = asyncio.Lock(), time()

    async def create(
        self, new: m.NewGame, own_bots: Mapping[int, Seat] = {}, label: str = ""
    ) -> tuple[int, m.Created]:
        """`own_bots` and `label` come only from this machine. Raises HexfrontError."""
        try:
            match = await asyncio.to_thread(_checked, new, own_bots)
        except BadFile as error:
            raise m.NetworkError(m.one_line(str(error), 1000)) from error
        status = GameStatus(m.one_line(new.title, len(new.title)), new.host, new.clock)
        status.looked = {} if match.steps else dict.fromkeys(match.humans, 0)
        row = pack_whole(match), bytes(new.art), msgspec.json.encode(status), label
        game = await self.store.run(lambda t: t.add_game(*row, self._most_games))
        if not game:
            raise m.NetworkError(f"The server has its limit of {self._most_games} games.")
        log.info("Game %d is created.", game)
        return game, await self.resume(game, own_bots, new.spectators)

    async def resume(self, game: int, own_bots: Mapping[int, Seat], spectators: bool) -> m.Created:
        """More invites for it, since the first ones are not kept. Those still work."""
        if own_bots:
            self._own_bots[game] = own_bots
            async with self._loading[game]:
                if room := self._rooms.get(game):
                    room.close()
        room = await self.room(game)
        tokens = {side: new_token() for side in room.match.humans}
        watch = new_token() if spectators else None

        def add(tables: Tables) -> None:
            for side, token in tokens.items():
                tables.add_invite(hashed(token), Invitation(game, side))
            if watch:
                tables.add_invite(hashed(watch), Invitation(game, None, room.status.host))

        await self.store.run(add)
        return m.Created(tokens, watch)

    async def invited(self, token: str) -> Invitation:
        """Raises HexfrontError."""
        if found := await self.store.run(lambda t: t.invited(hashed(token))):
            return found
        raise m.NetworkError(GONE)

    async def status(self, game: int) -> GameStatus:
        if data := await self.store.run(lambda t: t.status(game)):
            return m.decode(data, GameStatus)
        raise m.NetworkError(GONE)

    async def room(self, game: int) -> Room:
        """Raises HexfrontError."""
        async with self._loading[game]:
            room = self._rooms.get(game)
            if room is None or room.closed:
                room = self._rooms[game] = await self._load(game)
            room.touched = monotonic()
            return room

    async def deserted_end(self, game: int) -> tuple[MatchRecord | None, bool]:
        """The game if it is over and its players have left, and whether they all have it."""
        room, status = await self.room(game), await self.status(game)
        if not status.over or any(each.side is not None for each in room.participants):
            return None, False
        return room.match.record(), status.collected >= set(room.match.humans)

    async def sweep_forever(self) -> None:
        while True:
            try:
                await self.sweep()
            except BadFile as error:
                log.error("%s", error)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def sweep(self) -> None:
        """Put idle games away, and fetch those whose bot or clock is due."""
        for game, room in list(self._rooms.items()):
            if room.idle or room.closed:
                self._rooms.pop(game).close()
        for game in await self.store.run(Tables.due):
            if game not in self._damaged:
                try:
                    await self.room(game)
                except HexfrontError as error:
                    log.error("Game %d cannot be opened: %s", game, error)
                    self._damaged.add(game)

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()

    async def _load(self, game: int) -> Room:
        stored = await self.store.run(lambda t: t.game(game))
        if stored is None:
            raise m.NetworkError(GONE)
        match = await asyncio.to_thread(self._match, game, stored)
        for why in match.missing.values():
            log.warning("Game %d will wait for a bot: %s", game, why)
        status: GameStatus = m.decode(stored.status, GameStatus)
        least = self._started + min(status.clock, _GRACE_SECONDS)
        if status.deadline is not None and status.deadline < least:
            status.deadline = self._started + status.clock
        chat: list[m.ChatLine] = [m.decode(line, m.ChatLine) for line in stored.chat]
        room = Room(game, match, status, stored.art, chat, self.store, self._thinking)
        await room.open()
        return room

    def _match(self, game: int, stored: StoredGame) -> Match:
        match = unpack_match(stored)
        for side, seat in self._own_bots.get(game, {}).items():
            match.seat(side, seat)
        return match


def _checked(new: m.NewGame, own_bots: Mapping[int, Seat]) -> Match:
    """It is read as any save is, which runs no code whatever players it names."""
    record = decode_save(bytes(new.save).decode(errors="replace"), "The game")
    match = Match.from_record(replace(record, map_file=""))
    for side, why in match.missing.items():
        if side not in own_bots:
            raise m.NetworkError(f"The server cannot seat {match.seats[side].name}: {why}.")
    if match.state.outcome:
        raise m.NetworkError("That game is over.")
    if not match.humans or new.host not in (None, *match.humans):
        raise m.NetworkError("A game on a server needs a seat for a person.")
    if new.art:
        decode_art(bytes(new.art), match.state.board)
    return match

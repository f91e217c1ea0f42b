"""One game on a server: its session, its participants, its bots and its clock.

Each change is made under one lock, then stored, and only then told to anyone. If anything fails on
the way the room closes, and its participants come back to the game as it is on the disk.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import monotonic, time

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from hexfront.net import limits
from hexfront.net import messages as m
from hexfront.net.invites import hashed, new_token
from hexfront.net.server.connection import Participant
from hexfront.net.server.packing import pack_last_step, pack_present, pack_whole
from hexfront.net.server.status import GameStatus
from hexfront.net.server.store import Invitation, Store, Tables
from hexfront.net.server.updates import Broadcaster
from hexfront.players.decision import Decision
from hexfront.players.guard import crash_as_fault
from hexfront.players.protocol import Player, View
from hexfront.players.seat import UNNAMED
from hexfront.rules.commands import EndTurn, IllegalCommand
from hexfront.rules.economy import starting_funds
from hexfront.rules.events import TurnBegan
from hexfront.session.bot_thread import get_ready, in_background
from hexfront.session.client import NotAllowed
from hexfront.session.match import Match
from hexfront.session.session import Change, Session
from hexfront.storage.wire import encode_scenario
from hexfront.text.names import capital
from hexfront.text.refusals import refusal_text

log = logging.getLogger("hexfront.server")
_IDLE_SECONDS = 60
_QUICK_SECONDS = 0.25
"""How long a thinking bot keeps those of other games waiting."""
_TRY_AGAIN = "The server could not store the game just now."


class Room:
    """One game that is in a server's memory, and those who are connected to it."""

    def __init__(
        self,
        game: int,
        match: Match,
        status: GameStatus,
        art: bytes,
        chat: Iterable[m.ChatLine],
        store: Store,
        thinking: asyncio.Lock,
    ) -> None:
        """The rooms of a server share `thinking`, since each thinking bot slows them all."""
        self.game, self.status, self.closed = game, status, False
        self.participants: list[Participant] = []
        self.touched = monotonic()
        self._art, self._chat = art, deque(chat, limits.CHAT_LINES)
        self._store, self._thinking = store, thinking
        self._lock = asyncio.Lock()
        self._worker: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()
        self._begin(match)

    @property
    def idle(self) -> bool:
        busy = self.participants or self._lock.locked() or self._bots_turn
        return not busy and monotonic() - self.touched > _IDLE_SECONDS

    async def open(self) -> None:
        async with self._changing():
            if self.match.notice:  # the history no longer leads here, so it begins here
                self.status.looked = {}
            if not self.match.can_undo:
                self.status.undoable = 0
            await self._commit(self._keeping_whole() if self.match.notice else None)
            self._worker = asyncio.create_task(self._work())

    def close(self, why: str = "") -> None:
        self.closed = True
        for participant in self.participants:
            participant.dismiss(why, retry=True)
        if self._worker:
            self._worker.cancel()

    async def enter(self, participant: Participant, join: m.Join) -> None:
        async with self._changing():
            alike = [other for other in self.participants if other.side == participant.side]
            if self.closed:
                return participant.dismiss(_TRY_AGAIN, retry=True)
            if participant.side is None and len(alike) >= limits.SPECTATORS:
                return participant.dismiss(
                    f"This game has its limit of {limits.SPECTATORS} spectators."
                )
            if participant.side is not None:
                for other in alike:
                    other.dismiss("This seat has been opened in another place.")
                    self.participants.remove(other)
            self._name(participant, join.name)
            self.participants.append(participant)
            welcome = m.Welcome(participant.side, self.status.title)
            if not join.has_map:
                start = self.match.start.state
                welcome.funds = {
                    side: funds
                    for side, funds in starting_funds(start).items()
                    if side == participant.side or not start.scenario.fog
                }
                welcome.scenario = Raw(encode_scenario(self.match.state.scenario))
                welcome.art = Raw(self._art) if self._art else m.ABSENT
            participant.send(welcome)
            participant.send(m.Chat(tuple(self._chat), whole=True))
            await self._commit()
        return None

    async def leave(self, participant: Participant) -> None:
        async with self._changing():
            if participant in self.participants:
                self.participants.remove(participant)
                self._broadcaster.send_table(self.participants)

    async def handle(self, participant: Participant, request: m.Request) -> None:
        async with self._changing():
            if participant.dismissed:
                return
            serial = request.serial if isinstance(request, m.Numbered) else None
            try:
                await self._carry_out(participant, request)
            except IllegalCommand as error:
                participant.send(m.Declined(f"{capital(refusal_text(error.refusal))}.", serial))
            except NotAllowed as error:
                participant.send(m.Declined(str(error), serial))

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[None]:
        async with self._lock:
            self.touched = monotonic()
            try:
                yield
            except Exception as error:  # what is in memory may now be ahead of the disk
                log.error("Game %d is put aside: %r", self.game, error)
                self.close(_TRY_AGAIN)

    def _begin(self, match: Match) -> None:
        self.match, self._session = match, Session(match)
        self._broadcaster, self._changes = Broadcaster(match, self.status), list[Change]()
        self._session.listen(self._changes.append)

    def _name(self, participant: Participant, name: str) -> None:
        name, names = m.one_line(name, limits.NAME_LENGTH), self.status.names
        if (side := participant.side) is None:
            participant.name = name or "Spectator"
        else:
            participant.name = names[side] = name or names.get(side, UNNAMED)

    async def _carry_out(self, participant: Participant, request: m.Request) -> None:
        side = participant.side
        if (
            isinstance(request, m.Say | m.Rename | m.Vote | m.AskInvite)
            and not participant.remarks.take()
        ):
            raise NotAllowed("That is too much at once. Wait a moment.")
        if isinstance(request, m.Say):
            await self._say(participant, m.one_line(request.text, limits.CHAT_LENGTH))
        elif isinstance(request, m.Rename):
            self._name(participant, request.name)
            await self._commit()
        elif side is None:
            raise NotAllowed("A spectator can only watch and chat.")
        elif isinstance(request, m.Numbered):
            await self._play(side, request)
            participant.send(m.Stored(request.serial))
        elif isinstance(request, m.Vote):
            await self._vote(side, request)
        elif isinstance(request, m.AskInvite):
            participant.send(m.Invited(request.side, await self._invite(side, request.side)))
        elif self.match.state.outcome and side not in self.status.collected:
            self.status.collected.add(side)
            await self._commit()

    async def _play(self, side: int, request: m.Numbered) -> None:
        status = self.status
        last = status.serials.get(side, 0)
        if 0 < request.serial <= last:
            return
        if request.serial != last + 1:
            raise NotAllowed("That command is out of order.")
        if isinstance(request, m.Surrender):
            self._session.surrender(side)
        elif isinstance(request, m.Undo):
            self._undo(side)
        elif request.round != self.match.state.round:
            raise NotAllowed("That command was for another round.")
        else:
            self._session.command(side, request.command, undoable=not self.match.state.scenario.fog)
        status.serials[side], status.missed[side] = request.serial, 0
        await (self._drop_step(side) if isinstance(request, m.Undo) else self._keep_step(side))

    def _undo(self, side: int) -> None:
        if side != self.match.state.to_move or not (self.status.undoable and self.match.can_undo):
            raise NotAllowed("There is nothing to take back.")
        self._session.undo()

    async def _say(self, participant: Participant, text: str) -> None:
        if text:
            line = m.ChatLine(participant.side, participant.name, text)
            await self._store.run(lambda t: t.add_line(self.game, msgspec.json.encode(line)))
            self._chat.append(line)
            for each in self.participants:
                each.send(m.Chat((line,)))

    async def _vote(self, side: int, vote: m.Vote) -> None:
        status = self.status
        if vote.topic == "rematch" and not self.match.state.outcome:
            raise NotAllowed("The game is not over yet.")
        (status.votes.add if vote.yes else status.votes.discard)((side, vote.topic))
        if not self._broadcaster.agreed("rematch", self.match.humans):
            return await self._commit()
        # Everyone has seen the old seed in the replay.
        start, memories = self.match.start.state, self.match.start.memories
        start = replace(start, scenario=replace(start.scenario, seed=secrets.randbits(62)))
        self._begin(await asyncio.to_thread(Match, start, self.match.seats, None, memories))
        status.bout, status.deadline = status.bout + 1, None
        status.votes, status.collected, status.missed = set(), set(), {}
        status.looked = dict.fromkeys(self.match.humans, 0)
        return await self._commit(self._keeping_whole())

    async def _invite(self, asker: int, side: int | None) -> str:
        untaken = side in self.match.humans and side not in self.status.names
        if side is not None and not (untaken and asker == self.status.host):
            raise NotAllowed("Only the host can invite to a seat, and only until it is taken.")
        if await self._store.run(lambda t: t.count_invites(self.game)) >= limits.INVITES:
            raise NotAllowed(f"This game has its limit of {limits.INVITES} invites.")
        token, invitation = new_token(), Invitation(self.game, side, asker)
        await self._store.run(lambda t: t.add_invite(hashed(token), invitation))
        return token

    @property
    def _bots_turn(self) -> bool:
        """One that is not installed here is waited for, like a person."""
        mover = self.match.state.to_move
        return self._session.bot_to_move is not None and mover not in self.match.missing

    @property
    def _too_long(self) -> bool:
        return len(self.match.steps) >= limits.STEPS and not self.match.state.outcome

    async def _work(self) -> None:
        """Play the bots, and end the turns whose time is up."""
        while not self.closed:
            async with self._changing():
                self._woken.clear()
                await self._enforce_limits()
            now, deadline = self.match.now, self.status.deadline
            bot = self._session.bot_to_move if self._bots_turn and not self.closed else None
            if bot is None:
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if deadline is None else deadline - time()):
                        await self._woken.wait()
                continue
            answer = await self._ask(bot, self.match.view(now))
            async with self._changing():
                if self.match.now is now:
                    self._session.play_bot(answer.result)
                    await self._keep_step(now.state.to_move)

    async def _ask(self, bot: Player, view: View) -> asyncio.Future[Decision]:
        """The answer, once it is there."""
        async with self._thinking:
            answer = asyncio.wrap_future(in_background(partial(_decide, bot, view)))
            await asyncio.wait([answer], timeout=_QUICK_SECONDS)
        await asyncio.wait([answer])
        return answer

    async def _enforce_limits(self) -> None:
        status, side = self.status, self.match.state.to_move
        late = status.deadline is not None and status.deadline <= time()
        if late:
            status.missed[side] = status.missed.get(side, 0) + 1
        if self._too_long:
            self._session.call_off()
        elif late and status.missed[side] >= limits.MISSED_TURNS:
            self._session.surrender(side)
        elif late:
            self._session.command(side, EndTurn())
        else:
            return
        await self._keep_step(side)

    async def _keep_step(self, mover: int) -> None:
        match, status, change = self.match, self.status, self._changes.pop()
        if match.steps[-1].is_movers:
            status.looked[mover] = len(match.steps)
        if any(isinstance(event, TurnBegan) for event in change.moment.events):
            status.deadline = None
        in_the_open = match.can_undo and not match.state.scenario.fog
        status.undoable = status.undoable + 1 if in_the_open else 0
        step, present = pack_last_step(match), pack_present(match)
        await self._commit(lambda t: t.add_step(self.game, step, present), change, mover)

    async def _drop_step(self, mover: int) -> None:
        self.status.looked[mover] = len(self.match.steps)
        self.status.undoable -= 1
        change, present = self._changes.pop(), pack_present(self.match)
        await self._commit(lambda t: t.drop_step(self.game, present), change, mover)

    def _keeping_whole(self) -> Callable[[Tables], None]:
        return partial(Tables.begin_again, game=self.game, save=pack_whole(self.match))

    async def _commit(
        self,
        also: Callable[[Tables], None] | None = None,
        change: Change | None = None,
        mover: int | None = None,
    ) -> None:
        status, state = self.status, self.match.state
        status.round, status.to_move = state.round, state.to_move
        status.mover, status.over = self._broadcaster.name_of(state.to_move), bool(state.outcome)
        all_seated = all(side in status.names for side in self.match.humans)
        if state.outcome or not (status.clock and all_seated and self.match.human_to_move):
            status.deadline = None
        elif status.deadline is None:
            status.deadline = time() + status.clock
        data = msgspec.json.encode(status)
        wake = 0 if self._bots_turn else status.deadline

        def write(tables: Tables) -> None:
            tables.keep_status(self.game, data, wake, bool(state.outcome))
            if also:
                also(tables)

        await self._store.run(write)
        if wake is not None or self._too_long:
            self._woken.set()
        await self._broadcaster.send_updates(self.participants, change, mover)


@crash_as_fault()
def _decide(bot: Player, view: View) -> Decision:
    if ready := get_ready(bot):
        ready.result()
    return bot.decide(view)

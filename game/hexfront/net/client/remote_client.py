"""The client of a session on a server."""

import hashlib
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import takewhile
from math import inf
from pathlib import Path
from time import monotonic

from hexfront.authoring.maps import MapArt
from hexfront.errors import BadFile, HexfrontError
from hexfront.local.save_names import save_path
from hexfront.net import limits
from hexfront.net import messages as m
from hexfront.net.art_wire import decode_art
from hexfront.net.client.link import Dropped, Link, nonsense
from hexfront.net.client.received_game import ReceivedGame
from hexfront.net.client.undoing import UndoStack
from hexfront.net.invites import Invite
from hexfront.rules.commands import Command
from hexfront.rules.events import Event, Told
from hexfront.rules.fog.minefields import Suspicion
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import State
from hexfront.session.client import NotAllowed, Update
from hexfront.session.debug import Debug
from hexfront.session.record import MatchRecord
from hexfront.session.standing import StandingOrder
from hexfront.storage.saves.checks import require
from hexfront.storage.saves.files import encode_save, write_save
from hexfront.storage.wire import decode_scenario
from hexfront.text.translation import tr

_POLL_SECONDS = 0.01
_MOST_REPLAYS = 100
"""At one sitting, so that a server cannot fill the disk."""


class RemoteClient:
    """The `Client` of a game on a server. It can be used as one once it is `ready`.

    Nothing changes but in `poll`, so only one thread ever touches it.
    """

    held = needs_hand_over = False
    conceding: tuple[int, ...] = ()

    def __init__(self, invite: Invite, name: str = "", patience: float = inf) -> None:
        self.invite = invite
        self.side: int | None = None
        """None for a spectator."""
        self.title = ""
        self.scenario: Scenario | None = None
        self.art: MapArt | None = None
        self.starting_funds: Mapping[int, int] = {}
        self.received: ReceivedGame | None = None
        """A screen that shows one must be made afresh for the next."""
        self.blind = False
        """Whether it is a spectator whom no side lets watch."""
        self.table = m.Table({})
        self.chat: deque[m.ChatLine] = deque(maxlen=limits.CHAT_LINES)
        self.unread_lines = 0
        """At the end of the chat. Whoever shows them clears it."""
        self.invites: dict[int | None, Invite] = {}
        """Those that it has for others, by side."""
        self.declined = ""
        """Why the server last declined a request. Whoever reports that clears it."""
        self.problem = tr("Connecting…")
        """Why there is no connection, if there is none."""
        self.lost = False
        """Whether it has given up."""
        self.replay_file: Path | None = None
        self.pending: m.Numbered | None = None
        """It is sent again after each lost connection, until the server has stored it."""
        self.standing: dict[int, StandingOrder] = {}
        self._serial, self._table_time = 0, 0.0
        self._stack = UndoStack()
        self._replays: set[Path] = set()
        self._kept: MatchRecord | None = None
        self._name = m.one_line(name, limits.NAME_LENGTH)

        def greeting() -> m.Join:
            return m.Join(m.PROTOCOL, m.release(), invite.token, self._name, bool(self.scenario))

        self._link = Link(invite.address, greeting, patience)

    @property
    def ready(self) -> bool:
        return self.received is not None and bool(self.table.seats) and not self.blind

    @property
    def seconds_left(self) -> float | None:
        """On the clock of the side to move."""
        left = self.table.seconds_left
        return None if left is None else max(0, left - (monotonic() - self._table_time))

    def poll(self, seconds: float = 0) -> bool:
        """Take in what the server has sent, after waiting this long for it. True if anything."""
        item, until = self._link.take(seconds), monotonic() + _POLL_SECONDS
        heard = item is not None
        while item is not None and not self.lost:
            try:
                self._take(item)
            except HexfrontError as error:
                self._take(Dropped(nonsense(error), for_good=True))
            item = self._link.take() if monotonic() < until else None
        return heard

    def close(self) -> None:
        self._link.close()

    def accept_concession(self) -> None:
        raise NotAllowed(tr("Nobody has offered to give up."))

    def missed(self) -> tuple[State, tuple[Event, ...]]:
        return self.view, ()

    def say(self, text: str) -> None:
        self._request(m.Say(m.one_line(text, limits.CHAT_LENGTH)))

    def rename(self, name: str) -> None:
        self._name = m.one_line(name, limits.NAME_LENGTH)
        self._request(m.Rename(self._name))

    def vote(self, topic: m.Topic, yes: bool) -> None:
        self._request(m.Vote(topic, yes))

    def ask_invite(self, side: int | None) -> None:
        self._request(m.AskInvite(side))

    @property
    def viewer(self) -> int | None:
        return self._shown.viewer

    @property
    def view(self) -> State:
        return self._shown.view

    @property
    def players(self) -> Mapping[int, str]:
        seats = self.table.seats
        return {side: m.one_line(seat.name, limits.NAME_LENGTH) for side, seat in seats.items()}

    @property
    def debug(self) -> Debug | None:
        return self._shown.debug

    @property
    def own_sides(self) -> tuple[int, ...]:
        return () if self.side is None else (self.side,)

    @property
    def at_start(self) -> bool:
        return self._shown.at_start

    @property
    def finished_game(self) -> MatchRecord | None:
        return self._shown.record if self.view.outcome else None

    @property
    def suspicions(self) -> tuple[Suspicion, ...]:
        return self._shown.suspicions

    def recent_events(self) -> Iterator[Event]:
        return reversed(self._shown.recent)

    def send(self, command: Command) -> None:
        if self._shown.waiting:
            raise NotAllowed(tr("The board has yet to catch up with the game."))
        self._give(m.Play(self._serial + 1, self.view.round, command))

    def surrender(self) -> None:
        self._give(m.Surrender(self._serial + 1))

    def advance(self, seconds: float, *, hold: bool = False) -> None:
        """Other players' steps come in by `poll`."""

    def next_update(self) -> Update | None:
        return self._shown.next_update()

    def next_message(self) -> Told | None:
        unread = self._shown.unread
        return unread.popleft() if unread else None

    def take_seat(self) -> bool:
        return False

    @property
    def can_undo(self) -> bool:
        free = not isinstance(self.pending, m.Play | m.Surrender)
        return free and self._stack.allowed > self._stack.wanted

    @property
    def can_redo(self) -> bool:
        undone, view = self._stack.undone, self._shown.latest
        same_turn = undone and (undone[-1].round, self.side) == (view.round, view.to_move)
        return bool(same_turn) and not self.pending

    def undo(self) -> None:
        if not self.can_undo:
            raise NotAllowed(tr("There is nothing to take back."))
        if not self.pending:
            self._give(m.Undo(self._serial + 1))
        self._stack.wanted += 1

    def redo(self) -> None:
        if self.can_redo:
            self.send(self._stack.undone[-1].command)

    def rewind(self, step: int) -> None:
        raise NotAllowed(tr("Moves cannot be taken back in this game."))

    def autosave(self) -> str:
        """The server keeps a game until its end. Then the whole of it is saved here."""
        record = self.received.record if self.received else None
        if record is None or record is self._kept or len(self._replays) >= _MOST_REPLAYS:
            return ""
        # Named by its contents, so that fetching it again makes no second file.
        mark = hashlib.sha256(encode_save(record)).hexdigest()[:8]
        path = save_path(f"Online - {self.title[:38]} ({mark})")
        try:
            write_save(path, record)
        except BadFile as error:
            return str(error)
        self._replays.add(path)
        self._kept, self.replay_file = record, path
        self._confirm()
        return ""

    @property
    def _shown(self) -> ReceivedGame:
        assert self.received, "it is not ready"
        return self.received

    def _confirm(self) -> None:
        if self.side is not None and self._kept and self._kept is self._shown.record:
            self._link.send(m.Collected())

    def _give(self, request: m.Numbered) -> None:
        if self.lost:
            raise NotAllowed(self.problem)
        if self.pending:
            raise NotAllowed(tr("The last order is still on its way."))
        self.pending = request
        self._link.send(request)

    def _settle(self, stored: int) -> None:
        """The server has stored the requests up to this serial."""
        if self.pending and self.pending.serial <= stored:
            self._stack.confirm(self.pending)
            self.pending = None
            if self._stack.wanted:
                self._give(m.Undo(stored + 1))

    def _request(self, request: m.Request) -> None:
        if not self._link.send(request):
            self.declined = tr("There is no connection to the server just now.")

    def _take(self, item: m.Message | Dropped) -> None:
        match item:
            case Dropped(why, for_good):
                self.problem, self.lost = why, for_good
                if for_good:
                    self.close()
            case m.Welcome():
                self._take_welcome(item)
            case m.Position():
                self._take_position(item)
            case m.Changed():
                require(self.received and not self.blind, "changed", "no position came before it")
                self._shown.change(item)
                self._stack.allowed = item.undoable
                self.autosave()
            case m.Table(seats):
                sides = self.scenario.sides if self.scenario else ()
                require(set(seats) == set(sides), "table.seats", "they are not the game's sides")
                self.table, self._table_time = item, monotonic()
            case m.Chat():
                self._take_chat(item)
            case m.Stored(serial):
                self._serial = max(self._serial, serial)
                self._settle(serial)
            case m.Declined(text, serial):
                self.declined = m.one_line(text, len(text))
                if self.pending and serial == self.pending.serial:
                    self.pending, self._stack.wanted = None, 0
            case m.Invited(side, token):
                self.invites[side] = Invite(self.invite.address, token)

    def _take_chat(self, chat: m.Chat) -> None:
        fresh = chat.lines
        if chat.whole:  # what was said meanwhile is what follows the last line heard or spoken here
            seen = [*self.chat][-1:] + [line for line in fresh if line.side in self.own_sides]
            fresh = tuple(takewhile(lambda line: line not in seen, reversed(fresh)))
            self.chat.clear()
        self.chat += chat.lines
        self.unread_lines += len(fresh)

    def _take_welcome(self, welcome: m.Welcome) -> None:
        if self.scenario is None:
            scenario = decode_scenario(bytes(welcome.scenario))
            require(welcome.side in (None, *scenario.sides), "side", "it is not in the game")
            self.art = decode_art(bytes(welcome.art), scenario.board) if welcome.art else None
            self.title = m.one_line(welcome.title, limits.TITLE_LENGTH) or "Battle"
            self.scenario, self.side, self.starting_funds = scenario, welcome.side, welcome.funds

    def _take_position(self, position: m.Position) -> None:
        assert self.scenario, "a link begins with a welcome"
        require(self.side in (None, position.viewer), "viewer", "it is another side")
        old, was_blind, reconnected = self.received, self.blind, bool(self.problem)
        self.problem, self.blind = "", self.side is None and not position.view
        if self.blind:
            return
        new_bout = old is None or old.bout != position.bout
        if old and not was_blind and old.continues_with(position):
            old.resume(position)
        else:
            self.received = ReceivedGame(self.scenario, position, catch_up=new_bout)
        if new_bout:
            self.pending, self._stack = None, UndoStack()
        self._serial, self._stack.allowed = position.serial, position.undoable
        if self.pending and self.pending.serial > position.serial and reconnected:
            self._link.send(self.pending)
        self._settle(position.serial)
        self._confirm()
        self.autosave()

"""The program in which a stranger's bot runs, and what it and the arena say to each other.

It keeps a hang or a crash from the arena. It is no sandbox: the bot has its user's rights.
"""

import faulthandler
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from queue import SimpleQueue
from threading import Thread
from time import process_time
from typing import IO, Any, NamedTuple

from hexfront.errors import HexfrontError
from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault
from hexfront.players.protocol import Player, View, prepare
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat

_GRACE_SECONDS = 10
_VIEWS_REMEMBERED = 1000


class PackedView(NamedTuple):
    """A view as it travels to a bot's process."""

    data: bytes
    fresh: bool
    """Whether it stands alone."""
    memory: Any


class BotRequest(NamedTuple):
    """What the arena asks of a bot's process."""

    subject: Seat | PackedView
    """A seat asks for a new bot, made ready; a view for that bot's decision."""
    seconds: float


class BotReply(NamedTuple):
    """What a bot's process answers."""

    decision: Decision | None = None
    fault: str = ""
    cpu_seconds: float = 0
    progress: tuple[int, int] | None = None
    """If given, another reply follows."""


class ViewChannel:
    """One end of a stream of views. Pickle's memo lasts from one to the next.

    So only what has changed travels, and the rest stays the same object, as a bot's caches expect.
    """

    def __init__(self) -> None:
        self._buffer, self._count = BytesIO(), 0

    def pack(self, view: View) -> PackedView:
        if fresh := self._count % _VIEWS_REMEMBERED == 0:
            self._pickler = pickle.Pickler(self._buffer)
        self._count += 1
        self._refill(b"")
        self._pickler.dump(replace(view, memory=None))
        return PackedView(self._buffer.getvalue(), fresh, view.memory)

    def unpack(self, packed: PackedView) -> View:
        if packed.fresh:
            self._unpickler = pickle.Unpickler(self._buffer)
        self._refill(packed.data)
        view: View = self._unpickler.load()
        return replace(view, memory=packed.memory)

    def _refill(self, data: bytes) -> None:
        self._buffer.seek(0)
        self._buffer.truncate()
        self._buffer.write(data)
        self._buffer.seek(0)


def send(message: BotRequest | BotReply, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    """Over standard input and output, which the bot gets none of."""
    inward, outward = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: SimpleQueue[BotRequest] = SimpleQueue()
    Thread(target=_listen, args=(inward, requests), daemon=True).start()

    def end_if_stuck(seconds: float) -> None:
        """For when the arena was killed while the bot holds the interpreter."""
        faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True, file=nowhere)

    def report(done: int, parts: int) -> None:
        end_if_stuck(request.seconds)
        send(BotReply(progress=(done, parts)), outward)

    host = _Host(report)
    while True:
        request = requests.get()
        end_if_stuck(request.seconds)
        reply = host.answer(request.subject)
        faulthandler.cancel_dump_traceback_later()
        sys.stderr.flush()
        send(reply, outward)


def _listen(pipe: IO[bytes], requests: SimpleQueue[BotRequest]) -> None:
    try:
        with suppress(EOFError):
            while True:
                requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


class _Host:
    _bot: Player

    def __init__(self, progress: Callable[[int, int], None]) -> None:
        self._progress, self._views = progress, ViewChannel()

    def answer(self, subject: Seat | PackedView) -> BotReply:
        if isinstance(subject, Seat):
            return self._seat(subject)
        view, began = self._views.unpack(subject), process_time()
        try:
            decision = self._bot.decide(view)
        except HexfrontError as error:
            return BotReply(None, str(error), process_time() - began)
        # The rest is for an inspector, and may hold anything.
        return BotReply(Decision(decision.commands, decision.memory), "", process_time() - began)

    def _seat(self, seat: Seat) -> BotReply:
        try:
            self._bot = make_player(seat)
            prepare(self._bot, self._progress)
        except BotFault as fault:
            return BotReply(fault=f"{seat.source or seat.name}: the bot {fault}")
        except HexfrontError as error:
            return BotReply(fault=str(error))
        return BotReply()

"""A stranger's bot in a process of its own, so that a hang or a crash costs only its game."""

import atexit
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from hexfront.arena import bot_host
from hexfront.arena.bot_host import BotReply, BotRequest, ViewChannel, send
from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault
from hexfront.players.protocol import Player, Progress, View
from hexfront.players.registry import is_stranger, make_player
from hexfront.players.seat import Seat

SECONDS_TO_GET_READY = 300.0
"""Counted from the bot's last report of progress."""
_MOST_IDLE = 4


@contextmanager
def arena_bots(
    seconds: float, *, keep_processes: bool = True
) -> Iterator[Callable[[Seat], Player]]:
    """Makes the bots of one game. A stranger's gets `seconds` by the clock for each decision.

    Ours stay in this process. They count their work, so no game of theirs depends on the clock.
    """
    with ExitStack() as endings:

        def make_bot(seat: Seat) -> Player:
            if not is_stranger(seat):
                return make_player(seat)
            bot = IsolatedBot(seat, seconds)
            endings.callback(bot.leave, keep_processes)
            return bot

        yield make_bot


class IsolatedBot:
    """A stranger's bot, which runs in another process under a time limit.

    Call `prepare` first. If that fails, it forfeits at its first decision.
    """

    def __init__(self, seat: Seat, seconds: float) -> None:
        self._seat, self._seconds = seat, seconds
        self._process, self._views = _idle_process(seat) or _Process(seat), ViewChannel()
        self._cpu_seconds = 0.0
        self.problem = ""
        """Why it could not get ready."""

    def prepare(self, progress: Progress) -> None:
        seat, request = self._seat, BotRequest(self._seat, SECONDS_TO_GET_READY)
        try:
            self.problem = self._process.ask(request, "to get ready", progress).fault
        except BotFault as fault:
            self.problem = f"{seat.source or seat.name}: the bot {fault}"

    def decide(self, view: View) -> Decision:
        if self.problem:
            raise BotFault(f"could not start: {self.problem}")
        request = BotRequest(self._views.pack(view), self._seconds)
        reply = self._process.ask(request, "over one decision")
        self._cpu_seconds += reply.cpu_seconds
        if reply.decision is None:
            raise BotFault(reply.fault)
        return reply.decision

    def cpu_seconds(self) -> float:
        """Spent on its decisions so far."""
        return self._cpu_seconds

    def leave(self, keep_process: bool) -> None:
        """A process may serve the same bot's next game, since its libraries take time to load."""
        if not (keep_process and self._process.listening):
            self._process.end()
            return
        with _idle_lock:
            _idle.append(self._process)
            if len(_idle) > _MOST_IDLE:
                _idle.pop(0).end()


class _Process:
    def __init__(self, seat: Seat) -> None:
        self.bot, self.listening = _identity(seat), True
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {bot_host.__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            # Ctrl-C is for the arena, which reports. Each system ignores the other's way.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    def ask(self, request: BotRequest, doing: str, progress: Progress | None = None) -> BotReply:
        """Raises BotFault if it takes too long or ends."""
        replies: SimpleQueue[BotReply | None] = SimpleQueue()
        self.listening = False
        # On Windows only a thread can wait for a pipe with a time limit.
        Thread(target=self._converse, args=(request, replies), daemon=True).start()
        try:
            while (reply := replies.get(timeout=request.seconds)) and reply.progress:
                if progress:
                    progress(*reply.progress)
        except Empty:
            self._kill()
            raise BotFault(f"took more than {request.seconds:g} seconds {doing}") from None
        if reply is None:
            raise BotFault(self._cause_of_death())
        self.listening = True
        return reply

    def end(self) -> None:
        self._kill()
        if self.listening:  # or else a thread still has the pipes, and closes them
            self._close_pipes()

    def _converse(self, request: BotRequest, replies: SimpleQueue[BotReply | None]) -> None:
        assert self._child.stdin and self._child.stdout
        try:
            send(request, self._child.stdin)
            while (reply := pickle.load(self._child.stdout)).progress:
                replies.put(reply)
        except (EOFError, OSError, pickle.UnpicklingError):
            replies.put(None)
            self._close_pipes()
        else:
            replies.put(reply)

    def _close_pipes(self) -> None:
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with suppress(OSError):
                pipe.close()

    def _kill(self) -> None:
        """With any processes that the bot has started, where the system allows."""
        if sys.platform != "win32" and self._child.returncode is None:
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()

    def _cause_of_death(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
        self._kill()
        status = self._child.returncode
        if status < 0:
            return f"crashed: {signal.strsignal(-status)}"
        return f"ended its process, with status {status}"


_idle: list[_Process] = []
_idle_lock = Lock()


def _identity(seat: Seat) -> str:
    return seat.source if seat.from_file else seat.name


def _idle_process(seat: Seat) -> _Process | None:
    with _idle_lock:
        found = next((each for each in _idle if each.bot == _identity(seat) and each.running), None)
        if found:
            _idle.remove(found)
        return found


@atexit.register
def end_idle_processes() -> None:
    with _idle_lock:
        while _idle:
            _idle.pop().end()

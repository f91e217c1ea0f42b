"""Slow work on threads of its own, above all the bots', so that a window or a server goes on."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import nullcontext
from functools import cache, partial
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from hexfront.players.decision import Decision
from hexfront.players.protocol import EarlyStarter, Player, View, preparation_of
from hexfront.rules.state import State
from hexfront.sim.compiling.kernels import without_waiting

T = TypeVar("T")
Ask = Callable[[Player, View], Decision]

_readiness: WeakKeyDictionary[Player, Future[None]] = WeakKeyDictionary()
_progress: dict[object, tuple[int, int]] = {}


def in_background(work: Callable[[], T]) -> Future[T]:
    """Run it on a daemon thread, which unlike a pool's lets the program end before it does."""
    result: Future[T] = Future()
    Thread(target=_fulfil, args=(result, work), daemon=True).start()
    return result


def get_ready(player: Player, state: State | None = None) -> Future[None] | None:
    """Start the player's `prepare`, once. None if its questions need not wait for that."""
    if (prepare := preparation_of(player)) is None:
        return None
    waits = not (state and isinstance(player, EarlyStarter) and player.can_start_early(state))
    if player not in _readiness:
        key = object()

        def note(done: int, parts: int) -> None:
            if waits:
                _progress[key] = done, parts

        _readiness[player] = in_background(partial(prepare, note))
        _readiness[player].add_done_callback(lambda _: _progress.pop(key, None))
    return _readiness[player] if waits else None


def getting_ready() -> tuple[int, int] | None:
    """How many of how many parts are done, while any player reports progress."""
    reports = _progress.copy().values()
    if not reports:
        return None
    return sum(done for done, _ in reports), sum(parts for _, parts in reports)


def think(player: Player, view: View) -> Future[Decision]:
    return consult(player, lambda: player.decide(view), view.state)


def consult(player: Player, question: Callable[[], T], state: State | None = None) -> Future[T]:
    """Questions are answered one at a time, since a player's caches are not made for threads.

    One for a player that is not ready joins the queue only when it is, so it holds up no other.
    """
    answer: Future[T] = Future()
    ready, questions = get_ready(player, state), _questions()

    def ask() -> T:
        if ready:
            ready.result()
        with without_waiting() if isinstance(player, EarlyStarter) else nullcontext():
            return question()

    job = partial(_fulfil, answer, ask)
    if ready:
        ready.add_done_callback(lambda _: questions.put(job))
    else:
        questions.put(job)
    return answer


class Study(Generic[T]):
    """Work that takes many questions. It has a thread of its own, and they join the one queue."""

    def __init__(self, work: Callable[[Ask], T]) -> None:
        self._dropped = False
        self.answer = in_background(partial(work, self._ask))

    def drop(self) -> None:
        """It asks no more."""
        self._dropped = True

    def _ask(self, player: Player, view: View) -> Decision:
        if self._dropped:
            raise CancelledError
        return think(player, view).result()


@cache
def _questions() -> SimpleQueue[Callable[[], None]]:
    questions: SimpleQueue[Callable[[], None]] = SimpleQueue()
    in_background(partial(_answer, questions))
    return questions


def _answer(questions: SimpleQueue[Callable[[], None]]) -> None:
    while True:
        questions.get()()


def _fulfil(future: Future[T], work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

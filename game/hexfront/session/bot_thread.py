"""Asking players on a thread of their own, so that the window keeps answering."""

from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from threading import Thread

from hexfront.players.decision import Decision
from hexfront.players.protocol import Player, View

_Question = tuple[Player, View, Future[Decision]]


def think(player: Player, view: View) -> Future[Decision]:
    """Questions are answered one at a time, since a player's caches are not made for threads."""
    answer: Future[Decision] = Future()
    _questions().put((player, view, answer))
    return answer


@cache
def _questions() -> SimpleQueue[_Question]:
    questions: SimpleQueue[_Question] = SimpleQueue()
    # A daemon, unlike a pool's threads, lets the game close while a slow bot is thinking.
    Thread(target=_answer, args=(questions,), name="players", daemon=True).start()
    return questions


def _answer(questions: SimpleQueue[_Question]) -> None:
    while True:
        player, view, answer = questions.get()
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(player.decide(view))
            except BaseException as error:
                answer.set_exception(error)

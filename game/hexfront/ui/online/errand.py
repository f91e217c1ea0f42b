"""Waiting for a server without stopping the window."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def errand(work: Callable[[], T]) -> Future[T]:
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    # A daemon, unlike a pool's threads, lets the window close while a server is silent.
    Thread(target=run, name="errand", daemon=True).start()
    return result

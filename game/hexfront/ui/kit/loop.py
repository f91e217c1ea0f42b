"""The window's loop, which an error always leaves."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pyglet
from pyglet.app.base import EventLoop

_TIMER_SECONDS = 1 / 120


def run_loop(window: Any) -> None:
    """Until the window quits. Raises what any of its handlers raised.

    Windows and macOS call the handlers through ctypes, which would print an error and go on.
    """
    errors: list[BaseException] = []

    def guarded(call: Callable[..., object], *arguments: object) -> object:
        try:
            return None if errors else call(*arguments)
        except BaseException as error:
            errors.append(error)
            pyglet.app.exit()
            return None

    window.dispatch_event = partial(guarded, window.dispatch_event)
    window.draw = partial(guarded, window.draw)
    try:
        # On an M1 pyglet runs on a timer, which with no interval fires 10,000 times a second.
        pyglet.app.run(None if type(pyglet.app.event_loop) is EventLoop else _TIMER_SECONDS)
    finally:
        del window.dispatch_event, window.draw
    if errors:
        raise errors[0]

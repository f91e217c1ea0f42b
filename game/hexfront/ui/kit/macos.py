"""Cmd+Q, the Dock's Quit and logging out, which end a pyglet program without `on_close`."""

from collections.abc import Callable
from importlib import import_module


def ask_before_quitting(close: Callable[[], bool]) -> None:
    """`close` saves the game, and says whether the program may end."""

    def applicationShouldTerminate_(delegate: object, sender: object) -> int:
        return int(close())  # NSTerminateNow is 1, and NSTerminateCancel 0

    delegate = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
    delegate.method("Q@")(applicationShouldTerminate_)

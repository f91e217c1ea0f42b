"""What pyglet leaves undone on macOS."""

from collections.abc import Callable
from importlib import import_module
from string import ascii_lowercase, digits
from typing import Any

_US_KEYS = {sign: sign for sign in ascii_lowercase + digits} | {"MINUS": "-", "EQUALS": "="}
_US_KEYS |= {"COMMA": ",", "PERIOD": ".", "LEFTBRACKET": "[", "RIGHTBRACKET": "]"}


def ask_before_quitting(close: Callable[[], bool]) -> None:
    """Cmd+Q, the Dock's Quit and logging out would end the program without `on_close`.

    `close` saves the game, and says whether the program may end.
    """

    def applicationShouldTerminate_(delegate: object, sender: object) -> int:
        return int(close())  # NSTerminateNow is 1, and NSTerminateCancel 0

    delegate = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
    delegate.method("Q@")(applicationShouldTerminate_)


def mend_keys() -> None:
    """A key that types é or ж has no symbol, so it gets that of a US keyboard in its place."""
    view: Any = import_module("pyglet.window.cocoa.pyglet_view")
    places = import_module("pyglet.libs.darwin.quartzkey")
    american = {getattr(places, f"QZ_{name}"): ord(sign) for name, sign in _US_KEYS.items()}
    typed = view.getSymbol
    view.getSymbol = lambda event: typed(event) or american.get(event.keyCode())

"""What pyglet leaves undone on macOS."""

from collections.abc import Callable
from importlib import import_module
from string import ascii_lowercase, digits
from typing import Any

_US_KEYS = {sign: sign for sign in ascii_lowercase + digits} | {"MINUS": "-", "EQUALS": "="}
_US_KEYS |= {"COMMA": ",", "PERIOD": ".", "LEFTBRACKET": "[", "RIGHTBRACKET": "]"}
_FULL_SCREEN_STYLE, _MAY_FILL_THE_SCREEN = 1 << 14, 1 << 7


def ask_before_quitting(close: Callable[[], bool]) -> None:
    """Cmd+Q, the Dock's Quit and logging out would end the program without `on_close`.

    `close` saves the game, and says whether the program may end.
    """

    def applicationShouldTerminate_(delegate: object, sender: object) -> int:
        return int(close())  # NSTerminateNow is 1, and NSTerminateCancel 0

    _add_to_application("Q@", applicationShouldTerminate_)


def hear_of_files(window: Any) -> None:
    """Finder passes a double-clicked file or link to the running application, as a drop here."""
    cocoapy = import_module("pyglet.libs.darwin.cocoapy")

    def application_openURLs_(delegate: object, sender: object, urls: Any) -> None:
        found = (urls.objectAtIndex_(index).absoluteString() for index in range(urls.count()))
        window.dispatch_event("on_file_drop", 0, 0, [*map(cocoapy.cfstring_to_string, found)])

    _add_to_application("v@@", application_openURLs_)


def mend_keys() -> None:
    """A key that types é or ж has no symbol, so it gets that of a US keyboard in its place."""
    view: Any = import_module("pyglet.window.cocoa.pyglet_view")
    places = import_module("pyglet.libs.darwin.quartzkey")
    american = {getattr(places, f"QZ_{name}"): ord(sign) for name, sign in _US_KEYS.items()}
    typed = view.getSymbol
    view.getSymbol = lambda event: typed(event) or american.get(event.keyCode())


def set_full_screen(window: Any, wanted: bool) -> None:
    """As the green button does. pyglet's own way captures the display, which stops Cmd+Tab."""
    if bool(window._nswindow.styleMask() & _FULL_SCREEN_STYLE) != wanted:
        window._nswindow.setCollectionBehavior_(_MAY_FILL_THE_SCREEN)
        window._nswindow.toggleFullScreen_(None)


def _add_to_application(kinds: str, method: Callable[..., object]) -> None:
    delegate = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
    delegate.method(kinds)(method)

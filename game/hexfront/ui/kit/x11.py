"""What pyglet gets wrong on X11. Importing this needs the X libraries."""

from ctypes import byref
from typing import Any

from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib

from hexfront.ui.kit.keyboard import symbol_at

_PLAIN_DPI, _LEAST_DPI, _MOST_DPI = 96, 48, 960
_PLACE_OF_S = 39
_LAYOUT_BITS = 0x6000
_FIRST_LATIN_EXTENSION = 0x100
_MORE_TYPES, _VERSION_SHIFT = 1, 24


def mend_dpi() -> None:
    XlibScreen.get_dpi = _dpi  # type: ignore[method-assign, assignment]


def mend_keys(window: Any) -> None:
    """Only here is a key's place known, and pyglet has no public way in."""
    read = window._event_text_symbol
    held: dict[int, int] = {}

    def text_and_symbol(event: Any) -> tuple[str | None, int | None]:
        place, latin = event.xkey.keycode, _has_latin_letters(event.xkey)
        text, typed = read(event)
        if not (typed and place):
            return text, typed
        # A key keeps its symbol until it is up. Were Shift let go first, pyglet would wait for
        # ever for the release of <, and drop every later press as a repeat.
        symbol = held.pop(place, None)
        if symbol is None or symbol not in getattr(window, "pressed_keys", ()):
            symbol = symbol_at(place, typed, latin)
        if event.type == xlib.KeyPress:
            held[place] = symbol
        return text, symbol

    window._event_text_symbol = text_and_symbol


def mend_drops(window: Any) -> None:
    """pyglet fails on a drag that offers up to three types, and on a drop that is no file.

    It also reports a finished drop to the wrong window, so the drag's source would wait on.
    """
    enter, drop = window._event_drag_enter, window._event_drag_drop

    def entered(event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        if flags & _MORE_TYPES:
            enter(event)
            return
        files = window._xdnd_atoms["text/uri-list"]
        window._xdnd_source, window._xdnd_version = source, flags >> _VERSION_SHIFT
        window._xdnd_format = files if files in types else None

    def dropped(event: Any) -> None:
        if window._xdnd_format:
            drop(event)
        else:
            finished()

    def finished(*_: object) -> None:
        atoms, taken, event = window._xdnd_atoms, bool(window._xdnd_format), xlib.XEvent()
        message = event.xclient
        message.type, message.format = xlib.ClientMessage, 32
        message.window, message.message_type = window._xdnd_source, atoms["XdndFinished"]
        message.data.l[:3] = window._window, taken, atoms["XdndActionCopy"] * taken
        xlib.XSendEvent(window._x_display, message.window, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(window._x_display)

    window._event_drag_enter, window._event_drag_drop = entered, dropped
    window.push_handlers(on_file_drop=finished)


def close_and_drop_events(window: Any) -> None:
    """A window manager may move a window until it is gone, and each move's event has its size."""
    window.close()
    xlib.XSync(window._x_display, True)


def _has_latin_letters(event: Any) -> bool:
    probe, symbol = xlib.XKeyEvent.from_buffer_copy(event), xlib.KeySym()
    probe.keycode, probe.state = _PLACE_OF_S, event.state & _LAYOUT_BITS
    xlib.XLookupString(probe, None, 0, byref(symbol), None)
    return symbol.value < _FIRST_LATIN_EXTENSION


def _dpi(screen: Any) -> int:
    """Desktops write fractions, such as 115.2, where pyglet reads only whole numbers."""
    try:
        dpi = float(xlib.XGetDefault(screen.display._display, b"Xft", b"dpi") or _PLAIN_DPI)
    except ValueError:
        return _PLAIN_DPI
    return round(dpi) if _LEAST_DPI <= dpi <= _MOST_DPI else _PLAIN_DPI

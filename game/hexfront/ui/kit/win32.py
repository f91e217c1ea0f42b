"""What pyglet leaves undone on Windows."""

import ctypes
from typing import Any

_WM_ENDSESSION = 0x16
_CTRL_CLOSE_EVENT = 2
_IACE_DEFAULT = 0x10
_XINPUT_CAPABILITIES = 108
_ctypes: Any = ctypes  # its names for Windows exist only there


def quit_when_ended(window: Any) -> None:
    """Shutting down, logging off and closing the console send no signal, and no `on_close`.

    Windows ends the program as soon as its handler returns, so there is no time to ask anything.
    """

    def session_ends(message: int, really: int, why: int) -> int:
        if really:
            window.quit()
        return 0

    @_ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)  # type: ignore[untyped-decorator]
    def console_event(kind: int) -> bool:
        if kind == _CTRL_CLOSE_EVENT:  # on another thread, which waits here for the window's
            _ctypes.windll.user32.SendMessageW(_handle(window), _WM_ENDSESSION, 1, 0)
        return False

    window._event_handlers[_WM_ENDSESSION] = session_ends
    window.console_handler = console_event  # ctypes does not keep it alive
    _ctypes.windll.kernel32.SetConsoleCtrlHandler(console_event, True)


def allow_ime(window: Any, allowed: bool) -> None:
    """While it is on, an input method for Chinese or Japanese takes every letter's key."""
    _ctypes.windll.imm32.ImmAssociateContextEx(_handle(window), None, _IACE_DEFAULT * allowed)


def has_whole_xinput() -> bool:
    """pyglet needs an unnamed function of it, and without that arcade cannot even be imported."""
    try:
        return bool(_ctypes.windll.xinput1_4[_XINPUT_CAPABILITIES])
    except (OSError, AttributeError):
        return False


def _handle(window: Any) -> ctypes.c_void_p:
    return ctypes.c_void_p(window._hwnd)

"""A pytest plugin for Windows, with which the tests' driver moves and clicks the real mouse."""

import ctypes
import time
from ctypes.wintypes import POINT

import pytest

from hexfront.ui.kit.display import use_display

SCALING = 1.5
_LEFT_BUTTON = {"on_mouse_press": 0x2, "on_mouse_release": 0x4}
_WHEEL, _NOTCH = 0x800, 120


@pytest.fixture(autouse=True)
def _real_mouse(driver, monkeypatch):
    window, user32, send = driver.window, ctypes.windll.user32, driver._send
    assert window.scale == SCALING

    def through_windows(event, *arguments):
        if not event.startswith("on_mouse"):
            return send(event, *arguments)
        place = POINT(*arguments[:2])
        user32.ClientToScreen(ctypes.c_void_p(window._hwnd), ctypes.byref(place))
        user32.SetCursorPos(place.x, place.y)
        if event == "on_mouse_scroll":
            user32.mouse_event(_WHEEL, 0, 0, round(arguments[3] * _NOTCH), 0)
        elif event in _LEFT_BUTTON:
            user32.mouse_event(_LEFT_BUTTON[event] << 2 * (arguments[2] != 1), 0, 0, 0, 0)
        time.sleep(0.05)
        return window.dispatch_events()

    monkeypatch.setattr(driver, "_place", lambda pixel: tuple(map(round, pixel)))
    monkeypatch.setattr(driver, "_send", through_windows)


use_display()

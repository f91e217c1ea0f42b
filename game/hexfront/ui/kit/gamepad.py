"""Turns controllers into keys, such as `pad_a`, `pad_left` or `pad_look_up`."""

from collections.abc import Callable
from contextlib import suppress

from pyglet import input as devices  # loaded at first use, which fails with no display
from pyglet.math import Vec2

_ON, _OFF = 0.6, 0.35
"""A stick presses past the first and lets go under the second, so that it does not chatter."""


class Gamepads:
    """The controllers, plugged in at any time. Its `on_` methods are pyglet's events."""

    def __init__(self, press: Callable[[str], object], release: Callable[[str], object]) -> None:
        self._press, self._release = press, release
        self._down: set[tuple[object, str, str]] = set()
        """The controller, which part of it, and the key."""
        self._manager: object = None

    def listen(self) -> None:
        with suppress(OSError):  # a container may show no input devices at all
            self._manager = manager = devices.ControllerManager()
            manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            for controller in manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: "devices.Controller") -> None:
        with suppress(devices.DeviceException, OSError):  # it may be gone again, or not ours
            controller.open()
            controller.remove_handlers(self)
            controller.push_handlers(self)

    def on_disconnect(self, controller: "devices.Controller") -> None:
        for _, part, key in [each for each in self._down if each[0] is controller]:
            self._lean(controller, part, key, 0)
        with suppress(devices.DeviceException, OSError):
            controller.close()

    def on_button_press(self, controller: object, button: str) -> None:
        self._lean(controller, "button", f"pad_{button}", 1)

    def on_button_release(self, controller: object, button: str) -> None:
        self._lean(controller, "button", f"pad_{button}", 0)

    def on_trigger_motion(self, controller: object, trigger: str, value: float) -> None:
        self._lean(controller, "trigger", f"pad_{trigger}", value)

    def on_dpad_motion(self, controller: object, vector: Vec2) -> None:
        self.on_stick_motion(controller, "dpad", vector)

    def on_stick_motion(self, controller: object, stick: str, vector: Vec2) -> None:
        prefix = "pad_look" if stick == "rightstick" else "pad"
        ways = {"left": -vector.x, "right": vector.x, "up": vector.y, "down": -vector.y}
        for way, amount in ways.items():
            self._lean(controller, stick, f"{prefix}_{way}", amount)

    def _lean(self, controller: object, part: str, key: str, amount: float) -> None:
        held = controller, part, key
        if amount > _ON and held not in self._down:
            self._down.add(held)
            self._press(key)
        elif amount < _OFF and held in self._down:
            self._down.remove(held)
            self._release(key)

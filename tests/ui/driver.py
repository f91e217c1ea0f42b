"""Works the window as a player would: through its own mouse and key events, and its clock."""

import time
from unittest.mock import patch

import arcade
import pyglet
from pyglet.window import key as keyboard

from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from hexfront.storage.settings import Settings
from tests.support import position

TICK = 0.05
MOST_TICKS = 4000
_MODIFIERS = {"ctrl": keyboard.MOD_CTRL, "shift": keyboard.MOD_SHIFT, "alt": keyboard.MOD_ALT}


class Recorder:
    """Stands in for the loudspeaker."""

    def __init__(self):
        self.heard = []

    def keep_playing(self, tune, volume):
        self.music = tune, volume

    def play(self, name, volume):
        if volume:
            self.heard.append(name)


class Driver:
    """Each gesture is followed by `settle`, unless `patient` is turned off."""

    def __init__(self, window):
        self.window, self.patient = window, True
        arcade.set_window(window)
        window.switch_to()
        window.showing, window.speaker = None, Recorder()
        window.settings, window.settings_problem = Settings(), ""
        self.resize(1280, 720)

    @property
    def screen(self):
        return self.window.showing

    @property
    def state(self):
        return self.screen.game.match.state

    @property
    def sounds(self):
        return self.window.speaker.heard

    @property
    def text(self):
        """All the words on the panels, a line for each piece."""
        return "\n".join(self.screen.surface.texts)

    @property
    def buttons(self):
        """The names of the controls that can be used now."""
        return [spot.label for spot in self.screen.surface.spots]

    def at_most_nine_buttons(self):
        """Asserts it of all that are drawn, disabled ones too, and gives their names."""
        from hexfront.ui.kit.widgets.controls import Pressable

        with patch.object(Pressable, "put", autospec=True, side_effect=Pressable.put) as put:
            self.screen.changed()
            pickers = [spot.label for spot in self.screen.surface.spots if spot.adjust]
        labels = [*pickers, *(call.args[0].label for call in put.call_args_list)]
        assert 0 < len(labels) <= 9, labels
        return set(labels)

    def battle(self, text, players="human,idle", watching=False, **rule_changes):
        """Start a battle on a text position, under the frozen rules."""
        state = position(text, **rule_changes)
        seats = dict(zip(state.scenario.sides, map(Seat, players.split(",")), strict=True))
        return self.start(Game(Match(state, seats), watching=watching))

    def start(self, game):
        screen = self.window.start(game)
        self._after_gesture()
        return screen

    def resize(self, width, height):
        if self.window.get_size() != (width, height):
            self.window.set_size(width, height)
            # The X server reports the size in its own time; a second round has its last word.
            for _ in range(2):
                self.window.dispatch_events()
                self.window.flip()
            self._send("on_resize", width, height)

    def tick(self, times=1):
        for _ in range(times):
            self._send("on_update", TICK)

    def until(self, condition):
        """Let time pass until the condition holds. Returns how many ticks that took."""
        for ticks in range(MOST_TICKS):
            if condition():
                return ticks
            if ticks > MOST_TICKS // 2:  # another thread may still be loading the AI's code
                time.sleep(0.02)
            self.tick()
        raise AssertionError(f"It never came about. The screen says:\n{self.text}")

    def settle(self):
        """Let time pass until the screen waits for the player."""
        return self.until(lambda: not (self.screen and self.screen.busy))

    def await_fair_funds(self):
        """On the skirmish screen, if it is still finding them for a random map."""
        if balancing := self.screen.setup.balancing:
            balancing.extra_funds.result()
            self.tick()

    def frame(self):
        self.window.on_draw()
        return arcade.get_image(0, 0, *self.window.get_size()).convert("RGB")

    def press(self, *keys):
        """Keys such as `e`, `enter` or `ctrl+z`."""
        for key in keys:
            *held, name = key.split("+")
            symbol = getattr(keyboard, f"_{name}" if name.isdigit() else name.upper())
            modifiers = sum(_MODIFIERS[each] for each in held)
            self._send("on_key_press", symbol, modifiers)
            self._send("on_key_release", symbol, modifiers)
            self._after_gesture()

    def pad(self, *buttons):
        """By pyglet's names, through the events that it sends for a controller."""
        from pyglet.math import Vec2

        pads, ways = self.window.gamepads, {"left": (-1, 0), "right": (1, 0), "up": (0, 1)}
        for button in buttons:
            if way := (ways | {"down": (0, -1)}).get(button):
                pads.on_dpad_motion(self, Vec2(*way))
                pads.on_dpad_motion(self, Vec2())
            else:
                pads.on_button_press(self, button)
                pads.on_button_release(self, button)
            self._after_gesture()

    def type(self, text):
        for letter in text:
            if letter == " ":
                self.press("space")
            self._send("on_text", letter)

    def cursor_to(self, column, row):
        """With the arrow keys."""
        x, y = self.state.board.at(self.screen.cursor)
        self.press(*["right"] * (column - x), *["left"] * (x - column))
        self.press(*["down"] * (row - y), *["up"] * (y - row))

    def focus(self, name):
        """With the Tab key."""
        for _ in self.buttons:
            if self.screen.surface.focus.label == name:
                return
            self.press("tab")
        raise AssertionError(f"Tab never reaches {name!r} among {self.buttons}")

    def hover(self, *target):
        """A target is a control's name, or a hex's column and row."""
        self._send("on_mouse_motion", *self._place(self.pixel(*target)), 0, 0)

    def click(self, *target, button=arcade.MOUSE_BUTTON_LEFT):
        self.click_pixel(self.pixel(*target), button)

    def from_menu(self, name):
        self.click("Menu")
        self.click(name)

    def right_click(self, *target):
        self.click(*target, button=arcade.MOUSE_BUTTON_RIGHT)

    def click_pixel(self, pixel, button=arcade.MOUSE_BUTTON_LEFT):
        x, y = self._place(pixel)
        self._send("on_mouse_motion", x, y, 0, 0)
        self._send("on_mouse_press", x, y, button, 0)
        self._send("on_mouse_release", x, y, button, 0)
        self._after_gesture()

    def choose(self, name, shown):
        """Click a choice until it shows these words, or pick them in the list that it opens."""
        if not self.spot(name).adjust:
            self.click(name)
            if shown not in self.buttons:
                self.click(
                    next(b for b in self.buttons if b in ("Sparring partners", "The levels"))
                )
            return self.click(shown)
        for _ in range(20):
            if self.spot(name).shown == shown:
                return None
            self.click(name)
        raise AssertionError(f"{name!r} never shows {shown!r}")

    def drag(self, start, end):
        """Between two pixels."""
        (x, y), (to_x, to_y), left = self._place(start), self._place(end), arcade.MOUSE_BUTTON_LEFT
        self._send("on_mouse_press", x, y, left, 0)
        self._send("on_mouse_drag", to_x, to_y, to_x - x, to_y - y, left, 0)
        self._send("on_mouse_release", to_x, to_y, left, 0)
        self._after_gesture()

    def scroll(self, pixel, amount):
        self._send("on_mouse_motion", *self._place(pixel), 0, 0)
        self._send("on_mouse_scroll", *self._place(pixel), 0, amount)

    def spot(self, name):
        found = [spot for spot in self.screen.surface.spots if spot.label == name]
        assert found, f"There is no {name!r} among {self.buttons}"
        return found[-1]

    def pixel(self, *target):
        if isinstance(target[0], str):
            return self.spot(target[0]).box.centre
        surface, scene = self.screen.surface, self.screen.scene
        pixel = scene.pixel_of(scene.view.board.cell(target))
        assert self.window.box.holds(pixel) and not surface.covers(pixel), f"{target} is hidden"
        return pixel

    def _place(self, pixel):
        share = self.window.width / self.window.box.width
        return round(pixel[0] * share), round(self.window.height - pixel[1] * share)

    def _after_gesture(self):
        if self.patient:
            self.settle()

    def _send(self, event, *arguments):
        # Outside its own loop, pyglet's window would queue the event.
        pyglet.event.EventDispatcher.dispatch_event(self.window, event, *arguments)

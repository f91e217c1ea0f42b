"""The window. It turns pyglet's events into a screen's, and draws only when something changed."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import arcade
import pyglet
from msgspec.structs import replace

from hexfront.errors import HexfrontError
from hexfront.storage.catalogues import language_for, speak
from hexfront.storage.settings import SMALLEST_WINDOW, Settings, read_settings, store_settings
from hexfront.ui.kit import macos, theme, win32
from hexfront.ui.kit.assets import icon_image
from hexfront.ui.kit.display import mend_pyglet
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.form import Form
from hexfront.ui.kit.gamepad import Gamepads
from hexfront.ui.kit.keyboard import key_of
from hexfront.ui.kit.keymap import KEYMAP, is_button
from hexfront.ui.kit.pacing import ACTIVE_TICK, Pacing
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.sound import Speaker

_DESIGN_SIZE = 1280, 720
_LEAST_POINTS = 1000, 560
_LONGEST_TICK = 0.1
_REPEAT_DELAY, _REPEAT_EVERY = 0.32, 0.07
_TITLE_AND_TASK_BARS = 80


class GameWindow(arcade.Window):
    """The window. Screens work in the pixels of its framebuffer, with y pointing down."""

    showing: Screen | None = None

    @property
    def _file_drops(self) -> bool:
        """pyglet asks this as it opens a window, and arcade has no way to pass it on."""
        return True

    @_file_drops.setter
    def _file_drops(self, _: bool) -> None:
        pass

    def __init__(self, *, visible: bool = True) -> None:
        self.settings, self.settings_problem = Settings(), ""
        self.language_problems: list[str] = []
        self._language, self._map_folders = "", list[Path]()
        self.load_settings()
        self.speaker = Speaker()
        self._pacing, self._tick = Pacing(), ACTIVE_TICK
        self._pointer: Point = (-1, -1)
        self._fills_screen, self._ime_allowed = False, True
        self._held: str | None = None
        self._held_for = 0.0
        # Growing the atlas copies it, which shows as a stutter.
        arcade.ArcadeContext.atlas_size = 4096, 4096
        size = self.settings.window_width, self.settings.window_height
        if not arcade.headless:
            mend_pyglet(self)
            room = _room()
            size = min(size[0], room[0]), min(size[1], room[1])
        super().__init__(
            *size, "Hexfront", resizable=True, antialiasing=False, visible=False, vsync=True
        )
        self._first_size = self.get_size()
        self.gamepads = Gamepads(self._press, self._release)
        if visible:
            self.appear()

    def appear(self) -> None:
        if not self.headless:
            self.gamepads.listen()
            self.set_minimum_size(*map(min, SMALLEST_WINDOW, self._first_size))
            image = icon_image("window")
            icon = pyglet.image.ImageData(*image.size, "RGBA", image.tobytes(), -4 * image.width)
            self.set_icon(icon)
            self.set_visible(True)

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.get_framebuffer_size())

    @property
    def ui_scale(self) -> float:
        """Pixels to the point: more in a larger window, but never so many that panels collide."""
        _, _, width, height = self.box
        natural = min(width / _DESIGN_SIZE[0], height / _DESIGN_SIZE[1]) / self._density
        wanted = max(1.0, natural) ** 0.7 * self._density * self.settings.interface_scale / 100
        return float(min(wanted, width / _LEAST_POINTS[0], height / _LEAST_POINTS[1]))

    def show(self, screen: Screen) -> None:
        self.leave()
        self.showing, self._held = screen, None
        screen.changed()

    def leave(self) -> None:
        if self.showing:
            self.showing.on_leave()
            self.showing = None

    def redraw(self) -> None:
        self._pacing.change()
        self._keep_pace()

    def stir(self) -> None:
        self._pacing.stir()

    def play(self, sound: str) -> None:
        self.speaker.play(sound, self.settings.volume / 100)

    def load_settings(self) -> None:
        try:
            self.settings, self.settings_problem = read_settings(), ""
        except HexfrontError as error:
            self.settings, self.settings_problem = Settings(), str(error)
        self._follow_settings()

    def change_settings(self, **changes: Any) -> None:
        """They hold for this run even if they cannot be stored."""
        self.settings = replace(self.settings, **changes)
        self._follow_settings()
        try:
            store_settings(**changes)
            self.settings_problem = ""
        except (HexfrontError, OSError) as error:
            self.settings_problem = str(error)
        if self.showing:
            self.showing.changed()

    def toggle(self, setting: str) -> None:
        self.change_settings(**{setting: not getattr(self.settings, setting)})

    def read_translations(self, folders: Iterable[Path] = ()) -> None:
        """Those in these folders apply from now on, and those of other maps no longer."""
        self._language, self._map_folders = language_for(self.settings.language), list(folders)
        self.language_problems = speak(self._language, self._map_folders)

    def _follow_settings(self) -> None:
        KEYMAP.choose(self.settings.keys)
        if language_for(self.settings.language) != self._language:
            self.read_translations(self._map_folders)

    def quit(self) -> None:
        self.leave()
        width, height = map(max, self.get_size(), SMALLEST_WINDOW)
        if not self._fills_screen and self.get_size() != self._first_size:
            self.change_settings(window_width=width, window_height=height)
        arcade.exit()

    def draw(self, dt: float) -> None:
        if self._pacing.frame_due:
            with self._pacing.frame():
                self.switch_to()
                self.on_draw()
                self.flip()

    def on_draw(self) -> None:
        self.clear(theme.TABLE)
        if self.showing:
            self.showing.draw()

    def on_update(self, delta_time: float) -> None:
        self._pacing.advance(delta_time)
        self._keep_pace()
        self._apply_full_screen()
        self._apply_ime()
        seconds = min(delta_time, _LONGEST_TICK)
        if self.showing and self._held:
            self._held_for += seconds
            if self._held_for >= _REPEAT_DELAY:
                self._held_for = _REPEAT_DELAY - _REPEAT_EVERY
                self.showing.key_pressed(self._held, repeated=True)
        if self.showing:
            # A volume of 0 silences everything.
            heard = self.settings.volume and not self._pacing.minimised
            loudness = self.settings.music / 100 if heard else 0
            self.speaker.keep_playing(self.showing.music, loudness)
            self.showing.update(seconds)

    def on_resize(self, width: int, height: int) -> None:
        if self.showing:
            self.showing.changed()

    def on_expose(self) -> None:
        self.redraw()

    def on_hide(self) -> None:
        self._pacing.minimised = True

    def on_show(self) -> None:
        self._pacing.minimised = False
        self.redraw()

    def on_close(self) -> None:
        if self.showing:
            self.showing.before_leaving(self.quit)
        else:
            self.quit()

    def on_deactivate(self) -> None:
        self._let_go_of_keys()

    def on_key_press(self, symbol: int | None, modifiers: int) -> Literal[True]:
        self._press(key_of(symbol, modifiers))
        return True  # or pyglet would close the window on Escape

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self._held = None

    def on_text(self, text: str) -> None:
        if self.showing:
            self.showing.typed(text)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._pointer = self._pixel(x, y)
        if self.showing:
            self.showing.mouse_moved(self._pointer)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._use_pad(False)
        if self.showing:
            self.showing.mouse_pressed(self._pixel(x, y), button == arcade.MOUSE_BUTTON_LEFT)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._pointer = self._pixel(x, y)
        if self.showing:
            self.showing.mouse_dragged(self._pointer)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.showing:
            self.showing.mouse_released(self._pixel(x, y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """On Windows pyglet leaves this place unscaled, and on macOS it reverses the wheel."""
        point = self._pointer if sys.platform == "win32" else self._pixel(x, y)
        if self.showing and scroll_y:
            self.showing.scrolled(point, -scroll_y if sys.platform == "darwin" else scroll_y)

    def _press(self, key: str | None) -> None:
        self._held, self._held_for = key, 0.0
        if self.showing and key:
            self._use_pad(is_button(key))
            self.showing.key_pressed(key)

    def _release(self, key: str) -> None:
        self._held = None if key == self._held else self._held

    def _use_pad(self, on_pad: bool) -> None:
        if self.showing and on_pad != KEYMAP.on_pad:
            KEYMAP.on_pad = on_pad
            self.showing.changed()

    @property
    def _density(self) -> float:
        return self.box.width / max(1, self.width)

    def _pixel(self, x: float, y: float) -> Point:
        return x * self._density, (self.height - y) * self._density

    def _keep_pace(self) -> None:
        if self._tick != self._pacing.tick:
            self._tick = self._pacing.tick
            self.set_update_rate(self._tick)

    def _apply_full_screen(self) -> None:
        if not self.headless and self._fills_screen != self.settings.full_screen:
            self._fills_screen = self.settings.full_screen
            if sys.platform == "darwin":
                macos.set_full_screen(self, self._fills_screen)
            else:
                self.set_fullscreen(self._fills_screen)
            self._let_go_of_keys()  # on X11 that makes a new window

    def _apply_ime(self) -> None:
        dialogs = self.showing.dialogs if self.showing else []
        typing = bool(dialogs) and isinstance(dialogs[-1], Form)
        if sys.platform == "win32" and typing != self._ime_allowed:
            self._ime_allowed = typing
            win32.allow_ime(self, typing)

    def _let_go_of_keys(self) -> None:
        """Their release goes elsewhere, and pyglet would drop the next press as a repeat."""
        getattr(self, "pressed_keys", set()).clear()
        self._held = None


def _room() -> tuple[int, int]:
    """The largest window that fits on the screen, in points."""
    screen = pyglet.display.get_display().get_default_screen()
    scale = 1 if sys.platform == "darwin" else screen.get_scale()  # macOS measures in points
    return int(screen.width / scale), int(screen.height / scale) - _TITLE_AND_TASK_BARS

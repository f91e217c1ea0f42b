"""What every screen shares: panels, dialogs, key bindings and the handling of the mouse."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import dist, modf
from pathlib import Path
from typing import Any, Protocol

from hexfront.storage.settings import Settings
from hexfront.text.translation import tr
from hexfront.ui.kit import keys
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.sprites import look_at
from hexfront.ui.kit.keymap import actions_of, key_for
from hexfront.ui.kit.navigator import Navigator
from hexfront.ui.kit.theme import Colour
from hexfront.ui.kit.widgets.base import Callback, Hotspot
from hexfront.ui.kit.widgets.controls import Button, Pager
from hexfront.ui.kit.widgets.surface import Placed, Surface

_DRAG_POINTS = 6
_ARROW_SHARE = 0.35


class Window(Protocol):
    """What a screen may ask of the window that shows it."""

    settings: Settings
    settings_problem: str

    @property
    def navigator(self) -> Navigator: ...

    @property
    def showing(self) -> "Screen | None": ...

    @property
    def box(self) -> Box: ...

    @property
    def ui_scale(self) -> float:
        """Pixels to the point."""

    def show(self, screen: "Screen") -> None: ...

    def redraw(self) -> None: ...

    def stir(self) -> None:
        """Redraw for a change that is only decoration, as soon as that costs little."""

    def play(self, sound: str) -> None: ...

    def change_settings(self, **changes: Any) -> None: ...

    def toggle(self, setting: str) -> None: ...

    def read_translations(self, folders: Iterable[Path] = ()) -> None: ...

    def get_clipboard_text(self) -> str: ...

    def set_clipboard_text(self, text: str) -> None: ...

    def quit(self) -> None: ...


class Modal(Protocol):
    """What a screen needs of a dialog."""

    dimming: Colour

    @property
    def pager(self) -> Pager: ...

    def place(self) -> Placed: ...

    def actions(self) -> Mapping[str, Callback]: ...

    def typed(self, text: str) -> None: ...

    def take_key(self, key: str) -> bool: ...


@dataclass
class _HeldButton:
    """A mouse button that is down."""

    start: Point
    last: Point
    primary: bool
    spot: Hotspot | None
    on_scene: bool
    dragging: bool = False


class Screen:
    """What fills the window. A subclass describes its panels and actions, and may draw a scene.

    Panels are asked for again only after `changed`, which any key or click implies.
    """

    music = "title"

    def __init__(self, window: Window) -> None:
        self.window, self.navigator = window, window.navigator
        self.dialogs: list[Modal] = []
        self._surface = Surface()
        self._stale = True
        self._pointer: Point = (-1, -1)
        self._held: _HeldButton | None = None
        self._part_of_a_notch = 0.0

    def panels(self) -> list[Placed]:
        return []

    def alerts(self) -> list[Placed]:
        """Panels that stay in front of dialogs."""
        return []

    def bindings(self) -> Sequence[keys.Binding]:
        """Where two share a key, the first whose action is on offer gets it."""
        return keys.GENERAL

    def help_bindings(self) -> Sequence[keys.Binding]:
        """Those that the help screen lists."""
        return (*keys.BATTLE, *keys.BOARD, *keys.GENERAL)

    @property
    def busy(self) -> bool:
        """Whether it will go on changing with no input."""
        return False

    def actions(self) -> Mapping[str, Callback]:
        """What can be done now, by the action names of the bindings."""
        return {
            "help": self.navigator.open_help,
            "all_actions": self.navigator.open_actions,
            "full_screen": partial(self.window.toggle, "full_screen"),
        }

    def arrange(self) -> None:
        """Bring the scene up to date after a change, before the panels are asked for."""

    def draw_scene(self) -> None:
        pass

    def update(self, seconds: float) -> None:
        pass

    def on_leave(self) -> None:
        """Another screen takes its place, or the window closes."""

    def before_leaving(self, leave: Callback) -> None:
        """The player asks to leave. A screen may first ask whether to lose what it cannot save."""
        leave()

    def rescue(self) -> str:
        """After an unexpected error, save what can be saved, and say where it is."""
        return ""

    def on_hover(self, point: Point) -> None:
        """The pointer moved over the scene."""

    def on_click(self, point: Point, primary: bool) -> None:
        pass

    def on_drag(self, start: Point, last: Point, point: Point, primary: bool) -> None:
        pass

    def on_drop(self, point: Point) -> None:
        """A drag over the scene has ended."""

    def on_smooth_scroll(self, point: Point, amount: float) -> bool:
        """Any turn of the wheel, however slight. True if it was used, as for zooming."""
        return False

    def on_scroll(self, point: Point, amount: float) -> None:
        """The wheel has turned by whole notches."""

    def changed(self) -> None:
        self._stale = True
        self.window.redraw()

    def open(self, dialog: Modal) -> None:
        self.dialogs.append(dialog)
        self.changed()

    def button(
        self,
        action: str,
        text: str = "",
        *,
        primary: bool = False,
        lit: bool = False,
        keyed: bool = True,
    ) -> Button:
        """The button of a bound action; disabled while that is not on offer."""
        binding = next(each for each in self.bindings() if each.action == action)
        press = self.actions().get(action)
        label = text or tr(binding.label)
        return Button(action, label, press, key_for(action) * keyed, primary, lit)

    @property
    def surface(self) -> Surface:
        """The panels, laid out and up to date."""
        if self._stale:
            self.arrange()
            # A dialog that hides the screen goes on hiding it under another.
            shown = [d for d in self.dialogs if d is self.dialogs[-1] or d.dimming[3] == 255]
            places = [*self.panels(), *(dialog.place() for dialog in shown), *self.alerts()]
            self._surface.lay_out(places, self.window.box, self.window.ui_scale)
            self._surface.hovered = self._surface.spot_at(self._pointer)
            self._stale = False
        return self._surface

    def draw(self) -> None:
        surface = self.surface
        look_at(self.window.box)
        self.draw_scene()
        look_at(self.window.box)
        surface.draw()

    def key_pressed(self, key: str, repeated: bool = False) -> None:
        if self.dialogs and not repeated and self.dialogs[-1].take_key(key):
            self.changed()
        else:
            self.act(*actions_of(key), repeated=repeated)

    def act(self, *asked: str, repeated: bool = False) -> None:
        """Do the first action on offer that is among these. Any device may ask."""
        for action, perform in self._on_offer():
            if action in asked:
                if not repeated or keys.BINDINGS[action].repeats:
                    perform()
                    self.changed()
                return

    def typed(self, text: str) -> None:
        if self.dialogs:
            self.dialogs[-1].typed(text)

    def mouse_moved(self, point: Point) -> None:
        self._pointer, surface = point, self.surface
        spot = surface.spot_at(point)
        if spot is not surface.hovered:
            surface.hovered = spot
            self.window.redraw()
            if spot:
                surface.give_focus(spot)
        if not surface.covers(point):
            self.on_hover(point)

    def mouse_pressed(self, point: Point, primary: bool) -> None:
        self.mouse_moved(point)
        spot = self.surface.spot_at(point) if primary else None
        self._held = _HeldButton(point, point, primary, spot, not self.surface.covers(point))
        if spot and spot.drag:
            self.mouse_dragged(point)

    def mouse_dragged(self, point: Point) -> None:
        self._pointer, held = point, self._held
        if held and held.spot and held.spot.drag:
            box = held.spot.box
            x, y = (point[0] - box.left) / box.width, (point[1] - box.top) / box.height
            held.spot.drag((min(1, max(0, x)), min(1, max(0, y))))
            self.changed()
        elif held and held.on_scene:
            held.dragging |= dist(point, held.start) > _DRAG_POINTS * self.window.ui_scale
            if held.dragging:
                self.on_drag(held.start, held.last, point, held.primary)
                held.last = point

    def mouse_released(self, point: Point) -> None:
        held, self._held = self._held, None
        if held is None:
            return
        spot = self.surface.spot_at(point)
        if held.dragging:
            self.on_drop(point)
        elif held.spot and spot and spot.id == held.spot.id:
            backwards = point[0] < spot.box.left + spot.box.width * _ARROW_SHARE
            self._press(spot, backwards)
        elif self.dialogs and not held.primary:
            self.act("back")
        elif not self.dialogs and (held.on_scene or not held.primary):
            self.on_click(point, held.primary)
        self.changed()

    def scrolled(self, point: Point, amount: float) -> None:
        if not self.dialogs and self.on_smooth_scroll(point, amount):
            return
        # A trackpad sends fractions of a notch. They add up for as long as they go one way.
        so_far = self._part_of_a_notch if self._part_of_a_notch * amount > 0 else 0
        self._part_of_a_notch, notches = modf(round(so_far + amount, 6))
        if notches and self.dialogs:
            self.act("page_back" if notches > 0 else "page_on")
        elif notches:
            self.on_scroll(point, notches)

    def _press(self, spot: Hotspot, backwards: bool = False) -> None:
        if spot.press:
            self.window.play("click")
            if backwards and spot.adjust:
                spot.adjust(-1)
            else:
                spot.press()

    def _on_offer(self) -> Iterator[tuple[str, Callback]]:
        """From the front to the back: the dialog, the control in focus, the screen."""
        surface = self.surface
        if self.dialogs:
            yield from self.dialogs[-1].actions().items()
            yield "page_back", partial(self.dialogs[-1].pager.turn, -1)
            yield "page_on", partial(self.dialogs[-1].pager.turn, 1)
        if surface.focus:
            yield "press", partial(self._press, surface.focus)
            yield from surface.moves().items()
        actions = self.actions()
        for binding in self.bindings():
            if binding.action in actions and (not self.dialogs or binding.action == "full_screen"):
                yield binding.action, actions[binding.action]

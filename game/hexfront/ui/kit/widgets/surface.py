"""All the panels on the screen: where they are, what is under the pointer, what has the focus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.shapes import rectangle, rounded
from hexfront.ui.kit.drawing.sprites import Sprite, SpriteBatch
from hexfront.ui.kit.widgets.base import Callback, Canvas, Hotspot, Widget
from hexfront.ui.kit.widgets.controls import RADIUS

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


@dataclass(frozen=True)
class Placed:
    """A widget, and where it goes. One that is too large for its room is drawn smaller."""

    widget: Widget
    anchor: Point = (0.5, 0.5)
    """(0, 0) is the top left corner of its room, and (1, 1) the bottom right."""
    within: Box | None = None
    """Its room, in pixels; the whole window if None."""
    margin: float = 12
    fill: bool = False
    """Whether it takes the whole room, whatever its own size."""
    keyboard: str = ""
    """If named, and the last that is, the arrow keys and Enter work its controls."""
    dimming: theme.Colour | None = None
    """Laid over everything under it, which then takes no input."""
    solid: bool = True
    """Whether it stops clicks from reaching the board."""


class Surface:
    """The panels of a screen once they are laid out, with the pointer and the focus."""

    def __init__(self) -> None:
        self.spots: list[Hotspot] = []
        self.texts: list[str] = []
        self.cut_short: list[str] = []
        self.lines: list[list[tuple[str, Box]]] = []
        """Of each panel."""
        self.hovered: Hotspot | None = None
        self._solid: list[Box] = []
        self._group, self._focusable = "", list[Hotspot]()
        self._focus: dict[str, Hotspot] = {}
        self._ui_scale = 1.0
        self._batches: list[SpriteBatch] = []
        self._highlights = SpriteBatch()

    def lay_out(self, places: Sequence[Placed], window: Box, ui_scale: float) -> None:
        self.spots, self.texts, self.cut_short, self.lines, self._solid = [], [], [], [], []
        self._group, self._focusable, self._ui_scale = "", [], ui_scale
        self._batches += [SpriteBatch() for _ in places[len(self._batches) :]]
        for batch in self._batches[len(places) :]:
            batch.show(())
        for place, batch in zip(places, self._batches, strict=False):
            canvas, box = _fit(place, window, ui_scale)
            if place.dimming:
                self.spots, self._solid = [], [window]
                canvas.sprites.append(rectangle(window, place.dimming))
            place.widget.put(canvas, box)
            batch.show(canvas.sprites)
            self.texts += canvas.texts
            self.cut_short += canvas.cut_short
            self.lines.append(canvas.lines)
            if place.solid:
                self._solid.append(box)
                self.spots = [spot for spot in self.spots if not box.holds(spot.box.centre)]
            self.spots += canvas.spots
            if place.keyboard:
                self._group = place.keyboard
                self._focusable = [spot for spot in canvas.spots if spot.press]
        groups = {place.keyboard for place in places}
        self._focus = {group: spot for group, spot in self._focus.items() if group in groups}
        if self._focusable:
            self._focus[self._group] = self._successor(self._focus.get(self._group))

    @property
    def focus(self) -> Hotspot | None:
        return self._focus[self._group] if self._focusable else None

    def covers(self, point: Point) -> bool:
        return any(box.holds(point) for box in self._solid)

    def spot_at(self, point: Point) -> Hotspot | None:
        return next((spot for spot in reversed(self.spots) if spot.box.holds(point)), None)

    def give_focus(self, spot: Hotspot) -> None:
        if spot in self._focusable and spot is not self.focus:
            self._focus[self._group] = spot
            if spot.on_focus:
                spot.on_focus()

    def moves(self) -> dict[str, Callback]:
        """The actions that move the focus, or adjust what has it."""
        focus, spots = self.focus, self._focusable
        if focus is None:
            return {}

        def step(by: int) -> None:
            self.give_focus(spots[(spots.index(focus) + by) % len(spots)])

        def go(way: tuple[int, int]) -> None:
            if way[0] and focus.adjust:
                focus.adjust(way[0])
            else:
                self.give_focus(min(spots, key=lambda spot: _effort(focus, spot, way)))

        moves: dict[str, Callback] = {
            f"focus_{name}": partial(go, way) for name, way in _DIRECTIONS.items()
        }
        return moves | {"focus_next": partial(step, 1), "focus_previous": partial(step, -1)}

    def draw(self) -> None:
        for batch in self._batches:
            batch.draw()
        radius, stroke = RADIUS * self._ui_scale, max(1, round(2 * self._ui_scale))
        marks: list[Sprite] = []
        if self.hovered and self.hovered.press:
            marks += rounded(self.hovered.box, radius, theme.faded(theme.WHITE, 0.1))
        if self.focus:
            marks += rounded(self.focus.box.inset(-stroke), radius + stroke, theme.WHITE, stroke)
        self._highlights.show(marks)
        self._highlights.draw()

    def _successor(self, old: Hotspot | None) -> Hotspot:
        """The control that stands for `old` in the new layout."""
        spots = self._focusable
        if old is None:
            return next((spot for spot in spots if spot.preferred), spots[0])
        x, y = old.box.centre
        return min(
            spots,
            key=lambda s: (s.id != old.id, abs(s.box.centre[0] - x) + abs(s.box.centre[1] - y)),
        )


def _fit(place: Placed, window: Box, ui_scale: float) -> tuple[Canvas, Box]:
    room = place.within or window
    if place.fill:
        return Canvas(ui_scale), room
    room = room.inset(round(place.margin * ui_scale))
    canvas = Canvas(ui_scale)
    width, height = place.widget.size(canvas, int(room.width))
    while (width > room.width or height > room.height) and canvas.ui_scale > ui_scale / 2:
        canvas = Canvas(canvas.ui_scale * 0.94)
        width, height = place.widget.size(canvas, int(room.width))
    left = room.left + (room.width - width) * place.anchor[0]
    top = room.top + (room.height - height) * place.anchor[1]
    return canvas, Box(round(left), round(top), width, height)


def _effort(start: Hotspot, end: Hotspot, direction: tuple[int, int]) -> tuple[int, float]:
    """Least for the nearest control that way; failing any, the farthest the other way in line."""
    a, b = start.box, end.box
    ahead = (b.centre[0] - a.centre[0]) * direction[0] + (b.centre[1] - a.centre[1]) * direction[1]
    apart_x = max(0, a.left - b.right, b.left - a.right)
    apart_y = max(0, a.top - b.bottom, b.top - a.bottom)
    along, aside = (apart_x, apart_y) if direction[0] else (apart_y, apart_x)
    if along and ahead > 0:
        return 0, along + 4 * aside
    return (1, ahead) if along and not aside else (2, end is not start)

"""Widgets that answer the mouse and the keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import resized
from hexfront.ui.kit.drawing.shapes import rounded, triangle_picture
from hexfront.ui.kit.drawing.sheet import Box
from hexfront.ui.kit.widgets.boxes import Panel, Row
from hexfront.ui.kit.widgets.content import Text, exact
from hexfront.ui.kit.widgets.page import Action, Page, Size, Spot, Widget

T = TypeVar("T")
RADIUS = 7


@dataclass(frozen=True)
class Pressable(Widget):
    """Any widget as a button. With no `press` it is disabled."""

    name: str
    child: Widget
    press: Action | None
    colour: theme.Colour = theme.CARD
    preferred: bool = False
    on_focus: Action | None = None
    pad: float = 10
    pad_y: float = 6

    def measure(self, page: Page, room: int) -> Size:
        return self._face().size(page, room)

    def put(self, page: Page, box: Box) -> None:
        self._face().put(page, box)
        if self.press:
            spot = Spot(self.name, box, self.press, None, None, self.preferred, self.on_focus)
            page.spots.append(spot)

    def _face(self) -> Widget:
        return Panel(self.child, self.colour, self.pad, self.pad_y, RADIUS)


@dataclass(frozen=True)
class Button(Widget):
    """With no `press` it is disabled. The primary one is gold and starts with the focus."""

    text: str
    press: Action | None
    key: str = ""
    primary: bool = False
    lit: bool = False
    """For a switch that is on."""
    points: float = 14

    def measure(self, page: Page, room: int) -> Size:
        return self._face().size(page, room)

    def put(self, page: Page, box: Box) -> None:
        self._face().put(page, box)

    def _face(self) -> Widget:
        fill, ink = theme.CONTROL, theme.TEXT
        if not self.press:
            fill, ink = theme.CARD, theme.FAINT
        elif self.primary or self.lit:
            fill, ink = theme.GOLD if self.primary else theme.MUTED, theme.INK
        words = Text(self.text, self.points, ink, True, align=0 if self.key else 0.5, grow=True)
        key = Text(self.key, 11, theme.blend(ink, fill, 0.35)) if self.key else None
        face = Row([words, key], gap=7)
        return Pressable(self.text, face, self.press, fill, self.primary, None, 11, self.points / 2)


@dataclass(frozen=True)
class Choice(Widget):
    """One of several values, stepped through with its arrows."""

    name: str
    shown: str
    adjust: Callable[[int], object]

    @classmethod
    def among(
        cls,
        name: str,
        values: Sequence[T],
        value: T,
        choose: Callable[[T], object],
        show: Callable[[T], str] = str,
        width: float = 190,
    ) -> "Choice":
        def adjust(step: int) -> None:
            index = values.index(value) + step if value in values else 0
            choose(values[index % len(values)])

        return cls(name, show(value), adjust, width=width)

    def measure(self, page: Page, room: int) -> Size:
        return room, page.px(32)

    def put(self, page: Page, box: Box) -> None:
        page.stamps += rounded(box, page.px(RADIUS), theme.CONTROL)
        size = page.px(11)
        head, top = resized(triangle_picture(), size, size), box.centre[1] - size / 2
        page.stamps += [
            exact(head, box.left + size, top, theme.MUTED)._replace(angle=180),
            exact(head, box.right - 2 * size, top, theme.MUTED),
        ]
        Text(self.shown, 14, bold=True, align=0.5).put(page, box.inset(2 * size + 2, 0))
        page.spots.append(
            Spot(self.name, box, lambda: self.adjust(1), self.adjust, shown=self.shown)
        )


@dataclass(frozen=True)
class Slider(Widget):
    name: str
    value: float
    """From 0 to 1, as are the ticks."""
    slide: Callable[[float], object]
    ticks: Sequence[float] = ()

    def measure(self, page: Page, room: int) -> Size:
        return room, page.px(28)

    def put(self, page: Page, box: Box) -> None:
        middle, thick, knob = box.centre[1], page.px(6), page.px(18)
        track = Box(box.left, middle - thick / 2, box.width, thick)
        page.stamps += rounded(track, thick, theme.CONTROL)
        page.stamps += rounded(track._replace(width=box.width * self.value), thick, theme.GOLD)
        for tick in self.ticks:
            mark = Box(box.left + box.width * tick, middle + thick, page.px(1), thick)
            page.stamps += rounded(mark, 0, theme.FAINT)
        left = box.left + box.width * self.value - knob / 2
        page.stamps += rounded(Box(left, middle - knob / 2, knob, knob), knob, theme.TEXT)
        page.spots.append(Spot(self.name, box, drag=lambda at: self.slide(at[0])))


class Pager:
    """Remembers which page of a long list is shown."""

    def __init__(self, per_page: int) -> None:
        self.per_page, self.page, self._pages = per_page, 0, 1

    def visible(self, items: Sequence[T]) -> Sequence[T]:
        self._pages = max(1, -(-len(items) // self.per_page))
        self.page = min(self.page, self._pages - 1)
        return items[self.page * self.per_page : (self.page + 1) * self.per_page]

    def turn(self, step: int) -> None:
        self.page = (self.page + step) % self._pages

    def control(self) -> Widget | None:
        """Call it after `visible`. None if everything fits on one page."""
        if self._pages == 1:
            return None
        return Choice("Page", f"Page {self.page + 1} of {self._pages}", self.turn, width=170)

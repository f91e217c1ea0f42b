"""Widgets that answer the mouse and the keyboard."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from hexfront.text.translation import tr
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.lettering import wrap
from hexfront.ui.kit.drawing.pictures import resized
from hexfront.ui.kit.drawing.shapes import rounded, triangle_picture
from hexfront.ui.kit.widgets.base import Callback, Canvas, Hotspot, Size, Widget
from hexfront.ui.kit.widgets.boxes import Panel, Row
from hexfront.ui.kit.widgets.content import Text, exact

T = TypeVar("T")
RADIUS = 7


@dataclass(frozen=True)
class Pressable(Widget):
    """Any widget as a button. With no `press` it is disabled."""

    id: str
    label: str
    child: Widget
    press: Callback | None
    colour: theme.Colour = theme.CARD
    preferred: bool = False
    on_focus: Callback | None = None
    pad: float = 10
    pad_y: float = 6

    @property
    def buttons(self) -> int:
        return 1

    def measure(self, canvas: Canvas, room: int) -> Size:
        return self._face().size(canvas, room)

    def put(self, canvas: Canvas, box: Box) -> None:
        self._face().put(canvas, box)
        if self.press:
            spot = Hotspot(
                self.id, self.label, box, self.press, None, None, self.preferred, self.on_focus
            )
            canvas.spots.append(spot)

    def _face(self) -> Widget:
        return Panel(self.child, self.colour, self.pad, self.pad_y, RADIUS)


@dataclass(frozen=True)
class Button(Widget):
    """A button, disabled if it has no `press`. The primary one is gold, and gets the focus."""

    id: str
    label: str
    press: Callback | None
    key: str = ""
    primary: bool = False
    lit: bool = False
    """For a switch that is on."""
    points: float = 14

    @property
    def buttons(self) -> int:
        return 1

    def measure(self, canvas: Canvas, room: int) -> Size:
        return self._face().size(canvas, room)

    def put(self, canvas: Canvas, box: Box) -> None:
        self._face().put(canvas, box)

    def _face(self) -> Widget:
        fill, ink = theme.CONTROL, theme.TEXT
        if not self.press:
            fill, ink = theme.CARD, theme.FAINT
        elif self.primary or self.lit:
            fill, ink = theme.GOLD if self.primary else theme.MUTED, theme.INK
        words = Text(self.label, self.points, ink, True, align=0 if self.key else 0.5, grow=True)
        key = Text(self.key, 11, theme.blend(ink, fill, 0.35)) if self.key else None
        face = Row([words, key], gap=7)
        return Pressable(
            self.id, self.label, face, self.press, fill, self.primary, None, 11, self.points / 2
        )


@dataclass(frozen=True)
class Picker(Widget):
    """One of several values, stepped through with its arrows."""

    id: str
    label: str
    shown: str
    adjust: Callable[[int], object]

    @property
    def buttons(self) -> int:
        return 1

    @classmethod
    def among(
        cls,
        id: str,
        label: str,
        values: Sequence[T],
        value: T,
        choose: Callable[[T], object],
        show: Callable[[T], str] = str,
        width: float = 190,
    ) -> "Picker":
        def adjust(step: int) -> None:
            index = values.index(value) + step if value in values else 0
            choose(values[index % len(values)])

        return cls(id, label, show(value), adjust, width=width)

    @classmethod
    def of_phrases(
        cls, id: str, label: str, phrases: Mapping[T, str], value: T, choose: Callable[[T], object]
    ) -> "Picker":
        return cls.among(id, label, [*phrases], value, choose, lambda each: tr(phrases[each]))

    def measure(self, canvas: Canvas, room: int) -> Size:
        return room, canvas.px(32)

    def put(self, canvas: Canvas, box: Box) -> None:
        canvas.sprites += rounded(box, canvas.px(RADIUS), theme.CONTROL)
        size = canvas.px(11)
        head, top = resized(triangle_picture(), size, size), box.centre[1] - size / 2
        canvas.sprites += [
            exact(head, box.left + size, top, theme.MUTED)._replace(angle=180),
            exact(head, box.right - 2 * size, top, theme.MUTED),
        ]
        Text(self.shown, 14, bold=True, align=0.5).put(canvas, box.inset(2 * size + 2, 0))
        canvas.spots.append(
            Hotspot(self.id, self.label, box, lambda: self.adjust(1), self.adjust, shown=self.shown)
        )


@dataclass(frozen=True)
class Slider(Widget):
    """A track with a knob to drag."""

    id: str
    label: str
    value: float
    """From 0 to 1, as are the ticks."""
    slide: Callable[[float], object]
    ticks: Sequence[float] = ()
    face: Widget | None = None
    """Drawn in place of its track and knob."""

    def measure(self, canvas: Canvas, room: int) -> Size:
        return room, canvas.px(40 if self.face else 28)

    def put(self, canvas: Canvas, box: Box) -> None:
        canvas.spots.append(Hotspot(self.id, self.label, box, drag=lambda at: self.slide(at[0])))
        if self.face:
            self.face.put(canvas, box)
            return
        middle, thick, knob = box.centre[1], canvas.px(6), canvas.px(18)
        track = Box(box.left, middle - thick / 2, box.width, thick)
        canvas.sprites += rounded(track, thick, theme.CONTROL)
        canvas.sprites += rounded(track._replace(width=box.width * self.value), thick, theme.GOLD)
        for tick in self.ticks:
            mark = Box(box.left + box.width * tick, middle + thick, canvas.px(1), thick)
            canvas.sprites += rounded(mark, 0, theme.FAINT)
        left = box.left + box.width * self.value - knob / 2
        canvas.sprites += rounded(Box(left, middle - knob / 2, knob, knob), knob, theme.TEXT)


class Pager:
    """Remembers which page of a long list or text is shown."""

    def __init__(self, per_page: int) -> None:
        self.per_page, self.page, self._pages = per_page, 0, 1

    def visible(self, items: Sequence[T]) -> Sequence[T]:
        self._pages = max(1, -(-len(items) // self.per_page))
        self.page = min(self.page, self._pages - 1)
        return items[self.page * self.per_page : (self.page + 1) * self.per_page]

    def page_of(self, text: str, points: int, width: int) -> Text:
        """This page of a text, for a place that is `width` points wide."""
        # A little narrower, so that its lines still fit when another scale rounds the font's size.
        lines = wrap(text, points, False, round(0.94 * width), len(text) + 1)
        shown = "\n".join(self.visible(lines))
        return Text(text if self._pages == 1 else shown, points, lines=2 * self.per_page)

    def turn_or(self, at_the_end: Callback) -> None:
        """Go to the next page if there is one, and otherwise do this."""
        if self.page + 1 < self._pages:
            self.page += 1
        else:
            at_the_end()

    def turn(self, step: int) -> None:
        self.page = (self.page + step) % self._pages

    def control(self) -> Widget | None:
        """Call it after `visible`. None if everything fits on one page."""
        if self._pages == 1:
            return None
        shown = tr("Page {page} of {pages}", page=self.page + 1, pages=self._pages)
        return Picker("pager", tr("Page"), shown, self.turn, width=170)


def named(choice: Picker) -> Widget:
    return Row([Text(choice.label, grow=True), choice])

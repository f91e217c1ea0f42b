"""Widgets that arrange others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.shapes import rounded
from hexfront.ui.kit.widgets.base import Canvas, Size, Widget

_SHRINKING, _LEAST_SHARE = 0.94, 0.5


def buttons_in(widgets: Iterable[Widget | None]) -> int:
    return sum(widget.buttons for widget in widgets if widget)


@dataclass(frozen=True)
class Gap(Widget):
    """Empty room: `Gap(height=8)`, or `Gap(grow=True)` to push its neighbours apart."""


@dataclass(frozen=True)
class Column(Widget):
    """Children from the top down, each as wide as the column. Any that would not fit are left out.

    A child that is None is skipped.
    """

    children: Sequence[Widget | None]
    gap: float = 8

    @property
    def buttons(self) -> int:
        return buttons_in(self.children)

    def measure(self, canvas: Canvas, room: int) -> Size:
        sizes = [child.size(canvas, room) for child in self.children if child]
        gaps = canvas.px(self.gap) * max(0, len(sizes) - 1)
        return max((w for w, _ in sizes), default=0), sum(h for _, h in sizes) + gaps

    def put(self, canvas: Canvas, box: Box) -> None:
        children, gap = [child for child in self.children if child], canvas.px(self.gap)
        heights = [child.size(canvas, int(box.width))[1] for child in children]
        spare = max(0, box.height - sum(heights) - gap * (len(children) - 1))
        share = spare // max(1, sum(child.grow for child in children))
        top = box.top
        for child, height in zip(children, heights, strict=True):
            taken = height + share * child.grow
            if top + taken <= box.bottom:
                child.put(canvas, Box(box.left, top, box.width, taken))
                top += taken + gap


@dataclass(frozen=True)
class Row(Widget):
    """Children from the left, centred in height unless `stretch`. None is skipped."""

    children: Sequence[Widget | None]
    gap: float = 8
    stretch: bool = False

    @property
    def buttons(self) -> int:
        return buttons_in(self.children)

    def measure(self, canvas: Canvas, room: int) -> Size:
        sizes = [size for _, size in self._sizes(canvas, room, fill=False)]
        gaps = canvas.px(self.gap) * max(0, len(sizes) - 1)
        return sum(w for w, _ in sizes) + gaps, max((h for _, h in sizes), default=0)

    def put(self, canvas: Canvas, box: Box) -> None:
        left = box.left
        for child, (width, height) in self._sizes(canvas, int(box.width), fill=True):
            tall = box.height if self.stretch else height
            child.put(canvas, Box(left, box.top + (box.height - tall) // 2, width, tall))
            left += width + canvas.px(self.gap)

    def _sizes(self, canvas: Canvas, room: int, fill: bool) -> list[tuple[Widget, Size]]:
        children = [child for child in self.children if child]
        fixed = [None if child.grow else child.size(canvas, room) for child in children]
        used = sum(size[0] for size in fixed if size) + canvas.px(self.gap) * (len(children) - 1)
        share = max(0, room - used) // max(1, fixed.count(None))

        def grown(child: Widget) -> Size:
            width, height = child.size(canvas, share)
            return share if fill else width, height

        return [(child, size or grown(child)) for child, size in zip(children, fixed, strict=True)]


@dataclass(frozen=True)
class FirstFit(Widget):
    """The first of several forms that is low enough for its box. Failing all, the last shrinks.

    It asks for no room, so give it a size or let it grow.
    """

    forms: Sequence[Widget]
    align: float = 0
    """0 for the top of its box, 0.5 for the middle."""

    def put(self, canvas: Canvas, box: Box) -> None:
        self.put_fitted(canvas, box)

    def put_fitted(self, canvas: Canvas, box: Box) -> Box:
        """Gives the part of the box that it takes."""

        def height(form: Widget) -> int:
            return form.size(canvas, int(box.width))[1]

        form = next((each for each in self.forms if height(each) <= box.height), self.forms[-1])
        least = canvas.ui_scale * _LEAST_SHARE
        while height(form) > box.height and canvas.ui_scale > least:
            canvas = replace(canvas, ui_scale=canvas.ui_scale * _SHRINKING)  # with the same lists
        top = box.top + round((box.height - height(form)) * self.align)
        form.put(canvas, taken := box._replace(top=top, height=height(form)))
        return taken


@dataclass(frozen=True)
class Panel(Widget):
    """A widget on a rounded background."""

    child: Widget
    colour: theme.Colour = theme.PANEL
    pad: float = 16
    pad_y: float | None = None
    radius: float = 10
    edge: theme.Colour | None = None

    @property
    def buttons(self) -> int:
        return self.child.buttons

    def measure(self, canvas: Canvas, room: int) -> Size:
        x, y = self._padding(canvas)
        width, height = self.child.size(canvas, room - 2 * x)
        return width + 2 * x, height + 2 * y

    def put(self, canvas: Canvas, box: Box) -> None:
        canvas.sprites += rounded(box, canvas.px(self.radius), self.colour)
        if self.edge:
            canvas.sprites += rounded(box, canvas.px(self.radius), self.edge, max(1, canvas.px(1)))
        self.child.put(canvas, box.inset(*self._padding(canvas)))

    def _padding(self, canvas: Canvas) -> Size:
        return canvas.px(self.pad), canvas.px(self.pad if self.pad_y is None else self.pad_y)

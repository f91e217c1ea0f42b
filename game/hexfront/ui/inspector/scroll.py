"""A column that is too long for its room."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.widgets.base import Canvas, Size, Widget
from hexfront.ui.kit.widgets.boxes import Row
from hexfront.ui.kit.widgets.controls import Button

_FOOT_HEIGHT = 28
_ROWS_A_NOTCH = 3


class Scroll:
    """The state of a scrolling list: its first row in sight, and where its rows were put."""

    def __init__(self) -> None:
        self.first = 0
        self.box: Box | None = None

    def by(self, rows: int) -> None:
        self.first = max(0, self.first + rows)


def scroll_under(scrolls: Sequence[Scroll], point: Point, notches: float) -> bool:
    """Turn the wheel of the one that is under the pointer, if any is."""
    for scroll in scrolls:
        if scroll.box and scroll.box.holds(point):
            scroll.by(-_ROWS_A_NOTCH if notches > 0 else _ROWS_A_NOTCH)
            return True
    return False


@dataclass(frozen=True)
class Scrolled(Widget):
    """A scrolling list, which takes the room that is left and measures only rows in sight."""

    rows: Sequence[Widget]
    scroll: Scroll
    gap: float = 1

    def measure(self, canvas: Canvas, room: int) -> Size:
        return room, 0

    def put(self, canvas: Canvas, box: Box) -> None:
        rows, scroll = self.rows, self.scroll
        scroll.box, room = box, box.height
        if self._fitting(canvas, box, room, rows) < len(rows):
            room -= canvas.px(_FOOT_HEIGHT)
        last_page = self._fitting(canvas, box, room, rows[::-1])
        scroll.first = first = max(0, min(scroll.first, len(rows) - max(1, last_page)))
        count, top = self._fitting(canvas, box, room, rows[first:]), box.top
        for row in rows[first : first + count]:
            height = row.size(canvas, int(box.width))[1]
            row.put(canvas, Box(box.left, top, box.width, height))
            top += height + canvas.px(self.gap)
        if room < box.height:
            below, leap = len(rows) - first - count, max(1, count - 1)
            buttons = [
                Button(id, words, partial(scroll.by, by) if more else None, points=11, grow=True)
                for id, words, more, by in (
                    ("scroll_up", "▲ Up", first, -leap),
                    ("scroll_down", "▼ More", below, leap),
                )
            ]
            foot = Box(box.left, box.top + room, box.width, box.height - room)
            Row(buttons, gap=4).put(canvas, foot)

    def _fitting(self, canvas: Canvas, box: Box, room: float, rows: Sequence[Widget]) -> int:
        for count, row in enumerate(rows):
            room -= row.size(canvas, int(box.width))[1] + canvas.px(self.gap)
            if room < 0:
                return count
        return len(rows)

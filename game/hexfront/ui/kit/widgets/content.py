"""Widgets that only show something."""

from dataclasses import dataclass

from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.lettering import lettering, line_height, text_width, wrap
from hexfront.ui.kit.drawing.pictures import Picture, resized
from hexfront.ui.kit.drawing.shapes import rounded
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.widgets.base import Canvas, Size, Widget
from hexfront.ui.kit.widgets.boxes import Gap, Row

_SMALLEST_SHARE = 0.75


@dataclass(frozen=True)
class Text(Widget):
    """Words, wrapped to the room that they get."""

    text: str
    points: float = 15
    colour: theme.Colour = theme.TEXT
    bold: bool = False
    lines: int = 1
    """The most lines that it wraps to before it is cut short."""
    align: float = 0
    """0 for left, 0.5 for centre, 1 for right."""

    def measure(self, canvas: Canvas, room: int) -> Size:
        pixels = canvas.px(self.points)
        lines = wrap(self.text, pixels, self.bold, room, self.lines)
        width = max(text_width(line, pixels, self.bold) for line in lines)
        return width, line_height(pixels) * len(lines)

    def put(self, canvas: Canvas, box: Box) -> None:
        pixels, lines = self._fitted(canvas.px(self.points), int(box.width))
        top = box.top + (box.height - line_height(pixels) * len(lines)) // 2
        canvas.texts.append(self.text)
        if self._is_cut(lines):
            canvas.cut_short.append(self.text)
        for line in lines:
            if line:
                width = text_width(line, pixels, self.bold)
                left = box.left + (box.width - width) * self.align
                picture = lettering(line, pixels, self.bold)
                canvas.sprites.append(exact(picture, left, top, self.colour))
                canvas.lines.append((line, Box(left, top, width, line_height(pixels))))
            top += line_height(pixels)

    def _fitted(self, pixels: int, width: int) -> tuple[int, tuple[str, ...]]:
        """Another language's words may be longer, so they shrink a little before they are cut."""
        for size in range(pixels, round(pixels * _SMALLEST_SHARE) - 1, -1):
            if not self._is_cut(lines := wrap(self.text, size, self.bold, width, self.lines)):
                return size, lines
        return pixels, wrap(self.text, pixels, self.bold, width, self.lines)

    def _is_cut(self, lines: tuple[str, ...]) -> bool:
        return lines[-1].endswith("…") and not self.text.endswith(lines[-1])


def heading(text: str) -> Text:
    return Text(text, 24, bold=True, lines=2)


def titled(text: str, aside: str) -> Widget:
    """A heading, with a note at the far end of its line."""
    return Row([heading(text), Gap(grow=True), note(aside)])


def note(text: str, lines: int = 3, colour: theme.Colour = theme.MUTED) -> Text:
    return Text(text, 13, colour, lines=lines)


@dataclass(frozen=True)
class Icon(Widget):
    """A picture in a panel."""

    picture: Picture
    points: float = 20
    """Its height."""
    colour: theme.Colour = theme.WHITE

    def measure(self, canvas: Canvas, room: int) -> Size:
        height = canvas.px(self.points)
        return round(height * self.picture.width / self.picture.height), height

    def put(self, canvas: Canvas, box: Box) -> None:
        picture, (x, y) = resized(self.picture, *self.measure(canvas, 0)), box.centre
        left, top = x - picture.width / 2, y - picture.height / 2
        canvas.sprites.append(exact(picture, left, top, self.colour))


@dataclass(frozen=True)
class Meter(Widget):
    """A row of pips: `value` are lit, and the last `losing` of those are marked as lost."""

    value: int
    full: int
    losing: int = 0
    colour: theme.Colour = theme.GOOD

    def measure(self, canvas: Canvas, room: int) -> Size:
        return min(room, canvas.px(10 * self.full)), canvas.px(8)

    def put(self, canvas: Canvas, box: Box) -> None:
        step = box.width // self.full
        for index in range(self.full):
            pip = Box(box.left + index * step, box.top, step - canvas.px(2), box.height)
            if index < self.value - self.losing:
                canvas.sprites += rounded(pip, 0, self.colour)
            elif index < self.value:
                canvas.sprites += rounded(pip, 2, theme.BAD, max(1, canvas.px(1.4)))
            else:
                canvas.sprites += rounded(pip, 0, theme.INK)


def exact(picture: Picture, left: float, top: float, colour: theme.Colour = theme.WHITE) -> Sprite:
    """The picture at its own size on whole pixels."""
    width, height = picture.width, picture.height
    return Sprite(picture, round(left) + width / 2, round(top) + height / 2, width, height, colour)

"""Smooth masks for one tile. They extend past its edges, so that blurs agree across them."""

import math
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFilter

from hexfront.ui.board.art.tile_shape import Point, TileShape
from hexfront.ui.kit.palette import Colour

MARGIN = 24


class Stencil:
    """A supersampled mask, drawn in pixels from the centre of the tile."""

    def __init__(self, shape: TileShape, filled: bool = False, scale: int = 2) -> None:
        width, height = (scale * (side + 2 * MARGIN) for side in shape.size)
        self._scale = scale
        self._image = Image.new("L", (width, height), 255 * filled)
        self._draw = ImageDraw.Draw(self._image)

    def fill(self, points: Sequence[Point]) -> None:
        self._draw.polygon(self._pixels(points), 255)

    def erase(self, points: Sequence[Point]) -> None:
        self._draw.polygon(self._pixels(points), 0)

    def disc(self, centre: Point, radius: float) -> None:
        self._draw.circle(self._pixels([centre])[0], radius * self._scale, 255)

    def stroke(self, points: Sequence[Point], width: float) -> None:
        """A smooth line with square ends."""
        left, right = [], []
        for index, (x, y) in enumerate(points):
            (ax, ay), (bx, by) = points[max(index - 1, 0)], points[min(index + 1, len(points) - 1)]
            reach = width / 2 / math.hypot(bx - ax, by - ay)
            left.append((x + (ay - by) * reach, y + (bx - ax) * reach))
            right.append((x - (ay - by) * reach, y - (bx - ax) * reach))
        for i in range(len(points) - 1):
            self.fill([left[i], left[i + 1], right[i + 1], right[i]])

    def mask(self, blur: float = 0) -> Image.Image:
        sharp = self._image.reduce(self._scale)
        return sharp.filter(ImageFilter.GaussianBlur(blur)) if blur else sharp

    def _pixels(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        left, top = self._image.width / 2 - 0.01, self._image.height / 2 - 0.01
        return [(int(left + x * self._scale), int(top + y * self._scale)) for x, y in points]


def contour(field: Image.Image, level: int, softness: int) -> Image.Image:
    """Where a blurred mask exceeds `level`: the same shape with its corners rounded."""
    return field.point(_ramp(level, softness))


def paint(
    tile: Image.Image, mask: Image.Image, colour: Colour, opacity: float = 1, drop: int = 0
) -> None:
    """Paints through a stencil's mask, moved down by `drop` pixels."""
    if opacity < 1:
        mask = mask.point(_fade(opacity))
    tile.paste(colour, (-MARGIN, drop - MARGIN), mask)


@cache
def _ramp(level: int, softness: int) -> list[int]:
    return [max(0, min(255, round(128 + 255 * (v - level) / softness))) for v in range(256)]


@cache
def _fade(opacity: float) -> list[int]:
    return [round(value * opacity) for value in range(256)]

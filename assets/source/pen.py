"""Flat drawing on a supersampled layer, in the pixels of the finished sprite."""

import math
from collections.abc import Sequence
from itertools import product

from PIL import Image, ImageChops, ImageDraw

from hexfront.ui.board.art.tile_shape import Point
from hexfront.ui.kit.palette import Colour

from .colours import INK

SUPERSAMPLE = 3
Fill = Colour | tuple[int, int, int, int]
CLEAR = (0, 0, 0, 0)


class Pen:
    """Each shape replaces what is under it, so `CLEAR` cuts holes."""

    def __init__(self, width: int, height: int | None = None) -> None:
        self.image = Image.new("RGBA", (width * SUPERSAMPLE, (height or width) * SUPERSAMPLE))
        self._draw = ImageDraw.Draw(self.image)

    def polygon(self, points: Sequence[Point], fill: Fill) -> None:
        self._draw.polygon(_samples(points), fill)

    def disc(self, centre: Point, radius: float, fill: Fill) -> None:
        self._draw.circle(_samples([centre])[0], radius * SUPERSAMPLE, fill)

    def box(self, corner: Point, opposite: Point, fill: Fill, rounding: float = 0) -> None:
        self._draw.rounded_rectangle(_samples([corner, opposite]), rounding * SUPERSAMPLE, fill)

    def line(self, points: Sequence[Point], width: float, fill: Fill) -> None:
        self._draw.line(_samples(points), fill, round(width * SUPERSAMPLE))
        for point in points:
            self.disc(point, width / 2 - 0.2, fill)


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """The point at a bearing, clockwise from straight up."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def regular(centre: Point, radius: float, corners: int, turn: float = 0) -> list[Point]:
    return [polar(centre, radius, turn + 360 * i / corners) for i in range(corners)]


def star(centre: Point, outer: float, inner: float, rays: int = 5) -> list[Point]:
    return [polar(centre, inner if i % 2 else outer, 180 * i / rays) for i in range(2 * rays)]


def outlined(layer: Image.Image, width: float, colour: Colour = INK) -> Image.Image:
    """A supersampled layer with a round-cornered line around everything on it."""
    alpha = layer.getchannel("A")
    grown = alpha
    for share, bearing in product((0.5, 1), range(0, 360, 15)):
        x, y = polar((0, 0), width * share * SUPERSAMPLE, bearing)
        shifted = Image.new("L", alpha.size)
        shifted.paste(alpha, (round(x), round(y)))
        grown = ImageChops.lighter(grown, shifted)
    line = Image.new("RGBA", layer.size, colour)
    line.putalpha(grown)
    return Image.alpha_composite(line, layer)


def finish(*layers: Image.Image) -> Image.Image:
    """Stacks supersampled layers, lowest first, and shrinks them to the sprite."""
    stack = Image.new("RGBA", layers[0].size)
    for layer in layers:
        stack.alpha_composite(layer)
    return stack.reduce(SUPERSAMPLE)


def _samples(points: Sequence[Point]) -> list[Point]:
    return [(x * SUPERSAMPLE, y * SUPERSAMPLE) for x, y in points]

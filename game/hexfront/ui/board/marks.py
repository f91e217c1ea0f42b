"""Marks on hexes. They differ in pattern as well as colour, so that they read in greyscale."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import dist
from typing import Literal

from PIL import Image, ImageChops, ImageDraw

from hexfront.rules.board import Cell
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.lettering import text_width
from hexfront.ui.kit.drawing.pictures import Picture, white
from hexfront.ui.kit.drawing.shapes import SUPERSAMPLE, arrow, between, disc, line
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.drawing.typefaces import font
from hexfront.ui.kit.theme import INK, WHITE, Colour

Pattern = Literal["solid", "tile", "outline", "stripes", "striped rim", "dots"]
"""`solid` meets its neighbours; `tile` is a wash with a firmer rim, a little inside the hex."""

_SIZE = 128
_TAG_PIXELS = 56


def hex_mark(grid: Grid, cell: Cell, colour: Colour, pattern: Pattern = "tile") -> Sprite:
    return _on_hex(grid, cell, colour, pattern)


def hex_wash(grid: Grid, cell: Cell, colour: Colour) -> Sprite:
    """A shade wider than the hex, as the ground's tiles are, so that neighbours leave no seam."""
    wash = _on_hex(grid, cell, colour, "solid")
    return wash._replace(width=wash.width + 1, height=wash.height + 0.5)


def hex_band(grid: Grid, cell: Cell, colour: Colour, percent: int) -> Sprite:
    """Inside the hex's edge, and this far toward its middle."""
    return _on_hex(grid, cell, colour, percent)


def _on_hex(grid: Grid, cell: Cell, colour: Colour, pattern: Pattern | int) -> Sprite:
    outline = tuple((x / grid.width, y / grid.height) for x, y in grid.corners)
    return Sprite(_pattern(outline, pattern), *grid.centre(cell), grid.width, grid.height, colour)


def path_arrow(
    grid: Grid, cells: Sequence[Cell], colour: Colour, width: float = 11
) -> list[Sprite]:
    """From the rim of the first hex to the middle of the last."""
    points = [grid.centre(cell) for cell in cells]
    if len(points) > 1:
        leap = max(1, grid.board.distance(*cells[:2]))  # a jump is one long step
        points[0] = between(points[0], points[1], 0.36 / leap)
        points[-1] = between(points[-1], points[-2], 0.1 / leap)
    return arrow(points, width, colour)


def border(grid: Grid, cells: Collection[Cell], colour: Colour, width: float = 6) -> list[Sprite]:
    """A line round a region."""
    sprites, board = [], grid.board
    for cell in sorted(cells):
        x, y = grid.centre(cell)
        corners = [(x + dx, y + dy) for dx, dy in grid.corners]
        inside = [grid.centre(other) for other in board.neighbours(cell) if other in cells]
        for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
            beyond = between((x, y), between(a, b, 0.5), 2)
            if all(dist(beyond, centre) > 20 for centre in inside):
                sprites += [line(a, b, width, colour), disc(a, width, colour)]
    return sprites


def tag(text: str, at: Point, size: float, fill: Colour) -> Sprite:
    """Dark words on a light plate, which no hp badge looks like. `size` is that of the font."""
    picture, scale = _plate(text), size / _TAG_PIXELS
    return Sprite(picture, *at, picture.width * scale, picture.height * scale, fill)


@lru_cache(512)
def _plate(text: str) -> Picture:
    width, height = max(72, text_width(text, _TAG_PIXELS, True) + 36), 72
    image = Image.new("RGBA", (width, height), (*INK[:3], 0))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), height // 2, WHITE, INK, 5)
    pen.text((width / 2, 56), text, INK, font(_TAG_PIXELS, True), "ms")
    return Picture(image)


@lru_cache(64)
def _pattern(outline: tuple[Point, ...], pattern: Pattern | int) -> Picture:
    size = _SIZE * SUPERSAMPLE

    def hexagon(share: float, level: int = 255) -> Image.Image:
        mask = Image.new("L", (size, size))
        points = [(size * (0.5 + x * share), size * (0.5 + y * share)) for x, y in outline]
        ImageDraw.Draw(mask).polygon(points, level)
        return mask

    if pattern == "solid":
        mask = hexagon(1)
    elif pattern == "tile":
        mask = ImageChops.subtract(hexagon(0.96), hexagon(0.92, 165))
    elif pattern == "outline":
        mask = ImageChops.subtract(hexagon(1), hexagon(0.89))
    elif isinstance(pattern, int):
        mask = ImageChops.subtract(hexagon(0.98), hexagon(0.98 - pattern / 100))
    else:
        mask = Image.new("L", (size, size))
        pen, step = ImageDraw.Draw(mask), size // 6
        for x in range(0, 2 * size, step):
            if pattern == "stripes":
                pen.line((x, 0, x - size, size), 255, step // 6)
            elif pattern == "striped rim":
                pen.line((x, 0, x - size, size), 255, step // 3)
            else:
                for y in range(step // 2, size, step):
                    pen.circle((x + (y // step % 2) * step // 2, y), step // 5, 255)
        hollow = hexagon(0.74 if pattern == "striped rim" else 0)
        mask = ImageChops.multiply(mask, ImageChops.subtract(hexagon(0.93), hollow))
    return white(mask.reduce(SUPERSAMPLE))

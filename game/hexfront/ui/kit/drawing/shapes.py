"""Rectangles, discs and lines, as sprites."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import atan2, degrees, dist

from PIL import Image, ImageDraw

from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.pictures import Picture, white
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.theme import INK, Colour, faded

SUPERSAMPLE = 4
_SOLID = white(Image.new("L", (4, 4), 255))


def rectangle(box: Box, colour: Colour) -> Sprite:
    return Sprite(_SOLID, *box.centre, box.width, box.height, colour)


def rounded(box: Box, radius: float, colour: Colour, stroke: int = 0) -> list[Sprite]:
    """A rounded rectangle on whole pixels: filled, or with a stroke only its outline."""
    left, top, width, height = map(round, box)
    r = int(min(radius, width / 2, height / 2))
    if r < 1:
        return [rectangle(Box(left, top, width, height), colour)]
    right, bottom, across, down = left + width, top + height, width - 2 * r, height - 2 * r
    thick = stroke or r
    parts = [
        Box(left + r, top, across, thick),
        Box(left + r, bottom - thick, across, thick),
        Box(left, top + r, stroke or width, down),
        Box(right - stroke, top + r, stroke, down),
    ]
    corners = ((left, top), (right - r, top), (right - r, bottom - r), (left, bottom - r))
    return [rectangle(part, colour) for part in parts if part.width and part.height] + [
        Sprite(_corner(r, stroke), x + r / 2, y + r / 2, r, r, colour, 90 * turn)
        for turn, (x, y) in enumerate(corners)
    ]


def disc(at: Point, diameter: float, colour: Colour) -> Sprite:
    return Sprite(_round(0), *at, diameter, diameter, colour)


def ring(at: Point, diameter: float, colour: Colour, stroke_percent: int = 8) -> Sprite:
    return Sprite(_round(stroke_percent), *at, diameter, diameter, colour)


def triangle(at: Point, size: float, colour: Colour, angle: float = 0) -> Sprite:
    """It points right before it is turned."""
    return Sprite(triangle_picture(), *at, size, size, colour, angle)


def line(start: Point, end: Point, width: float, colour: Colour) -> Sprite:
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    length = dist(start, end)
    return Sprite(_soft_bar(), *middle, length, width * 1.2, colour, angle_between(start, end))


def arrow(points: Sequence[Point], width: float, colour: Colour) -> list[Sprite]:
    """A line through the points with a head on the last, edged so that it reads on any ground."""
    if len(points) < 2:
        return []
    sprites, angle = [], angle_between(points[-2], points[-1])
    for extra, ink in ((width * 0.5, faded(INK, 1)), (0, colour)):
        sprites += [line(a, b, width + extra, ink) for a, b in pairwise(points)]
        sprites += [disc(point, width + extra, ink) for point in points[:-1]]
        sprites.append(triangle(points[-1], width * 3.6 + extra * 2.4, ink, angle))
    return sprites


def angle_between(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@cache
def triangle_picture() -> Picture:
    mask = Image.new("L", (256, 256))
    ImageDraw.Draw(mask).polygon([(66, 20), (252, 128), (66, 236)], 255)
    return white(mask.reduce(SUPERSAMPLE))


@cache
def _round(stroke_percent: int) -> Picture:
    size = 128 * SUPERSAMPLE
    mask = Image.new("L", (size, size))
    stroke = size * stroke_percent // 100 or size
    ImageDraw.Draw(mask).ellipse((4, 4, size - 5, size - 5), outline=255, width=stroke)
    return white(mask.reduce(SUPERSAMPLE))


@cache
def _corner(radius: int, stroke: int) -> Picture:
    size = radius * SUPERSAMPLE
    mask = Image.new("L", (size, size))
    width = stroke * SUPERSAMPLE or size
    ImageDraw.Draw(mask).ellipse((0, 0, 2 * size - 1, 2 * size - 1), outline=255, width=width)
    return white(mask.reduce(SUPERSAMPLE))


@cache
def _soft_bar() -> Picture:
    """Clear along its long edges, which filtering turns into antialiasing."""
    mask = Image.new("L", (1, 7))
    mask.paste(255, (0, 1, 1, 6))
    return white(mask)

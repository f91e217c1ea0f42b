"""Paints walls and gates. They stand up from the ground, so each layer is drawn a little higher."""

from typing import NamedTuple

from PIL import Image

from hexfront.ui.board.art.joins import DIRECTIONS, Neighbours
from hexfront.ui.board.art.stencil import Stencil, paint
from hexfront.ui.board.art.tile_shape import CENTRE, Point, TileShape, scaled
from hexfront.ui.kit.palette import TERRAIN_COLOURS

MASONRY = ("wall", "gate")
_SHADOW, _EDGE, _FACE = (40, 48, 66), (74, 74, 88), (128, 124, 128)
_PARAPET, _WALK = (226, 222, 212), (178, 172, 166)
_THICKNESS, _TOWER, _GATE_TOWER = 36, 31, 20


class Walls(NamedTuple):
    """The directions in which a wall runs on from a hex."""

    ways: tuple[int, ...]
    gate: bool


def walls_of(terrain: str, neighbours: Neighbours) -> Walls | None:
    ways = tuple(way for way in DIRECTIONS if neighbours[way] in MASONRY)
    return Walls(ways, terrain == "gate") if terrain in MASONRY else None


def paint_walls(tile: Image.Image, shape: TileShape, walls: Walls) -> None:
    ends = [shape.steps[way] for way in walls.ways]
    if walls.gate:
        ends = ends or [shape.steps[0], shape.steps[3]]
        spans = [(scaled(end, 0.33), end) for end in ends]
        towers = [(scaled(end, 0.3), _GATE_TOWER) for end in ends]
        _raise(tile, shape, [(CENTRE, end) for end in ends], [], 0, 9)
    else:
        spans = [(CENTRE, end) for end in ends]
        straight = len(walls.ways) == 2 and walls.ways[1] - walls.ways[0] == 3
        towers = [] if straight else [(CENTRE, _TOWER)]
    _raise(tile, shape, spans, [], 8, _THICKNESS)
    _raise(tile, shape, [], towers, 13, 0)


def _raise(
    tile: Image.Image,
    shape: TileShape,
    spans: list[tuple[Point, Point]],
    towers: list[tuple[Point, int]],
    height: int,
    thickness: int,
) -> None:
    def mask(grow: float) -> Image.Image:
        stencil = Stencil(shape)
        for span in spans:
            stencil.stroke(span, thickness + 2 * grow)
        for centre, radius in towers:
            stencil.disc(centre, radius + grow)
        return stencil.mask()

    if not height:  # the bar of a gate
        paint(tile, mask(1.5), _EDGE)
        return paint(tile, mask(0), TERRAIN_COLOURS["bridge"])
    paint(tile, mask(2), _SHADOW, 0.25, drop=12)
    for layer, colour in ((mask(1.5), _EDGE), (mask(0), _FACE)):
        for drop in range(7, -height - 1, -1):
            paint(tile, layer, colour, drop=drop)
    paint(tile, mask(0), _PARAPET, drop=-height)
    paint(tile, _crenels(shape, spans, towers, thickness), _FACE, drop=-height)
    return paint(tile, mask(-7), _WALK, drop=-height)


def _crenels(
    shape: TileShape, spans: list[tuple[Point, Point]], towers: list[tuple[Point, int]], wide: int
) -> Image.Image:
    stencil = Stencil(shape)
    for _, end in spans:
        for share in (0.08, 0.22, 0.36, 0.5, 0.64):
            if all(start == CENTRE or share > 0.33 for start, _ in spans):
                stencil.stroke([scaled(end, share - 0.02), scaled(end, share + 0.02)], wide)
    for (x, y), radius in towers:
        for dx, dy in (*shape.steps, *map(shape.corner, DIRECTIONS)):
            reach = radius / (dx * dx + dy * dy) ** 0.5
            stencil.stroke([(x, y), (x + dx * reach, y + dy * reach)], 4)
    return stencil.mask()

"""Paints roads and bridges."""

from itertools import combinations, pairwise

from PIL import Image

from hexfront.ui.board.art.joins import Ways
from hexfront.ui.board.art.stencil import Stencil, contour, paint
from hexfront.ui.board.art.tile_shape import CENTRE, Point, TileShape, bend, scaled
from hexfront.ui.kit.palette import TERRAIN_COLOURS, Colour

KERB = (142, 146, 122)
MARKING = (250, 248, 240)
SHADOW = (30, 56, 80)
PIER = (116, 94, 76)
PARAPET = (238, 228, 208)
ROAD_WIDTH = 26
DECK_REACH = 0.86


def paint_ways(tile: Image.Image, shape: TileShape, ways: Ways, surface: Colour) -> None:
    ends = [shape.edge(way) for way in ways.edges] + [shape.corner(way) for way in ways.corners]
    road = _road(shape, ways, ends).mask(3)
    paint(tile, contour(road, 76, 34), KERB)
    paint(tile, contour(road, 136, 38), surface)
    if ways.spans is not None:
        _paint_deck(tile, shape, ways.edges, ways.spans)
    elif len(ends) == 2 and not _paved(ways):
        _paint_markings(tile, shape, bend(ends[0], ends[1], 24))


def _paved(ways: Ways) -> bool:
    """Forks at two corners in a row mean a block of road hexes, which is drawn as one square."""
    return any((way + 1) % 6 in ways.corners for way in ways.corners)


def _spurs(ends: list[Point]) -> list[list[Point]]:
    return [[CENTRE, end] for end in ends]


def _routes(ends: list[Point]) -> list[list[Point]]:
    if len(ends) == 2:
        return [bend(ends[0], ends[1])]
    # At a junction, curves for the sharp turns would pave half the hex.
    gentle = [(a, b) for a, b in combinations(ends, 2) if a[0] * b[0] + a[1] * b[1] < -1000]
    return [bend(*pair) for pair in gentle] if len(ends) == len(gentle) == 3 else _spurs(ends)


def _road(shape: TileShape, ways: Ways, ends: list[Point]) -> Stencil:
    stencil = Stencil(shape)
    for route in _spurs(ends) if _paved(ways) else _routes(ends):
        stencil.stroke(route, ROAD_WIDTH)
    if len(ends) != 2 or _paved(ways):
        stencil.disc(CENTRE, ROAD_WIDTH / 2 + (4 if len(ends) < 2 else 0))
    for way in ways.edges:
        stencil.stroke([scaled(shape.edge(way), 0.97), shape.steps[way]], ROAD_WIDTH)
    for way in ways.corners:
        following = (way + 1) % 6
        corner = shape.corner(way)
        stencil.disc(corner, ROAD_WIDTH / 2)
        for onward in (way, following):
            stencil.stroke([corner, shape.steps[onward]], ROAD_WIDTH)
        if following in ways.corners:
            stencil.fill([CENTRE, corner, shape.steps[following], shape.corner(following)])
    return stencil


def _paint_markings(tile: Image.Image, shape: TileShape, route: list[Point]) -> None:
    dashes = Stencil(shape, scale=4)
    for start in (1, 7, 14, 20):
        dashes.stroke(route[start : start + 4], 2.5)
    paint(tile, dashes.mask(), MARKING, 0.9)


def _paint_deck(
    tile: Image.Image, shape: TileShape, edges: tuple[int, ...], spans: tuple[int, ...]
) -> None:
    ends = [scaled(shape.edge(way), 1 if way in spans else DECK_REACH) for way in edges]

    def deck(width: float) -> Image.Image:
        stencil = Stencil(shape, scale=4)
        for route in _routes(ends):
            stencil.stroke(route, width)
        for way in spans:
            stencil.stroke([scaled(shape.edge(way), 0.95), shape.steps[way]], width)
        return stencil.mask()

    outer, parapet = deck(ROAD_WIDTH + 14), deck(ROAD_WIDTH + 11)
    paint(tile, outer, SHADOW, 0.25, drop=9)
    paint(tile, outer, PIER, drop=4)
    paint(tile, outer, PIER)
    paint(tile, parapet, PARAPET)
    paint(tile, deck(ROAD_WIDTH + 3), PIER)
    paint(tile, deck(ROAD_WIDTH), TERRAIN_COLOURS["bridge"])
    for route in _routes(ends):
        paint(tile, _planks(shape, route), PIER, 0.35)


def _planks(shape: TileShape, route: list[Point]) -> Image.Image:
    stencil = Stencil(shape, scale=4)
    for (ax, ay), (bx, by) in pairwise(route):
        x, y = (ax + bx) / 2, (ay + by) / 2
        reach = ROAD_WIDTH / 2 / abs(complex(bx - ax, by - ay))
        across_x, across_y = (ay - by) * reach, (bx - ax) * reach
        stencil.stroke([(x - across_x, y - across_y), (x + across_x, y + across_y)], 1.25)
    return stencil.mask()

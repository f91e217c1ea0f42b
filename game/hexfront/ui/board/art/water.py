"""Paints sand, rivers and sea. Each hex draws its neighbours too, so that shores meet."""

from itertools import combinations

from PIL import Image, ImageChops

from hexfront.ui.board.art.climates import Paints
from hexfront.ui.board.art.joins import DIRECTIONS, Material, Shore
from hexfront.ui.board.art.stencil import Stencil, contour, paint
from hexfront.ui.board.art.tile_shape import CENTRE, TileShape, bend

WET_SAND = (208, 194, 150)
FOAM = (236, 247, 246)
RIVER_WIDTH = 44
ROUNDING = 10


def paint_shore(tile: Image.Image, shape: TileShape, shore: Shore, paints: Paints) -> None:
    sand = _region(shape, shore, (Material.SAND, Material.SEA), inset=5)
    water = _region(shape, shore, (Material.SEA,), inset=14)
    _add_rivers(sand, shape, shore, RIVER_WIDTH + 10)
    _add_rivers(water, shape, shore, RIVER_WIDTH)

    lowland = contour(sand.mask(ROUNDING), 128, 12)
    paint(tile, lowland, paints.of("beach"))
    under_turf = ImageChops.subtract(lowland, ImageChops.offset(lowland, 0, 3))
    paint(tile, under_turf, paints.bank)

    depth = water.mask(ROUNDING)
    paint(tile, contour(depth, 106, 14), WET_SAND, 0.7)
    paint(tile, contour(depth, 128, 12), FOAM)
    paint(tile, contour(depth, 150, 14), paints.of("river"))
    paint(tile, contour(depth, 232, 46), paints.midstream)
    if shore.centre is Material.SEA:
        open_sea = _region(shape, shore, (Material.SEA,), inset=38).mask(ROUNDING)
        paint(tile, contour(open_sea, 128, 200), paints.of("sea"))


def _region(shape: TileShape, shore: Shore, grounds: tuple[Material, ...], inset: float) -> Stencil:
    """The hexes of some grounds, drawn back from all others."""
    stencil = Stencil(shape, filled=True)
    for centre, ground in zip((CENTRE, *shape.steps), (shore.centre, *shore.ring), strict=True):
        if ground not in grounds:
            stencil.erase(shape.outline(centre, inset))
    return stencil


def _add_rivers(stencil: Stencil, shape: TileShape, shore: Shore, width: float) -> None:
    wet = [way for way in DIRECTIONS if shore.ring[way].wet]
    for way in wet:
        here, following = shape.steps[way], (way + 1) % 6
        if shore.centre.wet and Material.RIVER in (shore.centre, shore.ring[way]):
            start = shape.edge(way) if shore.centre is Material.RIVER else CENTRE
            stencil.stroke([start, here], width)
            stencil.disc(start, width / 2)
        if following not in wet:
            continue
        if Material.RIVER in (shore.ring[way], shore.ring[following]):
            stencil.stroke([here, shape.steps[following]], width)
        if shore.centre.wet:
            # Three wet hexes are one water, with no island between them.
            stencil.fill([shape.edge(way), here, shape.steps[following], shape.edge(following)])
            stencil.fill([CENTRE, shape.edge(way), shape.edge(following)])
    if shore.centre is Material.RIVER:
        _add_channels(stencil, shape, wet, width)


def _add_channels(stencil: Stencil, shape: TileShape, wet: list[int], width: float) -> None:
    for first, second in combinations(wet, 2):
        stencil.stroke(bend(shape.edge(first), shape.edge(second)), width)
    if len(wet) == 1:
        stencil.stroke([CENTRE, shape.edge(wet[0])], width)
    if len(wet) < 2:
        stencil.disc(CENTRE, width / 2 + 7)
    elif len(wet) == 2 and wet[1] - wet[0] in (1, 5):
        stencil.disc(CENTRE, width / 2)

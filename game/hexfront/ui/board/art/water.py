"""Paints sand, rivers and sea. Each hex draws its neighbours too, so that shores meet."""

from itertools import combinations

from PIL import Image, ImageChops

from hexfront.ui.board.art.joins import DIRECTIONS, Ground, Shore
from hexfront.ui.board.art.layout import CENTRE, Layout, bend
from hexfront.ui.board.art.stencil import Stencil, contour, paint
from hexfront.ui.kit.palette import TERRAIN_COLOURS

BANK = (140, 150, 100)
WET_SAND = (208, 194, 150)
FOAM = (236, 247, 246)
MIDSTREAM = (108, 174, 200)
RIVER_WIDTH = 44
ROUNDING = 10


def paint_shore(tile: Image.Image, layout: Layout, shore: Shore) -> None:
    sand = _region(layout, shore, (Ground.SAND, Ground.SEA), inset=5)
    water = _region(layout, shore, (Ground.SEA,), inset=14)
    _add_rivers(sand, layout, shore, RIVER_WIDTH + 10)
    _add_rivers(water, layout, shore, RIVER_WIDTH)

    lowland = contour(sand.mask(ROUNDING), 128, 12)
    paint(tile, lowland, TERRAIN_COLOURS["beach"])
    under_turf = ImageChops.subtract(lowland, ImageChops.offset(lowland, 0, 3))
    paint(tile, under_turf, BANK)

    depth = water.mask(ROUNDING)
    paint(tile, contour(depth, 106, 14), WET_SAND, 0.7)
    paint(tile, contour(depth, 128, 12), FOAM)
    paint(tile, contour(depth, 150, 14), TERRAIN_COLOURS["river"])
    paint(tile, contour(depth, 232, 46), MIDSTREAM)
    if shore.centre is Ground.SEA:
        open_sea = _region(layout, shore, (Ground.SEA,), inset=38).mask(ROUNDING)
        paint(tile, contour(open_sea, 128, 200), TERRAIN_COLOURS["sea"])


def _region(layout: Layout, shore: Shore, grounds: tuple[Ground, ...], inset: float) -> Stencil:
    """The hexes of some grounds, drawn back from all others."""
    stencil = Stencil(layout, filled=True)
    for centre, ground in zip((CENTRE, *layout.steps), (shore.centre, *shore.ring), strict=True):
        if ground not in grounds:
            stencil.erase(layout.outline(centre, inset))
    return stencil


def _add_rivers(stencil: Stencil, layout: Layout, shore: Shore, width: float) -> None:
    wet = [way for way in DIRECTIONS if shore.ring[way].wet]
    for way in wet:
        here, following = layout.steps[way], (way + 1) % 6
        if shore.centre.wet and Ground.RIVER in (shore.centre, shore.ring[way]):
            start = layout.edge(way) if shore.centre is Ground.RIVER else CENTRE
            stencil.stroke([start, here], width)
            stencil.disc(start, width / 2)
        if following not in wet:
            continue
        if Ground.RIVER in (shore.ring[way], shore.ring[following]):
            stencil.stroke([here, layout.steps[following]], width)
        if shore.centre.wet:
            # Three wet hexes are one water, with no island between them.
            stencil.fill([layout.edge(way), here, layout.steps[following], layout.edge(following)])
            stencil.fill([CENTRE, layout.edge(way), layout.edge(following)])
    if shore.centre is Ground.RIVER:
        _add_channels(stencil, layout, wet, width)


def _add_channels(stencil: Stencil, layout: Layout, wet: list[int], width: float) -> None:
    for first, second in combinations(wet, 2):
        stencil.stroke(bend(layout.edge(first), layout.edge(second)), width)
    if len(wet) == 1:
        stencil.stroke([CENTRE, layout.edge(wet[0])], width)
    if len(wet) < 2:
        stencil.disc(CENTRE, width / 2 + 7)
    elif len(wet) == 2 and wet[1] - wet[0] in (1, 5):
        stencil.disc(CENTRE, width / 2)

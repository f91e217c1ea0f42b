"""Composes one hex of terrain from its ground, its joins and its scenery."""

from functools import cache

from PIL import Image

from hexfront.rules.scenario import Climate
from hexfront.ui.board.art.climates import PAINTS, Paints
from hexfront.ui.board.art.joins import Material, Neighbours, Shore, Ways, shore_of, ways_of
from hexfront.ui.board.art.roads import paint_ways
from hexfront.ui.board.art.stencil import MARGIN, Stencil, contour, paint
from hexfront.ui.board.art.tile_shape import FLAT, POINTY, TileShape
from hexfront.ui.board.art.walls import Walls, paint_walls, walls_of
from hexfront.ui.board.art.water import paint_shore
from hexfront.ui.kit.assets import load_sprite
from hexfront.ui.kit.palette import TERRAIN_COLOURS

SCENERY_VARIANTS = {"plain": 6, "forest": 4, "hill": 3, "mountain": 4, "beach": 2, "sea": 4}
GRID = (40, 62, 60)
# Tiles overlap by this many pixels, so that filtering never opens a gap between them.
OVERLAP = 2


def terrain_image(
    terrain: str, neighbours: Neighbours, variant: int, flat: bool, climate: Climate = "green"
) -> Image.Image:
    """One hex, joined to its neighbours. Hexes that look the same are the same object.

    `terrain` is a name, or "building:NAME" for the ground under a building; an unknown name looks
    like plain. `neighbours` go clockwise from north (flat-top) or north-east (pointy-top), and
    each is a terrain name, "building", or None off the board. `variant` is any number.
    """
    shore, ways, scenery = _look(terrain, neighbours)
    variant = variant % SCENERY_VARIANTS[scenery] if scenery else 0
    walls = walls_of(terrain, neighbours)
    return _compose(flat, PAINTS[climate], shore, ways, walls, scenery, variant)


@cache
def _look(terrain: str, neighbours: Neighbours) -> tuple[Shore | None, Ways | None, str | None]:
    neighbours = tuple("road" if each == "gate" else each for each in neighbours)
    terrain = "road" if terrain == "gate" else terrain
    if terrain.partition(":")[0] == "building":
        # Neighbours see a building as grass, so its sand stays inside the hex.
        sand = Shore(Material.SAND, (Material.GRASS,) * 6) if terrain == "building:beach" else None
        return sand, ways_of("building", neighbours), None
    if terrain not in TERRAIN_COLOURS:
        terrain = "plain"
    shore = shore_of(terrain, neighbours)
    coastal = terrain == "sea" and shore != Shore(Material.SEA, (Material.SEA,) * 6)
    scenery = terrain if terrain in SCENERY_VARIANTS and not coastal else None
    return shore, ways_of(terrain, neighbours), scenery


@cache
def _compose(
    flat: bool,
    paints: Paints,
    shore: Shore | None,
    ways: Ways | None,
    walls: Walls | None,
    scenery: str | None,
    variant: int,
) -> Image.Image:
    shape = FLAT if flat else POINTY
    tile = Image.new("RGB", shape.size, paints.of("plain"))
    if scenery in paints.floors:
        paint(tile, _floor(shape), paints.floors[scenery])
    elif scenery == "plain":
        paint(tile, _floor(shape), paints.meadows[variant % len(paints.meadows)])
    if shore:
        paint_shore(tile, shape, shore, paints)
    if ways:
        paint_ways(tile, shape, ways, paints.of("road"))
    paint(tile, _grid_line(shape), GRID, 0.14)
    if walls:
        paint_walls(tile, shape, walls)
    if scenery:
        sprite = load_sprite("scenery", paints.scenery(scenery, variant))
        corner = (tile.width - sprite.width) // 2, (tile.height - sprite.height) // 2
        tile.paste(sprite, corner, sprite)
    # Transparent pixels keep their colour, which filtering blends into the edge.
    tile.putalpha(_hex_alpha(shape))
    return tile


@cache
def _floor(shape: TileShape) -> Image.Image:
    stencil = Stencil(shape)
    stencil.fill(shape.outline())
    return contour(stencil.mask(4), 150, 50)


@cache
def _grid_line(shape: TileShape) -> Image.Image:
    stencil = Stencil(shape, scale=8)
    stencil.fill(shape.outline(grow=1))
    stencil.erase(shape.outline(grow=-1))
    return stencil.mask()


@cache
def _hex_alpha(shape: TileShape) -> Image.Image:
    stencil = Stencil(shape, scale=8)
    stencil.fill(shape.outline(grow=OVERLAP))
    width, height = shape.size
    return stencil.mask().crop((MARGIN, MARGIN, MARGIN + width, MARGIN + height))

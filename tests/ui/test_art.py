import wave
from itertools import combinations, islice, product
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from assets.source.battlefield import draw_battlefield
from assets.source.buildings import draw_buildings
from assets.source.effects import draw_effects
from assets.source.icons import draw_icons
from assets.source.scenery import draw_scenery
from assets.source.sounds import write_sounds
from assets.source.tilesets import write_tilesets
from assets.source.units import draw_units
from hexfront.paths import MAPS
from hexfront.ui.board.art.joins import ways_of
from hexfront.ui.board.art.terrain import terrain_image
from hexfront.ui.board.art.tile_shape import FLAT, POINTY
from hexfront.ui.kit.assets import (
    building_image,
    effect_frames,
    icon_image,
    load_sprite,
    sound_path,
    unit_image,
)
from hexfront.ui.kit.palette import TERRAIN_COLOURS

UNITS = ["infantry", "rockets", "halftrack", "tank", "flak", "howitzer"]
UNITS += ["chopper", "lifter", "jet", "gunboat", "barge"]
UNITS += ["sapper", "mortar", "pillbox", "paratrooper", "commando", "spotter"]
UNITS += ["ram", "bike", "bridger", "medic", "workshop", "battery"]
BUILDINGS = ["town", "factory", "airfield", "port", "hq"]
TERRAINS = [
    "plain",
    "road",
    "bridge",
    "forest",
    "hill",
    "mountain",
    "river",
    "beach",
    "sea",
    "wall",
    "gate",
]
SIDES = ["red", "blue", "green", "yellow"]
MEADOW = ("plain",) * 6

both_layouts = pytest.mark.parametrize("flat", [True, False], ids=["flat", "pointy"])


def pixels(image):
    return np.asarray(image, dtype=int)


def silhouette(image):
    return pixels(image)[..., 3] > 200


def small_grey(image):
    return pixels(image.reduce(2).convert("L"))


def beside(terrain, *directions):
    return tuple(terrain if way in directions else "plain" for way in range(6))


def colour_towards(tile, point):
    x, y = (int(size / 2 + 0.93 * offset) for size, offset in zip(tile.size, point, strict=True))
    return tile.getpixel((x, y))[:3]


def edges_showing(tile, flat, is_wanted):
    layout = FLAT if flat else POINTY
    return {way for way in range(6) if is_wanted(*colour_towards(tile, layout.edge(way)))}


def is_water(red, _green, blue):
    return blue > red + 30


def is_paving(red, green, _blue):
    # Grass and water are far greener than paving, even paving in shadow.
    return red > green - 10


def test_unit_silhouettes_differ():
    for first, second in combinations(UNITS, 2):
        a, b = (silhouette(unit_image(kind, 0)) for kind in (first, second))
        assert (a & b).sum() / (a | b).sum() < 0.8, (first, second)


@pytest.mark.parametrize("kind", UNITS)
def test_sides_differ_in_greyscale_at_half_size(kind):
    for first, second in combinations(range(4), 2):
        change = abs(small_grey(unit_image(kind, first)) - small_grey(unit_image(kind, second)))
        assert (change > 15).sum() > 100
        assert change.max() > 80, "the emblems should differ too"


@pytest.mark.parametrize("kind", BUILDINGS)
def test_a_buildings_owner_shows_around_any_unit(kind):
    for unit, (first, second) in product(UNITS, combinations([0, 1, 2, 3, None], 2)):
        a, b = (
            small_grey(Image.alpha_composite(building_image(kind, side), unit_image(unit, 0)))
            for side in (first, second)
        )
        assert (abs(a - b) > 15).sum() > 150


def test_every_kind_has_its_own_sprite_and_unknown_kinds_get_a_stand_in():
    units = [unit_image(kind, 2) for kind in [*UNITS, "walker"]]
    buildings = [building_image(kind, None) for kind in BUILDINGS]
    assert len({image.tobytes() for image in units + buildings}) == len(units + buildings)
    assert {(image.size, image.mode) for image in units + buildings} == {((128, 128), "RGBA")}
    assert building_image("silo", 1) is building_image("town", 1)
    assert terrain_image("lava", MEADOW, 3, True) is terrain_image("plain", MEADOW, 3, True)


@both_layouts
def test_each_terrain_is_a_hex_with_its_own_look(flat):
    tiles = [terrain_image(terrain, MEADOW, -7, flat) for terrain in TERRAINS]
    assert {tile.size for tile in tiles} == {(128, 112) if flat else (112, 128)}
    assert {tile.getpixel((0, 0))[3] for tile in tiles} == {0}
    assert len({tile.tobytes() for tile in tiles}) == len(TERRAIN_COLOURS)


@both_layouts
@pytest.mark.parametrize("way", range(6))
def test_joins_reach_the_edge_of_the_neighbour_and_no_other(flat, way):
    def reached(terrain, neighbour, is_wanted):
        tile = terrain_image(terrain, beside(neighbour, way), 0, flat)
        return edges_showing(tile, flat, is_wanted)

    assert reached("road", "road", is_paving) == {way}
    assert reached("road", "building", is_paving) == {way}
    assert reached("building:plain", "road", is_paving) == {way}
    assert reached("bridge", "road", is_paving) == {way, (way + 3) % 6}
    assert reached("river", "sea", is_water) == {way}
    assert reached("sea", "river", is_water) == {way}
    assert reached("sea", "sea", is_water) == {way}


def test_directions_run_clockwise_from_north_or_north_east():
    north = terrain_image("river", beside("river", 0), 0, True)
    east = terrain_image("river", beside("river", 1), 0, False)
    assert is_water(*colour_towards(north, (0, -56)))
    assert is_water(*colour_towards(east, (56, 0)))


def test_a_river_runs_off_the_board():
    tile = terrain_image("river", (None, "plain", "plain", "river", "plain", None), 0, True)
    assert edges_showing(tile, True, is_water) == {0, 3}


@both_layouts
def test_three_hexes_meet_in_one_fork_or_one_water(flat):
    corner = (FLAT if flat else POINTY).corner(0)
    road = terrain_image("road", beside("road", 0, 1), 0, flat)
    river = terrain_image("river", beside("river", 0, 1), 0, flat)
    assert is_paving(*colour_towards(road, corner))
    assert not edges_showing(road, flat, is_paving)
    assert is_water(*colour_towards(river, corner))


def test_neighbours_agree_about_the_road_between_them():
    names = ["road", "building", "plain"]
    for here, there, left, right in product(names[:2], names[:2], names, names):
        mine = ways_of(here, (there, right, "plain", "plain", "plain", left))
        theirs = ways_of(there, ("plain", "plain", right, here, left, "plain"))
        assert bool(mine and 0 in mine.edges) == bool(theirs and 3 in theirs.edges)


def test_a_large_map_needs_few_pictures():
    dice = Random(0)
    dry = ["plain", "forest", "hill", "mountain"]
    tiles = [
        terrain_image(terrain, tuple(dice.choices(dry, k=6)), dice.randrange(10**6), True)
        for terrain in dice.choices([*dry, "sea", "river", "road"], k=2000)
    ]
    assert len({id(tile) for tile in tiles}) <= 20


@both_layouts
def test_tiles_leave_no_gaps(flat):
    inner = pixels(draw_battlefield(flat))[130:-130, 130:-130]
    assert inner[..., 3].min() == 255


def test_icons_and_effects_load():
    for name in ["backdrop", "logo", "window", "star", "medal_gold", "flag_neutral", "emblem_red"]:
        assert icon_image(name).getbbox()
    assert icon_image("backdrop").size == (1920, 1080)
    for name in ["explosion", "muzzle", "shell", "smoke"]:
        assert all(frame.getbbox() for frame in effect_frames(name))


@pytest.mark.parametrize(
    ("folder", "draw", "sample"),
    [
        ("units", draw_units, 4),
        ("buildings", draw_buildings, 5),
        ("scenery", draw_scenery, 7),
        ("icons", draw_icons, None),
        ("effects", draw_effects, None),
    ],
)
@pytest.mark.slow
def test_committed_sprites_match_their_source(folder, draw, sample):
    for name, image in islice(draw(), sample):
        assert abs(pixels(image) - pixels(load_sprite(folder, name))).mean() < 1, name


def test_sounds_match_their_source_and_are_quiet(tmp_path):
    def samples(path):
        with wave.open(str(path)) as file:
            return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768

    write_sounds(tmp_path)
    fresh = list(tmp_path.iterdir())
    assert len(fresh) == 24
    for path in fresh:
        committed = samples(sound_path(path.stem))
        assert abs(committed - samples(path)).max() < 0.001
        assert 0.1 < abs(committed).max() < 0.4
        assert max(abs(committed[0]), abs(committed[-1])) < 0.01, "a cut edge clicks"


@pytest.mark.slow
def test_tilesets_match_their_source(tmp_path):
    write_tilesets(tmp_path)
    for name in ["terrain-flat", "terrain-pointy", "pieces"]:
        fresh, committed = tmp_path / f"{name}.tsx", MAPS / "kit" / f"{name}.tsx"
        assert fresh.read_text() == committed.read_text()
        a, b = (pixels(Image.open(path.with_suffix(".png"))) for path in (fresh, committed))
        assert abs(a - b).mean() < 1


def test_tile_ids_never_change():
    def tiles(name):
        root = ElementTree.parse(MAPS / "kit" / f"{name}.tsx").getroot()
        return {
            int(tile.get("id")): (
                tile.get("type"),
                *(p.get("value") for p in tile.iter("property")),
            )
            for tile in root.iter("tile")
        }

    terrains = dict(enumerate((None, terrain) for terrain in TERRAINS))
    assert tiles("terrain-flat") == tiles("terrain-pointy") == terrains
    first_units = UNITS[:11]  # later ones follow all of these tiles
    owned = product([*first_units, *BUILDINGS, "exit"], SIDES)
    pieces = [*owned, *product(BUILDINGS, ["neutral"]), ("message",), ("step",)]
    pieces += [("trigger",), ("objective",), *product(["keep"], [*SIDES, "neutral"])]
    pieces += product(UNITS[11:], SIDES)
    assert tiles("pieces").items() >= dict(enumerate(pieces)).items()

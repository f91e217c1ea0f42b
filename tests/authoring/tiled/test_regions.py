"""The hexes under a shape."""

from itertools import product
from random import Random

import pytest
from PIL import Image, ImageDraw

from hexfront.authoring.maps import read_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.authoring.tiled.geometry import Geometry
from hexfront.authoring.tiled.shapes import Shape, hexes_under, outline
from hexfront.rules.hexes import Layout
from tests.authoring.tiled.workshop import edited, needs_tiled, only_error, resaved

HEXES = list(product(range(9), range(7)))
GEOMETRIES = [
    Geometry(Layout(flat, even), *((32, 28) if flat else (28, 32)), 16)
    for flat, even in product((True, False), repeat=2)
]
# On the kit's grid, the centre of 2,1 is at 256,168, and that of 3,1 at 352,224.
SHAPES = {
    '"240" y="40" width="130" height="190">': {(2, 0), (2, 1), (3, 0), (3, 1)},
    '"256" y="168" width="96" height="56">': {(2, 1), (3, 1)},
    '"240" y="40" width="220" height="250"><ellipse/>': {(2, 1), (3, 0), (3, 1), (4, 1)},
    '"270" y="40" width="250" height="30" rotation="90">': {(2, 0), (2, 1), (2, 2)},
    '"256" y="56"><polygon points="0,0 192,0 0,112"/>': {(2, 0), (2, 1), (3, 0), (4, 0)},
    '"256" y="56"><polyline points="0,0 0,224 96,168"/>': {(2, 0), (2, 1), (2, 2), (3, 1)},
    '"240" y="150"><point/>': {(2, 1)},
    '"230" y="140" width="5" height="5">': {(2, 1)},
    '"-900" y="-900" width="1000" height="1080">': {(0, 0), (0, 1)},
}


def covered(corners, geometry):
    return set(hexes_under(Shape(corners), geometry, HEXES[0], HEXES[-1], lambda work: None))


def with_shapes(folder, objects):
    write_as_map(path := folder / "shapes.tmx", "......\n" * 4 + "red tank 0,0\nblue tank 5,3")
    return edited(path, ("</objectgroup>", f"{objects}</objectgroup>"))


def regions(path):
    state = read_map(path).state
    return {r.name: set(map(state.board.at, r.cells)) for r in state.scenario.script.regions}


@pytest.fixture
def drawn(tmp_path):
    objects = (
        f'<object id="{50 + n}" name="R{n}" type="region" x={shape}</object>'
        for n, shape in enumerate(SHAPES)
    )
    return with_shapes(tmp_path, "".join(objects))


def test_a_region_covers_the_hexes_whose_centres_are_under_it(drawn):
    assert list(regions(drawn).values()) == list(SHAPES.values())


@needs_tiled
@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_and_the_same_once_tiled_has_saved_it(drawn, suffix):
    assert list(regions(resaved(drawn, suffix)).values()) == list(SHAPES.values())


def test_a_template_gives_its_shape_and_shapes_of_one_name_join(tmp_path):
    (tmp_path / "oval.tx").write_text(
        '<template><object name="camp" type="region" width="220" height="250"><ellipse/>'
        "</object></template>"
    )
    objects = '<object id="50" template="oval.tx" x="240" y="40"/>'
    objects += '<object id="51" name="Camp" type="region" x="64" y="56"/>'
    assert regions(with_shapes(tmp_path, objects)) == {
        "camp": {(0, 0), (2, 1), (3, 0), (3, 1), (4, 1)}
    }


def test_a_message_drawn_as_a_shape_covers_it(tmp_path):
    shape = '<object id="50" type="message" x="256" y="168" width="96" height="56">'
    shape += '<properties><property name="text" value="Mines!"/></properties></object>'
    state = read_map(with_shapes(tmp_path, shape)).state
    assert set(map(state.board.at, state.scenario.story.messages[0].area)) == {(2, 1), (3, 1)}


def test_an_endless_line_is_refused_at_once(tmp_path):
    line = '<object id="50" name="a" type="region"><polyline points="0,0 900000000,0"/></object>'
    assert "Too many steps" in only_error(with_shapes(tmp_path, line))


@pytest.mark.parametrize("geometry", GEOMETRIES)
def test_polygons_cover_what_pillow_fills(geometry):
    dice = Random(1)
    for _ in range(20):
        corners = [(dice.randint(-20, 280), dice.randint(-20, 230)) for _ in range(6)]
        pen = ImageDraw.Draw(image := Image.new("L", (300, 250)))
        pen.polygon(corners, 1)
        pen.line([*corners, corners[0]], 2, width=5)
        shades = {at: image.getpixel(geometry.centre(at)) for at in HEXES}
        clear = {at for at in covered(corners, geometry) if shades[at] != 2}
        assert clear == {at for at in HEXES if shades[at] == 1}


@pytest.mark.parametrize("geometry", GEOMETRIES)
def test_any_set_of_hexes_comes_back_from_its_outline(geometry):
    dice = Random(2)
    for size in range(1, 60, 3):
        hexes = set(dice.sample(HEXES, size))
        assert covered(outline(hexes, geometry), geometry) == hexes

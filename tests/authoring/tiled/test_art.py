"""A map's own art lands where Tiled draws it."""

import math
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from hexfront.authoring.maps import load_map, read_map
from hexfront.authoring.text_positions import write_as_map
from tests.authoring.tiled.workshop import RULES, changed, edited, needs_tiled, run_tiled

TAGGED = '<properties><property name="terrain" value="plain"/></properties>'


def lopsided(size, shade):
    """No flip or turn of it looks the same, and its background is the colour key."""
    width, height = size
    image = Image.new("RGB", size, "#ff00ff")
    pen = ImageDraw.Draw(image)
    pen.rectangle((4, 4, width - 5, height - 5), (shade, 200, 40))
    pen.rectangle((4, 4, width // 2, height // 3), (250, shade, 0))
    pen.rectangle((width // 2, height // 2, width - 5, height * 3 // 4), (0, 0, shade))
    return image


def arty_map(folder, axis, index, size=(64, 56), side=32, most_turns=16):
    sheet = Image.new("RGB", (3 + 2 * 62, 3 + 2 * 72), "#ff00ff")
    for number in range(4):
        sheet.paste(lopsided((60, 70), 60 * number), (3 + number % 2 * 62, 3 + number // 2 * 72))
    sheet.save(folder / "sheet.png")
    lopsided((40, 90), 255).save(folder / "tower.png")
    chance = random.Random(1)
    ground = ",".join(
        str(chance.randint(1, 4) | chance.randrange(most_turns) << 28) for _ in range(42)
    )
    towers = ",".join(str(12 * (number % 11 == 0)) for number in range(42))
    path = folder / "art.tmx"
    path.write_text(
        f"""<map version="1.8" tiledversion="1.8.2" orientation="hexagonal" width="7" height="6"
          tilewidth="{size[0]}" tileheight="{size[1]}" hexsidelength="{side}"
          staggeraxis="{axis}" staggerindex="{index}">
        <tileset firstgid="1" name="sheet" tilewidth="60" tileheight="70" margin="3" spacing="2">
          <tileoffset x="2" y="6"/><image source="sheet.png" trans="ff00ff"/>
          {"".join(f'<tile id="{number}">{TAGGED}</tile>' for number in range(4))}</tileset>
        <tileset firstgid="5" name="towers" tilewidth="40" tileheight="90" objectalignment="top">
          <tileoffset x="-8" y="4"/>
          <tile id="7"><image source="tower.png" width="40" height="90"/></tile></tileset>
        <layer name="Ground" width="7" height="6"><data encoding="csv">{ground}</data></layer>
        <group offsetx="10" opacity="0.5">
          <layer name="Towers" width="7" height="6" offsety="8" tintcolor="#80ffff">
            <data encoding="csv">{towers}</data></layer></group>
        <imagelayer offsetx="200" offsety="20"><image source="tower.png"/></imagelayer>
        <objectgroup name="Things">
          <object id="1" gid="{12 | 1 << 31}" x="150" y="120" width="80" height="135"
            rotation="30"/>
          <object id="2" type="tank" x="40" y="40">
            <properties><property name="side" value="1"/></properties></object>
          <object id="3" type="tank" x="140" y="140">
            <properties><property name="side" value="2"/></properties></object></objectgroup>
        </map>"""
    )
    return path


def drawn(placements, size):
    canvas = Image.new("RGBA", size, "white")
    for each in placements:
        cos, sin = math.cos(math.radians(each.angle)), math.sin(math.radians(each.angle))
        sx, sy = each.image.width / each.width, each.image.height / each.height
        a, b, d, e = cos * sx, sin * sx, -sin * sy, cos * sy
        c = each.image.width / 2 - a * each.x - b * each.y
        f = each.image.height / 2 - d * each.x - e * each.y
        layer = each.image.transform(size, Image.Transform.AFFINE, (a, b, c, d, e, f))
        layer.putalpha(layer.getchannel("A").point([round(n * each.opacity) for n in range(256)]))
        canvas.alpha_composite(layer)
    return canvas


def share_unlike_tiled(path):
    picture = path.with_suffix(".png")
    run_tiled("tmxrasterizer", "--no-smoothing", path, picture)
    theirs = Image.open(picture).convert("RGBA")
    theirs = Image.alpha_composite(Image.new("RGBA", theirs.size, "white"), theirs)
    ours = drawn(load_map(path, RULES).art.placements, theirs.size)
    return (abs(np.array(ours, int) - np.array(theirs, int)).max(axis=2) > 24).mean()


@needs_tiled
@pytest.mark.parametrize("axis", ["x", "y"])
@pytest.mark.parametrize("index", ["odd", "even"])
def test_tiles_objects_and_pictures_land_where_tmxrasterizer_draws_them(tmp_path, axis, index):
    # Edges make 0.5% of the pixels differ, and a shift of one pixel makes it 3.6%.
    assert share_unlike_tiled(arty_map(tmp_path, axis, index)) < 0.015


@needs_tiled
@pytest.mark.parametrize("axis", ["x", "y"])
def test_odd_sizes_are_rounded_as_tiled_rounds_them(tmp_path, axis):
    assert share_unlike_tiled(arty_map(tmp_path, axis, "odd", (65, 57), most_turns=1)) < 0.015


@pytest.mark.parametrize(("version", "step"), [("1.8.2", 48), ("1.11.2", 49)])
def test_an_odd_side_is_rounded_as_by_the_tiled_that_saved_the_map(tmp_path, version, step):
    path = edited(arty_map(tmp_path, "x", "odd", (65, 56), 33), ("1.8.2", version))
    assert load_map(path, RULES).art.geometry.step == step


def test_pieces_are_left_for_the_game_to_draw(tmp_path):
    reading = load_map(changed(tmp_path, sample="saved-painted-pieces.tmx"), RULES)
    assert len(reading.art.placements) == len(reading.state.board.cells)


def test_a_kit_map_uses_the_games_art_until_its_author_adds_some(tmp_path):
    write_as_map(path := tmp_path / "a.tmx", ".=.\nred tank 0,0\nblue tank 2,0")
    assert load_map(path).art is None
    lopsided((40, 90), 0).save(tmp_path / "tower.png")
    edited(path, ("</map>", '<imagelayer><image source="tower.png"/></imagelayer></map>'))
    assert [each.kit_hex for each in load_map(path).art.placements] == [
        (0, 0),
        (2, 0),
        (1, 0),
        None,
    ]


def test_part_of_an_image_is_scaled_to_the_grid(tmp_path):
    path = edited(
        arty_map(tmp_path, "x", "odd"),
        ('<tile id="7">', '<tile id="7" x="4" y="4" width="16" height="28">'),
        ('name="towers"', 'name="towers" tilerendersize="grid" fillmode="preserve-aspect-fit"'),
    )
    tower = load_map(path, RULES).art.placements[42]
    assert (tower.image.size, tower.width, tower.height) == ((16, 28), 32, 56)


def test_offsets_shrink_with_an_image_that_keeps_its_aspect(tmp_path):
    path = edited(
        arty_map(tmp_path, "x", "odd"),
        ('<tile id="7">', '<tile id="7" x="4" y="4" width="16" height="28">'),
        ('name="towers"', 'name="towers" tilerendersize="grid" fillmode="preserve-aspect-fit"'),
        ('rotation="30"', ""),
        ('height="135"', 'height="14"'),
    )
    placements = load_map(path, RULES).art.placements
    # The offset is -8,4. The cell doubles the image, and the object halves it.
    assert placements[42][1:5] == (10 + 32 - 16, 8 + 28 + 8, 32, 56)
    assert placements[-1][1:5] == (150 - 4, 120 + 7 + 2, 8, 14)


@needs_tiled
@pytest.mark.parametrize("order", ["index", "topdown"])
def test_objects_overlap_in_their_layers_draw_order(tmp_path, order):
    pair = "".join(
        f'<object id="{gid}0" gid="{gid}" x="20" y="{y}" width="240" height="210"/>'
        for gid, y in ((1, 290), (12, 50))
    )
    layer = f'<objectgroup draworder="{order}">{pair}</objectgroup></map>'
    # The wrong order makes 3.8% of the pixels differ.
    assert share_unlike_tiled(edited(arty_map(tmp_path, "x", "odd"), ("</map>", layer))) < 0.02


@pytest.mark.parametrize("content", [None, b"not a picture", b"\x89PNG\r\n\x1a\n cut off"])
def test_a_map_whose_image_is_lost_still_plays(tmp_path, content):
    path, image = changed(tmp_path), tmp_path / "tiles/terrain-x.png"
    image.write_bytes(content) if content else image.unlink()
    reading = read_map(path, RULES)
    ((level, message),) = reading.problems
    assert reading.state and reading.art is None
    assert level == "warning" and "terrain-x.png" in message
    assert image in reading.files

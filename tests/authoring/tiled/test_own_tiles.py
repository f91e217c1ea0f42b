"""Animated tiles, a map's own ground in an export, and a map that has lost its kit."""

import shutil

import pytest
from PIL import Image

from hexfront.authoring.export import export_position
from hexfront.authoring.maps import load_map
from hexfront.paths import MAPS
from tests.authoring.tiled.workshop import RULES, edited, messages, needs_tiled, resaved
from tests.own_content import WAVES, write_pond


def frames_of(path):
    frames = load_map(path, RULES).art.placements[0].frames
    return [(image.getpixel((9, 9))[:3], end) for image, end in frames]


def test_an_animated_tile_has_its_frames_and_their_times(tmp_path):
    assert frames_of(write_pond(tmp_path)) == [(WAVES[0], 200), (WAVES[1], 500)]


@needs_tiled
def test_and_so_it_has_as_json(tmp_path):
    path = write_pond(tmp_path)
    assert frames_of(resaved(path, ".tmj")) == frames_of(path)


@pytest.mark.parametrize("frame", ['"99" duration="300"', '"x" duration="300"', '"1" duration="0"'])
def test_a_faulty_frame_is_left_out(tmp_path, frame):
    path = edited(write_pond(tmp_path), ('"1" duration="300"', frame))
    assert frames_of(path) == [(WAVES[0], 200)]


def test_an_export_keeps_the_tiles_that_the_ground_was_painted_with(tmp_path):
    reading = load_map(write_pond(tmp_path), RULES)
    export_position(tmp_path / "out.tmx", reading.state, [None] * 4, {0: 1, 1: 2}, reading.art)
    again = load_map(tmp_path / "out.tmx")
    assert again.state == reading.state
    assert again.art.grounds.keys() == reading.art.grounds.keys()
    tile = again.art.grounds[0, 0]
    assert tile.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))[:3] == WAVES[0]


@pytest.mark.parametrize("name", ["skirmish/ash-ford.tmx", "tutorials/1-move-and-fight.tmx"])
def test_a_map_that_uses_only_the_kit_plays_without_it(tmp_path, name):
    (tmp_path / "sent").mkdir()
    alone = load_map(shutil.copy(MAPS / name, tmp_path / "sent"))
    assert (alone.state, alone.art, alone.problems) == (load_map(MAPS / name).state, None, [])


def test_a_lost_tileset_from_elsewhere_is_not_taken_for_the_kits(tmp_path):
    path = tmp_path / "lost.tmx"
    shutil.copy(MAPS / "skirmish" / "ash-ford.tmx", path)
    assert "pieces.tsx" in messages(edited(path, ("../kit/pieces", "mine/pieces")))[0]

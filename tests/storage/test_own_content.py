"""A rule set's own units, terrain, buildings and pictures."""

import shutil

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from hexfront.authoring.export import export_position
from hexfront.authoring.maps import load_map
from hexfront.authoring.own_art import SIDE_COLOURS, piece_image
from hexfront.errors import BadFile
from hexfront.players.seat import Seat
from hexfront.rules.economy import income
from hexfront.session.match import Match
from hexfront.storage import wire
from hexfront.storage.pictures import SIDE, decode_png
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import decode_save, encode_save
from tests.authoring.tiled.workshop import needs_tiled, resaved, run_tiled
from tests.own_content import LAVA, RULES, write_marsh, write_rules


def test_new_entries_take_what_they_do_not_state_from_their_base(tmp_path):
    rules = load_rules(write_rules(tmp_path, RULES + '[buildings.pit]\nbased_on = "mine"'))
    swamp = rules.terrain["swamp"]
    assert (swamp.looks_like, swamp.hides) == ("forest", True)
    assert swamp.costs == {"foot": 1, "wheel": 0, "track": 4, "air": 1}
    assert rules.buildings["pit"] == rules.buildings["mine"]
    assert rules.pictures.keys() == {"walker.png", "mine.png", "art/lava.png"}
    assert decode_png(rules.pictures["mine.png"]).size == (SIDE, SIDE * 3 // 4)


def test_a_picture_is_found_as_windows_would_find_it(tmp_path):
    rules = load_rules(write_rules(tmp_path, RULES.replace('"art/lava.png"', r"'Art\Lava.PNG'")))
    assert decode_png(rules.pictures[rules.terrain["lava"].sprite]).getpixel((0, 0))[:3] == LAVA


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "I;16"])
def test_grey_takes_each_sides_colour_however_the_file_holds_it(tmp_path, mode):
    path, grey = write_rules(tmp_path), Image.new("L", (9, 9), 150)
    saved = Image.new(mode, (9, 9), 150 * 256) if mode == "I;16" else grey.convert(mode)
    saved.save(tmp_path / "walker.png")
    png = load_rules(path).pictures["walker.png"]
    for side, colour in enumerate(SIDE_COLOURS):
        assert piece_image(png, side).getpixel((64, 64)) == (*colour, 255)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[units.tank]\nsprite = "gone.png"', "units.tank.sprite: 'gone.png' cannot be used"),
        ('[units.tank]\nsprite = "photo.png"', "not a PNG"),
        ('[units.tank]\nsprite = "huge.png"', "over the limit"),
        ('[units.tank]\nsprite = "walker.jpg"', "name a .png file"),
        ("[terrain.forrest]\ncover = 2", "did you mean 'forest'"),
        ('[terrain.bog]\nbased_on = "rivr"', "did you mean 'river'"),
        ('[terrain.bog]\ncolour = "green"', "lacks costs"),
        ('[terrain.sea]\ncolour = "#12"', "is no colour"),
        ('[buildings.tank]\nbased_on = "town"', "maps use that name"),
        ('[buildings.exit]\nbased_on = "town"', "maps use that name"),
        ('[buildings.mine]\nbased_on = "town"\nsprite = "factry"', "did you mean 'factory'"),
        ('based_on = "frontline"\n[officers.pell]\nportrait = "okor"', "did you mean 'okoro'"),
        ('based_on = "frontlin"', "did you mean 'frontline'"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, words):
    Image.new("RGB", (8, 8)).save(tmp_path / "photo.png", "JPEG")
    if "huge" in text:
        Image.new("1", (5000, 5000)).save(tmp_path / "huge.png")
    with pytest.raises(BadFile, match=words):
        load_rules(write_rules(tmp_path, text))


def test_a_map_plays_by_them_and_watches_their_pictures(tmp_path):
    reading = load_map(write_marsh(tmp_path))
    state = reading.state
    assert state.scenario.ground.costs["track"][state.board.find((3, 0))] == 4
    assert income(state, 0) == 6
    assert tmp_path / "walker.png" in reading.files
    assert reading.art is None


def test_saves_and_the_wire_carry_the_pictures_and_refuse_a_damaged_one(tmp_path):
    state = load_map(write_marsh(tmp_path)).state

    def saved(start):
        return encode_save(Match(start, dict.fromkeys((0, 1), Seat("human"))).record()).decode()

    assert decode_save(saved(state), "save").start.rules == state.rules
    assert wire.decode_scenario(wire.encode_scenario(state.scenario)).rules == state.rules
    rules = replace(state.rules, pictures={"walker.png": b"no picture"})
    with pytest.raises(BadFile, match="damaged"):
        decode_save(saved(replace(state, scenario=replace(state.scenario, rules=rules))), "save")


@needs_tiled
def test_an_export_stands_alone_and_shows_them_in_tiled(tmp_path):
    (source := tmp_path / "source").mkdir()
    state = load_map(write_marsh(source)).state
    shutil.rmtree(source)
    export_position(path := tmp_path / "position.tmx", state, [None] * 4, {0: 1, 1: 2})
    assert load_map(resaved(path)).state == load_map(path).state == state
    run_tiled("tmxrasterizer", path, tmp_path / "shown.png")
    pixels = np.asarray(Image.open(tmp_path / "shown.png").convert("RGB"))
    for colour in (LAVA, *SIDE_COLOURS[:2]):
        assert (pixels == colour).all(axis=2).sum() > 500

"""Renewing a kit, trusting a project, the Issues view, and what is written on a map."""

import json
import shutil
from zipfile import ZipFile

import pytest

from hexfront.authoring.maps import load_map, read_map
from hexfront.authoring.tiled.kit import BUNDLED_KIT, EXTENSION, PROJECT, kit_files
from hexfront.authoring.tiled.renewal import renew_kit
from hexfront.authoring.tiled.trust import has_the_kits_keys, is_harmless
from hexfront.net.art_wire import decode_art, encode_art
from tests.authoring.tiled.workshop import changed, edited, needs_tiled, resaved
from tests.support import DATA, frozen_rules, hexfront

STORY = '<objectgroup id="4" name="Story"/>'


@pytest.fixture
def path(tmp_path):
    hexfront("new", path := tmp_path / "maps/a.tmx", "--size", "8x6")
    return path


@pytest.fixture
def old_kit(path):
    """As release 0.1 left it."""
    kit = path.with_name("kit")
    shutil.rmtree(kit / "extensions")
    for file in (*kit.glob("decoration.*"), kit / ".origins.json"):
        file.unlink()
    shutil.copy(DATA / "kit-0.1-project.json", kit / PROJECT)
    return kit


def with_objects(path, objects):
    edited(path, (STORY, f"{STORY[:-2]}>{objects}</objectgroup>"))
    return path


def test_an_untouched_old_kit_becomes_the_present_one(old_kit):
    assert PROJECT in renew_kit(old_kit).renewed
    assert all((old_kit / n).read_bytes() == (BUNDLED_KIT / n).read_bytes() for n in kit_files())
    assert renew_kit(old_kit) == ([], [])


def test_a_changed_project_keeps_its_changes_and_gains_the_rest_once(old_kit):
    edited(old_kit / PROJECT, ('"F7"', '"F9"'), ('"guard"', '"guard", "lurk"'))
    renew_kit(old_kit)
    project = json.loads((old_kit / PROJECT).read_text())
    assert [each["shortcut"] for each in project["commands"]] == ["F5", "F6", "F9", "F8"]
    assert "lurk" in project["propertyTypes"][1]["values"] and has_the_kits_keys(old_kit / PROJECT)
    del project["commands"][-1]
    (old_kit / PROJECT).write_text(trimmed := json.dumps(project))
    assert renew_kit(old_kit) == ([], []) and (old_kit / PROJECT).read_text() == trimmed


@pytest.mark.parametrize("repainted", [False, True])
def test_a_changed_tileset_gains_new_tiles_unless_its_picture_is_changed(path, repainted):
    kit = path.with_name("kit")
    edited(kit / "pieces.tsx", ('<tile id="76" type="objective" />', ""), ('"step"', '"mine"'))
    origins = json.loads((kit / ".origins.json").read_text())
    (kit / ".origins.json").write_text(json.dumps(origins | {"pieces.tsx": "older"}))
    if repainted:
        (kit / "pieces.png").write_bytes(b"my own")
    assert renew_kit(kit) == (([], ["pieces.tsx"]) if repainted else (["pieces.tsx"], []))
    tileset = (kit / "pieces.tsx").read_text()
    assert '"mine"' in tileset and ('"objective"' in tileset) != repainted
    assert ((kit / "pieces.png").read_bytes() == b"my own") == repainted


@pytest.mark.parametrize("script", [EXTENSION, "extensions/other.JS", "extensions/deep/b.mjs"])
def test_only_the_kits_own_extension_is_trusted_and_none_is_packed(path, script):
    kit = path.with_name("kit")
    assert is_harmless(kit / PROJECT)
    (kit / script).parent.mkdir(exist_ok=True)
    (kit / script).write_text("tiled.log('hello');")
    assert not is_harmless(kit / PROJECT)
    assert hexfront("pack", path.parent, "--out", out := path.parent.with_name("p.hexpack")).stdout
    assert not [name for name in ZipFile(out).namelist() if "extensions" in name]


def test_the_issues_name_the_object_and_the_hex(path):
    with_objects(path, '<object id="90" name="a tank" type="tnak" x="64" y="56"/>')
    hexfront("check", path, "--issues", kit := path.with_name("kit"))
    (problem,) = json.loads((kit / "extensions/.problems.json").read_text())["problems"]
    assert (problem["object"], problem["at"], problem["file"]) == (90, [0, 0], str(path))


@pytest.mark.parametrize("form", [None, pytest.param(".tmj", marks=needs_tiled)])
def test_a_text_object_is_a_place_name(path, form):
    text = '<text pixelsize="48" color="#ffcc00" halign="center">Rhine &amp; Ruhr</text>'
    box = 'x="100" y="50" width="400" height="60" rotation="90"'
    with_objects(
        path, f'<object id="90" {box}>{text}</object><object id="91" visible="0">{text}</object>'
    )
    reading = load_map(resaved(path, form) if form else path)
    (name,) = reading.art.names
    assert name[1:5] == pytest.approx((100, 250, 48, 90))
    assert (name.text, name.colour, reading.art.placements) == ("Rhine & Ruhr", (255, 204, 0), [])
    assert decode_art(encode_art(reading.art), reading.state.board).names == (name,)


def test_a_long_text_is_not_drawn_and_check_says_so(path):
    reading = read_map(with_objects(path, f'<object id="90"><text>{"note " * 20}</text></object>'))
    assert reading.art is None and "object 90" in reading.problems[0].message


def test_a_map_with_its_own_tiles_has_one_for_each_terrain_that_they_show(tmp_path):
    reading = load_map(changed(tmp_path), frozen_rules())
    assert {name for name in reading.state.board.terrain if name} <= reading.art.spares.keys()
    assert decode_art(encode_art(reading.art), reading.state.board).spares == reading.art.spares

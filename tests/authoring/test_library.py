"""The bundled maps, the kit, and finding a map by name."""

import json
import shutil
from xml.etree import ElementTree

import pytest

from hexfront.authoring.battlefield.pieces import MARKERS, PIECE_PROPERTIES, SCRIPT, role_of
from hexfront.authoring.library import find_map, list_maps
from hexfront.authoring.maps import load_map
from hexfront.authoring.tiled.kit import BUNDLED_KIT, PROJECT, read_kit_tileset
from hexfront.errors import BadFile
from hexfront.paths import MAPS
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.storage.rulesets import load_rules
from tests.authoring.tiled.workshop import needs_tiled, resaved


@pytest.fixture(scope="module")
def copy_of_maps(tmp_path_factory):
    return shutil.copytree(MAPS, tmp_path_factory.mktemp("bundled") / "maps")


@needs_tiled
@pytest.mark.parametrize("path", sorted(MAPS.rglob("*.tmx")), ids=lambda path: path.stem)
@pytest.mark.slow
def test_real_tiled_saves_each_bundled_map_as_the_same_battle(copy_of_maps, path):
    original, copy = load_map(path), copy_of_maps / path.relative_to(MAPS)
    assert original.problems == []
    assert load_map(resaved(copy)).state == original.state
    assert load_map(resaved(copy, ".tmj")).state == original.state


def test_the_players_own_maps_are_listed_last_and_found_by_name(home):
    (home / "maps/pack").mkdir(parents=True)
    (own := home / "maps/pack/Gué Rouge.TMX").touch()
    assert list_maps()[-1] == ("Gué Rouge", own, "yours")
    assert find_map("gué-rouge") == own


def test_own_maps_of_one_name_are_told_apart_by_folder_or_suffix(home):
    files = ["a/m1.tmx", "b/m1.tmx", "b/m2.tmx", "m2.tmx", "m3.tmj", "m3.tmx", "c/m4.tmx"]
    for file in files:
        (home / "maps" / file).parent.mkdir(parents=True, exist_ok=True)
        (home / "maps" / file).touch()
    own = [entry for entry in list_maps() if entry.group == "yours"]
    names = ["a/m1", "b/m1", "b/m2", "m2", "m3.tmj", "m3.tmx", "m4"]
    assert [entry.name for entry in own] == names
    for entry in own:
        assert find_map(entry.name) == find_map(f"Yours/{entry.name}") == entry.path
    assert find_map("c/m4") == find_map("m4.tmx") == home / "maps/c/m4.tmx"
    for name in ("m1", "m1.tmx", "yours/m1"):
        with pytest.raises(BadFile, match='Name "a/m1" or "b/m1"'):
            find_map(name)


def test_a_bundled_name_is_never_shadowed(home):
    (home / "maps").mkdir()
    (own := home / "maps/three-bridges.tmx").touch()
    assert find_map("Three Bridges") == MAPS / "skirmish/three-bridges.tmx"
    assert find_map("yours/three-bridges") == own


def test_every_bundled_map_is_found_by_name():
    bundled = sorted(MAPS.rglob("*.tmx"))
    assert [find_map(path.stem) for path in bundled] == bundled


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(BadFile, match='Did you mean "three-bridges"'):
        find_map("three-brigdes")


def test_the_kit_has_a_stamp_for_everything():
    rules = load_rules()
    pieces = read_kit_tileset(BUNDLED_KIT / "pieces.tsx").tiles
    kinds = (*rules.units, *rules.buildings, "exit")
    assert {(kind, side) for kind in kinds for side in SIDE_NAMES} <= pieces.keys()
    for shape in ("flat", "pointy"):
        tiles = read_kit_tileset(BUNDLED_KIT / f"terrain-{shape}.tsx").tiles
        assert {name for name, _ in tiles} == set(rules.terrain)


def test_the_project_offers_only_properties_that_the_game_reads():
    rules, project = load_rules("theatre"), json.loads((BUNDLED_KIT / PROJECT).read_text())
    enums = {each["name"]: each["values"] for each in project["propertyTypes"]}
    classes = ElementTree.parse(BUNDLED_KIT / project["objectTypesFile"]).getroot()
    assert {each.get("name") for each in classes} == {
        *rules.units,
        *rules.buildings,
        *MARKERS,
        *SCRIPT,
    }
    for each in classes:
        for offered in each:
            assert offered.get("name") in PIECE_PROPERTIES[role_of(each.get("name"), rules)]
            if enum := offered.get("propertytype"):
                assert offered.get("default") in enums[enum]

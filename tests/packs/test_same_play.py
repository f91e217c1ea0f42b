"""An installed pack plays as its folder did, whatever lay round that or lies round it now."""

import json
import shutil

import pytest
from PIL import Image

from hexfront.authoring.maps import load_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.authoring.tiled.kit import provide_kit
from hexfront.files.po import read_po
from hexfront.packs import packing
from tests.authoring.tiled.test_project import a_class, write_project
from tests.authoring.tiled.workshop import edited
from tests.support import hexfront, link, unit_at
from tests.test_docs import example

FIELD = "....\nred tank 0,0\nblue tank 3,0\n"
WEAK = [a_class("tank", ["object"], hp=3)]
WEAK_IN_1_8 = """<objecttypes><objecttype name="tank">
<property name="hp" type="int" default="3"/></objecttype></objecttypes>"""


@pytest.fixture
def bay(tmp_path):
    """A folder with maps at two depths, each beside a kit."""
    folder = tmp_path / "work" / "bay"
    for name in ("a.tmx", "north/b.tmx"):
        write_as_map(folder / name, FIELD)
    return folder


def battles(folder):
    return [load_map(path).state for path in sorted(folder.rglob("*.tmx"))]


def installed(folder, home):
    """The battles of its pack, once everything that it was made from is gone."""
    result = hexfront("pack", folder, "--out", pack := home / "bay.hexpack")
    assert result.exit_code == 0, result.stderr
    shutil.rmtree(folder.parent)
    shutil.rmtree(home / "rules", ignore_errors=True)
    assert hexfront("install", pack).exit_code == 0
    return battles(home / "maps" / "bay")


def in_a_parent(bay):
    write_project(bay.parent / "my.tiled-project", WEAK, folders=["."])


def in_a_parents_kit(bay):
    for kit in list(bay.rglob("kit")):
        shutil.rmtree(kit)
    (provide_kit(bay.parent) / "object-types.xml").write_text(WEAK_IN_1_8)


def with_types_outside(bay):
    (bay.parent / "types.xml").write_text(WEAK_IN_1_8)
    write_project(bay / "my.tiled-project", [], folders=["."], objectTypesFile="../types.xml")


def behind_a_link(bay):
    project = write_project(bay.parent / "my.json", WEAK, folders=["."])
    link(bay / "my.tiled-project", project)


@pytest.mark.parametrize("put", [in_a_parent, in_a_parents_kit, with_types_outside, behind_a_link])
@pytest.mark.parametrize("as_campaign", [False, True])
@pytest.mark.slow
def test_class_defaults_from_outside_go_along(bay, home, put, as_campaign):
    put(bay)
    if as_campaign:
        (bay / "campaign.toml").write_text('title = "Bay"\nmissions = ["a.tmx", "north/b.tmx"]')
    made = battles(bay)
    assert [unit_at(state, 0, 0).hp for state in made] == [3, 3]
    assert installed(bay, home) == made


def test_a_rule_set_that_is_asked_for_by_name_goes_along_and_outranks_the_players(bay, home):
    (rules := home / "rules").mkdir()
    (rules / "marsh.toml").write_text(example("own-content.md", "toml"))
    for name in ("walker.png", "mine.png"):
        Image.new("RGBA", (8, 8), "grey").save(rules / name)
    write_as_map(bay / "north/b.tmx", f"{FIELD}set rules=marsh", overwrite=True)
    made = battles(bay)
    assert made[1].rules.pictures and installed(bay, home) == made
    rules.mkdir()
    (rules / "marsh.toml").write_text("")
    assert battles(home / "maps" / "bay") == made


def test_the_players_own_project_and_kit_do_not_reach_into_a_pack(bay, home):
    shutil.rmtree(bay / "north")
    shutil.rmtree(bay / "kit")
    path = bay / "a.tmx"
    path.write_text(path.read_text().replace('"kit/', '"../kit/'))
    made = battles(bay)
    write_project(provide_kit(home / "maps").with_name("my.tiled-project"), WEAK, folders=["."])
    edited(home / "maps/kit/pieces.tsx", *[('"tank"', '"flak"')] * 4)
    assert installed(bay, home) == made


def test_translations_from_the_folder_above_go_along(bay, home):
    folder = shutil.copytree(bay, home / "maps" / "coast" / "bay")
    entry = 'msgid "{}"\nmsgstr "{}"\n'.format
    (folder / "de.po").write_text(entry("Bay", "Bucht"))
    (folder.parent / "de.po").write_text(entry("Bay", "Bai") + entry("Coast", "Küste"), "utf-8")
    installed(folder, home)
    texts = {each.msgid: each.msgstr for each in read_po(home / "maps" / "bay" / "de.po")}
    assert texts == {"Bay": "Bucht", "Coast": "Küste"}


def test_no_commands_and_no_other_file_go_along_with_a_project(bay, home):
    (bay.parent / "diary.xml").write_text("<diary/>")
    more = {"folders": ["."], "objectTypesFile": "diary.xml", "commands": [{"command": "other"}]}
    write_project(bay.parent / "my.tiled-project", WEAK, **more)
    installed(bay, home)
    (project,) = (home / "maps" / "bay").glob("included*")
    assert {each["command"] for each in json.loads(project.read_text())["commands"]} == {"hexfront"}


def test_a_pack_that_would_play_differently_is_not_written(bay, monkeypatch):
    in_a_parent(bay)
    monkeypatch.setattr(packing, "included_files", lambda *_: {})
    result = hexfront("pack", bay, "--out", pack := bay.with_suffix(".hexpack"))
    assert '"a.tmx" would play differently' in result.stderr and not pack.exists()


def test_a_tileset_and_a_rule_set_that_are_shared_with_other_folders_go_along(bay, home):
    shutil.rmtree(bay / "north")
    tiles = (bay / "kit").rename(bay.with_name("tiles"))
    edited(tiles / "pieces.tsx", *[('"tank"', '"flak"')] * 4)
    (tiles / "unused.txt").write_text("")
    (tiles / "few.toml").write_text("[army]\ncap = 3")
    rules = '<properties><property name="rules" value="../tiles/few.toml"/></properties><tileset'
    edited(bay / "a.tmx", *[('"kit/', '"../tiles/')] * 2, ("<tileset", rules))
    made = battles(bay)
    assert unit_at(made[0], 0, 0).kind == "flak" and made[0].rules.army.cap == 3
    assert installed(bay, home) == made
    assert not list(home.rglob("unused.txt"))
    assert hexfront("check", "a").exit_code == 0

"""A message names the true cause, and nothing that an author set is passed over in silence."""

import io
import zipfile

import pytest

from hexfront.authoring.maps import read_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.errors import BadFile
from hexfront.storage.rulesets import load_rules
from tests.authoring.tiled.workshop import edited, messages, only_error

POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"5" * 64 + b"\nsize 1200\n"


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.tmx", "<map/>")
    return buffer.getvalue()


def holding(name, value="1"):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


@pytest.fixture
def path(tmp_path):
    write_as_map(tmp_path / "a.tmx", "...\nred tank 0,0\nblue tank 2,0")
    return tmp_path / "a.tmx"


def on_object(kind, name):
    text = holding("text", "Hello") if kind == "message" else ""
    placed = f'<object id="90" type="{kind}" x="160" y="112">{text}{holding(name)}</object>'
    return "</objectgroup>", f"{placed}</objectgroup>"


@pytest.mark.parametrize(
    ("swap", "owner", "home"),
    [
        (("<data", holding("fog") + "<data"), 'layer "Terrain"', "the map"),
        (("</map>", f'<group name="G">{holding("side")}</group></map>'), 'layer "G"', "a unit"),
        (("<tileset", holding("hp") + "<tileset"), "the map", "a unit"),
        (on_object("message", "until"), "message at 1,0", "a step"),
        (on_object("town", "vip"), "town at 1,0", "a unit"),
        (on_object("", "fog"), "object 90", "the map"),
    ],
)
def test_a_known_property_in_the_wrong_place_is_warned_of(path, swap, owner, home):
    (warning,) = messages(edited(path, swap), "warning")
    assert owner in warning and f"belongs on {home}" in warning


def test_the_largest_tile_number_is_an_error_at_its_hex(path):
    assert "at 1,0, but there is no such" in only_error(edited(path, ("1,1,1", "1,4294967295,1")))


@pytest.mark.parametrize("in_group", [False, True])
def test_hidden_terrain_is_not_blamed_on_what_lies_above_it(path, in_group):
    own = '<tileset firstgid="900" name="own"><tile id="0"/></tileset>'
    above = '<layer name="Flowers"><data encoding="csv">0,900,0</data></layer>'
    hide = '<group name="Ground" visible="0"><layer' if in_group else '<layer visible="0"'
    edited(path, ("<layer", own + hide), ("</layer>", "</layer>" + "</group>" * in_group + above))
    assert f'layer "{"Ground" if in_group else "Terrain"}" is hidden' in only_error(path)


def test_a_mistake_in_the_rules_is_not_blamed_on_their_units(path):
    path.with_name("own.toml").write_text('[units.scout]\nbased_on = "tank"\nmvoe = 9\n')
    edited(
        path, ("<tileset", holding("rules", "own.toml") + "<tileset"), on_object("scout", "side")
    )
    ((level, message),) = read_map(path).problems
    assert level == "error" and "mvoe" in message


@pytest.mark.parametrize(("data", "cause"), [(POINTER, "git lfs pull"), (zipped(), "Unpack")])
@pytest.mark.parametrize("name", ["a.tmx", "kit/terrain-flat.tsx", "own.toml", "own.png"])
def test_an_archive_or_a_pointer_is_called_what_it_is(path, name, data, cause):
    picture = '<imagelayer><image source="own.png"/></imagelayer>' * name.endswith(".png")
    edited(path, ("<tileset", holding("rules", "own.toml") + picture + "<tileset"))
    path.with_name("own.toml").touch()
    (path.parent / name).write_bytes(data)
    ((_, message),) = read_map(path).problems
    assert cause in message and name.removeprefix("kit/") in message
    assert "encoding" not in message and "moved" not in message


@pytest.mark.parametrize("name", ["jäger", "टैंक", "戦車"])
def test_a_kind_may_be_named_in_any_script_if_it_is_quoted(path, name):
    rules = path.with_name("own.toml")
    rules.write_text(f'[units.{name}]\nbased_on = "tank"\n', encoding="utf-8")
    with pytest.raises(BadFile, match=f'goes in quotes, as in "{name}"'):
        load_rules(rules)
    edited(rules, (name, f'"{name}"'))
    edited(path, ("<tileset", holding("rules", "own.toml") + "<tileset"), on_object(name, "side"))
    assert name in {unit.kind for unit in read_map(path).state.army}

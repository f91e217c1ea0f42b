"""Classes and enums live in the Tiled project, and a map means what Tiled shows with them."""

import json

import pytest

from hexfront.authoring.maps import load_map, read_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.rules.scenario import SIDE_NAMES
from tests.authoring.tiled.workshop import (
    RULES,
    edited,
    messages,
    needs_tiled,
    only_error,
    resaved,
)

COLOURS = ["red", "blue", "green", "yellow", "neutral"]


def enum(name, storage, values=COLOURS, flags=False):
    return {
        "name": name,
        "type": "enum",
        "storageType": storage,
        "values": values,
        "valuesAsFlags": flags,
    }


def a_class(name, uses, **members):
    listed = [
        {"name": key, **(value if isinstance(value, dict) else {"value": value})}
        for key, value in members.items()
    ]
    return {"name": name, "type": "class", "useAs": uses, "members": listed}


TYPES = [
    enum("Colour", "int"),
    enum("Pact", "string", COLOURS[:4], flags=True),
    enum("PactBits", "int", COLOURS[:4], flags=True),
    a_class("Dusk", ["map", "property"], fog=True, funds=7),
    a_class("Outer", ["property"], inner={"type": "class", "propertyType": "Dusk", "value": {}}),
    a_class(
        "flak",
        ["object", "tile"],
        hp=4,
        stance="guard",
        side={"type": "int", "propertyType": "Colour", "value": 1},
    ),
]


def properties(*entries):
    return f"<properties>{''.join(f'<property {each}/>' for each in entries)}</properties>"


def write_project(path, types=TYPES, **more):
    path.write_text(json.dumps({"propertyTypes": types, **more}))
    return path


@pytest.fixture
def made(tmp_path):
    """A map of three sides, with more XML for itself and for an object on the hex 0,0."""
    write_project(tmp_path / "own.tiled-project")

    def make(on_map="", kind="", on_object="", attributes="", folder=tmp_path):
        path = folder / "a.tmx"
        write_as_map(path, ".....\nred tank 1,0\nblue tank 3,0\ngreen tank 4,0")
        placed = f'<object id="90" type="{kind}" x="64" y="56">{on_object}</object>'
        return edited(
            path,
            ("<map ", f"<map {attributes} "),
            ("<tileset", f"{on_map}<tileset"),
            ("</objectgroup>", f"{placed}</objectgroup>"),
        )

    return make


def newcomer(path):
    state = load_map(path, RULES).state
    (unit,) = (each for each in state.army if state.board.at(each.cell) == (0, 0))
    return SIDE_NAMES[unit.side], unit.hp, unit.stance


def fog_and_funds(path):
    reading = load_map(path, RULES)
    assert not reading.problems
    return reading.state.scenario.fog, reading.state.sides[1].funds


def test_an_object_has_the_defaults_of_its_class(made):
    assert newcomer(made(kind="flak")) == ("blue", 4, "guard")


def test_an_objects_own_values_outrank_its_class(made):
    own = properties('name="hp" value="9"', 'name="side" value="red"')
    assert newcomer(made(kind="flak", on_object=own)) == ("red", 9, "guard")


def test_a_tile_outranks_its_class(made):
    path = edited(made(), ("<tileset", '<tileset firstgid="900" source="own.tsx"/><tileset'))
    own = properties('name="hp" value="6"')
    path.with_name("own.tsx").write_text(
        f'<tileset><tile id="0" type="flak">{own}</tile></tileset>'
    )
    edited(path, ('id="90" type=""', 'id="90" gid="900"'))
    assert newcomer(path) == ("blue", 6, "guard")


def test_a_map_has_the_defaults_of_its_class(made):
    assert fog_and_funds(made(attributes='class="Dusk"')) == (True, 7)


@pytest.mark.parametrize("name", ["Dusk", "Outer"])
def test_a_property_has_the_defaults_of_its_class(made, name):
    path = made(properties(f'name="terms" type="class" propertytype="{name}"'))
    assert fog_and_funds(path) == (True, 7)


def test_a_member_that_is_set_leaves_the_others_at_their_defaults(made):
    members = properties('name="funds" type="int" value="2"')
    terms = f'<property name="terms" type="class" propertytype="Dusk">{members}</property>'
    assert fog_and_funds(made(f"<properties>{terms}</properties>")) == (True, 2)


def numbered_side(number):
    return properties(f'name="side" type="int" propertytype="Colour" value="{number}"')


@pytest.mark.parametrize("number", range(4))
def test_an_enum_stored_as_a_number_counts_from_0(made, number):
    assert newcomer(made(kind="tank", on_object=numbered_side(number)))[0] == COLOURS[number]


def test_a_number_that_the_enum_lacks_is_an_error(made):
    assert 'no value of the enum "Colour"' in messages(made("", "town", numbered_side(5)))[0]


@pytest.mark.parametrize(
    "value",
    ['propertytype="Pact" value="red,green"', 'type="int" propertytype="PactBits" value="5"'],
)
def test_flags_make_a_team(made, value):
    state = load_map(made(properties(f'name="teams" {value}')), RULES).state
    assert state.allied(0, 2) and not state.allied(0, 1)


@needs_tiled
def test_the_defaults_are_the_same_in_json(made):
    path = resaved(made(kind="flak"), ".tmj")
    assert newcomer(path) == ("blue", 4, "guard")


@pytest.mark.parametrize(
    ("on_map", "attributes"),
    [
        ("", 'class="Dusk"'),
        (properties('name="terms" type="class" propertytype="Dusk"'), ""),
        (properties('name="teams" propertytype="Pact" value="red,green"'), ""),
        (properties('name="to_move" type="int" propertytype="Colour" value="1"'), ""),
    ],
)
def test_a_type_that_cannot_be_found_is_an_error(made, tmp_path, on_map, attributes):
    path = made(on_map, attributes=attributes)
    (tmp_path / "own.tiled-project").unlink()
    assert 'project "hexfront.tiled-project" has no' in messages(path)[0]
    (tmp_path / "kit/hexfront.tiled-project").unlink()
    assert "No Tiled project was found" in messages(path)[0]


def test_a_project_further_up_counts_only_if_it_lists_the_folder(made, tmp_path):
    path = made(attributes='class="Dusk"', folder=tmp_path / "maps/north")
    (path.parent / "kit/hexfront.tiled-project").unlink()
    assert "No Tiled project" in messages(path)[0]
    project = write_project(tmp_path / "own.tiled-project", folders=["maps"])
    assert fog_and_funds(path) == (True, 7)
    assert project in read_map(path).files


def test_two_projects_that_differ_are_an_error(made, tmp_path):
    write_project(tmp_path / "rival.tiled-project", TYPES[:1])
    assert '"own.tiled-project" and "rival.tiled-project"' in only_error(made())


@pytest.mark.parametrize("text", ["{", "[]", '{"propertyTypes": [{"values": 3}]}'])
@pytest.mark.parametrize("within", ["", "maps"])
def test_a_damaged_project_is_an_error(made, tmp_path, text, within):
    (tmp_path / "own.tiled-project").write_text(text)
    assert "own.tiled-project" in only_error(made(folder=tmp_path / within))


def test_a_kits_project_gives_way_to_the_authors_further_up(made, tmp_path):
    write_project(tmp_path / "own.tiled-project", folders=["."])
    assert newcomer(made(kind="flak", folder=tmp_path / "bay")) == ("blue", 4, "guard")


def test_object_types_may_be_missing_only_once_the_project_has_imported_them(made, tmp_path):
    write_project(tmp_path / "own.tiled-project", TYPES[:1], objectTypesFile="gone.xml")
    assert "gone.xml" in only_error(path := made())
    write_project(tmp_path / "own.tiled-project", objectTypesFile="gone.xml")
    assert not read_map(path, RULES).problems


def test_the_object_types_of_tiled_1_8_give_defaults(made, tmp_path):
    (tmp_path / "own.tiled-project").unlink()
    path = made(kind="infantry", on_object=properties('name="side" value="red"'))
    edited(tmp_path / "kit/object-types.xml", ('default="10"', 'default="3"'))
    assert newcomer(path) == ("red", 3, "free")


def test_classes_that_hold_each_other_come_to_an_end(made, tmp_path):
    def holding(name):
        return {"type": "class", "propertyType": name, "value": {}}

    types = [a_class(a, ["property"], x=holding(b), funds=-1) for a, b in ("AB", "BA")]
    write_project(tmp_path / "own.tiled-project", types)
    assert '"funds"' in only_error(made(properties('name="x" type="class" propertytype="A"')))

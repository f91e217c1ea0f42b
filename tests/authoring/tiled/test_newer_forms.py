"""Lists, references and capsules, as Tiled 1.12 writes them in XML and in JSON."""

import json
import math
from xml.sax.saxutils import quoteattr

import pytest

from hexfront import EndTurn, execute
from hexfront.authoring.maps import load_map
from hexfront.authoring.text_positions import write_as_map
from tests.authoring.tiled.workshop import (
    RULES,
    changed,
    contents,
    edited,
    needs_tiled,
    only_error,
    resaved,
)

SAMPLE = {"xml": "saved-plain.tmx", "json": "saved-json.tmj"}
EFFECTS = ["say Holt: They blew the bridge!", "funds red +5", "set alarm"]
TRIGGER = {"id": 90, "type": "trigger", "properties": {"when": "round 2", "then": "set alarm"}}


class Reference(int):
    pass


def typed(value):
    kinds = {list: "list", dict: "class", Reference: "object", int: "int", str: "string"}
    items = list(map(typed, value)) if isinstance(value, list) else value
    return {"type": kinds[type(value)], "value": items}


def as_xml(tag, entry, name=""):
    head = f'<{tag} name="{name}" type="{entry["type"]}"'
    if entry["type"] == "list":
        return f"{head}>{''.join(as_xml('item', each) for each in entry['value'])}</{tag}>"
    if entry["type"] == "class":
        return f"{head}><properties>{members(entry['value'])}</properties></{tag}>"
    return f"{head} value={quoteattr(str(entry['value']))}/>"


def members(properties):
    return "".join(as_xml("property", typed(value), name) for name, value in properties.items())


def object_text(form, thing):
    thing = dict(thing)
    properties = thing.pop("properties", {})
    if form == "json":
        return json.dumps(
            thing | {"properties": [{"name": n} | typed(v) for n, v in properties.items()]}
        )
    shape = "<capsule/>" * thing.pop("capsule", False)
    attributes = " ".join(f'{name}="{value}"' for name, value in thing.items())
    return f"<object {attributes}><properties>{members(properties)}</properties>{shape}</object>"


@pytest.fixture(params=SAMPLE)
def form(request):
    return request.param


@pytest.fixture
def make(tmp_path, form):
    def write(*things, **properties):
        path = changed(tmp_path, sample=SAMPLE[form])
        objects = [object_text(form, each) for each in things]
        if form == "xml":
            edited(path, ("</objectgroup>", "".join(objects) + "</objectgroup>"))
            return edited(path, ("</properties>", members(properties) + "</properties>"))
        data = json.loads(path.read_text("utf-8"))
        data["properties"] += [{"name": n} | typed(v) for n, v in properties.items()]
        data["layers"].append({"type": "objectgroup", "objects": list(map(json.loads, objects))})
        path.write_text(json.dumps(data))
        return path

    return write


def latecomer(**properties):
    return {
        "id": 91,
        "type": "infantry",
        "x": 60,
        "y": 60,
        "properties": {"side": "red"} | properties,
    }


def trigger(**properties):
    return TRIGGER | {"properties": TRIGGER["properties"] | properties}


def test_each_item_of_then_is_an_effect(make):
    (read,) = load_map(make(trigger(then=EFFECTS)), RULES).state.scenario.script.triggers
    assert [each.text for each in read.then] == EFFECTS


def test_lists_of_the_map(make):
    path = make(
        briefing=["Go.", "Now."], teams=[["red", "green"], ["blue"]], survive=["red:3", "blue:4"]
    )
    scenario = load_map(path, RULES).state.scenario
    assert (scenario.story.briefing, scenario.teams[:3]) == ("Go.\nNow.", (0, 1, 0))
    assert scenario.objectives.survive == ((0, 3), (1, 4))


@pytest.mark.parametrize(
    ("things", "properties", "words"),
    [
        ([trigger(when=["flag a", "flag b"])], {}, '"and" or "or"'),
        ([trigger(then=[{"effect": "win red"}, "set alarm"])], {}, "holds a class"),
        ([], {"funds": [5, 0]}, "must be a whole number"),
        ([], {"teams": ["red", "green"]}, 'Join allies with "+"'),
        ([TRIGGER], {"round_limit": Reference(90)}, "must be a whole number"),
        ([latecomer(arrives=Reference(90))], {}, "no visible trigger"),
        ([latecomer(arrives=Reference(90)), TRIGGER | {"name": "3"}], {}, "no number"),
        (
            [
                latecomer(arrives=Reference(90)),
                *(TRIGGER | {"id": n, "name": "A"} for n in (89, 90)),
            ],
            {},
            "a Name of its own",
        ),
    ],
)
def test_what_has_no_one_meaning_is_refused(make, things, properties, words):
    assert words in only_error(make(*things, **properties))


@pytest.mark.parametrize("name", ["Alarm", ""])
def test_arrives_may_point_at_a_trigger(make, name):
    path = make(latecomer(arrives=Reference(90)), TRIGGER | {"name": name})
    state = load_map(path, RULES).state
    arrivals = [bool(state.reserves)]
    for _ in state.scenario.sides:
        state, _ = execute(state, EndTurn())
        arrivals.append(bool(state.reserves))
    assert arrivals[-2:] == [True, False] and state.round == 2


def test_a_reference_inside_a_class_and_an_empty_one(make, tmp_path):
    member = {"name": "arrives", "type": "object", "value": 0}
    types = [{"name": "Wave", "type": "class", "members": [member]}]
    (tmp_path / "a.tiled-project").write_text(json.dumps({"propertyTypes": types}))
    path = make(latecomer(wave={"arrives": Reference(90)}), TRIGGER | {"name": "Alarm"})
    text = path.read_text("utf-8").replace('"wave",', '"wave", "propertytype": "Wave",')
    path.write_text(text, "utf-8")
    assert [each.trigger for each in load_map(path, RULES).state.reserves] == ["alarm"]
    assert not load_map(make(latecomer(arrives=Reference(0))), RULES).state.reserves


@needs_tiled
@pytest.mark.parametrize("size", [(1100, 500), (450, 1000), (700, 700)])
@pytest.mark.parametrize("templated", [False, True])
def test_a_capsule_covers_what_is_within_its_radius_of_its_axis(tmp_path, form, size, templated):
    (width, height), radius = size, min(size) / 2
    thing = {"type": "region", "name": "R", "width": width, "height": height, "capsule": True}
    pattern = object_text(form, thing)
    template = {
        "xml": f"<template>{pattern}</template>",
        "json": f'{{"type": "template", "object": {pattern}}}',
    }
    (tmp_path / "r.template").write_text(template[form])
    placed = {"id": 90, "x": 21, "y": 13} | ({"template": "r.template"} if templated else thing)
    write_as_map(path := tmp_path / "a.tmx", "............\n" * 10 + "red tank 0,0\nblue tank 5,3")
    if form == "json":
        path = resaved(path, ".tmj")
        data = json.loads(path.read_text("utf-8"))
        data["layers"].append({"type": "objectgroup", "objects": [placed]})
        path.write_text(json.dumps(data))
    else:
        edited(path, ("</objectgroup>", object_text(form, placed) + "</objectgroup>"))
    state = load_map(path).state

    def is_inside(column, row):
        x, y = 64 + 96 * column - 21, 56 + 112 * row + 56 * (column % 2) - 13
        nearest = min(max(x, radius), width - radius), min(max(y, radius), height - radius)
        return math.dist((x, y), nearest) <= radius

    (region,) = state.scenario.script.regions
    assert region.cells == {cell for cell in state.board.cells if is_inside(*state.board.at(cell))}


def test_a_capsule_as_a_tiles_collision_shape_means_nothing(tmp_path):
    plain = contents(path := changed(tmp_path))
    shape = '<objectgroup><object id="1" width="9" height="4"><capsule/></object></objectgroup>'
    edited(tmp_path / "tiles/terrain-x.tsx", ('id="0">', f'id="0">{shape}'))
    assert contents(path) == plain

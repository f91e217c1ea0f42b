"""What people really save and type gives the clean result, or a message that names the cause."""

import json
import re
import unicodedata

import pytest

from hexfront.authoring.maps import load_map, read_map
from hexfront.errors import BadFile
from tests.authoring.tiled.workshop import (
    RULES,
    SAMPLES,
    changed,
    contents,
    edited,
    messages,
    only_error,
    with_objects,
)

PLAIN = SAMPLES / "saved-plain.tmx"
TITLE = '<property name="title"'


@pytest.mark.parametrize("sample", ["saved-plain.tmx", "saved-json.tmj"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_line_ends(tmp_path, sample, encoding, line_end):
    path = changed(tmp_path, sample=sample)
    path.write_text("\n" + path.read_text("utf-8"), encoding=encoding, newline=line_end)
    assert load_map(path, RULES).state == load_map(PLAIN, RULES).state


@pytest.mark.parametrize("sample", ["saved-plain.tmx", "saved-json.tmj"])
@pytest.mark.parametrize(
    ("encoding", "title"),
    [("cp1252", "Gué de l'Érable"), ("cp1251", "Переправа на рассвете"), ("gbk", "我们黎明渡河。")],
)
def test_an_old_code_page_is_read_though_nothing_declares_it(tmp_path, sample, encoding, title):
    path = changed(tmp_path, sample=sample)
    text = re.sub("Gu.* de l'.*rable", title, path.read_text("utf-8"))
    path.write_text(text, encoding=encoding)
    assert load_map(path, RULES).state.scenario.story.title == title


@pytest.mark.parametrize("above", ["", "\n"])
@pytest.mark.parametrize(
    ("encoding", "title"), [("cp1251", "Брод"), ("shift_jis", "浅瀬"), ("iso-8859-2", "Łąka")]
)
def test_any_declared_encoding_is_read(tmp_path, encoding, title, above):
    path = changed(tmp_path, ("UTF-8", encoding), ("Gué de l'Érable", title))
    path.write_text(above + path.read_text("utf-8"), encoding=encoding)
    assert load_map(path, RULES).state.scenario.story.title == title


@pytest.mark.parametrize("declared", ["ISO-8859-1", "ANSI"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_outranks_the_declaration(tmp_path, encoding, declared):
    path = changed(tmp_path, ("UTF-8", declared))
    path.write_text(path.read_text("utf-8"), encoding=encoding)
    assert load_map(path, RULES).state.scenario.story.title == "Gué de l'Érable"


def test_paths_differ_in_case_accents_and_slashes(tmp_path):
    path = changed(tmp_path / "Cartes d'été", ("tiles/terrain-x.tsx", "TILES\\Forêt.TSX"))
    tiles = path.parent / "tiles"
    (tiles / "terrain-x.tsx").rename(tiles / unicodedata.normalize("NFD", "forêt.tsx"))
    assert contents(path) == contents(PLAIN)


def test_cells_written_by_a_script(tmp_path):
    assert contents(changed(tmp_path, ("0,1,4", "0.0, 1.0,4"))) == contents(PLAIN)
    assert '"1.5" is not the number of a tile' in only_error(
        changed(tmp_path, ("0,1,4", "0,1.5,4"))
    )


def test_an_old_doctype_and_collision_shapes_do_no_harm(tmp_path):
    path = changed(tmp_path, ("<map ", '<!DOCTYPE map SYSTEM "map.dtd">\n<map '))
    shape = '<objectgroup><object id="1" type="tank" x="0" y="0"/></objectgroup>'
    edited(tmp_path / "tiles/terrain-x.tsx", ('id="0">', f'id="0" terrain="0,0,,1">{shape}'))
    assert contents(path) == contents(PLAIN)


def test_class_and_list_properties_are_flattened(tmp_path):
    new = """<property name="players" type="list"><item value="human"/><item value="wedge"/>
      </property><property name="terms" type="class" propertytype="Terms"><properties>
      <property name="par" type="int" value="7"/></properties></property>
      <property name="briefing">Go.\nNow.</property><property name="x" type="class"/>"""
    (tmp_path / "a.tiled-project").write_text(
        '{"propertyTypes": [{"name": "Terms", "type": "class"}]}'
    )
    story = load_map(changed(tmp_path, (TITLE, new + TITLE)), RULES).state.scenario.story
    assert (story.players, story.par, story.briefing) == (("human", "wedge"), 7, "Go.\nNow.")


def test_class_and_list_properties_in_json(tmp_path):
    path = changed(tmp_path, sample="saved-json.tmj")
    data = json.loads(path.read_text("utf-8"))
    data["properties"] = [
        {"name": "players", "type": "list", "value": [{"type": "string", "value": "human"}]},
        {"name": "terms", "type": "class", "value": {"fog": True}},
    ]
    path.write_text(json.dumps(data))
    scenario = load_map(path, RULES).state.scenario
    assert scenario.fog and scenario.story.players == ("human",)


def test_a_template_brings_a_tileset_that_the_map_lacks(tmp_path):
    entry = '<tileset firstgid="11" source="tiles/pieces.tsx" />'
    assert contents(changed(tmp_path, (entry, ""), sample="saved-template-pieces.tmx")) == contents(
        PLAIN
    )


def test_a_tileset_that_has_grown_does_not_spill_into_the_next(tmp_path):
    path = changed(tmp_path)
    extra = '<tile id="43" type="jet"/><tile id="20" type="jet"/></tileset>'
    edited(tmp_path / "tiles/terrain-x.tsx", ("</tileset>", extra))
    assert contents(path) == contents(PLAIN)


def test_a_layer_dragged_by_a_whole_hex_counts_where_it_is_seen(tmp_path):
    cells = ",".join(["0"] * 9 + ["6"] + ["0"] * 44)
    layer = f'<layer width="9" height="6" offsetx="96"><data encoding="csv">{cells}</data></layer>'
    terrain, _, _ = contents(changed(tmp_path, ("</map>", f"{layer}</map>")))
    assert (terrain[0, 1], terrain[2, 1]) == ("plain", "mountain")


def test_notes_are_ignored_and_strange_classes_are_warned_of(tmp_path):
    notes = '<object id="20" x="9" y="9"><text>Hi</text></object>'
    path = with_objects(tmp_path, notes + '<object id="21" type="windmill" x="9" y="99"/>')
    assert contents(path) == contents(PLAIN)
    (warning,) = messages(path, "warning")
    assert 'windmill at 0,1 (object 21 in layer "Pieces")' in warning


def test_all_faults_are_reported_at_once(tmp_path):
    path = changed(
        tmp_path,
        ('value="4"', 'value="many"'),
        ("0,1,4", "0,10,999"),
        ('<object id="11" gid="22"', '<object id="11" template="gone.tx"'),
        ('<object id="9" gid="13" x="344"', '<object id="9" gid="13" x="nan"'),
        (TITLE, f'<property name="fog" value="maybe"/>{TITLE}'),
    )
    with pytest.raises(BadFile) as refusal:
        load_map(path, RULES)
    for cause in ('"many"', "no terrain at 1,0", "2,0, but there is no", "gone.tx", "nan", "maybe"):
        assert cause in str(refusal.value)


def test_a_misspelt_terrain_names_its_tile_and_causes_no_other_error(tmp_path):
    path = changed(tmp_path)
    edited(tmp_path / "tiles/terrain-x.tsx", ('"road"', '"raod"'))
    message = only_error(path)
    assert all(part in message for part in ('"raod" at 0,2', "tile 1 of", 'mean "road"'))


def test_a_missing_tileset_that_is_not_used_is_only_a_warning(tmp_path):
    path = changed(tmp_path, ("<layer", '<tileset firstgid="100" source="old.tsx"/><layer'))
    assert contents(path) == contents(PLAIN)
    assert "old.tsx" in messages(path, "warning")[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("hello", "neither XML nor JSON"),
        ("<tileset/>", "holds a tileset"),
        ('{"layers": [', "is cut off"),
        ('{"name": "a"}', "not a Tiled map"),
        ("<map>\n<a & b/></map>", "line 2"),
    ],
)
def test_a_file_that_is_no_map(tmp_path, content, cause):
    (path := tmp_path / "a.tmx").write_text(content)
    assert cause in only_error(path)


def test_files_lists_all_that_a_reload_must_watch_even_if_missing(tmp_path):
    path = changed(tmp_path, sample="saved-template-pieces.tmx")
    (tmp_path / "tiles/red-tank-pieces.tx").unlink()
    names = {file.name for file in read_map(path, RULES).files}
    assert {path.name, "terrain-x.tsx", "terrain-x.png", "red-tank-pieces.tx"} <= names


def test_a_map_names_a_rule_file_beside_it(tmp_path):
    path = changed(tmp_path, (TITLE, f'<property name="rules" value="Mine.toml"/>{TITLE}'))
    assert "Mine.toml" in read_map(path).problems[0].message
    (tmp_path / "mine.toml").write_text("[units.tank]\ncost = 99")
    reading = load_map(path)
    assert reading.state.rules.units["tank"].cost == 99
    assert tmp_path / "mine.toml" in reading.files
    assert load_map(path, RULES).state.rules is RULES


def test_overrides_replace_the_maps_own_properties(tmp_path):
    path = changed(tmp_path, (TITLE, f'<property name="funds_blue" value="3"/>{TITLE}'))
    state = load_map(path, RULES, overrides={"fog": "true", "funds": "40"}).state
    assert state.scenario.fog and state.sides[1].funds == 40

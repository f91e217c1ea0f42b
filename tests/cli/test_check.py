import json

import pytest

from hexfront.authoring.text_positions import write_as_map
from hexfront.players.seat import Seat
from hexfront.session.record import MatchRecord
from hexfront.storage.saves.files import write_save
from tests.authoring.tiled.workshop import SAMPLES, changed, edited
from tests.support import hexfront, position

NAMED = {
    "misspelt-kind": ("tnak", "1,2", 'mean "tank"'),
    "two-on-a-hex": ("object 7", "object 12", "tank at 1,2"),
    "tank-at-sea": ("tank", "sea", "4,5"),
    "off-the-board": ("tank", "12,3"),
    "hp": ('"hp"', "25", "1 to 10"),
    "untagged-tile": ("1,0", "tile 9", 'property "terrain"'),
    "square-grid": ("orthogonal", "Map Properties", "Hexagonal"),
    "missing-tileset": ("moved.tsx",),
    "short-data": ('"Terrain"', "54", "51"),
    "cut-off": ("line 20",),
}


def check(*arguments):
    result = hexfront("check", *arguments, "--json")
    return result.exit_code, *map(json.loads, result.stdout.splitlines())


def facts(entries):
    return sorted(json.dumps({**entry, "cube": None}, sort_keys=True) for entry in entries)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("saved-*.tm?")), ids=lambda path: path.stem)
def test_each_way_of_saving_gives_the_expected_contents(path):
    own = path.with_suffix(".expected.json")
    expected = json.loads((own if own.exists() else SAMPLES / "saved.expected.json").read_bytes())
    status, report = check(path)
    assert (status, report["ok"], report["problems"]) == (0, True, [])
    for key in ("cells", "units", "buildings"):
        assert facts(report[key]) == facts(expected[key])


@pytest.mark.parametrize("name", NAMED)
def test_each_bad_map_gets_one_error_that_names_its_cause(name):
    status, report = check(SAMPLES / f"bad-{name}.tmx")
    (message,) = (each["message"] for each in report["problems"] if each["level"] == "error")
    assert (status, report["ok"]) == (1, False)
    assert [part for part in NAMED[name] if part not in message] == []


def test_one_line_for_each_file_with_whatever_could_be_read():
    status, missing, bad, good = check("nowhere.tmx", SAMPLES / "bad-hp.tmx", "three-bridges")
    assert (status, missing["ok"], bad["ok"], good["ok"]) == (1, False, False, True)
    assert {"at": [0, 1], "cube": [0, -1, 1], "terrain": "plain"} in bad["cells"]
    assert (len(bad["units"]), len(bad["buildings"])) == (7, 5)


def test_advice_comes_with_the_errors_and_names_the_object(tmp_path):
    text = "...\nred port 1,0\nred tank 0,0 hp=5\nblue tank 2,0\nset players=human,nobody"
    write_as_map(path := tmp_path / "a.tmx", text)
    output = hexfront("check", edited(path, ('value="5"', 'value="50"'))).stdout
    assert "1 error, 2 warnings" in output and "nobody" in output
    assert 'port at 1,0 (object 1 in layer "Buildings") has no sea' in output


def test_a_save(tmp_path):
    state = position("..~\nred town 0,0\nblue barge 2,0\nblue tank 2,0 aboard hp=4")
    seats = dict.fromkeys((0, 1), Seat("human"))
    write_save(path := tmp_path / "a.hexsave", MatchRecord(state, seats, {0: 1, 1: 2}, (), state))
    status, report = check(path)
    assert (status, report["buildings"]) == (0, [{"at": [0, 0], "kind": "town", "side": "red"}])
    assert {"at": [2, 0], "kind": "tank", "side": "blue", "hp": 4, "aboard": True} in report[
        "units"
    ]
    path.write_text(path.read_text()[:300])
    status, report = check(path)
    assert status == 1 and "cut off" in report["problems"][0]["message"]


def test_text_from_a_map_is_only_shown(tmp_path):
    output = hexfront("check", changed(tmp_path, ("Gué", "[/bold]:smile:&#155;2J"))).stdout
    assert "[/bold]:smile:\ufffd2J" in output

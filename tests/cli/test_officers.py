"""--officers, and powers in what the commands print."""

import json

import pytest

from hexfront.authoring.text_positions import write_as_map
from hexfront.cli.opening import open_match
from hexfront.rules.fog.vision import view_of
from hexfront.storage.saves.files import read_save
from tests.support import hexfront

FRONTLINE = ("--rules", "frontline")


def field(folder, settings="fog=false"):
    text = f"..........\nred tank 0,0\nblue tank 3,0\nset {settings}"
    write_as_map(folder / "field.tmx", text)
    return folder / "field.tmx"


def test_an_officers_sight_counts_from_the_start(tmp_path):
    path = field(tmp_path, "fog=true")
    for officers, known in (("none,Sayo", 1), (" Sayo ", 2)):
        state = open_match(path, rules="frontline", officers=officers).match.state
        assert sum(view_of(state, 0).army.counts) == known


def test_in_the_arena_an_officer_goes_from_seat_to_seat_with_its_player(tmp_path):
    arguments = ["--players=wedge,greedy", "--officers=pell,none", "--games=2", "--rounds=1"]
    run = hexfront(
        "arena", field(tmp_path), *FRONTLINE, *arguments, "--jobs=1", "--save", tmp_path / "games"
    )
    assert run.exit_code == 0
    games = map(read_save, sorted((tmp_path / "games").iterdir()))
    assert [game.start.scenario.officers[:2] for game in games] == [("pell", ""), ("", "pell")]


def test_explain_gives_the_power_its_place_and_its_reasons(tmp_path):
    path = field(tmp_path, "rules=frontline officer_red=quill charge_red=999")
    power = json.loads(hexfront("explain", path, "--json").stdout)["power"]
    assert (power["text"], power["after_decisions"]) == ("use Special Delivery", 0)
    assert power["reasons"][0]["children"][0]["label"] == "funds"
    assert "use Special Delivery" in hexfront("explain", path).stdout


@pytest.mark.parametrize("command", [["explain"], ["arena", "--players", "wedge,greedy"]])
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--officers", "pell"), "add --rules frontline"),
        (("--officers", "pel", *FRONTLINE), "did you mean 'pell'"),
        (("--officers", "pell,pell,pell", *FRONTLINE), "room for 2"),
    ],
)
def test_a_wrong_officer_is_named(tmp_path, command, arguments, words):
    run = hexfront(*command, field(tmp_path), *arguments)
    assert run.exit_code == 2
    assert words in run.stderr

import json

import pytest

from hexfront.storage.saves.files import read_save
from tests.support import DATA, hexfront

DUEL = DATA / "maps" / "duel-1.tmx"
BRIEFLY = ("--rounds", 1, "--jobs", 1)


def arena(*arguments):
    run = hexfront("arena", *arguments, "--json")
    assert run.exit_code == 0, run.stderr
    return json.loads(run.stdout)


def starts(folder, *arguments):
    arena(*arguments, "--players", "idle,idle", "--save", folder, *BRIEFLY)
    return [read_save(path).start for path in sorted(folder.iterdir())]


@pytest.mark.parametrize(
    ("where", "fog"),
    [
        ((DUEL,), False),
        ((DUEL, "--fog"), True),
        (("--generated", "--fog"), True),
        (("5-blackwood",), True),
        (("5-blackwood", "--no-fog"), False),
    ],
)
def test_fog_is_the_maps_own_unless_it_is_asked_for(tmp_path, where, fog):
    (start,) = starts(tmp_path, *where, "--games", 1)
    assert (start.scenario.fog, bool(start.intel)) == (fog, fog)


def test_each_pair_gets_a_new_generated_map(tmp_path):
    first, swapped, second = starts(tmp_path, "--generated", "--teams", "--games", 3)
    assert first.board == swapped.board != second.board
    assert first.allied(0, 2)


def test_a_game_reports_what_each_side_had_at_the_end():
    (game,) = arena("ash-ford", "--players", "veteran,idle", "--games", 1)["games"]
    assert game["winner"] == "red"
    for key in ("points", "buildings", "army_value"):
        assert game[key][0] > game[key][1] >= 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "name a map"),
        ((DUEL, "--round-robin", "--fixed-seats"), "give only one of"),
        ((DUEL, "--teams"), "--teams is for --generated"),
        ((DUEL, "--margin", 3), "--margin is for --sequential"),
        ((DATA / "format-1.hexsave", "--fog"), "cannot change a save"),
    ],
)
def test_options_that_do_not_go_together_are_wrong_usage(arguments, message):
    run = hexfront("arena", *arguments, "--players", "idle,idle")
    assert (run.exit_code, run.stdout) == (2, "")
    assert message in run.stderr

import json
import os
import subprocess
import sys
from ctypes.util import find_library

import pytest
from PIL import Image

from hexfront.authoring.export import export_position
from hexfront.cli.opening import open_match
from hexfront.storage.saves.files import write_save
from tests.support import DATA, hexfront

TWO_TARGETS = DATA / "maps" / "rating-two-targets.tmx"
FACTORIES = DATA / "maps" / "duel-3.tmx"
FROZEN = ("--rules", DATA / "frozen-rules.toml")


def explain(*arguments):
    run = hexfront("explain", *arguments, "--json")
    assert (run.exit_code, run.stderr) == (0, "")
    return json.loads(run.stdout)


def test_one_unit_gets_its_goal_path_and_each_enemys_part_in_r():
    (decision,) = explain(TWO_TARGETS, "--unit", "8,3", *FROZEN)["decisions"]
    assert (decision["unit"]["at"], decision["unit"]["kind"]) == ([8, 3], "flak")
    assert (decision["goal"]["at"], decision["goal"]["kind"]) == ([4, 3], "tank")
    assert (decision["path"][0], decision["path"][-1]) == ([8, 3], decision["waypoint"])
    riskiest = min(decision["ratings"], key=lambda rating: rating["R"])
    assert (riskiest["R"], riskiest["shown"]["R"]) == (-3.5, -4)
    assert [(each["enemy"]["at"], each["share"]) for each in riskiest["threats"]] == [([4, 3], 0.5)]


def test_the_text_tells_the_same():
    text = hexfront("explain", TWO_TARGETS, "--unit", "8,3", *FROZEN).stdout
    assert "Goal: tank at 4,3" in text
    assert "tank at 4,3: kills, shared among 2: -3.5" in text
    assert "shown as -4" in text


@pytest.mark.skipif(not find_library("EGL"), reason="drawing with no display needs EGL")
@pytest.mark.slow
def test_the_picture_needs_no_display_and_leaves_the_json_alone(tmp_path):
    arguments = (TWO_TARGETS, "--unit", "8,3")
    command = [sys.executable, "-m", "hexfront", "explain", *arguments, "--json"]
    no_display = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    run = subprocess.run(
        [*command, "--png", tmp_path / "r.png"], capture_output=True, env=no_display
    )
    assert (run.returncode, run.stderr, json.loads(run.stdout)) == (0, b"", explain(*arguments))
    assert len(Image.open(tmp_path / "r.png").getcolors(2**20)) > 100


@pytest.fixture(scope="module")
def in_contact(tmp_path_factory):
    match = open_match(FACTORIES, "wedge", str(FROZEN[1])).match
    while match.state.round < 4:
        match.play(match.ask())
    path = tmp_path_factory.mktemp("explain") / "contact.hexsave"
    write_save(path, match.record())
    return path


@pytest.mark.parametrize("player", ["wedge", "veteran", "commander"])
def test_the_parts_add_up_and_the_move_is_the_one_that_the_player_makes(in_contact, player):
    decisions = explain(in_contact, "--ai", player)["decisions"]
    assert any(rating["threats"] for each in decisions for rating in each["ratings"])
    match = open_match(in_contact, player).match
    for decision in decisions:
        for rating in decision["ratings"]:
            terms = sum(rating["terms"].values())
            assert rating["T"] == pytest.approx(rating["G"] + rating["R"] + terms)
            assert rating["R"] == pytest.approx(sum(each["R"] for each in rating["threats"]))
        while not hasattr(given := match.ask().commands[0], "to"):
            match.play(match.ask())
        assert list(match.state.board.at(given.to)) == decision["move"]
        match.play(match.ask())


def test_an_exported_position_hands_its_memory_to_the_chosen_player(tmp_path):
    match = open_match(TWO_TARGETS).match
    export_position(tmp_path / "bug.tmx", match.state, ["a plan", None, None, None], match.seeds)
    (tmp_path / "bot.py").write_text(
        "from hexfront import *\nclass Bot:\n  def decide(self, view):\n"
        "    return Decision([EndTurn()], reasons=(Reason(str(view.memory)),))"
    )
    (reason,) = explain(tmp_path / "bug.tmx", "--ai", tmp_path / "bot.py")["reasons"]
    assert reason["label"] == "a plan"


def test_purchases_have_a_key_of_their_own(in_contact, tmp_path):
    (tmp_path / "rich.toml").write_text("[economy]\nincome_percent = 1000")
    arguments = (FACTORIES, "--ai", "veteran", "--rules", tmp_path / "rich.toml")
    purchase = explain(*arguments)["purchases"][0]
    assert purchase["reasons"]
    assert f"{purchase['text']}, for {purchase['cost']}" in hexfront("explain", *arguments).stdout


def test_a_bot_that_gives_a_whole_turn_at_once_and_no_ratings_is_explained_too(tmp_path):
    (tmp_path / "bot.py").write_text(
        "from hexfront import *\nclass Bot:\n  def decide(self, view):\n"
        "    waits = [Order(unit.id, unit.cell) for unit in ready_units(view.state)]\n"
        "    return Decision([*waits, EndTurn()], reasons=(Reason('[red]rest', 1.5),))"
    )
    arguments = (TWO_TARGETS, "--ai", tmp_path / "bot.py")
    decisions = explain(*arguments)["decisions"]
    assert [each["move"] for each in decisions] == [each["unit"]["at"] for each in decisions]
    last = "{},{}".format(*decisions[1]["move"])
    assert explain(*arguments, "--unit", last)["decisions"] == decisions[1:]
    assert "- [red]rest: 1.5" in hexfront("explain", *arguments).stdout


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("Decision([Order(0, 0)])", "gave an illegal command"),
        ("Decision([EndTurn()], reasons=('why not',))", "gave a malformed explanation"),
        (
            "Decision([EndTurn()], reasons=(Reason('x', 1e999 * 0),))",
            "gave a malformed explanation",
        ),
        ("Decision([EndTurn()], path=(9999,))", "gave an explanation whose unit or hexes"),
    ],
)
def test_a_faulty_bot_is_an_error(tmp_path, answer, message):
    source = f"from hexfront import *\nclass Bot:\n  def decide(self, view): return {answer}"
    (tmp_path / "bot.py").write_text(source)
    run = hexfront("explain", TWO_TARGETS, "--ai", tmp_path / "bot.py")
    assert run.exit_code == 1
    assert f"bot.py {message}" in run.stderr


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--unit", "0,0", "holds no unit; ready units are at"),
        ("--unit", "99,0", "is off the board"),
        ("--unit", "4,3", "holds a blue tank, but red is to move"),
        ("--unit", "8", "a column and a row"),
        ("--ai", "human", "needs a bot"),
    ],
)
def test_an_impossible_request_is_wrong_usage(option, value, message):
    run = hexfront("explain", TWO_TARGETS, option, value)
    assert run.exit_code == 2
    assert message in run.stderr


def test_why_not_tells_the_same_as_text_and_as_json():
    arguments = (TWO_TARGETS, "--unit", "8,3", *FROZEN, "--why-not", "6,3")
    found = explain(*arguments)
    answer, (decision,) = found["why_not"], found["decisions"]
    totals = {tuple(rating["at"]): rating["T"] for rating in decision["ratings"]}
    assert answer["lead"] == pytest.approx(totals[6, 3] - totals[tuple(decision["move"])])
    assert answer["lead"] == pytest.approx(sum(term["value"] for term in answer["terms"]))
    assert answer["plan"][0]["hexes"] == [[8, 3], [6, 3]]
    assert answer["reply"][0]["label"].startswith("1. tank at 4,3: attack flak at 6,3")
    text = hexfront("explain", *arguments).stdout
    assert all(words in text for words in (answer["text"], answer["reply"][0]["label"]))


@pytest.mark.slow
def test_why_not_without_a_unit_is_about_the_next_move_and_searches_for_marshal(in_contact):
    first = explain(in_contact, "--ai", "marshal", "--worth")["decisions"][0]
    worst = "{},{}".format(*min(first["ratings"], key=lambda rating: rating["T"])["at"])
    found = explain(in_contact, "--ai", "marshal", "--why-not", worst)
    assert [each["text"] for each in found["decisions"]] == [first["text"]]
    assert found["why_not"]["reply_title"] == "the searched reply"
    assert any(f" {worst}" in step["label"] for step in found["why_not"]["plan"])


def test_worth_lists_each_piece_with_its_parts():
    worths = explain(TWO_TARGETS, "--ai", "veteran", "--worth")["worths"]
    assert next(each for each in worths if each["label"] == "blue tank at 4,3")["value"] < 0
    text = hexfront("explain", TWO_TARGETS, "--ai", "veteran", "--worth").stdout
    assert "- flak at 8,3: " in text and "its health, speed and weapons" in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--why-not", "99,0"), "--why-not 99,0 is off the board"),
        (("--why-not", "there"), "--why-not takes a column and a row"),
        (("--why-not", "5,3", "--against", "veteran"), "ask different things"),
        (("--why-not", "5,3", "--ai", "idle"), "moves no more units"),
    ],
)
def test_a_why_not_that_cannot_be_asked_is_wrong_usage(options, message):
    run = hexfront("explain", TWO_TARGETS, *options)
    assert run.exit_code == 2 and message in run.stderr

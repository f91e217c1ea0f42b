"""The report on a map, and the search for fair funds."""

import json
import math
import random
from types import SimpleNamespace

import pytest
from PIL import Image

from hexfront.arena.balance.fair_funds import find_fair_funds
from hexfront.arena.balance.games import NO_CHANGE, Series
from hexfront.arena.balance.openings import fair_head_starts
from hexfront.arena.balance.report import verdict_on
from hexfront.arena.executors import workers
from hexfront.authoring.maps import read_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.players.chronicle import Chronicle
from hexfront.players.quick import make_quick_games
from hexfront.rules.state import Outcome
from tests.support import hexfront, position

DUEL = """
    ......~.
    ......~.
    red tank 0,0
    red factory 0,1
    blue infantry 4,0 hp=1
    neutral town 7,0
    set funds_red=0
"""


def won_by(side):
    return Chronicle(Outcome((side,), "rout"), 5)


def test_the_report_tells_what_happened_and_what_never_did(tmp_path):
    script = """
        trigger 1,1 name=early when="round 1" then="set begun"
        trigger 2,1 name=late when="round 9" then="set long"
        objective 3,1 text=Strike when="no blue unit" bonus
    """
    write_as_map(path := tmp_path / "a.tmx", DUEL + script)
    options = "--games", 6, "--jobs", 1, "--players", "greedy,idle", "--no-suggest"
    result = hexfront("balance", path, *options, "--json", "--png", tmp_path / "a.png")
    report = json.loads(result.stdout)
    assert [each["share"]["rate"] for each in report["sides"]] == [1, 0]
    assert report["verdict"] == "unfair" and "6 of 6 games" in result.stderr
    assert [(each["winners"], each["reason"]) for each in report["endings"]] == [(["red"], "rout")]
    assert [each["fired"]["games"]["count"] for each in report["triggers"]] == [6, 0]
    assert report["objectives"][0]["done"]["games"]["count"] == 6
    assert report["deaths"] == [{"at": [4, 0], "lost": {"blue": 6}}]
    assert report["never_taken"] == [[7, 0]] and "tank" in report["never_bought"]
    held = {each["kind"]: each["held"]["red"] for each in report["buildings"]}
    assert held == {"factory": 1, "town": 0}
    assert Image.open(tmp_path / "a.png").width > 500
    assert "The map favours red." in hexfront("balance", path, *options).stdout


@pytest.mark.parametrize(
    ("red", "blue", "verdict"),
    [
        (208, 192, "fair"),
        (240, 160, "unfair"),
        (6, 4, "unsure"),
        (5, 5, "unsure"),
        (0, 0, "unsure"),
    ],
)
def test_a_verdict_needs_enough_games(red, blue, verdict):
    games = [won_by(0)] * red + [won_by(1)] * blue + [Chronicle()]
    assert verdict_on(position(DUEL), games) == verdict


@pytest.mark.parametrize(
    ("more", "fair"),
    [
        ("blue factory 5,1", (10, 24)),
        ("blue factory 5,1", (19, 10)),
        ("neutral factory 5,1\ngreen tank 2,1", (10, 16, 22)),
        ("", (4, 13)),  # blue can buy nothing, so it keeps what it has
    ],
)
def test_the_search_finds_the_funds_at_which_a_known_map_is_fair(more, fair):
    chance, funds = random.Random(1), (10, 13, 10, 10)

    def play(count, extra):
        odds = [math.exp(0.15 * (funds[s] + extra[s] - need)) for s, need in enumerate(fair)]
        return [won_by(side) for side in chance.choices(range(len(fair)), odds, k=count)]

    series = SimpleNamespace(start=position(DUEL + more), play=play)
    found = find_fair_funds(series, funds, play(400, NO_CHANGE), 75)
    totals = [own + extra for own, extra in zip(funds, found.extra_funds, strict=True)]
    assert totals[: len(fair)] == pytest.approx(fair, abs=2)


@pytest.mark.parametrize(
    "options", [(), ("--fog",), ("--rules", "frontline", "--officers", "pell,sayo")]
)
@pytest.mark.slow
def test_the_quick_player_finishes_legal_games_that_repeat(options):
    run = "balance", "ash-ford", "--games", 2, "--jobs", 1, "--no-suggest", "--json", *options
    report = json.loads(printed := hexfront(*run).stdout)
    assert not report["forfeits"] and not report["undecided"]["count"] and report["bought"]
    assert printed == hexfront(*run).stdout


def test_a_new_map_gets_the_funds_that_its_games_found(tmp_path):
    options = "--random", "--size", "16x12", "--seed", 1, "--keys", "--fair", 18
    printed = hexfront("new", tmp_path / "a.tmx", *options).stdout
    red, blue, *_ = read_map(tmp_path / "a.tmx").contents.funds
    assert red == 10 < blue and f"with {blue - red} more funds for blue." in printed


def test_openings_give_funds_to_the_side_that_lacks_an_army():
    homes = "red factory 0,0; blue factory 11,0; green factory 6,7; red tank 1,1; green tank 5,6"
    start = position("............\n" * 8 + homes.replace("; ", "\n") + "\nset funds=4")
    red, blue, green, _ = fair_head_starts(start, 18, int)
    assert blue > max(red, green) + 4


def long_march():
    """Red takes a town in the first round, and routs blue some rounds later."""
    pieces = "red factory 0,0; red infantry 1,1 capture_progress=10; neutral town 1,1; red tank 0,1"
    text = f"{pieces}; blue infantry 17,0 hp=1 stance=hold; set funds_red=20".replace("; ", "\n")
    return position(("." * 18 + "\n") * 2 + text)


def test_a_quick_game_tells_of_its_first_round_and_of_the_rest():
    start = long_march()
    with workers(1) as pool:
        (whole,), (first,) = (Series(start, pool, rounds=n).play(1) for n in (9, 1))
    assert first.outcome is None and first.bought and not first.deaths
    assert whole.taken == first.taken == {start.board.cell((1, 1))}
    assert whole.outcome == Outcome((0,), "rout") and whole.deaths.total() == 1
    assert whole.bought >= first.bought and whole.held[start.board.cell((0, 0)), 0] == whole.turns


def test_the_compiled_loop_counts_what_happens_in_a_game():
    start = long_march()
    game, cell = make_quick_games(start).play(start, 0, 9), start.board.cell
    assert game.outcome == Outcome((0,), "rout") and game.turns == 2 * game.last_round - 1 > 1
    assert game.deaths == {(cell((17, 0)), 1): 1} and game.taken == {cell((1, 1))}
    assert game.held == {(cell((0, 0)), 0): game.turns, (cell((1, 1)), 0): game.turns}
    assert {side for side, _ in game.bought} == {0}
    assert make_quick_games(start).play(start, 0, 1).outcome is None

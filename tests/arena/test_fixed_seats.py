import json

import pytest
from msgspec.structs import replace

from hexfront.arena.executors import play_all
from hexfront.arena.fixtures import RunSettings, schedule
from hexfront.arena.summary import summarise
from hexfront.authoring.library import find_map
from hexfront.authoring.maps import load_map
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from hexfront.storage.saves.files import write_save
from tests.support import hexfront, position

STORY = """
    .~.~.
    red tank 0,0
    blue tank 4,0
    trigger 0,0 name=dawn when='round 2' then='funds red +1'
    trigger 2,0 when='red tank at 2,0' then='funds red +1'
    trigger 0,0 name=relief when='round 3' then='win red'
    objective 0,0 text='Sink the tank' when='no blue unit' bonus
"""


def arena(*arguments):
    run = hexfront("arena", *arguments, "--fixed-seats", "--jobs", 1, "--json")
    assert run.exit_code == 0, run.stderr
    return json.loads(run.stdout)


@pytest.fixture
def saved(tmp_path):
    def save(text, *players):
        match = Match(position(text), dict(enumerate(map(Seat, players))))
        write_save(tmp_path / "start.hexsave", match.record())
        return tmp_path / "start.hexsave"

    return save


def test_seats_stay_as_given_and_each_game_is_the_first_of_its_own_seed():
    options = ("ash-ford", "--players", "random,idle", "--rounds", 2)
    games = arena(*options, "--games", 2, "--seed", 4)["games"]
    assert [(g["seed"], g["players"]) for g in games] == [(s, ["random", "idle"]) for s in (4, 5)]
    plain = hexfront("arena", *options, "--games", 1, "--seed", 5, "--json")
    assert json.loads(plain.stdout)["games"][0]["state_hash"] == games[1]["state_hash"]


def test_a_lone_player_meets_each_maps_own():
    maps = ("7-two-banners", "1-harvest-road")
    games = arena(*maps, "--players", "idle", "--games", 1, "--rounds", 1)["games"]
    for name, game in zip(maps, games, strict=True):
        _, *own = load_map(find_map(name)).state.scenario.story.players
        assert game["players"] == ["idle", *(f"{each} (map's own)" for each in own)]


@pytest.mark.parametrize(
    ("own", "seated"),
    [
        (("greedy", "human"), ["greedy (map's own)", "idle"]),
        (("human", "human"), ["idle", "veteran (map's own)"]),
        (("wedge", "greedy"), ["idle", "greedy (map's own)"]),
    ],
)
def test_a_lone_player_takes_the_humans_side_or_else_the_first(saved, own, seated):
    assert (
        arena(saved(STORY, *own), "--players", "idle", "--games", 1)["games"][0]["players"]
        == seated
    )


def test_it_suggests_a_par_and_names_what_never_happened(saved):
    options = (saved(STORY, "human", "idle"), "--players", "idle", "--games", 1)
    run = arena(*options)
    (row,) = run["summary"]["maps"]
    assert run["games"][0]["fired"] == ["dawn", "relief"]
    assert (row["suggested_par"], row["never_fired"]) == (3, ["2,0"])
    text = hexfront("arena", *options, "--fixed-seats", "--rounds", 1).stdout
    for words in ("no par can be", '"relief" never fired', '"Sink the tank" was never done'):
        assert words in text


def results(text, players, games):
    settings = RunSettings((Seat("idle"),) * players, fixed_seats=True)
    return [each for _, each in play_all(list(schedule("map", position(text), settings, games)))]


def test_the_par_is_met_by_three_wins_in_four():
    (game,) = results(STORY, 2, 1)
    wins = [replace(game, played=replace(game.played, last_round=n)) for n in (30, 7, 9, 8)]
    assert summarise(wins, "ab").maps[0].suggested_par == 9


def test_a_player_who_is_put_out_has_lost_although_its_ally_wins():
    text = """
        .~.~.
        red tank 0,0
        blue tank 2,0
        green tank 4,0
        set teams=red+green,blue
        trigger 0,0 when='round 2' then='lose red'
        trigger 0,0 when='round 3' then='win green'
    """
    (game,) = results(text, 3, 1)
    assert (game.played.outcome.winners, game.winning_places) == ((0, 2), {2})

import pytest

from hexfront.arena.executors import play_all
from hexfront.arena.fixtures import RunSettings, schedule
from hexfront.arena.summary import rate, summarise
from hexfront.players.seat import Seat
from tests.support import position

QUICK_DRAW = "..\nred tank 0,0 hp=2\nblue tank 1,0 hp=2\n"


def fixtures(text, names, games, name="map"):
    return list(
        schedule(name, position(text), RunSettings(tuple(map(Seat, names)), rounds=3), games, 7)
    )


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(0, 10, 0, 0.2775), (5, 10, 0.2366, 0.7634), (81, 263, 0.2553, 0.3662), (10, 10, 0.7225, 1)],
)
def test_intervals_are_wilsons(wins, games, low, high):
    assert (rate(wins, games).low, rate(wins, games).high) == (low, high)


def test_games_come_in_swapped_pairs_on_one_seed():
    seating = [(each.seed, each.places) for each in fixtures(QUICK_DRAW, ["idle"] * 2, 3)]
    assert seating == [(7, (0, 1)), (7, (1, 0)), (8, (0, 1))]


def test_on_larger_maps_players_take_whole_teams_or_each_seat_in_turn():
    four = "....\nred tank 0,0\nblue tank 1,0\ngreen tank 2,0\nyellow tank 3,0\n"
    teams = fixtures(four + "set teams=red+green,blue+yellow", ["idle"] * 2, 2)
    assert [each.places for each in teams] == [(0, 1, 0, 1), (1, 0, 1, 0)]
    assert [each.places[0] for each in fixtures(four, ["idle"] * 4, 4)] == [0, 1, 2, 3]


def test_a_map_that_the_first_side_always_wins_shows_as_such():
    games = fixtures(QUICK_DRAW, ["greedy"] * 2, 4, "unfair")
    games += fixtures(".~.\nred tank 0,0\nblue tank 2,0", ["greedy"] * 2, 2, "apart")
    summary = summarise([result for _, result in play_all(games)], ["a", "b"])
    unfair, apart = summary.maps
    assert (unfair.wins, unfair.first_side_wins.rate, unfair.distinct) == ([2, 2], 1, 1)
    assert (apart.undecided, apart.first_side_wins.rate) == (2, None)
    assert [(row.wins.count, row.wins.of, row.losses) for row in summary.players] == [(2, 6, 2)] * 2
    assert (summary.undecided.count, summary.rounds.shortest, summary.rounds.longest) == (2, 1, 3)

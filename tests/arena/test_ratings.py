import json
import math

import numpy as np
import pytest

from hexfront.arena.ratings import fit
from tests.support import DATA, hexfront

DUEL = DATA / "maps" / "duel-1.tmx"


def test_odds_of_ten_to_one_are_four_hundred_points():
    ratings, _ = fit(np.array([[0, 999.5], [99.5, 0]]))
    assert ratings == pytest.approx([1700, 1300])


def test_a_clean_sweep_is_finite_and_players_who_never_met_are_rated_through_the_others():
    ratings, margins = fit(np.array([[0, 5000.0, 0], [0, 0, 5000], [0, 0, 0]]))
    assert ratings[0] > ratings[1] == pytest.approx(1500)
    assert all(map(math.isfinite, margins))


def test_the_interval_holds_the_true_rating_about_nineteen_times_in_twenty():
    true, chance, held = np.array([1300, 1450, 1550, 1700]), np.random.default_rng(1), []
    odds = 1 / (1 + 10 ** ((true[None] - true[:, None]) / 400))
    for _ in range(300):
        wins = np.triu(chance.binomial(40, odds), 1)
        ratings, margins = fit(wins + np.tril(40 - wins.T, -1))
        held += list(abs(ratings - true) <= margins)
    assert 0.93 < np.mean(held) < 0.97


def test_a_round_robin_plays_the_games_of_each_two_alone_and_rates_them():
    def arena(players, *more):
        options = ("--players", players, "--games", 2, "--rounds", 20, "--jobs", 1, "--json")
        return json.loads(hexfront("arena", DUEL, *options, *more).stdout)

    run, alone = arena("idle,wedge,greedy", "--round-robin"), arena("wedge,greedy")
    assert run["planned"] == len(run["games"]) == 6
    assert [g["state_hash"] for g in run["games"][4:]] == [g["state_hash"] for g in alone["games"]]
    assert [row["wins"]["of"] for row in run["summary"]["players"]] == [4, 4, 4]
    idle, wedge, _ = run["ratings"]
    assert idle["scores"] == [None, 0, 0]
    assert idle["low"] < idle["rating"] < min(idle["high"], wedge["rating"])

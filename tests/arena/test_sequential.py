import json
import math
from functools import cache

import numpy as np
import pytest

from hexfront.arena.executors import in_order
from hexfront.arena.sequential import judge
from tests.support import DATA, hexfront

DUELS = [DATA / "maps" / f"duel-{n}.tmx" for n in (1, 2)]


def arena(*arguments):
    run = hexfront("arena", *arguments, "--json")
    assert run.exit_code == 0, run.stderr
    return json.loads(run.stdout)


def test_with_only_wins_and_losses_it_is_walds_test_of_a_coin():
    expected = 60 * math.log(0.55 / 0.5) + 40 * math.log(0.45 / 0.5)
    assert judge([40, 0, 0, 0, 60]).llr == pytest.approx(expected, abs=1e-3)


def test_a_few_wins_prove_nothing_and_pairs_that_always_split_show_no_gain():
    assert judge([0, 0, 0, 0, 5]).verdict == "open"
    assert judge([0, 0, 0, 0, 40]).verdict == "better"
    assert judge([0, 0, 40, 0, 0]).verdict == "no better"


@pytest.mark.parametrize(("chance_to_win", "wrong"), [(0.5, "better"), (0.65, "no better")])
def test_it_errs_about_once_in_twenty_runs(chance_to_win, wrong):
    chance, verdict, errors = np.random.default_rng(1), cache(judge), 0
    for _ in range(200):
        pairs = [0] * 5
        while (found := verdict(tuple(pairs), 15).verdict) == "open":
            pairs[2 * chance.binomial(2, chance_to_win)] += 1
        errors += found == wrong
    assert 1 <= errors <= 16


def test_results_are_put_back_in_order():
    assert list(in_order([(2, "c"), (0, "a"), (1, "b"), (4, "e")])) == list(enumerate("abc"))


@pytest.mark.parametrize(
    ("players", "verdict"), [("greedy,idle", "better"), ("idle,greedy", "no better")]
)
def test_a_run_stops_at_its_verdict_having_tried_each_map(players, verdict):
    run = arena(*DUELS, "--players", players, "--sequential", "--margin", 45, "--jobs", 1)
    assert run["sequential"]["verdict"] == verdict
    assert len(run["games"]) == 2 * sum(run["sequential"]["pairs"]) <= 12
    assert [game["map"] for game in run["games"][:4:2]] == list(map(str, DUELS))


def test_a_run_that_runs_out_of_games_says_that_the_question_is_open():
    brief = ("--games", 1, "--rounds", 1, "--jobs", 1)
    run = hexfront("arena", DUELS[0], "--players", "idle,wedge", "--sequential", *brief)
    assert "After 2 games, it is still open whether idle is better than wedge." in run.stdout

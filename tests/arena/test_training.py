"""`hexfront train`: its battles, its fit, and its runs."""

import json
import tomllib

import numpy as np
import pytest

from hexfront.arena.training import run
from hexfront.arena.training.battles import Battles
from hexfront.rules.state import state_hash
from hexfront_ai.profile.features import (
    FIRST_PRICE,
    FIRST_RACE,
    FIRST_SIZE,
    RaceFeature,
    UnitFeature,
)
from hexfront_ai.search.self_play import LABELS, UNIT_COLUMNS, Label
from hexfront_ai.training import fitting
from hexfront_ai.training.games import GameFeatures
from hexfront_ai.training.network_fitting import first_network
from tests.support import hexfront

WALKER = """
[units.walker]
cost = 8
class = "armour"
move = 4
movement = "foot"
sight = 2
power = { foot = 6, light = 6, armour = 6 }
sprite = "tank"
"""


@pytest.fixture
def train(monkeypatch, tmp_path):
    """Generations of one map, at a tiny budget."""
    monkeypatch.setattr(run, "MAPS_A_GENERATION", 1)

    def command(name, generations, *options):
        games = generations * run.GAMES_A_GENERATION
        size = ("--games", games, "--budget", 2, "--jobs", 1)
        return hexfront("train", "--out", tmp_path / name, *size, *options)

    return command


def test_the_battles_are_varied_and_repeatable():
    starts = [Battles().starts(number) for number in range(14)]
    firsts = [each[0] for each in starts]
    assert len({each.rules.name for each in firsts}) > 1
    assert {bool(each.scenario.objectives.points_to_win) for each in firsts} == {False, True}
    assert {"barge", "lifter", "gunboat"} <= {unit.kind for each in firsts for unit in each.army}
    assert len({state_hash(each) for each in starts[1]}) > 1
    assert list(map(state_hash, Battles().starts(1))) == list(map(state_hash, starts[1]))


def games_where_cause_and_sign_differ(count):
    """Each is one turn and its result. Winners show a sign, which does not help to win."""
    dice, games = np.random.default_rng(0), []
    sign, cause = FIRST_RACE + RaceFeature.POINTS, FIRST_RACE + RaceFeature.KEYS_NOW
    for _ in range(count):
        rows, hidden = np.zeros((4, FIRST_PRICE + LABELS), np.float32), dice.normal()
        rows[:, FIRST_SIZE] = rows[:, UnitFeature.HEALTH] = 1e-3
        rows[:2, sign], rows[:2, cause] = hidden + dice.normal(0, 0.3, 2), dice.normal(0, 0.3, 2)
        won = dice.logistic() < hidden + rows[1, cause]
        rows[2:, Label.OUTCOME - LABELS] = 1 if won else -1
        games.append(GameFeatures(rows, np.zeros((0, UNIT_COLUMNS), np.float16)))
    return games, sign, cause


@pytest.mark.slow
def test_the_coin_tells_a_cause_of_winning_from_a_mere_sign(monkeypatch):
    games, sign, cause = games_where_cause_and_sign_differ(4000)
    prior = fitting.first_guess(FIRST_PRICE)
    prior[:FIRST_RACE] = 0
    monkeypatch.setattr(fitting, "first_guess", lambda length: prior)
    monkeypatch.setattr(fitting, "_in_units_of_cost", lambda weights, features: weights)

    def fitted(contrast):
        monkeypatch.setattr(fitting, "_CONTRAST", contrast)
        weights = prior
        for _ in range(6):
            weights, _ = fitting.refit(weights, first_network(), None, games)
        return weights

    plain, tossed = fitted(0), fitted(100)
    assert plain[sign] > 0.75 and tossed[sign] < 0.35
    assert 0.7 < tossed[cause] < 1.3


@pytest.mark.slow
def test_a_run_that_is_stopped_goes_on_to_the_same_profile(train, tmp_path):
    assert train("whole.toml", 3).exit_code == 0
    train("parts.toml", 2)
    (tmp_path / "parts.toml").unlink()
    resumed = train("parts.toml", 3, "--json")
    assert "Resuming after generation 2" in resumed.stderr
    assert len(json.loads(resumed.stdout)["losses"]) == 3
    assert (tmp_path / "parts.toml").read_text() == (tmp_path / "whole.toml").read_text()


def test_a_modders_unit_gets_a_price_and_the_profile_plays(train, tmp_path):
    (rules := tmp_path / "mechs.toml").write_text(WALKER)
    assert train("taught.toml", 1, "ash-ford", "--generated", 0, "--rules", rules).exit_code == 0
    assert tomllib.loads((tmp_path / "taught.toml").read_text())["value"]["prices"]["walker"]
    players = f"marshal={tmp_path / 'taught.toml'},idle"
    game = ("--rules", rules, "--games", 1, "--rounds", 1, "--jobs", 1)
    assert hexfront("arena", "ash-ford", "--players", players, *game).exit_code == 0


def test_nothing_is_overwritten_and_a_wrong_or_damaged_journal_is_named(train, tmp_path):
    (tmp_path / "mine.toml").write_text("# mine")
    assert "no run to resume" in train("mine.toml", 1).stderr
    assert (tmp_path / "mine.toml").read_text() == "# mine"
    train("run.toml", 1)
    assert "differs in the seed" in train("run.toml", 2, "--seed", 5).stderr
    (entry,) = (tmp_path / "run.training").iterdir()
    entry.write_bytes(entry.read_bytes()[:-9])
    assert f"{entry.name}: is damaged" in train("run.toml", 2).stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [(("--player", "greedy"), "cannot be trained"), (("three-crowns",), "two teams")],
)
def test_what_cannot_be_trained_is_refused(train, options, words):
    assert words in train("no.toml", 1, *options).stderr

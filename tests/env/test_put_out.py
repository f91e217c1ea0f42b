"""A side that is put out while others play on."""

import numpy as np
import pytest

from hexfront.env import batch, env, solo
from tests.support import position

FIELD = "......\n......\nred tank 0,0\nblue infantry 1,0 hp=1\ngreen infantry 5,0 hp=1\n"
KILL_BLUE = ("hex 0,0", "hex 0,0", "hex 1,0")


def choose(game, *names):
    return [game.step(game.action_names.index(name)) for name in names][-1]


def leave(game):
    """Who is selected, and what it is told as it leaves."""
    told = game.agent_selection, *game.last()[1:4]
    game.step(None)
    return told


def test_an_agent_that_is_put_out_is_terminated_at_once_and_has_lost():
    game = env(position(FIELD), rounds=1)
    choose(game, *KILL_BLUE)
    assert leave(game) == ("blue", -1, True, False)
    assert game.agents == ["red", "green"] and game.agent_selection == "red"
    choose(game, "end turn", "end turn")
    assert [leave(game), leave(game)] == [("red", 0, False, True), ("green", 0, False, True)]
    assert not game.agents


def test_one_whose_ally_plays_on_waits_for_the_result_of_its_team():
    game = env(position(FIELD + "set teams=blue+green"))
    choose(game, *KILL_BLUE)
    assert game.terminations == {"red": False, "blue": True, "green": False}
    choose(game, "end turn")
    assert game.agent_selection == "green"
    choose(game, "end turn", "hex 0,0", "hex 4,0", "hex 5,0")
    assert [leave(game)[:2] for _ in range(3)] == [("red", 1), ("blue", -1), ("green", -1)]


def test_a_batch_pays_that_loss_once_in_each_episode():
    games = batch(position(FIELD), 1, rounds=1)
    actions = [games.action_names.index(name) for name in (*KILL_BLUE, "end turn", "end turn")]
    paid = np.array([games.step([action]).rewards[0] for action in 2 * actions])
    assert np.argwhere(paid).tolist() == [[2, 1], [7, 1]] and paid.sum() == -2


@pytest.mark.parametrize(("teams", "reward"), [("", -1), ("set teams=blue+green", 0)])
def test_solo_is_terminated_when_it_is_put_out_though_the_game_is_undecided(teams, reward):
    far = f"{'.' * 30}\nblue infantry 0,0 hp=1\ngreen infantry 29,0\nred tank 9,0\n"
    game = solo(position(far + teams), "greedy", "blue", rounds=2)
    game.reset(seed=0)
    assert choose(game, "end turn")[1:4] == (reward, True, False)
    assert game.game.sides[1].out and not game.game.outcome

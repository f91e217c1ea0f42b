"""A deep copy or a pickle of an environment plays the same game, apart from its original."""

import copy
import pickle
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from hexfront.env import batch, env, solo
from hexfront.rules.state import state_hash
from tests.env.support import any_legal

pytestmark = pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
    ids=["deepcopy", "pickle"],
)


def assert_same_future(game, play, duplicate, steps):
    play(game, Random(0), 7)
    twin = duplicate(game)
    assert data_equivalence(play(twin, Random(1), steps), play(game, Random(1), steps), exact=True)


def test_a_copy_of_env_plays_on_as_the_original_does(duplicate):
    def play(game, dice, steps):
        seen = []
        for _ in game.agent_iter(steps):
            seen.append(game.last())
            game.step(any_legal(seen[-1][0]["action_mask"], dice))
        return seen, state_hash(game.game)

    assert_same_future(env("ash-ford", fog=True, shaping=0.1), play, duplicate, 80)


@pytest.mark.parametrize("opponent", ["random", "wedge"])
def test_a_copy_of_solo_meets_the_same_replies_and_draws_the_same_next_game(duplicate, opponent):
    def play(game, dice, steps):
        seen = [game.step(any_legal(game.action_masks(), dice)) for _ in range(steps)]
        return seen, state_hash(game.game), game.reset() if game.game.round > 3 else None

    game = solo("ash-ford", opponent, shaping=0.1)
    game.reset(seed=3)
    assert_same_future(game, play, duplicate, 40)
    assert game.game.round == 1, "it came to the reset"


def test_a_copy_of_a_batch_plays_on_as_the_original_does(duplicate):
    def play(games, dice, steps):
        seen = []
        for _ in range(steps):
            actions = [any_legal(mask, dice) for mask in games._engine.masks]
            seen.append([np.array(each) for each in games.step(actions)])
        return seen

    assert_same_future(batch("training-ground", 128, rounds=2, threads=2), play, duplicate, 20)

"""`solo` under Gymnasium's own conventions."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from hexfront import HexfrontError
from hexfront.env import env, solo


def made():
    return gymnasium.make("hexfront.env:Hexfront-v0", map="training-ground", opponent="greedy")


@pytest.mark.filterwarnings("error::UserWarning")
def test_its_id_makes_an_environment_that_passes_gymnasiums_check():
    check_env(made().unwrapped)


def test_an_illegal_action_loses_under_the_id_and_raises_in_solo():
    game = made()
    illegal = game.reset(seed=0)[1]["action_mask"].argmin()
    with pytest.raises(HexfrontError, match="not a whole number"):
        game.step(-1)
    _, reward, terminated, truncated, info = game.step(illegal)
    assert (reward, terminated, truncated) == (-1, True, False)
    assert "is not legal" in info["illegal_action"] and not info["action_mask"].any()
    game = solo("training-ground", "greedy")
    game.reset(seed=0)
    with pytest.raises(HexfrontError, match="is not legal"):
        game.step(illegal)


@pytest.mark.parametrize("form", [int, np.int32, np.uint64, np.array])
def test_an_action_sampled_under_the_mask_is_taken_as_any_kind_of_integer(form):
    one, both = solo("training-ground", "idle", "red"), env("training-ground")
    _, info = one.reset(seed=0)
    one.action_space.seed(0)
    assert one.action_masks()[one.action_space.sample(one.action_masks())]
    info["action_mask"][one.action_names.index("end turn")] = 0
    action = form(one.action_space.sample(info["action_mask"]))
    both.step(action)
    assert np.array_equal(one.step(action)[0], both.observe("red")["observation"])

"""Compiled kernels check no index, so a wrong one would go unseen. Here they check every one."""

import os
import subprocess
import sys

import numpy as np
import pytest

from hexfront import load, play
from hexfront.env import batch
from hexfront.env.engine import Engine, _unsupported
from hexfront.sim.compiling.records import column
from tests.ai import test_extending, test_simulation
from tests.random_abilities import gifted_battle, gifted_scripted_battle
from tests.random_games import random_battle
from tests.random_scripts import scripted_battle
from tests.support import DATA


def play_at_random(start):
    games, dice = batch(start, 4, rounds=12, shaping=0.1), np.random.default_rng(0)
    steps = games.reset()
    for _ in range(500):
        steps = games.step((dice.random(steps.masks.shape) + steps.masks).argmax(axis=1))


def main():
    for seed in range(40):
        for start in (random_battle(seed), scripted_battle(seed, fog=False)):
            if not any(_unsupported(start)):
                play_at_random(start)
    for seed in range(6):
        play_at_random(gifted_battle(seed))
        play(gifted_scripted_battle(seed), ["marshal"], rounds=2)
    for name in ("gull-islands", "four-winds"):
        play_at_random(load(name, fog=True))
    play(load("smugglers-coast"), ["marshal"], rounds=4)
    for seed in range(4):
        play(scripted_battle(seed, fog=False), ["marshal"], rounds=2)
    test_simulation.test_it_lists_and_plays_the_commands_that_the_rules_do()
    test_simulation.test_it_refuses_what_the_rules_refuse_and_for_their_reason()
    test_extending.test_any_terms_and_goals_give_legal_orders_that_have_the_highest_t("marshal")

    engine = Engine(load("ash-ford"), 1, 60)
    column(engine.games.units, "cell")[0] = len(engine.position.hexes)
    with pytest.raises(IndexError):
        engine.look()  # which shows that the checks are on


@pytest.mark.slow
def test_no_kernel_of_the_simulation_the_environment_or_the_search_goes_out_of_bounds():
    done = subprocess.run(
        [sys.executable, "-m", "tests.sim.test_bounds"],
        cwd=DATA.parent.parent,
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    main()

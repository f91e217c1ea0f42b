"""The environment as plain Python, which needs no compiling, under the libraries' own checks."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
from gymnasium.wrappers import FlattenObservation
from pettingzoo.test import api_test
from hexfront.env import env, solo

api_test(env("training-ground", rounds=2, fog=True), num_cycles=15)
game = FlattenObservation(solo("training-ground", "greedy"))
_, info = game.reset(seed=0)
print(game.step(info["action_mask"].argmax())[0] in game.observation_space)
"""


@pytest.mark.slow
def test_it_runs_uncompiled_under_pettingzoo_and_a_gymnasium_wrapper():
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    done = subprocess.run([sys.executable, "-c", SCRIPT], env=plain, capture_output=True, text=True)
    assert done.stdout.endswith("Passed API test\nTrue\n"), done.stderr

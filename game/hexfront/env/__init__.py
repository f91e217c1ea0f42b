"""Hexfront for reinforcement learning. It needs the extra `learn`."""

from importlib.util import find_spec

if not (find_spec("pettingzoo") and find_spec("gymnasium")):
    raise ImportError('hexfront.env needs the extra "learn": pip install "hexfront[learn]"')

from gymnasium import register

from hexfront.env.batched import Batch as batch
from hexfront.env.one_side import OneSide as solo
from hexfront.env.policy_bot import PolicyBot
from hexfront.env.turn_taking import TurnTaking as env

__all__ = ["PolicyBot", "batch", "env", "solo"]

# Gymnasium's tools take every action of the space to be playable, so none may raise.
register("Hexfront-v0", f"{__name__}:solo", kwargs={"illegal_loses": True})

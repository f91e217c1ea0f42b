"""Simple opponents, against which the levels are measured."""

from hexfront_ai.sparring.aimless import Idle, RandomMover
from hexfront_ai.sparring.greedy import Camper, Greedy

__all__ = ["Camper", "Greedy", "Idle", "RandomMover"]

"""From a position's terms to a chance of winning. `ai/benchmarks/chances.py` fits the slopes."""

from collections.abc import Mapping, Sequence
from math import tanh

from hexfront.sim.greedy import DECISIVE

_GROUPS = (
    ("army", "enemy army", "funds"),
    ("buildings", "captures"),
    ("keys", "points", "headquarters", "exit", "vip", "deadline", "script"),
)
STANDING = (8.32, 3.59, 3.15, 0.0, 0.07)
"""A slope for each of the `leads` of a position as it stands."""
FORECAST = (7.06, 3.23, 3.07, 5.37, 0.08)
"""The same for the terms of a `Forecaster`."""


def leads(terms: Mapping[str, float]) -> list[float]:
    """In force, in buildings and in objectives; the result, if any; and having the move.

    A lead counts for less between large armies.
    """
    armies = terms.get("army", 0.0) - terms.get("enemy army", 0.0) + 20
    sums = (sum(terms.get(name, 0.0) for name in group) for group in _GROUPS)
    return [*(each / armies for each in sums), terms.get("result", 0.0) / DECISIVE, 1.0]


def log_odds(terms: Mapping[str, float], slopes: Sequence[float]) -> float:
    return sum(slope * lead for slope, lead in zip(slopes, leads(terms), strict=True))


def chance_of_winning(terms: Mapping[str, float]) -> float:
    """For the side to move, from the terms of the position as it stands."""
    return 0.5 + 0.5 * tanh(log_odds(terms, STANDING) / 2)

"""From a position's terms to a chance of winning. `ai/benchmarks/chances.py` fits the slopes."""

from collections.abc import Mapping, Sequence
from math import tanh

from hexfront_ai.rollout.choosing import WIN

_GROUPS = (
    ("army", "enemy army", "funds"),
    ("buildings", "captures"),
    ("keys", "points", "headquarters", "exit", "vip", "deadline", "script"),
)
_LARGEST_LEAD = 0.3
STANDING = (12.64, 4.18, 3.78, 0.0, 0.07)
"""A slope for each of the `leads` of a position as it stands."""
FORECAST = (11.32, 4.09, 3.21, 6.29, 0.11)
"""The same for the terms of a `Forecaster`."""


def leads(terms: Mapping[str, float]) -> list[float]:
    """In force, in buildings and in objectives; the result, if any; and having the move.

    A lead counts for less between large armies, and less the larger it already is.
    """
    armies = terms.get("army", 0.0) - terms.get("enemy army", 0.0) + 20
    sums = (sum(terms.get(name, 0.0) for name in group) for group in _GROUPS)
    bounded = (_LARGEST_LEAD * tanh(each / armies / _LARGEST_LEAD) for each in sums)
    return [*bounded, terms.get("result", 0.0) / WIN, 1.0]


def log_odds(terms: Mapping[str, float], slopes: Sequence[float]) -> float:
    return sum(slope * lead for slope, lead in zip(slopes, leads(terms), strict=True))


def chance_of_winning(terms: Mapping[str, float]) -> float:
    """For the side to move, from the terms of the position as it stands."""
    return 0.5 + 0.5 * tanh(log_odds(terms, STANDING) / 2)

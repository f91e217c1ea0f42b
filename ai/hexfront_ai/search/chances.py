"""From a position's terms to a chance of winning."""

from collections.abc import Mapping
from math import sqrt, tanh

_SLOPE = 0.4


def chance_of_winning(terms: Mapping[str, float]) -> float:
    """A lead counts for less between large armies."""
    armies = terms.get("army", 0.0) - terms.get("enemy army", 0.0)
    return 0.5 + 0.5 * tanh(_SLOPE * sum(terms.values()) / sqrt(armies + 20) / 2)

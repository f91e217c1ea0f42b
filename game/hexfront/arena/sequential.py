"""Stopping a run as soon as its first player is shown to be better than the second, or no better.

This is a generalised sequential probability ratio test. It counts pairs of games, since the two on
one map and seed are not independent, and since a pair cancels out the advantage of a seat.
"""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from msgspec import Struct

from hexfront.arena.fixtures import Result

MARGIN = 5.0
_ERROR_RATE = 0.05
_BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)
_SCORES = np.linspace(0, 1, 5)
_UNSEEN = 1e-3
"""The count of a kind of pair that has not come up, which must stay possible."""


class Verdict(Struct, frozen=True):
    """What a sequential test has concluded so far."""

    verdict: Literal["better", "no better", "open"]
    pairs: list[int]
    """How many pairs gave the first player 0, 0.5, 1, 1.5 and 2 points."""
    margin: float
    """Better means a score this many percentage points over 50%."""
    llr: float
    bound: float = _BOUND


def judge(pairs: Sequence[int], margin: float = MARGIN) -> Verdict:
    counts = np.maximum(np.array(pairs, float), _UNSEEN)
    even, ahead = (_log_likelihood(counts, mean) for mean in (0.5, 0.5 + margin / 100))
    llr = round(ahead - even, 4) + 0.0
    if abs(llr) < _BOUND:
        return Verdict("open", list(pairs), margin, llr)
    return Verdict("better" if llr > 0 else "no better", list(pairs), margin, llr)


class SequentialTest:
    """A sequential probability ratio test of which of two players is stronger.

    Give it results in the order of their fixtures, so that quick games do not count first.
    """

    def __init__(self, margin: float = MARGIN) -> None:
        self.now = judge([0] * len(_SCORES), margin)
        self._half: Result | None = None

    def add(self, result: Result) -> bool:
        """Whether the question is settled."""
        if self._half is None:
            self._half = result
        else:
            pairs = list(self.now.pairs)
            pairs[round(2 * (self._half.score(0) + result.score(0)))] += 1
            self.now, self._half = judge(pairs, self.now.margin), None
        return self.now.verdict != "open"


def _log_likelihood(counts: np.ndarray, mean: float) -> float:
    """Of the likeliest distribution with this mean, less a constant.

    That is the observed one, with each share divided by 1 + tilt * (score - mean).
    """
    gaps = _SCORES - mean
    low, high = -1 / gaps[-1], -1 / gaps[0]
    for _ in range(40):
        tilt = (low + high) / 2
        low, high = (tilt, high) if counts @ (gaps / (1 + tilt * gaps)) > 0 else (low, tilt)
    return -float(counts @ np.log1p(tilt * gaps))

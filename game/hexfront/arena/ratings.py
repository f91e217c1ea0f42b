"""Elo ratings for a round robin, fitted to all its games at once (the Bradley-Terry model)."""

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hexfront.arena.fixtures import Result

_AVERAGE = 1500
_ELO = 400 / math.log(10)
_Z_95 = NormalDist().inv_cdf(0.975)

Table = NDArray[np.float64]


class PlayerRating(Struct, frozen=True):
    """A player's rating in a round robin, with its interval."""

    player: str
    rating: int
    low: int
    high: int
    """The 95% interval, relative to the average player."""
    scores: list[float | None]
    """Its share of the points against each player; None if they have not met."""


def ratings(results: Sequence[Result], names: Sequence[str]) -> list[PlayerRating]:
    """In the order of `names`. Each game must be between two of them."""
    points = np.zeros((len(names), len(names)))
    for result in results:
        first, second = set(result.fixture.places)
        points[first, second] += result.score(first)
        points[second, first] += result.score(second)
    (elo, margins), games = fit(points), points + points.T

    def rating(i: int, name: str) -> PlayerRating:
        low, high = round(elo[i] - margins[i]), round(elo[i] + margins[i])
        met = zip(points[i], games[i], strict=True)
        scores = [round(float(won / played), 4) if played else None for won, played in met]
        return PlayerRating(name, round(elo[i]), low, high, scores)

    return [rating(*each) for each in enumerate(names)]


def fit(points: Table) -> tuple[Table, Table]:
    """Each rating and half its interval, from the points that each row took from each column.

    Each player is given one more draw, shared among the others, or a clean sweep would be infinite.
    """
    players = len(points)
    points = points + (1 - np.eye(players)) / 2 / (players - 1)
    games, strengths = points + points.T, np.zeros(players)
    for _ in range(200):  # Newton's method, with short strides so that it cannot overshoot
        chances = 1 / (1 + np.exp(strengths[None] - strengths[:, None]))
        shared = games * chances * chances.T
        # Only differences are known, so adding a constant pins the average; it is taken off again.
        covariance = np.linalg.inv(np.diag(shared.sum(1)) - shared + 1 / players) - 1 / players
        stride = covariance @ (points - games * chances).sum(1)
        if (longest := np.abs(stride).max()) < 1e-8:
            break
        strengths += stride / max(1, longest)
    return _AVERAGE + _ELO * strengths, _Z_95 * _ELO * np.sqrt(covariance.diagonal())

"""Logistic regression of the value on what each game went on to show, by TD(lambda).

The model is `lead / size + race`, where each of the three is linear in its features.

A plain regression learns what winning positions look like, which is not always what makes a move
good: units stand close together because they are many. So the coin that self-play tosses between
two plans also serves as an instrumental variable.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hexfront.sim.compiling.records import Floats
from hexfront_ai.profile.features import (
    FIRST_PRICE,
    FIRST_RACE,
    FIRST_SIDE,
    FIRST_SITE,
    FIRST_SIZE,
    SITE_FEATURES,
    UNIT_FEATURES,
    RaceFeature,
    SideFeature,
    SiteFactor,
    SiteFeature,
    SizeFeature,
    UnitFactor,
    UnitFeature,
)
from hexfront_ai.search.self_play import LABELS, Label
from hexfront_ai.training.games import Turns

_LAMBDA = 0.7
_CONTRAST = 30.0
"""How much more the contrast between a turn's two plans counts than the position itself."""
_STEP = 0.6
"""The share of a Newton step that is taken, since the targets move with the weights."""
_PULL, _RACE_PULL, _SIZE_PULL = 0.25, 4.0, 0.05
"""How strongly each weight is held to the prior."""
_TIE = 1.0
_FIRMNESS, _RACE_FIRMNESS = 40, 5
"""And how much more strongly to weights that were themselves fitted."""
_LEAST_SIZE = 1.0
_CHUNK = 1024
_PASSED, _PLAYED = slice(0, None, 2), slice(1, None, 2)
_RACE, _SIZE = slice(FIRST_RACE, FIRST_SIZE), slice(FIRST_SIZE, FIRST_PRICE)


def first_guess(length: int) -> Floats:
    """Weights from which self-play can begin: a unit is worth its cost, and a town about one."""
    vector = np.zeros(length)
    units = vector[:FIRST_SITE].reshape(-1, UNIT_FEATURES)
    by_cost = [UnitFactor.OURS_BY_COST, UnitFactor.THEIRS_BY_COST]
    units[by_cost, UnitFeature.HEALTH] = 10
    units[by_cost, UnitFeature.HURT_IN_REPLY] = -7
    units[by_cost, UnitFeature.HURT_IN_ANSWER] = -3
    sites = vector[FIRST_SITE:FIRST_SIDE].reshape(-1, SITE_FEATURES)
    worth = np.zeros(len(SiteFactor))
    worth[[SiteFactor.ANY, SiteFactor.INCOME, SiteFactor.BUILDS, SiteFactor.KEY]] = 0.5, 8, 8, 10
    for features, share in (
        ([SiteFeature.OURS, SiteFeature.THEIRS], 1.0),
        ([SiteFeature.WE_RACE, SiteFeature.THEY_RACE], 0.6),
        ([SiteFeature.WE_RAID, SiteFeature.THEY_RAID], 0.9),
    ):
        sites[:, features] = share * worth[:, None]
    sides, race = vector[FIRST_SIDE:FIRST_RACE], vector[_RACE]
    sides[[SideFeature.OUR_FUNDS, SideFeature.THEIR_FUNDS]] = 7
    sides[SideFeature.BAD_REPLY] = 2
    race[[RaceFeature.WIN_IN_REPLY, RaceFeature.WIN_IN_ANSWER]] = 4, 2
    race[[RaceFeature.OUR_HQ_IN_DANGER, RaceFeature.THEIR_HQ_IN_DANGER]] = 1
    race[[RaceFeature.OUR_HQ_FALLING, RaceFeature.THEIR_HQ_FALLING]] = 1
    race[[RaceFeature.OUR_HQ_UNRELIEVED, RaceFeature.THEIR_HQ_UNRELIEVED]] = 2
    race[[RaceFeature.WE_ARE_SCORING, RaceFeature.THEY_ARE_SCORING]] = 1
    race[[RaceFeature.KEYS_EXPECTED, RaceFeature.LATE_KEYS_EXPECTED]] = 1
    vector[_SIZE][[SizeFeature.ANY, SizeFeature.ARMIES, SizeFeature.INCOMES]] = 2, 9, 3
    vector[_SIZE][[SizeFeature.AMID_KEYS, SizeFeature.LEAD_AT_RISK]] = 4, 0.7
    return vector


def refit(weights: Floats, prior: Floats | None, games: Sequence[Turns]) -> tuple[Floats, float]:
    """One Gauss-Newton step. Gives the new weights, and the old ones' log-loss on the targets.

    Without a prior they are held, lightly, to the first guess.
    """
    rows = np.concatenate(games)
    features, labels = rows[:, :-LABELS], rows[:, -LABELS:]
    lead, size, odds = _parts(weights, features)
    decided = labels[:, Label.OUTCOME] != 0
    chances = np.where(decided, labels[:, Label.OUTCOME] > 0, 0.5 + 0.5 * np.tanh(odds / 2))
    ends = np.cumsum([len(game) // 2 for game in games]) - 1
    errors = _errors(chances[_PLAYED], chances[_PASSED], labels[_PLAYED, Label.TEAM], ends)
    counts, tossed = 1.0 - decided[_PLAYED], ~(decided[_PLAYED] | decided[_PASSED])
    counts[ends] = 0
    odds, chances = odds[_PLAYED], chances[_PLAYED]

    pull = np.full(len(weights), _PULL)
    pull[_RACE], pull[_SIZE] = _RACE_PULL, _SIZE_PULL
    if prior is None:
        prior = first_guess(len(weights))
    else:
        pull[:FIRST_RACE] *= _FIRMNESS
        pull[FIRST_RACE:FIRST_PRICE] *= _RACE_FIRMNESS
    ties = _ties(len(weights))
    curvature, slope = np.diag(pull) + ties, pull * (prior - weights) + ties @ (prior - weights)
    spreads = np.sqrt(counts * np.maximum(chances * (1 - chances), 0.01), dtype=np.float32)
    for first in range(0, len(counts), _CHUNK):
        turns, both = slice(first, first + _CHUNK), slice(2 * first, 2 * (first + _CHUNK))
        slopes = features[both] / size[both, None]
        slopes[:, _RACE] = features[both, _RACE]
        slopes[:, _SIZE] *= -(lead[both] / size[both])[:, None]
        contrasts = (slopes[_PLAYED] - slopes[_PASSED]) * (tossed[turns, None] / np.float32(2))
        for each, weight in ((slopes[_PLAYED].copy(), 1.0), (contrasts, _CONTRAST)):
            slope += weight * ((counts[turns] * errors[turns]).astype(np.float32) @ each)
            each *= spreads[turns, None]
            curvature += weight * (each.T @ each)
    # Scaling the lead and the size alike changes nothing, so a step must keep the usual size.
    usual = features[:, _SIZE].mean(axis=0, dtype=float)
    curvature[_SIZE, _SIZE] += len(rows) * np.outer(usual, usual)
    # A part of the size that is 0, and would fall further, stays there.
    free = np.ones(len(weights), bool)
    free[_SIZE] = (weights[_SIZE] > _floors() + 1e-3) | (slope[_SIZE] > 0)
    fitted = weights.copy()
    fitted[free] += _STEP * np.linalg.solve(curvature[np.ix_(free, free)], slope[free])
    fitted[_SIZE] = np.maximum(fitted[_SIZE], _floors())
    loss = np.logaddexp(0, odds) - (chances + errors) * odds
    return _in_units_of_cost(fitted, features), float(loss @ counts / max(1, counts.sum()))


def _ties(length: int) -> Floats:
    """A penalty on the difference between a unit's weight for our camp and that for theirs."""
    ties, half = np.zeros((length, length)), FIRST_SITE // 2
    ties[:FIRST_SITE, :FIRST_SITE] = _TIE * np.kron([[1, -1], [-1, 1]], np.eye(half))
    return ties


def _floors() -> Floats:
    return np.where(np.arange(len(SizeFeature)) == SizeFeature.ANY, _LEAST_SIZE, 0.0)


def _parts(weights: Floats, features: Turns) -> tuple[Turns, Turns, Floats]:
    """For each row: its lead, its size and its log-odds."""
    short = weights.astype(np.float32)
    size, race = features[:, _SIZE] @ short[_SIZE], features[:, _RACE] @ short[_RACE]
    lead = features @ short - size - race
    return lead, size, (lead / size + race).astype(float)


def _errors(played: Floats, passed: Floats, teams: Turns, ends: NDArray[np.int64]) -> Floats:
    """By how much later turns correct each turn's chance, the nearer ones counting for more.

    A later turn counts by the mean of its two plans, which takes the luck of its coin out.
    """
    values, means = played.tolist(), ((played + passed) / 2).tolist()
    movers, last, errors = teams.tolist(), set(ends.tolist()), [0.0] * len(played)
    for turn in reversed(range(len(values))):
        if turn not in last:
            later = means[turn + 1] + _LAMBDA * errors[turn + 1]
            errors[turn] = (later if movers[turn] == movers[turn + 1] else 1 - later) - values[turn]
    return np.array(errors)


def _in_units_of_cost(weights: Floats, features: Turns) -> Floats:
    """Scale the lead and the size alike, so that on average a unit is worth what it costs."""
    units = features[::16, :FIRST_SITE].sum(axis=0, dtype=float).reshape(-1, UNIT_FEATURES)
    units[[UnitFactor.THEIRS_BY_COST, UnitFactor.THEIRS]] *= -1
    units[:, UnitFeature.CUT_OFF + 1 :] = 0  # what it is, and not where it stands
    cost = (
        10 * units[[UnitFactor.OURS_BY_COST, UnitFactor.THEIRS_BY_COST], UnitFeature.HEALTH].sum()
    )
    scaled: Floats = weights * cost / max(cost / 4, units.ravel() @ weights[:FIRST_SITE])
    scaled[_RACE] = weights[_RACE]
    return scaled

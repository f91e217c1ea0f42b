"""Logistic regression of the value on what each game went on to show, by TD(lambda).

The model is `lead / size + race`, where each of the three is linear in its features.

A plain regression learns what winning positions look like, which is not always what makes a move
good: units stand close together because they are many. So the coin that self-play tosses between
two plans also serves as an instrumental variable.
"""

from collections.abc import Sequence

import numpy as np

from hexfront.sim.compiling.records import Floats
from hexfront_ai.profile.features import (
    FIRST_PRICE,
    FIRST_RACE,
    FIRST_SIDE,
    FIRST_SITE,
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
from hexfront_ai.search.self_play import LABELS
from hexfront_ai.training.games import GameFeatures, Turns
from hexfront_ai.training.network_fitting import leads_of
from hexfront_ai.training.targets import (
    PASSED,
    PLAYED,
    RACE,
    SIZE,
    chances_of,
    parts_of,
    targets_of,
)

_CONTRAST = 30.0
"""How much more the contrast between a turn's two plans counts than the position itself."""
_STEP = 0.6
"""The share of a Newton step that is taken, since the targets move with the weights."""
_PULL, _RACE_PULL, _SIZE_PULL = 0.25, 4.0, 0.05
"""How strongly each weight is held to the prior."""
_TIE = 1.0
_FIRMNESS, _RACE_FIRMNESS = 40, 5
"""And how much more strongly to weights that were themselves fitted."""
_LEAST_SIZES = {SizeFeature.ANY: 1.0, SizeFeature.LEAD_AT_RISK: 0.4}
"""Self-play sees too few races that are lost with a huge army, to learn that it is of no use."""
_CHUNK = 1024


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
    sides, race = vector[FIRST_SIDE:FIRST_RACE], vector[RACE]
    sides[[SideFeature.OUR_FUNDS, SideFeature.THEIR_FUNDS]] = 7
    sides[SideFeature.BAD_REPLY] = 2
    race[[RaceFeature.WIN_IN_REPLY, RaceFeature.WIN_IN_ANSWER]] = 4, 2
    race[[RaceFeature.OUR_HQ_IN_DANGER, RaceFeature.THEIR_HQ_IN_DANGER]] = 1
    race[[RaceFeature.OUR_HQ_FALLING, RaceFeature.THEIR_HQ_FALLING]] = 1
    race[[RaceFeature.OUR_HQ_UNRELIEVED, RaceFeature.THEIR_HQ_UNRELIEVED]] = 2
    race[[RaceFeature.WE_ARE_SCORING, RaceFeature.THEY_ARE_SCORING]] = 1
    race[[RaceFeature.KEYS_EXPECTED, RaceFeature.LATE_KEYS_EXPECTED]] = 1
    vector[SIZE][[SizeFeature.ANY, SizeFeature.ARMIES, SizeFeature.INCOMES]] = 2, 9, 3
    vector[SIZE][[SizeFeature.AMID_KEYS, SizeFeature.LEAD_AT_RISK]] = 4, 0.7
    return vector


def refit(
    weights: Floats, network: Floats, prior: Floats | None, games: Sequence[GameFeatures]
) -> tuple[Floats, float]:
    """One Gauss-Newton step. Gives the new weights, and the whole value's log-loss on the targets.

    The network helps to set the targets, but the weights are fitted to reach them alone, since the
    lower levels use them without it. Without a prior they are held, lightly, to the first guess.
    """
    rows = np.concatenate([game.turns for game in games])
    features, (lead, size, race) = rows[:, :-LABELS], parts_of(weights, rows)
    odds = (lead + np.concatenate([leads_of(network, game) for game in games])) / size + race
    by_game = np.split(odds, np.cumsum([len(game.turns) for game in games[:-1]], dtype=int))
    found = (targets_of(game.turns, each) for game, each in zip(games, by_game, strict=True))
    whole, errors, counts, tossed = map(np.concatenate, zip(*found, strict=True))
    loss = np.logaddexp(0, odds[PLAYED]) - (whole + errors) * odds[PLAYED]
    chances = chances_of((lead / size + race)[PLAYED].astype(float))
    errors += whole - chances

    pull = np.full(len(weights), _PULL)
    pull[RACE], pull[SIZE] = _RACE_PULL, _SIZE_PULL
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
        slopes[:, RACE] = features[both, RACE]
        slopes[:, SIZE] *= -(lead[both] / size[both])[:, None]
        contrasts = (slopes[PLAYED] - slopes[PASSED]) * (tossed[turns, None] / np.float32(2))
        for each, weight in ((slopes[PLAYED].copy(), 1.0), (contrasts, _CONTRAST)):
            slope += weight * ((counts[turns] * errors[turns]).astype(np.float32) @ each)
            each *= spreads[turns, None]
            curvature += weight * (each.T @ each)
    # Scaling the lead and the size alike changes nothing, so a step must keep the usual size.
    usual = features[:, SIZE].mean(axis=0, dtype=float)
    curvature[SIZE, SIZE] += len(rows) * np.outer(usual, usual)
    # A part of the size that is 0, and would fall further, stays there.
    free = np.ones(len(weights), bool)
    free[SIZE] = (weights[SIZE] > _floors() + 1e-3) | (slope[SIZE] > 0)
    fitted = weights.copy()
    fitted[free] += _STEP * np.linalg.solve(curvature[np.ix_(free, free)], slope[free])
    fitted[SIZE] = np.maximum(fitted[SIZE], _floors())
    return _in_units_of_cost(fitted, features), float(loss @ counts / max(1, counts.sum()))


def _ties(length: int) -> Floats:
    """A penalty on the difference between a unit's weight for our camp and that for theirs."""
    ties, half = np.zeros((length, length)), FIRST_SITE // 2
    ties[:FIRST_SITE, :FIRST_SITE] = _TIE * np.kron([[1, -1], [-1, 1]], np.eye(half))
    return ties


def _floors() -> Floats:
    return np.array([_LEAST_SIZES.get(each, 0.0) for each in SizeFeature])


def _in_units_of_cost(weights: Floats, features: Turns) -> Floats:
    """Scale the lead and the size alike, so that on average a unit is worth what it costs."""
    units = features[::16, :FIRST_SITE].sum(axis=0, dtype=float).reshape(-1, UNIT_FEATURES)
    units[[UnitFactor.THEIRS_BY_COST, UnitFactor.THEIRS]] *= -1
    units[:, UnitFeature.CUT_OFF + 1 :] = 0  # what it is, and not where it stands
    cost = (
        10 * units[[UnitFactor.OURS_BY_COST, UnitFactor.THEIRS_BY_COST], UnitFeature.HEALTH].sum()
    )
    scaled: Floats = weights * cost / max(cost / 4, units.ravel() @ weights[:FIRST_SITE])
    scaled[RACE] = weights[RACE]
    scaled[SIZE][SizeFeature.LEAD_AT_RISK] = weights[SIZE][SizeFeature.LEAD_AT_RISK]
    return scaled

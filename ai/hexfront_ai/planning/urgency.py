"""How the nearness of a defeat changes the way to play."""

from collections.abc import Sequence

from hexfront_ai.profile.weights import EvaluationWeights

_CALM = 10.0
"""A defeat that is this many turns away changes nothing."""


def turns_to_defeat(soonest: Sequence[float], team: int) -> float:
    return min(turns for rival, turns in enumerate(soonest) if rival != team)


def caution_under(
    caution: float, soonest: Sequence[float], team: int, weights: EvaluationWeights
) -> float:
    """Less, the nearer a rival is to winning before we do. `soonest` is by team."""
    defeat = turns_to_defeat(soonest, team)
    if defeat > soonest[team]:
        return caution
    return round(caution * (1 - weights.desperation * max(0.0, 1 - defeat / _CALM)), 4)

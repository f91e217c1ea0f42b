"""What each kind is worth in this battle: the last flak gun is worth more than it cost."""

from collections import defaultdict
from collections.abc import Mapping

from hexfront.rules.ruleset import UnitClass, UnitKind

Strength = Mapping[str, float]
"""An army, in whole units of each kind."""

_TRACE_OF_FIRE = 2.0
"""Added to the fire on every class, so that a unit which nothing can hit has a finite worth."""
_LOWEST, _HIGHEST = 0.5, 2.5


def scarcity_prices(
    army: Strength, enemy: Strength, kinds: Mapping[str, UnitKind], weight: float
) -> dict[str, float]:
    """Cost, pulled by `weight` toward how much one more such unit would tilt a fight to the end.

    A side needs, for each enemy class, that class's units over its fire on them, in turns. A unit
    shortens our time by its fire, and lengthens the enemy's by having to be destroyed.
    """
    our_fire, their_fire = _fire(army, kinds), _fire(enemy, kinds)
    our_time, their_time = _turns(enemy, our_fire, kinds), _turns(army, their_fire, kinds)
    if not (weight and our_time and their_time):
        return {}
    tilt = {}
    for name in army:
        kind = kinds[name]
        saved = sum(
            turns * kind.power.get(unit_class, 0) / (our_fire[unit_class] + _TRACE_OF_FIRE)
            for unit_class, turns in our_time.items()
        )
        absorbed = 1 / (their_fire[kind.unit_class] + _TRACE_OF_FIRE)
        tilt[name] = saved / sum(our_time.values()) + absorbed / sum(their_time.values())
    scale = sum(army[n] * kinds[n].cost for n in army) / sum(army[n] * tilt[n] for n in army)
    prices = {}
    for name in army:
        factor = (tilt[name] * scale / kinds[name].cost) ** weight
        prices[name] = round(kinds[name].cost * min(_HIGHEST, max(_LOWEST, factor)), 1)
    return prices


def _fire(army: Strength, kinds: Mapping[str, UnitKind]) -> Mapping[UnitClass, float]:
    fire: dict[UnitClass, float] = defaultdict(float)
    for name, count in army.items():
        for unit_class, power in kinds[name].power.items():
            fire[unit_class] += count * power
    return fire


def _turns(
    army: Strength, fire: Mapping[UnitClass, float], kinds: Mapping[str, UnitKind]
) -> dict[UnitClass, float]:
    turns: dict[UnitClass, float] = {}
    for name, count in army.items():
        unit_class = kinds[name].unit_class
        turns[unit_class] = turns.get(unit_class, 0) + count / (fire[unit_class] + _TRACE_OF_FIRE)
    return turns

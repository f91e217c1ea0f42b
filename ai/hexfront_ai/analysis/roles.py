"""A unit's role follows from its stats, so that new kinds need no code."""

from hexfront.rules.army import Unit
from hexfront.rules.ruleset import UnitKind
from hexfront_ai.profile.weights import Role


def role_of(kind: UnitKind) -> Role:
    if kind.captures:
        return "capturer"
    if not kind.armed:
        return "carrier" if kind.capacity else "scout"
    if kind.range[0] > 1:
        return "artillery"
    if kind.power.get("air", 0) >= max(kind.power.values()):
        return "anti_air"
    return "scout" if kind.sight >= 4 else "line"


def holds_vip(unit: Unit) -> bool:
    return unit.vip or (bool(unit.cargo) and any(passenger.vip for passenger in unit.cargo))

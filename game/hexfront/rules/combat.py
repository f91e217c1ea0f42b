"""Damage. There are no dice, so the forecast is the outcome."""

from msgspec import Struct

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import NO_FLANK, damage
from hexfront.rules.state import State


class Forecast(Struct, frozen=True):
    """What an attack would do: the hp that each unit would lose, never more than it has."""

    damage: int
    return_damage: int
    flank_percent: int


def flank_percent(state: State, attacker: Unit, origin: Cell, target: Unit) -> int:
    scenario, target_kind = state.scenario, state.kind(target)
    steps, combat = scenario.board.steps, scenario.rules.combat
    if target_kind.domain == "air" or origin - target.cell not in steps:
        return NO_FLANK
    percent = NO_FLANK
    for step in steps:
        friend = state.army.at(target.cell + step)
        if (
            friend
            and friend.id != attacker.id
            and scenario.allied(friend.side, attacker.side)
            and state.kind(friend).hits(target_kind, 1)
        ):
            if step == target.cell - origin:
                return combat.pincer_percent + state.kind(attacker).flank_percent
            percent = combat.flank_percent + state.kind(attacker).flank_percent
    return percent


def forecast(state: State, attacker: Unit, origin: Cell, target: Unit) -> Forecast:
    """What an attack from `origin` would do, given that it is legal."""
    ours, theirs = state.kind(attacker), state.kind(target)
    shield = state.scenario.ground.shield
    flank = flank_percent(state, attacker, origin, target)
    power = ours.power[theirs.unit_class]
    dealt = min(target.hp, damage(power, attacker.hp, shield(theirs, target.cell), flank))
    returned = 0
    if (
        dealt < target.hp
        and state.board.distance(origin, target.cell) == 1
        and theirs.hits(ours, 1)
    ):
        power = theirs.power[ours.unit_class]
        returned = damage(power, target.hp - dealt, shield(ours, origin))
    return Forecast(dealt, min(attacker.hp, returned), flank)

"""Damage. There are no dice, so the forecast is the outcome."""

from msgspec import Struct

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import NO_FLANK, damage
from hexfront.rules.ruleset import UnitKind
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


def shield(state: State, unit: Unit, kind: UnitKind, cell: Cell) -> int:
    """What is taken off each blow that the unit, whose numbers are `kind`, would suffer there."""
    cover = state.scenario.ground.shield(kind, cell) + (unit.dug if cell == unit.cell else 0)
    return cover + state.rules.combat.smoke_cover if cell in state.smoke else cover


def forecast(state: State, attacker: Unit, origin: Cell, target: Unit) -> Forecast:
    """What an attack from `origin` would do, given that it is legal, before passive abilities."""
    ours, theirs = state.kind(attacker), state.kind(target)
    flank = flank_percent(state, attacker, origin, target)
    power = ours.power[theirs.unit_class]
    cover = shield(state, target, theirs, target.cell)
    dealt = min(target.hp, damage(power, attacker.hp, cover, flank))
    returned = 0
    if (
        dealt < target.hp
        and state.board.distance(origin, target.cell) == 1
        and theirs.hits(ours, 1)
    ):
        power = theirs.power[ours.unit_class]
        returned = damage(power, target.hp - dealt, shield(state, attacker, ours, origin))
    return Forecast(dealt, min(attacker.hp, returned), flank)

"""R: what the enemy could do to a unit at each hex, shared out by target saturation."""

from dataclasses import dataclass

import numpy as np

from hexfront.players.decision import Column
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.combat import NO_FLANK, damage
from hexfront.rules.ruleset import MAX_HP
from hexfront_ai.bits import Indexes, contain, cut, members
from hexfront_ai.field import Field
from hexfront_ai.options import Option
from hexfront_ai.profile import RiskWeights
from hexfront_ai.roles import holds_vip

MOST_RISK = 7.0
_LEAST_APPEAL = 0.2


@dataclass(frozen=True, slots=True)
class Menace:
    """An enemy that could attack the mover somewhere."""

    enemy: Unit
    marker: bool
    hits: int
    """Counted from the mover's base."""
    others: int
    """Our other units that it could attack, counted from `base`."""
    base: int

    def other_targets(self) -> tuple[Cell, ...]:
        return tuple(members(self.others, self.base))


@dataclass(frozen=True, slots=True)
class Risk:
    """The tables have a row for each menace, and a column for each choice of the mover."""

    R: Column
    menaces: list[Menace]
    parts: Column
    damage: Column
    shares: Column
    worst: Column
    """The hp lost if every enemy attacks this unit."""


def find_menaces(
    field: Field, unit: Unit, cells: Indexes, area: int, base: int, weights: RiskWeights
) -> list[Menace]:
    """Each enemy's reach respects our other units and their zones, with the mover lifted off."""
    near = field.roster.near(cells)
    if not near:
        return []
    kinds, teams = field.atlas.kinds, field.state.scenario.teams
    unit_class = kinds[unit.kind].unit_class
    presence = field.presence.copy()
    presence.toggle(unit)
    ours, prey, menaces = presence.teams[field.team], {}, []
    for enemy, marker in near:
        kind = kinds[enemy.kind]
        if not kind.power.get(unit_class) or (marker and not weights.marker):
            continue
        if weights.horizon and field.state.board.distance(enemy.cell, unit.cell) > weights.horizon:
            continue
        if not field.roster.could_hit(enemy, area, base):
            continue
        reach = presence.reach(enemy)
        if hits := cut(reach.hits, base - reach.base) & area:
            if enemy.kind not in prey:
                prey[enemy.kind] = presence.prey(kind, teams[enemy.side]) & ours
            others = reach.hits & cut(prey[enemy.kind], reach.base)
            menaces.append(Menace(enemy, marker, hits, others, reach.base))
    return menaces


def weigh_risk(
    field: Field,
    unit: Unit,
    menaces: list[Menace],
    cells: Indexes,
    area: int,
    base: int,
    options: list[Option],
    doomed: Cell | None,
    weights: RiskWeights,
) -> Risk:
    """`cells` are where the mover could wait, followed by the hex of each option.

    An attack on `doomed` is taken to remove it, since the rest of a gang will.
    """
    count = len(cells)
    if not menaces:
        empty = np.zeros((0, count))
        return Risk(np.zeros(count), [], empty, empty, empty, np.zeros(count))
    kinds = field.atlas.kinds
    kind = kinds[unit.kind]
    exposed = contain([menace.hits for menace in menaces], area, cells - base)
    their_hp = np.array([[menace.enemy.hp] for menace in menaces]).repeat(count, axis=1)
    our_hp = np.full(count, unit.hp)
    rows = {menace.enemy.cell: row for row, menace in enumerate(menaces) if not menace.marker}
    for column, option in enumerate(options, count - len(options)):
        if option.target:
            row = rows.get(option.target.cell)
            if row is not None:
                if option.damage >= option.target.hp or option.target.cell == doomed:
                    exposed[row, column] = False
                elif weights.after_action:
                    their_hp[row, column] -= option.damage
            if weights.after_action:
                our_hp[column] = max(1, unit.hp - option.returned)

    power = np.array([[kinds[menace.enemy.kind].power[kind.unit_class]] for menace in menaces])
    cover = field.atlas.cover[kind.unit_class].take(cells)
    blow = np.maximum(1, (power * (their_hp + 2) + 6) // 12 - cover) * exposed
    hurt = np.minimum(blow, our_hp)
    value = hurt
    if weights.in_value or weights.saturation == "best":
        value = (hurt + (hurt == our_hp) * (weights.kill * MAX_HP)) * field.hp_worth(unit)
    shares = _shares(field, unit, menaces, value, weights) * exposed
    if weights.marker and any(menace.marker for menace in menaces):
        shares *= np.array([[weights.marker if menace.marker else 1] for menace in menaces])

    if weights.in_value:
        aboard = sum(field.hp_worth(each) * each.hp for each in unit.cargo)
        scale = (1 + aboard / field.price(unit)) * _importance(unit, weights) / weights.full_loss
        losses = shares * value * scale
        most = np.minimum(1, (our_hp / MAX_HP + weights.kill) * field.price(unit) * scale)
    else:
        losses, most = shares * hurt / our_hp, np.ones(count)
    total = losses.sum(axis=0)
    parts = losses * (-MOST_RISK * most / np.maximum(total, most))
    risk = -MOST_RISK * np.minimum(total, most)
    worst = blow.sum(axis=0)
    if unit.vip:
        flank = field.state.rules.combat.pincer_percent
        worst += (exposed * -(-power * (flank - NO_FLANK) // NO_FLANK)).sum(axis=0) * (
            exposed.sum(axis=0) > 1
        )
    return Risk(risk, menaces, parts, hurt, shares, worst)


def breakthrough(field: Field, unit: Unit, cells: Indexes, area: int, base: int) -> Column:
    """The hp that the unit could lose at each of `cells` if those who screen it were killed."""
    unit_class = field.state.kind(unit).unit_class
    hits, blows = [], []
    for enemy, _ in field.roster.near(cells):
        if power := field.state.kind(enemy).power.get(unit_class):
            hits.append(field.roster.could_hit(enemy, area, base))
            blows.append(damage(power, enemy.hp, 0))
    if not hits:
        return np.zeros(len(cells))
    lost: Column = np.array(blows, np.float64) @ contain(hits, area, cells - base)
    return lost


def _importance(unit: Unit, weights: RiskWeights) -> float:
    return weights.vip if holds_vip(unit) else 1


def _shares(
    field: Field, unit: Unit, menaces: list[Menace], value: Column, weights: RiskWeights
) -> Column:
    """An enemy attacks once, so its shares among its targets sum to at most 1."""
    if weights.saturation == "none":
        return np.ones((len(menaces), 1))
    if weights.saturation == "even":
        return np.array([[1 / (1 + menace.others.bit_count())] for menace in menaces])
    rivals = np.array([[_appeal_of_others(field, menace, weights)] for menace in menaces])
    appeal = (np.maximum(value, _LEAST_APPEAL) * _importance(unit, weights)) ** weights.sharpness
    shares: Column = appeal / (appeal + rivals)
    return shares


def _appeal_of_others(field: Field, menace: Menace, weights: RiskWeights) -> float:
    kinds, cover = field.atlas.kinds, field.atlas.ground.cover
    power, hp, total = kinds[menace.enemy.kind].power, menace.enemy.hp, 0.0
    for cell in members(menace.others, menace.base):
        other = field.unit_on(cell)
        kind = kinds[other.kind]
        hurt: float = damage(power[kind.unit_class], hp, cover[kind.unit_class][cell])
        if hurt >= other.hp:
            hurt = other.hp + weights.kill * MAX_HP
        value = max(hurt * field.hp_worth(other), _LEAST_APPEAL)
        total += (value * _importance(other, weights)) ** weights.sharpness
    return total

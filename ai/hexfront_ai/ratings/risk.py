"""R: what the enemy could do to a unit at each hex, shared out by target saturation."""

from dataclasses import dataclass

import numpy as np

from hexfront.players.decision import Column
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP, damage
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Indexes, contain, cut, members
from hexfront_ai.analysis.occupancy import Occupancy
from hexfront_ai.analysis.roles import holds_vip
from hexfront_ai.profile.weights import RiskWeights
from hexfront_ai.ratings.options import Option

MOST_RISK = 7.0
_LEAST_APPEAL = 0.2


@dataclass(frozen=True, slots=True)
class Attacker:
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
    """The tables have a row for each attacker, and a column for each choice of the mover."""

    R: Column
    attackers: list[Attacker]
    parts: Column
    damage: Column
    shares: Column
    worst: Column
    """The hp lost if every enemy attacks this unit."""


def find_attackers(
    battle: BattleIndex, unit: Unit, near: list[tuple[Unit, bool]], area: int, base: int
) -> list[Attacker]:
    """Each enemy's reach respects our other units and their zones, with the mover lifted off.

    Its own friends are taken to step off its firing hexes, unless they hold their ground.
    """
    if not near:
        return []
    occupancy = battle.occupancy.copy()
    occupancy.toggle(unit)
    return attackers_among(battle, occupancy, near, area, base)


def enemies_near(
    battle: BattleIndex, unit: Unit, cells: Indexes, area: int, base: int, weights: RiskWeights
) -> list[tuple[Unit, bool]]:
    """Each (enemy, whether it is a marker) that could hit the unit if nobody were in its way."""
    kind_of, distance = battle.board_index.kind, battle.state.board.distance
    unit_class, horizon = kind_of(unit).unit_class, 0 if unit.vip else weights.horizon
    return [
        (enemy, marker)
        for enemy, marker in battle.goal_table.near(cells)
        if kind_of(enemy).power.get(unit_class)
        and (weights.marker or not marker)
        and not (horizon and distance(enemy.cell, unit.cell) > horizon)
        and battle.goal_table.could_hit(enemy, area, base)
    ]


def attackers_among(
    battle: BattleIndex, occupancy: Occupancy, near: list[tuple[Unit, bool]], area: int, base: int
) -> list[Attacker]:
    """Those that reach `area` past the units of this occupancy."""
    kind_of, teams = battle.board_index.kind, battle.state.scenario.teams
    ours, prey, attackers = occupancy.teams[battle.team], {}, []
    for enemy, marker in near:
        reach = occupancy.reach(enemy, given_way=True)
        if hits := cut(reach.hits, base - reach.base) & area:
            if enemy.kind not in prey:
                prey[enemy.kind] = occupancy.prey(kind_of(enemy), teams[enemy.side]) & ours
            others = reach.hits & cut(prey[enemy.kind], reach.base)
            attackers.append(Attacker(enemy, marker, hits, others, reach.base))
    return attackers


def weigh_risk(
    battle: BattleIndex,
    unit: Unit,
    attackers: list[Attacker],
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
    if not attackers:
        empty = np.zeros((0, count))
        return Risk(np.zeros(count), [], empty, empty, empty, np.zeros(count))
    kind_of = battle.board_index.kind
    kind = kind_of(unit)
    exposed = contain([attacker.hits for attacker in attackers], area, cells - base)
    their_hp = np.array([[attacker.enemy.hp] for attacker in attackers]).repeat(count, axis=1)
    our_hp = np.full(count, unit.hp)
    rows = {
        attacker.enemy.cell: row for row, attacker in enumerate(attackers) if not attacker.marker
    }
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

    powers = [kind_of(attacker.enemy).power[kind.unit_class] for attacker in attackers]
    blow = battle.board_index.blows(powers, their_hp, kind, cells) * exposed
    hurt = np.minimum(blow, our_hp)
    value = hurt
    if weights.in_value or weights.saturation == "best":
        value = (hurt + (hurt == our_hp) * (weights.kill * MAX_HP)) * battle.hp_worth(unit)
    shares = _shares(battle, unit, attackers, value, weights) * exposed
    if weights.marker and any(attacker.marker for attacker in attackers):
        shares *= np.array([[weights.marker if attacker.marker else 1] for attacker in attackers])

    if weights.in_value:
        aboard = sum(battle.hp_worth(each) * each.hp for each in unit.cargo)
        scale = (1 + aboard / battle.price(unit)) * _importance(unit, weights) / weights.full_loss
        losses = shares * value * scale
        most = np.minimum(1, (our_hp / MAX_HP + weights.kill) * battle.price(unit) * scale)
    else:
        losses, most = shares * hurt / our_hp, np.ones(count)
    total = losses.sum(axis=0)
    parts = losses * (-MOST_RISK * most / np.maximum(total, most))
    risk = -MOST_RISK * np.minimum(total, most)
    worst = blow.sum(axis=0)
    if unit.vip:
        pincer = battle.state.rules.combat.pincer_percent
        pincer += max(kind_of(attacker.enemy).flank_percent for attacker in attackers)
        flanked = battle.board_index.blows(powers, their_hp, kind, cells, pincer)
        worst = np.where(exposed.sum(axis=0) > 1, (flanked * exposed).sum(axis=0), worst)
    return Risk(risk, attackers, parts, hurt, shares, worst)


def breakthrough(battle: BattleIndex, unit: Unit, cells: Indexes, area: int, base: int) -> Column:
    """The hp that the unit could lose at each of `cells` if those who screen it were killed."""
    kind = battle.state.kind(unit)
    hits, blows = [], []
    for enemy, _ in battle.goal_table.near(cells):
        if power := battle.board_index.kind(enemy).power.get(kind.unit_class):
            hits.append(battle.goal_table.could_hit(enemy, area, base))
            blows.append(damage(power, enemy.hp, kind.defence))
    if not hits:
        return np.zeros(len(cells))
    lost: Column = np.array(blows, np.float64) @ contain(hits, area, cells - base)
    return lost


def _importance(unit: Unit, weights: RiskWeights) -> float:
    return weights.vip if holds_vip(unit) else 1


def _shares(
    battle: BattleIndex, unit: Unit, attackers: list[Attacker], value: Column, weights: RiskWeights
) -> Column:
    """An enemy attacks once, so its shares among its targets sum to at most 1."""
    if weights.saturation == "none":
        return np.ones((len(attackers), 1))
    if weights.saturation == "even":
        return np.array([[1 / (1 + attacker.others.bit_count())] for attacker in attackers])
    rivals = np.array([[_appeal_of_others(battle, attacker, weights)] for attacker in attackers])
    appeal = (np.maximum(value, _LEAST_APPEAL) * _importance(unit, weights)) ** weights.sharpness
    shares: Column = appeal / (appeal + rivals)
    return shares


def _appeal_of_others(battle: BattleIndex, attacker: Attacker, weights: RiskWeights) -> float:
    kind_of, shield = battle.board_index.kind, battle.board_index.ground.shield
    power, hp, total = kind_of(attacker.enemy).power, attacker.enemy.hp, 0.0
    for cell in members(attacker.others, attacker.base):
        other = battle.unit_on(cell)
        kind = kind_of(other)
        hurt: float = damage(power[kind.unit_class], hp, shield(kind, cell))
        if hurt >= other.hp:
            hurt = other.hp + weights.kill * MAX_HP
        value = max(hurt * battle.hp_worth(other), _LEAST_APPEAL)
        total += (value * _importance(other, weights)) ** weights.sharpness
    return total

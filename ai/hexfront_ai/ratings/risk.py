"""R: what the enemy could do to a unit at each hex, shared out by target saturation."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from hexfront.players.decision import Column
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP, NO_FLANK, damage
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Indexes, contain, cut, members
from hexfront_ai.analysis.goal_table import NearEnemy
from hexfront_ai.analysis.occupancy import Occupancy, Reach
from hexfront_ai.analysis.roles import holds_vip
from hexfront_ai.profile.weights import RiskWeights
from hexfront_ai.ratings.options import Option

MOST_RISK = 7.0
_LEAST_APPEAL = 0.2


class Attacker(Struct, frozen=True):
    """An enemy that could attack the mover somewhere."""

    enemy: Unit
    marker: bool
    hits: int
    """Counted from the mover's base."""
    others: int
    """Our other units that it could attack, counted from the base of its `reach`."""
    reach: Reach

    def other_targets(self) -> tuple[Cell, ...]:
        return tuple(members(self.others, self.reach.base))


class Risk(Struct, frozen=True):
    """The tables have a row for each attacker, and a column for each choice of the mover."""

    R: Column
    attackers: list[Attacker]
    losses: Column
    """In proportion to each attacker's part of R."""
    damage: Column
    shares: Column
    blows: Column
    """As `damage`, but not cut to the unit's hp. A vip's are those of a pincer where one may be."""

    @property
    def parts(self) -> Column:
        total = self.losses.sum(axis=0)
        parts: Column = self.losses * (self.R / np.where(total, total, 1))
        return parts

    @property
    def worst(self) -> Column:
        """The hp lost if every enemy attacks this unit."""
        worst: Column = self.blows.sum(axis=0)
        return worst


class Exposure:
    """The enemies that could attack one unit on some of its hexes, once it has left its own.

    Each enemy's reach respects our other units and their zones. Its own friends are taken to
    step off its firing hexes, unless they hold their ground.
    """

    def __init__(
        self,
        battle: BattleIndex,
        unit: Unit,
        cells: Indexes,
        area: int,
        base: int,
        weights: RiskWeights,
    ) -> None:
        """`area` is `cells` as a set, counted from `base`."""
        self.battle, self.unit, self.weights = battle, unit, weights
        self.cells, self.area, self.base = cells, area, base
        self.kind, distance = battle.board_index.kind(unit), battle.state.board.distance
        horizon = 0 if unit.vip else weights.horizon
        self.near = [
            each
            for each in battle.goal_table.could_hit(cells, area, base, self.kind.unit_class)
            if (weights.marker or not each.marker)
            and not (horizon and distance(each.enemy.cell, unit.cell) > horizon)
        ]
        self.occupancy = battle.occupancy
        """With the unit lifted off, if any enemy is near."""
        self.attackers: list[Attacker] = []
        if self.near:
            self.occupancy = battle.occupancy.copy()
            self.occupancy.toggle(unit)
            self.attackers = self.attackers_among(self.near, self.occupancy)

    def attackers_among(self, near: Sequence[NearEnemy], occupancy: Occupancy) -> list[Attacker]:
        """Those that reach the unit past the units of this occupancy."""
        kind_of, teams = self.battle.board_index.kind, self.battle.state.scenario.teams
        ours, prey, attackers = occupancy.teams[self.battle.team], {}, []
        for each in near:
            enemy = each.enemy
            reach = occupancy.reach(enemy, given_way=True)
            if hits := cut(reach.hits, self.base - reach.base) & self.area:
                if enemy.kind not in prey:
                    prey[enemy.kind] = occupancy.prey(kind_of(enemy), teams[enemy.side]) & ours
                others = reach.hits & cut(prey[enemy.kind], reach.base)
                attackers.append(Attacker(enemy, each.marker, hits, others, reach))
        return attackers

    def weigh(self, attackers: list[Attacker], options: list[Option], doomed: Cell | None) -> Risk:
        """The cells are where the mover could wait, followed by the hex of each option.

        An attack on `doomed` is taken to remove it, since the rest of a gang will.
        """
        battle, unit, weights, count = self.battle, self.unit, self.weights, len(self.cells)
        if not attackers:
            empty = np.zeros((0, count))
            return Risk(np.zeros(count), [], empty, empty, empty, empty)
        exposed = contain([each.hits for each in attackers], self.area, self.cells - self.base)
        our_hp: Column | float = float(unit.hp)
        if weights.after_action and any(option.returned for option in options):
            left = [max(1.0, unit.hp - option.returned) for option in options]
            our_hp = np.array([our_hp] * (count - len(options)) + left)
        rows = {each.enemy.cell: row for row, each in enumerate(attackers) if not each.marker}
        wounds = []
        for column, option in enumerate(options, count - len(options)):
            if option.target and (row := rows.get(option.target.cell)) is not None:
                if option.damage >= option.target.hp or option.target.cell == doomed:
                    exposed[row, column] = False
                elif weights.after_action:
                    wounds.append((row, column, option))

        blows = self._blows(attackers, wounds, NO_FLANK) * exposed
        value = hurt = np.minimum(blows, our_hp)
        if weights.in_value or weights.saturation == "best":
            value = np.where(hurt == our_hp, our_hp + weights.kill * MAX_HP, hurt)
            value *= battle.hp_worth(unit)
        shares = self._shares(attackers, value) * exposed
        if weights.marker and len(rows) < len(attackers):
            shares *= np.array([[weights.marker if each.marker else 1] for each in attackers])

        most: Column | float = 1.0
        if weights.in_value:
            price = battle.price(unit)
            aboard = sum(battle.hp_worth(each) * each.hp for each in unit.cargo)
            scale = (1 + aboard / price) * _importance(unit, weights) / weights.full_loss
            losses = shares * value * scale
            most = np.minimum(1, (our_hp / MAX_HP + weights.kill) * price * scale)
        else:
            losses = shares * hurt / our_hp
        risk = -MOST_RISK * np.minimum(np.add.reduce(losses), most)
        if unit.vip:
            pincer = battle.state.rules.combat.pincer_percent
            pincer += max(battle.board_index.kind(each.enemy).flank_percent for each in attackers)
            flanked = self._blows(attackers, wounds, pincer) * exposed
            blows = np.where(exposed.sum(axis=0) > 1, flanked, blows)
        return Risk(risk, attackers, losses, hurt, shares, blows)

    def breakthrough(self) -> Column:
        """The hp that the unit could lose at each cell if those who screen it were killed."""
        battle, kind = self.battle, self.battle.state.kind(self.unit)
        near = battle.goal_table.could_hit(self.cells, self.area, self.base, kind.unit_class)
        if not near:
            return np.zeros(len(self.cells))
        blows = [damage(self._power(each.enemy), each.enemy.hp, kind.defence) for each in near]
        hits = contain([each.hits for each in near], self.area, self.cells - self.base)
        lost: Column = np.array(blows, np.float64) @ hits
        return lost

    def _power(self, enemy: Unit) -> int:
        return self.battle.board_index.kind(enemy).power[self.kind.unit_class]

    def _blows(
        self, attackers: list[Attacker], wounds: list[tuple[int, int, Option]], percent: int
    ) -> Column:
        """`wounds` are the rows and columns at which an option has hurt the attacker first."""
        board_index, kind = self.battle.board_index, self.kind
        strikers = [(self._power(each.enemy), each.enemy.hp) for each in attackers]
        blows = board_index.blows(strikers, kind, self.cells, percent)
        for row, column, option in wounds:
            (power, hp), shield = strikers[row], board_index.ground.shield(kind, option.order.to)
            blows[row, column] = damage(power, hp - option.damage, shield, percent)
        return blows

    def _shares(self, attackers: list[Attacker], value: Column) -> Column:
        """An enemy attacks once, so its shares among its targets sum to at most 1."""
        weights = self.weights
        if weights.saturation == "none" or not any(each.others for each in attackers):
            return np.ones((len(attackers), 1))
        if weights.saturation == "even":
            return np.array([[1 / (1 + each.others.bit_count())] for each in attackers])
        rivals = np.array([self._appeal_of_others(each) for each in attackers])
        appeal = np.maximum(value, _LEAST_APPEAL)
        if holds_vip(self.unit):
            appeal *= weights.vip
        appeal **= weights.sharpness
        shares: Column = appeal / (appeal + rivals[:, None])
        return shares

    def _appeal_of_others(self, attacker: Attacker) -> float:
        battle, weights = self.battle, self.weights
        kind_of, shield = battle.board_index.kind, battle.board_index.ground.shield
        power, hp, total = kind_of(attacker.enemy).power, attacker.enemy.hp, 0.0
        for cell in members(attacker.others, attacker.reach.base):
            other = battle.unit_on(cell)
            kind = kind_of(other)
            hurt: float = damage(power[kind.unit_class], hp, shield(kind, cell))
            if hurt >= other.hp:
                hurt = other.hp + weights.kill * MAX_HP
            value = max(hurt * battle.hp_worth(other), _LEAST_APPEAL)
            total += (value * _importance(other, weights)) ** weights.sharpness
        return total


def _importance(unit: Unit, weights: RiskWeights) -> float:
    return weights.vip if holds_vip(unit) else 1

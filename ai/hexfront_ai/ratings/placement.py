"""The terms that a hex has whatever the unit does there."""

import numpy as np

from hexfront.players.decision import Column
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.check import site_refusal
from hexfront.rules.economy import repairs_at
from hexfront.rules.formulas import repair_gain
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Indexes, contain, cut, members, spread
from hexfront_ai.analysis.nearby import capturer_near, friends_near, nearest_first
from hexfront_ai.analysis.occupancy import Reach
from hexfront_ai.analysis.roles import holds_vip
from hexfront_ai.profile.weights import PlaceWeights
from hexfront_ai.ratings.exchanges import DECISIVE
from hexfront_ai.ratings.options import sites_in

_FELLOWS_RANGE = 9


class PlaceTerms:
    def __init__(
        self, battle: BattleIndex, unit: Unit, reach: Reach, cells: Indexes, area: int
    ) -> None:
        self.battle, self.unit, self.reach = battle, unit, reach
        self.cells, self.area = cells, area
        self.kind = battle.state.kind(unit)
        self.terms: dict[str, Column] = {}

    def rate(self, weights: PlaceWeights, seed: int) -> dict[str, Column]:
        battle, unit, state = self.battle, self.unit, self.battle.state
        cover = battle.board_index.cover[self.kind.unit_class]
        self.terms["cover"] = weights.cover * cover.take(self.cells)
        for site in sites_in(battle, self.reach):
            self._rate_site(site, weights)
        if weights.make_way:
            self._make_way(weights)
        if weights.support or weights.battery:
            self._formation(weights)
        if weights.unseen and state.scenario.fog:
            self._unseen_ground(weights.unseen)
        if weights.whim:
            salt = roll(seed, state.round, unit.id, "whim") % 2**30 | 1
            self.terms["whim"] = np.multiply(self.cells * salt % 1009, weights.whim / 1009)
        for side, cell in state.scenario.objectives.exits if weights.exits else ():
            if side == unit.side and holds_vip(unit):
                self._add("exit", cell, 10 * DECISIVE)
            elif self._vip_is_coming(side, cell):
                self._add("make way", cell, -weights.make_way * weights.make_way_exit)
        return self.terms

    def _add(self, name: str, cell: Cell, value: float) -> None:
        if value:
            self.terms[name] = self.terms.get(name, 0) + (self.cells == cell) * value

    def _vip_is_coming(self, side: int, exit_cell: Cell) -> bool:
        """Whether a vip of that side, if it is ours or an ally, is within two moves of its exit."""
        state = self.battle.state
        return any(
            vip.side == side
            and state.board.distance(vip.cell, exit_cell) <= 2 * state.kind(vip).move + 1
            for vip in map(self.battle.unit_on, self.battle.vips)
        )

    def _rate_site(self, site: Cell, weights: PlaceWeights) -> None:
        battle, unit, state = self.battle, self.unit, self.battle.state
        building, owner = state.scenario.ground.buildings[site], state.owners.get(site)
        if unit.hp < weights.repair_below_hp and repairs_at(state, unit, site):
            mended = repair_gain(state.rules.economy.repair, unit.hp) * battle.hp_worth(unit)
            self._add("repair", site, weights.repair + weights.repair_value * mended)
        if state.scenario.allied(owner, unit.side):
            vital = site in battle.suitability.defended or site in battle.stakes.defended
            guard = weights.guard_hq if vital else weights.guard
            if guard and capturer_near(battle, site):
                self._add("guard", site, guard)
            return
        if building.builds and owner is not None:
            self._add("blockade", site, weights.blockade)
        if weights.make_way and not self.kind.captures:
            friends = self._friends_near(site, 6)
            if any(state.kind(friend).captures for friend in friends):
                factor = weights.make_way_hq if building.headquarters else 1
                self._add("make way", site, -weights.make_way * factor)

    def _make_way(self, weights: PlaceWeights) -> None:
        """Leave bridges to the strong, and a team factory's last free hex to its next unit."""
        battle, unit, base = self.battle, self.unit, self.reach.base
        weight, weak = weights.make_way, weights.weak_hp
        if unit.hp <= weak and self.kind.domain == "land":
            narrow = battle.board_index.chokepoints.take(self.cells)
            if narrow.any() and any(f.hp > weak for f in self._friends_near(unit.cell, 4)):
                self.terms["make way"] = self.terms.get("make way", 0) - weight * narrow
        beside = spread(self.reach.stands, battle.board_index.stride) | self.reach.stands
        taken = battle.occupancy.everyone ^ 1 << unit.cell
        for site in members(beside & cut(battle.board_index.sites, base), base):
            free = battle.board_index.yards.get(site, 0) & ~taken
            if free.bit_count() == 1 and self._will_build(site):
                cell = free.bit_length() - 1
                self._add("make way", cell, -weights.make_way_factory * weight)

    def _will_build(self, site: Cell) -> bool:
        state = self.battle.state
        owner = state.owners.get(site)
        if owner == self.unit.side:
            return not site_refusal(state, site)
        return state.allied(owner, self.unit.side)

    def _formation(self, weights: PlaceWeights) -> None:
        battle, board_index, base = self.battle, self.battle.board_index, self.reach.base
        window = board_index.grow(self.area, base, 3)
        friends = (
            cut(battle.occupancy.teams[battle.team], base) & window ^ 1 << self.unit.cell - base
        )
        sets = [spread(friends, board_index.stride), board_index.grow(friends, base, 2)]
        if self.kind.moves_or_fires:
            prey = cut(battle.occupancy.prey(self.kind, battle.team), base) & window
            nearest, farthest = self.kind.range
            sets += [
                board_index.ring(cell, nearest, farthest, base) for cell in members(prey, base)
            ]
        held = contain(sets, self.area, self.cells - base)
        self.terms["support"] = np.add(held[0], held[1], dtype=float) * (weights.support / 2)
        if len(sets) > 2:
            self.terms["battery"] = np.sqrt(held[2:].sum(axis=0)) * weights.battery

    def _unseen_ground(self, weight: float) -> None:
        """In fog, the dear follow the cheap: shun hexes that are far from where anyone stands."""
        battle, base = self.battle, self.reach.base
        friends = cut(battle.occupancy.teams[battle.team], base) & battle.board_index.grow(
            self.area, base, 2
        )
        near = battle.board_index.grow(friends, base, 2)
        far = ~contain([near, battle.board_index.grow(near, base, 1)], self.area, self.cells - base)
        self.terms["unseen"] = far.sum(axis=0) * (-weight * battle.hp_worth(self.unit) / 2)

    def _friends_near(self, cell: Cell, distance: int) -> list[Unit]:
        battle = self.battle
        others = battle.occupancy.teams[battle.team] ^ 1 << self.unit.cell
        return friends_near(battle, cell, distance, others)


def straying(battle: BattleIndex, unit: Unit, cells: Indexes) -> Column:
    """Each hex's mean distance from the group around the unit, less the least such distance.

    The unit counts as one of the group, so that a lone friend pulls it less than an army does.
    """
    board_index = battle.board_index
    base = unit.cell - _FELLOWS_RANGE * board_index.stride
    around = board_index.grow(1 << unit.cell - base, base, _FELLOWS_RANGE) ^ 1 << unit.cell - base
    if not (friends := [*members(around & cut(battle.occupancy.teams[battle.team], base), base)]):
        return np.zeros(len(cells))
    ours, theirs = board_index.axes.take(cells, axis=1), board_index.axes.take(friends, axis=1)
    total = np.add.reduce(np.maximum.reduce(np.abs(ours[:, None] - theirs[:, :, None])))
    mean: Column = (total - total.item(total.argmin())) / (len(friends) + 1)
    return mean


def ahead_of_screen(battle: BattleIndex, unit: Unit, goal: Cell, cells: Indexes) -> Column:
    """How far each hex is in front of our foremost foot unit, on the way to a goal not in sight."""
    target, occupancy = battle.state.army.at(goal), battle.occupancy
    in_sight = target and not battle.state.scenario.allied(target.side, unit.side)
    screen = occupancy.classes["foot"] & occupancy.teams[battle.team]
    if in_sight or not screen or battle.state.kind(unit).unit_class in ("foot", "ship"):
        return np.zeros(len(cells))
    foremost = next(nearest_first(battle, goal, screen))
    to_goal = np.abs(
        battle.board_index.cubes.take(cells, axis=0) - battle.board_index.cubes[goal]
    ).max(axis=1)
    lead: Column = np.clip(battle.state.board.distance(foremost.cell, goal) + 1.0 - to_goal, 0, 3)
    return lead * battle.hp_worth(unit)

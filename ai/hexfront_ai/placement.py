"""The terms that a hex has whatever the unit does there."""

import numpy as np

from hexfront.players.decision import Column
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.check import site_refusal
from hexfront.rules.economy import repairs_at
from hexfront.rules.ruleset import MAX_HP
from hexfront_ai.bits import Indexes, contain, cut, members, spread
from hexfront_ai.exchanges import DECISIVE
from hexfront_ai.field import Field
from hexfront_ai.goals import capturer_near
from hexfront_ai.options import sites_in
from hexfront_ai.profile import PlaceWeights
from hexfront_ai.reach import Reach
from hexfront_ai.roles import holds_vip
from hexfront_ai.transport import nearest_first

_WEAK_HP = 4


class Placement:
    def __init__(self, field: Field, unit: Unit, reach: Reach, cells: Indexes, area: int) -> None:
        self.field, self.unit, self.reach = field, unit, reach
        self.cells, self.area = cells, area
        self.kind = field.state.kind(unit)
        self.terms: dict[str, Column] = {}

    def rate(self, weights: PlaceWeights, seed: int) -> dict[str, Column]:
        field, unit, state = self.field, self.unit, self.field.state
        cover = field.atlas.cover[self.kind.unit_class]
        self.terms["cover"] = weights.cover * cover.take(self.cells)
        for site in sites_in(field, self.reach):
            self._rate_site(site, weights)
        if weights.make_way:
            self._make_way(weights.make_way)
        if weights.support or weights.battery:
            self._formation(weights)
        if weights.unseen and state.scenario.fog:
            self._unseen_ground(weights.unseen)
        if weights.whim:
            salt = roll(seed, state.round, unit.id, "whim") % 2**30 | 1
            self.terms["whim"] = ((self.cells * salt) % 1009).astype(float) * (weights.whim / 1009)
        for side, cell in state.scenario.objectives.exits if weights.exits else ():
            if side == unit.side and holds_vip(unit):
                self._add("exit", cell, 10 * DECISIVE)
        return self.terms

    def _add(self, name: str, cell: Cell, value: float) -> None:
        if value:
            self.terms[name] = self.terms.get(name, 0) + (self.cells == cell) * value

    def _rate_site(self, site: Cell, weights: PlaceWeights) -> None:
        field, unit, state = self.field, self.unit, self.field.state
        building, owner = state.scenario.ground.buildings[site], state.owners.get(site)
        if unit.hp < weights.repair_below_hp and repairs_at(state, unit, site):
            mended = min(state.rules.economy.repair, MAX_HP - unit.hp) * field.hp_worth(unit)
            self._add("repair", site, weights.repair + weights.repair_value * mended)
        if state.scenario.allied(owner, unit.side):
            guard = weights.guard_hq if site in field.suitability.prizes else weights.guard
            if guard and capturer_near(field, site):
                self._add("guard", site, guard)
            return
        if building.builds and owner is not None:
            self._add("blockade", site, weights.blockade)
        if weights.make_way and not self.kind.captures:
            friends = self._friends_near(site, 6)
            if any(state.kind(friend).captures for friend in friends):
                self._add("make way", site, -weights.make_way * (1 + 2 * building.headquarters))

    def _make_way(self, weight: float) -> None:
        """Leave bridges to the strong, and a factory's last free hex to its next unit."""
        field, unit, state, base = self.field, self.unit, self.field.state, self.reach.base
        if unit.hp <= _WEAK_HP and self.kind.domain == "land":
            narrow = field.atlas.chokepoints.take(self.cells)
            if narrow.any() and any(f.hp > _WEAK_HP for f in self._friends_near(unit.cell, 4)):
                self.terms["make way"] = self.terms.get("make way", 0) - weight * narrow
        beside = spread(self.reach.stands, field.atlas.stride) | self.reach.stands
        for site in members(beside & cut(field.atlas.sites, base), base):
            builds = state.scenario.ground.buildings[site].builds
            if builds and not site_refusal(state, site):
                ground = state.scenario.ground
                made = [kind for kind in state.rules.units.values() if kind.domain == builds]
                free = [
                    cell
                    for cell in state.board.within(site, 0, 1)
                    if (cell == unit.cell or not state.army.at(cell))
                    and all(ground.can_stand(kind, cell) for kind in made)
                ]
                if len(free) == 1:
                    self._add("make way", free[0], -3 * weight)

    def _formation(self, weights: PlaceWeights) -> None:
        field, atlas, base = self.field, self.field.atlas, self.reach.base
        window = atlas.grow(self.area, base, 3)
        friends = cut(field.presence.teams[field.team], base) & window ^ 1 << self.unit.cell - base
        sets = [spread(friends, atlas.stride), atlas.grow(friends, base, 2)]
        if self.kind.moves_or_fires:
            prey = cut(field.presence.prey(self.kind, field.team), base) & window
            nearest, farthest = self.kind.range
            sets += [atlas.ring(cell, nearest, farthest, base) for cell in members(prey, base)]
        held = contain(sets, self.area, self.cells - base)
        self.terms["support"] = held[:2].sum(axis=0) * (weights.support / 2)
        if len(sets) > 2:
            self.terms["battery"] = np.sqrt(held[2:].sum(axis=0)) * weights.battery

    def _unseen_ground(self, weight: float) -> None:
        """In fog, the dear follow the cheap: shun hexes that are far from where anyone stands."""
        field, base = self.field, self.reach.base
        friends = cut(field.presence.teams[field.team], base) & field.atlas.grow(self.area, base, 2)
        near = field.atlas.grow(friends, base, 2)
        far = ~contain([near, field.atlas.grow(near, base, 1)], self.area, self.cells - base)
        self.terms["unseen"] = far.sum(axis=0) * (-weight * field.hp_worth(self.unit) / 2)

    def _friends_near(self, cell: Cell, distance: int) -> list[Unit]:
        field = self.field
        base = cell - distance * field.atlas.stride
        around = field.atlas.grow(1 << cell - base, base, distance)
        near = members(around & cut(field.presence.teams[field.team], base), base)
        return [field.unit_on(each) for each in near if each != self.unit.cell]


def ahead_of_screen(field: Field, unit: Unit, goal: Cell, cells: Indexes) -> Column:
    """How far each hex is in front of our foremost foot unit, on the way to a goal not in sight."""
    target, presence = field.state.army.at(goal), field.presence
    in_sight = target and not field.state.scenario.allied(target.side, unit.side)
    screen = presence.classes["foot"] & presence.teams[field.team]
    if in_sight or not screen or field.state.kind(unit).unit_class in ("foot", "ship"):
        return np.zeros(len(cells))
    foremost = next(nearest_first(field, goal, screen))
    to_goal = np.abs(field.atlas.cubes.take(cells, axis=0) - field.atlas.cubes[goal]).max(axis=1)
    lead: Column = np.clip(field.state.board.distance(foremost.cell, goal) + 1.0 - to_goal, 0, 3)
    return lead * field.hp_worth(unit)

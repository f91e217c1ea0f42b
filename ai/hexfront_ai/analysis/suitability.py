"""How well each sort of goal suits each kind of unit."""

from itertools import product
from statistics import fmean

import numpy as np

from hexfront.players.decision import Column
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ruleset import UnitKind
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import State
from hexfront_ai.profile.features import SiteFactor
from hexfront_ai.profile.weights import FittedValue, GoalWeights

_HOLDERS = ("nobody", "enemy", "us", "ally")
_OCCUPANTS = ("nobody", "enemy", "capturer", "friend")
_TYPICAL_COST = 10
_LEAST_PRICE = 1.0


class Suitability:
    """Sorts goals into numbered categories, and gives a unit a table of what each is worth."""

    def __init__(
        self, scenario: Scenario, side: int, weights: GoalWeights, value: FittedValue | None
    ) -> None:
        self.scenario, self.side, self.weights = scenario, side, weights
        rules = scenario.rules
        self._enemies = {
            key: number for number, key in enumerate(product(rules.units, (False, True)), 1)
        }
        sorts = product(rules.buildings, _HOLDERS, _OCCUPANTS)
        self._buildings = {key: n for n, key in enumerate(sorts, len(self._enemies) + 1)}
        self._tables: dict[tuple[str, bool], Column] = {}
        sites = scenario.board.sites
        self._appeal = dict.fromkeys(rules.buildings, 1.0)
        if value and weights.priced and sites:
            prices = _fitted_prices(scenario, value)
            usual = fmean(prices[site.kind] for site in sites.values())
            self._appeal = {n: round((p / usual) ** weights.priced, 4) for n, p in prices.items()}
        self.keys = [cell for cell, site in sites.items() if site.key and weights.garrison]
        self.defended = sorted({*scenario.ground.headquarters, *self.keys})
        """The buildings that are worth defending."""
        self.capturers_range = max(
            kind.move + 1 if kind.capacity and weights.garrison else kind.move * kind.captures
            for kind in scenario.every_kind
        )
        self._homes = [
            c for c in scenario.ground.headquarters if scenario.allied(sites[c].home, side)
        ]

    def enemy_category(self, enemy: Unit, marker: bool) -> int:
        return self._enemies[enemy.kind, marker]

    def site_category(self, state: State, cell: Cell, occupant: Unit | None) -> int:
        owner, allied = state.owners.get(cell), self.scenario.allied
        holder = "ally" if allied(owner, self.side) else "nobody" if owner is None else "enemy"
        who = "nobody" if occupant is None else "enemy"
        if occupant and allied(occupant.side, self.side):
            who = "capturer" if state.kind(occupant).captures else "friend"
        name = state.board.sites[cell].kind
        return self._buildings[name, "us" if owner == self.side else holder, who]

    def urgency(self, enemy: Unit) -> float:
        """A factor for what this very enemy is, or is doing."""
        weights, kind = self.weights, self.scenario.rules.units[enemy.kind]
        factor = 1 + weights.wounded * (MAX_HP - enemy.hp) / MAX_HP
        if enemy.vip:
            factor *= weights.vip
        if enemy.capture_progress:
            factor *= weights.capturing
        if kind.captures and any(
            self.scenario.board.distance(enemy.cell, home) <= kind.move + 1 for home in self._homes
        ):
            factor *= weights.intruder
        return factor

    def table(self, unit: Unit) -> Column:
        key = unit.kind, unit.hp <= self.weights.repair_at_hp
        if key not in self._tables:
            rules = self.scenario.rules
            kind = rules.units[unit.kind]
            enemies = [self._enemy(kind, rules.units[n], marker) for n, marker in self._enemies]
            buildings = [
                self._building(kind, key[1], name, holder, occupant)
                for name, holder, occupant in self._buildings
            ]
            self._tables[key] = np.array([0.0, *enemies, *buildings])
        return self._tables[key]

    def _enemy(self, ours: UnitKind, theirs: UnitKind, marker: bool) -> float:
        weights = self.weights
        worth: float = (theirs.cost / _TYPICAL_COST) ** weights.enemy_cost
        danger = 1 + weights.enemy_power * theirs.power.get(ours.unit_class, 0) / 10
        trust = weights.marker if marker else 1
        return ours.power.get(theirs.unit_class, 0) / 10 * worth / danger * trust

    def _building(self, kind: UnitKind, hurt: bool, name: str, holder: str, occupant: str) -> float:
        weights, building = self.weights, self.scenario.rules.buildings[name]
        if holder in ("us", "ally"):
            mends = holder == "us" and occupant == "nobody" and building.repairs == kind.domain
            return weights.repair if hurt and mends and self.scenario.rules.economy.repair else 0
        if kind.captures:
            if occupant == "capturer" or (occupant == "friend" and not weights.friends_make_way):
                return 0
            return (
                weights.headquarters
                if building.headquarters
                else weights.building * self._appeal[name]
            )
        if holder == "enemy" and kind.armed and occupant in ("nobody", "enemy"):
            return weights.siege if building.builds else 0
        return 0


def _fitted_prices(scenario: Scenario, value: FittedValue) -> dict[str, float]:
    """What the fitted value gives for owning a building of each kind, but for keys and HQs."""
    rules, ours = scenario.rules, value.buildings["ours"]
    spends = any(each.builds for each in scenario.ground.buildings.values())
    currency = fmean(kind.cost for kind in rules.units.values()) / 10
    return {
        name: max(
            _LEAST_PRICE,
            ours[SiteFactor.ANY]
            + ours[SiteFactor.INCOME] * 0.5 * building.income / currency * spends
            + ours[SiteFactor.BUILDS] * bool(building.builds),
        )
        for name, building in rules.buildings.items()
    }

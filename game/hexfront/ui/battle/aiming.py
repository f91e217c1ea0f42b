"""Where one ability of a selected unit can be aimed, and the order that each hex stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from hexfront.rules.abilities import abilities_of, aims_from, use_refusal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order, Refusal
from hexfront.rules.consequences import consequences
from hexfront.rules.ruleset import Ability
from hexfront.rules.state import State
from hexfront.ui.battle.threats import Danger, danger


@dataclass
class Aiming:
    """An ability whose target the player is choosing."""

    view: State
    unit: Unit
    name: str
    origins: Sequence[Cell]
    """Where the unit may stand to use it, the safest first."""

    @cached_property
    def ability(self) -> Ability:
        return abilities_of(self.view, self.unit)[self.name]

    @cached_property
    def ways(self) -> dict[Cell, list[Order]]:
        """By the hex to pick. For an ability with no target, that is where the unit stands."""
        found: dict[Cell, list[Order]] = {}
        for origin in self.origins:
            for aim in aims_from(self.view, self.unit, origin, self.name):
                order = Order(self.unit.id, origin, "use", aim, ability=self.name)
                found.setdefault(origin if aim is None else aim, []).append(order)
        return found

    @cached_property
    def landing_danger(self) -> dict[Cell, Danger]:
        """On the hexes that the ability could put the unit on."""
        free = [cell for cell in self.ways if not self.view.army.at(cell)]
        return danger(self.view, self.unit, free) if "drop" in self.ability.verbs else {}

    def order_at(self, cell: Cell) -> Order | None:
        """From the safest hex, unless a push from another would do more."""
        ways = self.ways.get(cell, [])
        if ways[1:] and self.ability.verbs & {"push", "pull"}:
            return max(ways, key=self._gain)
        return ways[0] if ways else None

    def refusal_at(self, cell: Cell) -> Refusal:
        """For a hex that is not on offer."""
        view, unit = self.view, self.unit
        if self.ability.target == "self":
            return Refusal.USELESS if cell in self.origins else Refusal.WRONG_TARGET
        origins = [unit.cell] if self.ability.stationary else self.origins
        reasons = (use_refusal(view, unit, origin, self.name, cell) for origin in origins)
        return next((r for r in reasons if r and r != Refusal.OUT_OF_RANGE), Refusal.OUT_OF_RANGE)

    def _gain(self, order: Order) -> int:
        view, changes = self.view, consequences(self.view, order).hp
        hit = filter(None, map(view.army.get, changes))
        return sum(changes[u.id] * (1 if view.allied(u.side, self.unit.side) else -1) for u in hit)

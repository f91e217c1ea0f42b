"""Where the enemy could fire in its next turn, as a view has it."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfront.rules.abilities import abilities_of
from hexfront.rules.ability_danger import AbilityDanger
from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Cell
from hexfront.rules.danger import can_step_aside, firing_places
from hexfront.rules.fog.guesses import with_last_seen
from hexfront.rules.next_turn import foreseen
from hexfront.rules.state import State


class EnemyReach:
    """The hexes that enemies could fire on next turn, if the side's units stay where they are."""

    def __init__(self, view: State, side: int) -> None:
        self._view, believed = view, with_last_seen(view)
        self.enemies = [unit for unit in believed.army if not view.allied(unit.side, side)]
        self._standing = Army.of(
            unit
            for unit in view.army
            if view.allied(unit.side, side) or not can_step_aside(unit, view.kind(unit))
        )
        self._fields: dict[int, set[Cell]] = {}

    def span(self, enemy: Unit) -> int:
        """The farthest that it could strike in its next turn, with any power that it may use."""
        view = foreseen(self._view, self._view.to_move)
        if view.rules.has_abilities:
            field = set().union(*self.of([enemy]))
            return max([0, *(view.board.distance(enemy.cell, cell) for cell in field)])
        return view.kind(enemy).span

    def of(self, enemies: Iterable[Unit]) -> tuple[set[Cell], set[Cell]]:
        """The reach of those in sight, and what those that were last seen add to it."""
        known, guessed = set[Cell](), set[Cell]()
        for enemy in enemies:
            if enemy.id not in self._fields:
                alone = replace(self._view, army=self._standing.put(enemy))
                self._fields[enemy.id] = field_of_fire(alone, enemy)
            (known if self._view.army.get(enemy.id) else guessed).update(self._fields[enemy.id])
        return known, guessed - known


def field_of_fire(view: State, unit: Unit) -> set[Cell]:
    """Every hex that the unit's weapons and its own abilities could reach in its next turn."""
    view = foreseen(view, view.to_move)
    if view.rules.has_abilities and abilities_of(view, unit):
        foes = [each for each in view.army if not view.allied(each.side, unit.side)]
        side = foes[0].side if foes else view.to_move
        return AbilityDanger(view, side, [unit], foes).field_of(unit)
    kind = view.kind(unit)
    origins = firing_places(view, unit) if kind.armed else {}
    return {cell for origin in origins for cell in view.board.within(origin, *kind.range)}

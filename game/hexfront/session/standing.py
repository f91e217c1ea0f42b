"""Orders that last over several turns: to march somewhere, or to sleep. They read only a view."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront.rules.formulas import strike_span
from hexfront.rules.movement import distances, reach
from hexfront.rules.ruleset import Movement
from hexfront.rules.state import State

_FIELDS_KEPT = 16


class StandingOrder(Struct, frozen=True):
    """A unit's order to march to a hex, or to sleep, over several turns."""

    goal: Cell | None
    """None for a unit that sleeps."""
    hp: int
    known: tuple[int, ...] = ()
    """The enemies that were near when it was given, which are no reason to stop."""
    tried_in: int = 0
    """The last round in which the unit marched, so that a move that is undone stays undone."""


class Halt(Struct, frozen=True):
    """A standing order has ended, because of an enemy."""

    unit: Unit


class StandingOrders:
    """Gives and follows the standing orders in `given`, which go by unit id."""

    def __init__(self, given: dict[int, StandingOrder]) -> None:
        self.given = given
        self._field = lru_cache(_FIELDS_KEPT)(self._measure)
        self._view: State | None = None

    def march(self, view: State, unit: Unit, goal: Cell) -> bool:
        """False if the ground allows no way there."""
        if unit.stance == "hold" or unit.cell not in self._distances(view, unit, goal):
            return False
        near = _enemies_near(view, unit, (unit.cell, self._next_stop(view, unit, goal)))
        self.given[unit.id] = StandingOrder(goal, unit.hp, tuple(sorted(near)))
        return True

    def sleep(self, view: State, unit: Unit) -> None:
        near = _enemies_near(view, unit, [unit.cell])
        self.given[unit.id] = StandingOrder(None, unit.hp, tuple(sorted(near)))

    def way(self, view: State, unit: Unit, goal: Cell) -> list[Cell]:
        """Over the ground alone, both ends included. Empty if there is none."""
        field = self._distances(view, unit, goal)
        cells = [unit.cell] if unit.cell in field else []
        entry = view.scenario.ground.costs[view.kind(unit).movement]
        while cells and cells[-1] != goal:
            onward = (c for c in view.board.neighbours(cells[-1]) if c in field)
            cells.append(min(onward, key=lambda c: 0 if c == goal else field[c] + entry[c]))
        return cells

    def next_step(self, view: State) -> Order | Halt | None:
        """What is due for the side to move. The unit nearest its goal goes first, to make room."""
        ready = [u for u in view.army.of_side(view.to_move) if u.id in self.given and not u.acted]
        for unit in sorted(ready, key=lambda each: self._left(view, each)):
            order = self.given[unit.id]
            if order.tried_in == view.round:
                continue
            stop = unit.cell if order.goal is None else self._next_stop(view, unit, order.goal)
            newcomers = _enemies_near(view, unit, (unit.cell, stop)).difference(order.known)
            if newcomers or unit.hp < order.hp:
                del self.given[unit.id]
                return Halt(unit)
            self.given[unit.id] = replace(order, hp=unit.hp, tried_in=view.round)
            if stop == order.goal or (stop == unit.cell and self._has_arrived(view, unit)):
                del self.given[unit.id]
            if stop != unit.cell:
                return Order(unit.id, stop)
        return None

    def _has_arrived(self, view: State, unit: Unit) -> bool:
        """For a unit that can get no nearer: whether nobody ahead of it is still on the way."""
        goal, left = self.given[unit.id].goal, self._left(view, unit)
        others = (u for u in view.army.of_side(unit.side) if u.id in self.given and u is not unit)
        return goal is not None and not any(
            self.given[each.id].goal == goal and self._left(view, each) < left for each in others
        )

    def _left(self, view: State, unit: Unit) -> int:
        goal = self.given[unit.id].goal
        return 0 if goal is None else self._distances(view, unit, goal).get(unit.cell, 0)

    def _next_stop(self, view: State, unit: Unit, goal: Cell) -> Cell:
        field, costs = self._distances(view, unit, goal), reach(view, unit)
        free = (c for c in costs if c in field and (c == unit.cell or not view.army.at(c)))
        return min(free, key=lambda cell: (field[cell], costs[cell]), default=unit.cell)

    def _distances(self, view: State, unit: Unit, goal: Cell) -> dict[Cell, int]:
        if self._view is None or self._view.terrain != view.terrain:
            self._view = view
            self._field.cache_clear()
        return self._field(view.kind(unit).movement, goal)

    def _measure(self, movement: Movement, goal: Cell) -> dict[Cell, int]:
        assert self._view
        return distances(self._view.scenario, movement, [goal])


def _enemies_near(view: State, unit: Unit, cells: Iterable[Cell]) -> set[int]:
    """Those within one move and shot of the unit on any of these hexes, theirs or its own."""

    def span(of: Unit) -> int:
        kind = view.kind(of)
        # A gun that must move first is near too, though it fires a turn later.
        return strike_span(kind.range[1], kind.move, moves_or_fires=False)

    return {
        other.id
        for cell in cells
        for other in view.army
        if not view.allied(other.side, unit.side)
        and view.board.distance(cell, other.cell) <= max(span(unit), span(other))
    }

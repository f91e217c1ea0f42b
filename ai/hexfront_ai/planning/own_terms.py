"""A user's own terms, in the form that a search weighs."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from hexfront.players.extension import Extension
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront.rules.movement import reach
from hexfront.rules.state import State
from hexfront.sim.compiling.records import Floats


class OwnTerms:
    """Each term's number for each unit of a squad and each hex, as things stand before the plan.

    A hex that only the plan's earlier moves would bring into reach has the median of the others.
    """

    def __init__(self, extension: Extension, state: State, squad: Sequence[Unit]) -> None:
        self.names, self._extension, self._state = tuple(extension.terms), extension, state
        self._squad = {unit.id: unit for unit in squad if self.names}
        self._rated: dict[int, list[dict[Cell, float]]] = {}

    def of(self, orders: Sequence[Order]) -> Floats:
        """A row for each order, with a column for each of the names."""
        rows = np.zeros((len(orders), len(self.names)))
        for row, order in zip(rows, orders, strict=True):
            if unit := self._squad.get(order.unit):
                row[:] = [_at(term, order.to) for term in self._terms(unit)]
        return rows

    def bonuses(self) -> Floats:
        """As `Search.bonuses`. Each unit's best is 0, lest a large one be taken for a win."""
        rows = np.zeros((len(self._squad), self._state.board.size))
        for row, unit in zip(rows, self._squad.values(), strict=True):
            for term in self._terms(unit):
                column = np.full(len(row), median(term.values()))
                column[list(term)] = list(term.values())
                row += column
            row -= row.max()
        return rows.ravel()

    def _terms(self, unit: Unit) -> list[dict[Cell, float]]:
        """Only when needed: a user's function may be slow, and most planners rate one unit."""
        if unit.id not in self._rated:
            cells = sorted(reach(self._state, unit))
            self._rated[unit.id] = [*self._extension.rate(self._state, unit, cells).values()]
        return self._rated[unit.id]


def _at(term: dict[Cell, float], cell: Cell) -> float:
    return term[cell] if cell in term else median(term.values())

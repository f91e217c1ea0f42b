"""Laying out the terrain, smoke and mines that play can change."""

from collections.abc import Collection

import numpy as np

from hexfront.rules.board import Board
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import State
from hexfront.sim.compiling.records import Ints, column
from hexfront.sim.marks import packed_marks, set_marks
from hexfront.sim.position import Position
from hexfront.sim.scenario_tables import ground_rows

_MARKING = frozenset({"terrain", "smoke", "mine", "sweep"})


class MarkTables:
    """Which hexes of a scenario can change, and their tallies."""

    def __init__(self, scenario: Scenario, verbs: Collection[str]) -> None:
        """`verbs` are those of its abilities, which may be aimed anywhere."""
        effects = (each for each in scenario.script.effects if each.what in _MARKING)
        cells = {cell for each in effects for cell in each.subject.cells or ()}
        self._cells = cells if _MARKING.isdisjoint(verbs) else set(scenario.board.cells)
        self._usual = np.array(sorted(self._cells), np.int64)
        self._grounds: tuple[Board, Ints] | None = None

    def changeable(self, state: State) -> Ints:
        """All of them, if a trigger that a view does not know of has left smoke or a mine."""
        known = self._cells >= state.smoke.keys() and self._cells >= state.mines.keys()
        return self._usual if known else np.array(state.board.cells, np.int64)

    def tallies(self, state: State, cells: Ints) -> Ints:
        if not self._grounds or self._grounds[0] is not state.board:
            self._grounds = state.board, np.array(ground_rows(state.scenario), np.int64)
        tallies: Ints = self._grounds[1][cells]
        for cell, mine in state.mines.items():
            tallies[cells.searchsorted(cell)] |= packed_marks(0, mine.damage, mine.side, 0, 0)
        for cell, until in state.smoke.items():
            tallies[cells.searchsorted(cell)] |= packed_marks(0, 0, 0, 0, until)
        return tallies

    def paint(self, pos: Position) -> None:
        """Make the board, which an earlier position may have changed, as the tallies have it."""
        if count := len(pos.changeable):
            fields = ("ground", "mine", "mine_side", "swept", "smoke")
            shown = packed_marks(*(column(pos.hexes, each)[pos.changeable] for each in fields))  # type: ignore[arg-type]
            for index in np.flatnonzero(pos.tallies[-count:] != shown).tolist():
                set_marks(pos, index, int(pos.tallies[index - count]))

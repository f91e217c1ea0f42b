"""Buildings and enemies as numpy columns, so that all are weighed in a few operations."""

from operator import attrgetter, itemgetter

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.ruleset import UnitClass
from hexfront_ai.analysis.board_index import BoardIndex
from hexfront_ai.analysis.cell_sets import Indexes, cut, indexes
from hexfront_ai.analysis.occupancy import Occupancy, Reach

_NOWHERE = -20_000
_REMEMBERED_REACHES = 8000
_REACH_DEPENDS_ON = attrgetter("cell", "kind", "rank", "perks", "statuses", "shots")


class NearEnemy(Struct, frozen=True):
    """An enemy or a marker that could attack in some area, if nobody were in its way."""

    enemy: Unit
    marker: bool
    hits: int
    """The cells of that area, counted from its base."""


class GoalTable:
    """A row for each building, then one for each enemy or marker.

    The order of the enemies' rows depends on history, so no choice may depend on it.
    """

    def __init__(self, board_index: BoardIndex) -> None:
        self.board_index = board_index
        self.site_rows = {cell: row for row, cell in enumerate(board_index.board.sites)}
        count = len(self.site_rows)
        self.units: list[Unit | None] = [None] * count
        self.cells = np.array(list(self.site_rows), np.intp)
        self.cubes = board_index.cubes[self.cells].T.astype(np.int16)
        self.category = np.zeros(count, np.intp)
        """What sort of goal the row is; 0 for none."""
        self.urgency = np.ones(count)
        self.extents = np.full((6, count), _NOWHERE, np.int16)
        """The hexagon around all that an enemy could attack on an empty board."""
        self.markers: set[int] = set()
        self._reaches: dict[int, Reach] = {}
        self._rows: dict[tuple[int, bool], int] = {}
        self._free: list[int] = []
        self._empty_board = Occupancy(board_index)
        self._open: dict[tuple[int, Cell], tuple[Reach, NDArray[np.int16]]] = {}

    def put(self, enemy: Unit, marker: bool, category: int, urgency: float) -> None:
        row = self._rows.get((enemy.id, marker))
        if row is None:
            if not self._free:
                self._widen()
            row = self._rows[enemy.id, marker] = self._free.pop()
            if marker:
                self.markers.add(row)
        old, self.units[row] = self.units[row], enemy
        self.category[row], self.urgency[row] = category, urgency
        if not old or _REACH_DEPENDS_ON(old) != _REACH_DEPENDS_ON(enemy):
            self.cells[row], self.cubes[:, row] = enemy.cell, self.board_index.cubes[enemy.cell]
            self._reaches[row], self.extents[:, row] = self._open_reach(enemy)

    def measure_again(self) -> None:
        """After a change in the numbers of whole armies."""
        for row in self._rows.values():
            if enemy := self.units[row]:
                self._reaches[row], self.extents[:, row] = self._open_reach(enemy)

    def drop(self, enemy: Unit, marker: bool) -> None:
        row = self._rows.pop((enemy.id, marker), None)
        if row is not None:
            self.units[row], self.category[row], self.extents[:, row] = None, 0, _NOWHERE
            self.markers.discard(row)
            self._free.append(row)

    def distances(self, cell: Cell) -> NDArray[np.int16]:
        here = self.board_index.bounds[cell, :3, None]
        far: NDArray[np.int16] = np.maximum.reduce(np.abs(self.cubes - here))
        return far

    def near(self, cells: Indexes) -> list[int]:
        """The rows of the enemies and markers that may be able to attack any of `cells`."""
        lowest = np.minimum.reduce(self.board_index.bounds.take(cells, axis=0))
        rows: list[int] = (
            np.logical_and.reduce(self.extents >= lowest[:, None]).nonzero()[0].tolist()
        )
        return rows

    def could_hit(
        self, cells: Indexes, area: int, base: int, unit_class: UnitClass | None = None
    ) -> list[NearEnemy]:
        """Of those that can hurt this class, if one is given. `area` is `cells` as a set."""
        found, kind_of = [], self.board_index.kind
        for row in self.near(cells):
            reach, enemy = self._reaches[row], self.units[row]
            hits = cut(reach.hits, base - reach.base) & area
            if hits and enemy and (not unit_class or kind_of(enemy).power.get(unit_class)):
                marker = row in self.markers
                order = enemy.cell, marker, enemy.kind, enemy.hp
                found.append((order, NearEnemy(enemy, marker, hits)))
        found.sort(key=itemgetter(0))
        return [each for _, each in found]

    def _open_reach(self, enemy: Unit) -> tuple[Reach, NDArray[np.int16]]:
        """Its reach on an empty board, and the hexagon around all that it could attack."""
        kind = self.board_index.kind(enemy)
        known = self._open.get((id(kind), enemy.cell))
        if known is None:
            if len(self._open) > _REMEMBERED_REACHES:
                self._open.clear()
            reach = self._empty_board.reach(enemy, 0 if kind.moves_or_fires else kind.move)
            corners = self.board_index.bounds.take(indexes(reach.walked) + reach.base, axis=0)
            known = self._open[id(kind), enemy.cell] = (
                reach,
                np.maximum.reduce(corners) + kind.range[1],
            )
        return known

    def _widen(self) -> None:
        count = len(self.units)
        more = max(16, count // 4)
        self.units += [None] * more
        self._free += range(count, count + more)
        self.cells = np.append(self.cells, np.zeros(more, np.intp))
        self.category = np.append(self.category, np.zeros(more, np.intp))
        self.urgency = np.append(self.urgency, np.ones(more))
        self.cubes = np.hstack([self.cubes, np.zeros((3, more), np.int16)])
        self.extents = np.hstack([self.extents, np.full((6, more), _NOWHERE, np.int16)])

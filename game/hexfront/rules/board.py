"""The ground that a battle is fought on. Where terrain changes, a new board takes its place."""

from collections.abc import Mapping
from copy import copy
from functools import cache, cached_property

from msgspec import Struct

from hexfront.rules.formulas import heading
from hexfront.rules.hexes import Cube, Layout, Offset, length

Cell = int
"""A hex's number on its board. `Board.cell` and `Board.at` convert to and from Tiled's terms."""


class Site(Struct, frozen=True):
    """A building. Who holds it now is in the state; `home` is the side that began with it."""

    kind: str
    home: int | None = None
    key: bool = False


class Board:
    """Terrain and buildings.

    Cells are numbered so that each of the six directions is one constant step, and every hex has
    six numbered neighbours: those off the board have the terrain None. Saves and the memory of
    players hold cells, so the numbering is part of the save format.
    """

    def __init__(
        self,
        layout: Layout,
        terrain: Mapping[Offset, str],
        sites: Mapping[Offset, Site] | None = None,
    ) -> None:
        self.layout = layout
        columns, rows = zip(*terrain, strict=True)
        self.left, self.top = min(columns), min(rows)
        self.width, self.height = max(columns) - self.left + 1, max(rows) - self.top + 1
        lines, span = (self.width, self.height) if layout.flat else (self.height, self.width)
        self.stride = span + 2
        """The step from one straight line of hexes (a column if flat, else a row) to the next."""
        self._x_step: int = self.stride if layout.flat else 1
        self._z_step: int = 1 if layout.flat else self.stride
        x, _, z = layout.cube((self.left, self.top))
        self._origin = self.stride + 1 - x * self._x_step - z * self._z_step
        self.size = (lines + 2) * self.stride
        self.steps = tuple(x * self._x_step + z * self._z_step for x, z in layout.directions)
        """What to add to a cell to get each neighbour, in the order of `Layout.directions`."""

        self.terrain: list[str | None] = [None] * self.size
        self.x, self.z = [0] * self.size, [0] * self.size
        for at, name in terrain.items():
            x, _, z = layout.cube(at)
            cell = self._origin + x * self._x_step + z * self._z_step
            self.terrain[cell], self.x[cell], self.z[cell] = name, x, z
        self.sites = dict(sorted((self.cell(at), site) for at, site in (sites or {}).items()))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, name in enumerate(self.terrain) if name is not None)

    def with_terrain(self, changes: Mapping[Cell, str]) -> "Board":
        changed = copy(self)
        changed.terrain = [changes.get(cell, name) for cell, name in enumerate(self.terrain)]
        return changed

    def find(self, at: Offset) -> Cell | None:
        """The cell at Tiled's (column, row), or None if that is off the board."""
        x, _, z = self.layout.cube(at)
        cell = self._origin + x * self._x_step + z * self._z_step
        return cell if self.holds(cell) and (self.x[cell], self.z[cell]) == (x, z) else None

    def cell(self, at: Offset) -> Cell:
        """The cell at Tiled's (column, row). Raises KeyError if that is off the board."""
        cell = self.find(at)
        if cell is None:
            raise KeyError(f"{at[0]},{at[1]} is off the board")
        return cell

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell < self.size and self.terrain[cell] is not None

    def cube(self, cell: Cell) -> Cube:
        x, z = self.x[cell], self.z[cell]
        return x, -x - z, z

    def at(self, cell: Cell) -> Offset:
        return self.layout.offset(self.cube(cell))

    def name(self, cell: Cell) -> str:
        """The hex as messages write it: `4,3`."""
        return "{},{}".format(*self.at(cell))

    def distance(self, a: Cell, b: Cell) -> int:
        x, z = self.x[a] - self.x[b], self.z[a] - self.z[b]
        return (abs(x) + abs(z) + abs(x + z)) // 2

    def heading(self, a: Cell, b: Cell) -> int:
        """Which of `steps` goes on from `b` most nearly straight away from `a`."""
        x, z = heading(self.x[b] - self.x[a], self.z[b] - self.z[a])
        return x * self._x_step + z * self._z_step

    def ground_at(self, cell: Cell) -> str | None:
        """The kind of the building there, or else the terrain."""
        return self.sites[cell].kind if cell in self.sites else self.terrain[cell]

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [cell + step for step in self.steps if self.terrain[cell + step] is not None]

    def within(self, cell: Cell, nearest: int, farthest: int) -> list[Cell]:
        """The hexes at a distance from `nearest` to `farthest`, nearest first."""
        terrain, xs, size, x = self.terrain, self.x, self.size, self.x[cell]
        return [
            other
            for step, dx in _ring_steps(self._x_step, self._z_step, nearest, farthest)
            if 0 <= (other := cell + step) < size and terrain[other] and xs[other] == x + dx
        ]

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Board) and self._facts() == other._facts())

    def _facts(self) -> tuple[object, ...]:
        return self.layout, self.left, self.top, self.stride, self.terrain, self.sites


@cache
def _ring_steps(x_step: int, z_step: int, nearest: int, farthest: int) -> list[tuple[int, int]]:
    span = range(-farthest, farthest + 1)
    vectors = sorted((length(x, z), x, z) for x in span for z in span)
    return [(x * x_step + z * z_step, x) for far, x, z in vectors if nearest <= far <= farthest]

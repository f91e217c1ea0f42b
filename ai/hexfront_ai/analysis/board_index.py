"""What can be known of a board once and for all: costs as sets, regions and chokepoints."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hexfront.players.decision import Column
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import NO_FLANK, damage
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.regions import label_regions
from hexfront.rules.ruleset import Movement, UnitKind
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import State
from hexfront_ai.analysis.cell_sets import Flags, Indexes, cut, flags, from_flags, spread

SPAN = 61
"""The width of a table of vectors: a rule set allows moves of up to 30 hexes."""


class BoardIndex:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.board, self.ground = scenario.board, scenario.ground
        self.powered = [False] * len(scenario.rosters)
        """By side: whether `kind` adds its officer's power."""
        self.times: list[State] = []
        """By side, under rules whose numbers vary: a state as of the turn in which it next acts."""
        board = self.board
        self.stride = board.stride
        x, z = np.array(board.x, np.int32), np.array(board.z, np.int32)
        self.cubes = np.stack([x, -x - z, z], axis=1)
        self.axes = self.cubes.T.astype(np.int16, order="C")
        """The same, with a row for each axis."""
        self.packed = x.astype(np.intp) * SPAN + z
        """The difference of two of these is a place in a table of vectors."""
        self.bounds = np.hstack([self.cubes, -self.cubes]).astype(np.int16)
        """The greatest of these rows over a set of cells is the hexagon that encloses it."""
        self.cover: dict[str, Column] = {
            name: np.array(table, np.float64) for name, table in self.ground.cover.items()
        }
        self._covers = sorted({each for table in self.ground.cover.values() for each in table})
        self._cover_places = {
            name: np.searchsorted(self._covers, table) for name, table in self.cover.items()
        }
        self._damage: dict[tuple[tuple[int, int], int, int], list[float]] = {}
        self._entry = {name: np.array(table) for name, table in self.ground.costs.items()}
        self.costs: dict[Movement, list[tuple[int, int]]] = {
            movement: [(c, from_flags(entry == c)) for c in sorted(set(costs) - {IMPASSABLE})]
            for (movement, entry), costs in zip(
                self._entry.items(), self.ground.costs.values(), strict=True
            )
        }
        """For each way of moving: (cost, the cells that cost that to enter)."""
        self.sites = sum(1 << cell for cell in board.sites)
        self.headquarters = sum(1 << cell for cell in self.ground.headquarters)
        self.exits = sum({1 << cell for _, cell in scenario.objectives.exits})
        self.frame = self._frame()
        self._rings: dict[tuple[Cell, int, int], int] = {}
        self._labels: dict[Movement, NDArray[np.int32]] = {}
        self._regions: dict[tuple[Movement, int], int] = {}
        self._surroundings: dict[tuple[int, int], tuple[int, Flags]] = {}

    def kind(self, unit: Unit) -> UnitKind:
        """Its numbers in the turn in which it next acts, which for an enemy is not this one."""
        kind = self.scenario.rosters[unit.side][self.powered[unit.side]][unit.rank][unit.kind]
        return self.times[unit.side].varied(unit, kind) if self.times else kind

    def _frame(self) -> int:
        """The board's rectangle, holes included: shots cross holes, but sets must not wrap."""
        board = self.board
        lines = board.width if board.layout.flat else board.height
        first = board.left if board.layout.flat else board.top
        frame, line = 0, (1 << self.stride - 2) - 1
        for index in range(lines):
            slant = (first + index + board.layout.even) // 2 - (first + board.layout.even) // 2
            frame |= line << (index + 1) * self.stride + 1 - slant
        return frame

    def blows(
        self,
        strikers: list[tuple[int, int]],
        target: UnitKind,
        cells: Indexes,
        flank_percent: int = NO_FLANK,
    ) -> Column:
        """The rules' damage, with a row for each (power, hp) and a column for each cell."""
        rows, defence = [], target.defence
        for striker in strikers:
            if not (row := self._damage.get(key := (striker, flank_percent, defence))):
                row = self._damage[key] = [
                    float(damage(*striker, cover + defence, flank_percent))
                    for cover in self._covers
                ]
            rows.append(row)
        return np.array(rows).take(self._cover_places[target.unit_class].take(cells), axis=1)

    def grow(self, bits: int, base: int, steps: int) -> int:
        """The cells within `steps` hexes of the set."""
        frame = cut(self.frame, base)
        for _ in range(steps):
            bits |= spread(bits, self.stride) & frame
        return bits

    def ring(self, cell: Cell, nearest: int, farthest: int, base: int) -> int:
        """The cells at a distance from `nearest` to `farthest`."""
        own_base = cell - farthest * self.stride
        bits = self._rings.get((cell, nearest, farthest))
        if bits is None:
            bits = sum(1 << near - own_base for near in self.board.within(cell, nearest, farthest))
            self._rings[cell, nearest, farthest] = bits
        return cut(bits, base - own_base)

    def region(self, movement: Movement, cell: Cell) -> int:
        """All the cells that this way of moving connects to `cell`; none if it cannot enter."""
        if movement not in self._labels:
            self._labels[movement] = label_regions(self.board, self._entry[movement] != IMPASSABLE)
        labels = self._labels[movement]
        label = labels.item(cell)
        if (movement, label) not in self._regions:
            self._regions[movement, label] = from_flags(labels == label) if label else 0
        return self._regions[movement, label]

    def surroundings(self, movement: Movement, cell: Cell, steps: int) -> tuple[int, Flags]:
        """The cells within `steps` hexes of the region of `cell`: as a set, and by cell."""
        region = self.region(movement, cell)
        key = id(region), steps
        if key not in self._surroundings:
            around = self.grow(region, 0, steps)
            self._surroundings[key] = around, flags(around, self.board.size)
        return self._surroundings[key]

    @cached_property
    def hexes(self) -> int:
        """The set of all the board's cells."""
        return sum(1 << cell for cell in self.board.cells)

    @cached_property
    def decisive(self) -> Flags:
        """For each building, in the board's order: whether it is a key or an HQ."""
        sites, buildings = self.board.sites, self.ground.buildings
        return np.array([site.key or buildings[cell].headquarters for cell, site in sites.items()])

    @cached_property
    def yards(self) -> dict[Cell, int]:
        """By building that builds: the cells on which it could put any kind that it makes."""
        ground, kinds = self.ground, self.scenario.rules.units.values()
        return {
            site: sum(
                1 << cell
                for cell in self.board.within(site, 0, 1)
                if all(ground.can_stand(kind, cell) for kind in kinds if kind.domain == each.builds)
            )
            for site, each in ground.buildings.items()
            if each.builds
        }

    @cached_property
    def hides(self) -> Flags:
        """By cell: whether a land unit there is seen only from next door."""
        return np.array(self.ground.hides)

    @cached_property
    def outlook(self) -> Indexes:
        """By cell: how much farther a land unit sees from it."""
        return np.array(self.ground.outlook)

    @cached_property
    def chokepoints(self) -> Flags:
        """By cell: whether vehicles must cross it to get from one side of it to the other."""
        drivable = self._entry["wheel"] != IMPASSABLE
        around = [np.roll(drivable, -step) for step in self.board.steps]
        arcs = np.sum([around[i] & ~around[i - 1] for i in range(6)], axis=0)
        narrow: Flags = drivable & (arcs > 1)
        return narrow

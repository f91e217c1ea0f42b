"""A battlefield being made. Whatever is done to a hex is done to its twin, half a turn away."""

import math
import random
from collections.abc import Callable

import networkx as nx

from hexfront.authoring.battlefield.draft import Draft, Piece
from hexfront.rules.board import Board, Cell
from hexfront.rules.hexes import Layout

_WAVES = 12


class Plot:
    def __init__(self, width: int, height: int) -> None:
        # With an odd width, the lower columns must be a hex shorter for the outline to match.
        short = width % 2
        hexes = [(c, r) for r in range(height) for c in range(width)]
        hexes = [(c, r) for c, r in hexes if not (short and c % 2 and r == height - 1)]
        self.board = board = Board(Layout(), dict.fromkeys(hexes, "plain"))
        self._twins_sum = board.cell((0, 0)) + board.cell((width - 1, height - 1))
        self.terrain = dict.fromkeys(board.cells, "plain")
        self.half = [cell for cell in board.cells if cell <= self.twin(cell)]
        """One of each pair of twins: red's side of the board."""
        self.middle = min(self.half, key=lambda cell: board.distance(cell, self.twin(cell)))
        self.home = self.middle
        """Red's HQ."""
        self.buildings: dict[Cell, tuple[str, bool]] = {}
        """For one of each pair: its kind, and whether red starts with it."""
        self.units: dict[Cell, str] = {}
        """Red's."""
        self.graph: nx.Graph[Cell] = nx.Graph(
            (cell, other)
            for cell in board.cells
            for other in board.neighbours(cell)
            if other > cell
        )

    def twin(self, cell: Cell) -> Cell:
        return self._twins_sum - cell

    def paint(self, cell: Cell, terrain: str) -> None:
        self.terrain[cell] = self.terrain[self.twin(cell)] = terrain

    def from_homes(self, cell: Cell) -> int:
        return min(self.board.distance(self.home, each) for each in (cell, self.twin(cell)))

    def is_edge(self, cell: Cell) -> bool:
        return len(self.graph[cell]) < 6

    def touches(self, cell: Cell, *terrains: str) -> int:
        return sum(self.terrain[other] in terrains for other in self.graph[cell])

    def noise(self, chance: random.Random, wavelength: float) -> dict[Cell, float]:
        """Smooth, and equal for twins. Each hex gets its rank, from 0 to 1."""
        waves = []
        for _ in range(_WAVES):
            angle, length = chance.uniform(0, math.pi), wavelength * 2 ** chance.uniform(-1, 1)
            pace = math.tau / length
            phase = chance.uniform(0, math.tau)
            waves.append((pace * math.cos(angle), pace * math.sin(angle), phase, length))

        def level(cell: Cell) -> float:
            x, y = self.board.x[cell] * 0.866, self.board.z[cell] + self.board.x[cell] / 2
            return sum(size * math.sin(kx * x + ky * y + phase) for kx, ky, phase, size in waves)

        # Rounded, so that no machine's last digit changes the order.
        ranked = sorted(self.half, key=lambda cell: round(level(cell) + level(self.twin(cell)), 6))
        return {
            each: rank / len(ranked)
            for rank, cell in enumerate(ranked)
            for each in (cell, self.twin(cell))
        }

    def route(self, start: Cell, end: Cell, cost: Callable[[Cell], float]) -> list[Cell]:
        """The cheapest. No hex may cost less than 1."""
        return nx.astar_path(
            self.graph, start, end, self.board.distance, lambda _, cell, __: cost(cell)
        )

    def draft(self) -> Draft:
        at = self.board.at
        draft = Draft(terrain={at(cell): name for cell, name in self.terrain.items()})
        for side, place in (("red", at), ("blue", lambda cell: at(self.twin(cell)))):
            for cell, (kind, owned) in self.buildings.items():
                draft.pieces.append(
                    Piece(kind, place(cell), {"side": side if owned else "neutral"})
                )
            for cell, kind in self.units.items():
                draft.pieces.append(Piece(kind, place(cell), {"side": side}))
        return draft

"""A battlefield being made. Whatever is done to a hex is done to its image for every side."""

import math
import random
from collections.abc import Callable, Iterable

import networkx as nx
import numpy as np

from hexfront.authoring.battlefield.access import Regions
from hexfront.authoring.battlefield.draft import Draft, Piece
from hexfront.authoring.generator.features import Features
from hexfront.authoring.generator.symmetry import symmetric_board
from hexfront.rules.board import Cell
from hexfront.rules.scenario import SIDE_NAMES

_WAVES = 12
_COLUMN_SPACING = 0.866


class Plot:
    """The board of a map that is being generated, with its symmetry."""

    def __init__(self, width: int, height: int, features: Features) -> None:
        self.features = features
        board, images = symmetric_board(width, height, features.sides)
        self.board = board
        self.images = {cell: images(cell) for cell in board.cells}
        """The matching hex of each side, starting with the hex itself."""
        self.terrain = dict.fromkeys(board.cells, "plain")
        self.sector = [cell for cell, each in self.images.items() if cell == min(each)]
        """One of each set of images: red's part of the board."""
        self.middle = min(self.sector, key=self.spread)
        self.home = self.middle
        """Red's HQ."""
        self.buildings: dict[Cell, tuple[str, bool]] = {}
        """For one of each set of images: its kind, and whether red starts with it."""
        self.keys: set[Cell] = set()
        self.islands: set[Cell] = set()
        """Land that is meant to be reached only by sea or air."""
        self.harbour: Cell | None = None
        self.units: dict[Cell, str] = {}
        """Red's."""
        self.graph: nx.Graph[Cell] = nx.Graph(
            (cell, other)
            for cell in board.cells
            for other in board.neighbours(cell)
            if other > cell
        )

    def paint(self, cell: Cell, terrain: str) -> None:
        for each in self.images[cell]:
            self.terrain[each] = terrain

    def with_images(self, cells: Iterable[Cell]) -> set[Cell]:
        return {each for cell in cells for each in self.images[cell]}

    def apart(self, cell: Cell) -> int:
        """How far it is to the nearest of its images for the other sides."""
        return min(self.board.distance(cell, each) for each in self.images[cell][1:])

    def spread(self, cell: Cell) -> int:
        """How far it is to the farthest."""
        return max(self.board.distance(cell, each) for each in self.images[cell][1:])

    def is_spaced(self, cell: Cell, gap: int) -> bool:
        """Whether each of its images is either itself or at least `gap` away."""
        return not any(0 < self.board.distance(cell, each) < gap for each in self.images[cell])

    def is_reds(self, cell: Cell) -> bool:
        """Whether it is nearer to red's HQ than any of its images is."""
        own, *others = (self.board.distance(self.home, each) for each in self.images[cell])
        return own < min(others)

    def from_homes(self, cell: Cell) -> int:
        return min(self.board.distance(cell, home) for home in self.images[self.home])

    def from_front(self, cell: Cell) -> float:
        """How far it is, as the crow flies, from the line midway between two enemies' HQs."""
        here, homes = self._point(cell), [*map(self._point, self.images[self.home])]
        side = min(range(len(homes)), key=lambda each: math.dist(here, homes[each]))
        own = homes[side]
        teams = 2 if self.features.teams else len(homes)
        gaps = (
            (math.dist(here, home) ** 2 - math.dist(here, own) ** 2) / math.dist(own, home) / 2
            for other, home in enumerate(homes)
            if (other - side) % teams
        )
        return round(min(gaps), 3)

    def _point(self, cell: Cell) -> tuple[float, float]:
        return self.board.x[cell] * _COLUMN_SPACING, self.board.z[cell] + self.board.x[cell] / 2

    def is_edge(self, cell: Cell) -> bool:
        return len(self.board.neighbours(cell)) < 6

    def touches(self, cell: Cell, *terrains: str) -> int:
        return sum(self.terrain.get(cell + step) in terrains for step in self.board.steps)

    def patches(self, *, wet: bool) -> list[set[Cell]]:
        """The connected parts of the water or of the land. A bridge belongs to both."""
        cells = [
            c for c, name in self.terrain.items() if name == "bridge" or (name == "sea") == wet
        ]
        return [set(patch) for patch in Regions(self.board, cells).cells.values()]

    def noise(self, chance: random.Random, wavelength: float) -> dict[Cell, float]:
        """Smooth, and equal for images. Each hex gets its rank, from 0 to 1."""
        images = np.array([self.images[cell] for cell in self.sector])
        columns, lines = np.array(self.board.x)[images], np.array(self.board.z)[images]
        x, y = columns * _COLUMN_SPACING, lines + columns / 2
        levels = np.zeros(images.shape)
        for _ in range(_WAVES):
            angle, length = chance.uniform(0, math.pi), wavelength * 2 ** chance.uniform(-1, 1)
            pace, phase = math.tau / length, chance.uniform(0, math.tau)
            kx, ky = pace * math.cos(angle), pace * math.sin(angle)
            levels += length * np.sin(kx * x + ky * y + phase)
        # Rounded, so that no machine's last digit changes the order.
        ranked = images[np.argsort(levels.sum(axis=1).round(6), kind="stable")]
        ranks = np.repeat(np.arange(len(ranked)) / len(ranked), self.features.sides)
        return dict(zip(ranked.ravel().tolist(), ranks.tolist(), strict=True))

    def route(self, start: Cell, end: Cell, cost: Callable[[Cell], float]) -> list[Cell]:
        """The cheapest. No hex may cost less than 1."""
        return nx.astar_path(
            self.graph, start, end, self.board.distance, lambda _, cell, __: cost(cell)
        )

    def draft(self) -> Draft:
        at = self.board.at
        draft = Draft(terrain={at(cell): name for cell, name in self.terrain.items()})
        for side, name in enumerate(SIDE_NAMES[: self.features.sides]):
            for cell, (kind, owned) in self.buildings.items():
                images = self.images[cell]
                # A hex on a line of symmetry is shared, and gets its building once.
                if images[side] not in images[:side]:
                    properties = {"side": name if owned else "neutral"}
                    properties |= {"key": "true"} if cell in self.keys else {}
                    draft.pieces.append(Piece(kind, at(images[side]), properties))
            for cell, kind in self.units.items():
                draft.pieces.append(Piece(kind, at(self.images[cell][side]), {"side": name}))
        return draft

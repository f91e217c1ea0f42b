"""Where each hex lies on the plane, whose unit is a pixel of the game's own art."""

from collections.abc import Iterator
from math import sqrt

from hexfront.authoring.tiled.geometry import Geometry
from hexfront.rules.board import Board, Cell
from hexfront.ui.kit.drawing.geometry import Box, Point

_ALONG, _ACROSS, _SIDE = 128, 112, 64
_HEX_AREA = 96 * 112


class Grid:
    """A map's own tiles, whatever their size, are scaled to cover the area of ours."""

    def __init__(self, board: Board, geometry: Geometry | None = None) -> None:
        flat = board.layout.flat
        own_size = (_ALONG, _ACROSS) if flat else (_ACROSS, _ALONG)
        self.board = board
        self._tiles = tiles = geometry or Geometry(board.layout, *own_size, _SIDE)
        self.scale = sqrt(_HEX_AREA / (tiles.step * (tiles.height if flat else tiles.width)))
        """Units of the plane to a pixel of the map."""
        self.width, self.height = tiles.width * self.scale, tiles.height * self.scale
        x, y, side = self.width / 2, self.height / 2, tiles.side * self.scale / 2
        half = ((-side, -y), (side, -y), (x, 0)) if flat else ((0, -y), (x, -side), (x, side))
        self.corners = tuple((sign * a, sign * b) for sign in (1, -1) for a, b in half)
        """Of a hex, clockwise around its centre."""
        columns = board.left, board.left + board.width - 1
        rows = board.top, board.top + board.height - 1
        # Two neighbouring lines at each corner, since one of them is staggered.
        near = [(c + flat * i, r + (not flat) * i) for c in columns for r in rows for i in (0, 1)]
        xs = [tiles.centre((c, r) if not flat else (min(c, columns[1]), r))[0] for c, r in near]
        ys = [tiles.centre((c, r) if flat else (c, min(r, rows[1])))[1] for c, r in near]
        left, top = min(xs) * self.scale - x, min(ys) * self.scale - y
        self.bounds = Box(
            left, top, max(xs) * self.scale + x - left, max(ys) * self.scale + y - top
        )

    def centre(self, cell: Cell) -> Point:
        x, y = self._tiles.centre(self.board.at(cell))
        return x * self.scale, y * self.scale

    def cell_at(self, point: Point) -> Cell | None:
        """None off the board."""
        return self.board.find(self._offset(point))

    def cells_in(self, box: Box) -> Iterator[Cell]:
        """The hexes whose centres are in the box, row by row."""
        (left, top), (right, bottom) = self._offset(box[:2]), self._offset((box.right, box.bottom))
        for row in range(top - 1, bottom + 2):
            for column in range(left - 1, right + 2):
                cell = self.board.find((column, row))
                if cell is not None and box.holds(self.centre(cell)):
                    yield cell

    def _offset(self, point: Point) -> tuple[int, int]:
        return self._tiles.hex_at((point[0] / self.scale, point[1] / self.scale))

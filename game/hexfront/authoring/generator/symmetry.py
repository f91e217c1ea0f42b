"""Outlines that look the same from each side's home."""

import math
from collections.abc import Callable

from hexfront.rules.board import Board, Cell
from hexfront.rules.hexes import Layout, Offset, length

Images = Callable[[Cell], tuple[Cell, ...]]
"""For one of red's hexes, the matching hex of each side in order, starting with itself."""

_LARGEST_RADIUS = 255


def symmetric_board(width: int, height: int, sides: int) -> tuple[Board, Images]:
    return {2: _half_turn, 3: _third_turns, 4: _mirrors}[sides](width, height)


def _half_turn(width: int, height: int) -> tuple[Board, Images]:
    board = _rectangle(width, height)
    total = board.cell((0, 0)) + board.cell((width - 1, height - 1))
    return board, lambda cell: (cell, total - cell)


def _mirrors(width: int, height: int) -> tuple[Board, Images]:
    """Red and green are on the left. Only an odd number of columns can be mirrored."""
    width -= 1 - width % 2
    board, turned = _half_turn(width, height)

    def images(cell: Cell) -> tuple[Cell, ...]:
        column, row = board.at(cell)
        return *turned(cell), *turned(board.cell((column, height - 1 - column % 2 - row)))

    return board, images


def _third_turns(width: int, height: int) -> tuple[Board, Images]:
    """A hexagon of about as many hexes as the rectangle."""
    radius = min(round(math.sqrt(width * height / 3)), _LARGEST_RADIUS)
    layout, span = Layout(), range(-radius, radius + 1)
    centre_x, _, centre_z = layout.cube((radius, radius))

    def at(x: int, z: int) -> Offset:
        return layout.offset((centre_x + x, 0, centre_z + z))

    board = Board(layout, {at(x, z): "plain" for x in span for z in span if length(x, z) <= radius})

    def images(cell: Cell) -> tuple[Cell, ...]:
        x, z = board.x[cell] - centre_x, board.z[cell] - centre_z
        return cell, board.cell(at(-x - z, x)), board.cell(at(z, -x - z))

    return board, images


def _rectangle(width: int, height: int) -> Board:
    # With an odd width, the lower columns must be a hex shorter for the outline to match.
    short = width % 2
    hexes = ((c, r) for r in range(height) for c in range(width))
    return Board(
        Layout(), {(c, r): "plain" for c, r in hexes if not (short and c % 2 and r == height - 1)}
    )

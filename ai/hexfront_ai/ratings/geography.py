"""G: a wedge of 120 degrees from the unit toward its waypoint."""

from functools import lru_cache

import numpy as np

from hexfront.players.decision import Column
from hexfront.rules.board import Cell
from hexfront.rules.hexes import length
from hexfront_ai.analysis.board_index import SPAN, BoardIndex
from hexfront_ai.analysis.cell_sets import Flags, Indexes

_X, _Z = np.indices((SPAN, SPAN)).reshape(2, -1) - SPAN // 2
_VECTORS = np.stack([_X, -_X - _Z, _Z])
_SQUARES = (_VECTORS * _VECTORS).sum(axis=0)
_CENTRE = SPAN * SPAN // 2


def wedge(
    board_index: BoardIndex, tip: Cell, waypoint: Cell, cells: Indexes, peak: float
) -> tuple[Column, Flags]:
    """G for each of `cells`, and whether each lies inside the wedge."""
    if waypoint == tip:
        inside = cells == tip
        return inside * peak, inside
    board = board_index.board
    x, z = board.x[waypoint] - board.x[tip], board.z[waypoint] - board.z[tip]
    slope, inside = _pattern(x, z)
    places = board_index.packed.take(cells) + (_CENTRE - int(board_index.packed[tip]))
    return peak * slope.take(places), inside.take(places)


@lru_cache(maxsize=512)
def _pattern(x: int, z: int) -> tuple[Column, Flags]:
    """The wedge toward the cube vector (x, z), over every vector that a move can have."""
    w = np.array([x, -x - z, z])
    along = w @ _VECTORS
    inside = (along >= 0) & (4 * along * along >= _SQUARES * (w @ w))
    to_waypoint = np.abs(_VECTORS - w[:, None]).max(axis=0)
    return np.maximum(0, 1 - to_waypoint / (length(x, z) + 1)) * inside, inside

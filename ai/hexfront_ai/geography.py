"""G: a wedge of 120 degrees from the unit toward its waypoint."""

import numpy as np

from hexfront.players.decision import Column
from hexfront.rules.board import Cell
from hexfront_ai.atlas import Atlas
from hexfront_ai.bits import Flags, Indexes


def wedge(
    atlas: Atlas, tip: Cell, waypoint: Cell, cells: Indexes, peak: float
) -> tuple[Column, Flags]:
    """G for each of `cells`, and whether each lies inside the wedge."""
    if waypoint == tip:
        inside = cells == tip
        return inside * peak, inside
    h = atlas.cubes.take(cells, axis=0) - atlas.cubes[tip]
    w = atlas.cubes[waypoint] - atlas.cubes[tip]
    along = h @ w
    inside = (along >= 0) & (4 * along * along >= (h * h).sum(axis=1) * (w @ w))
    to_waypoint = np.abs(h - w).max(axis=1)
    slope = np.maximum(0, 1 - to_waypoint / (atlas.board.distance(tip, waypoint) + 1))
    return peak * slope * inside, inside

"""How far apart two units are on foot: a cache that kernels fill as they ask."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Grid, Ints, Record, column, record
from hexfront.sim.position import Constants, Position
from hexfront_ai.analysis.distances import FAR, spread

_KEPT_BYTES = 24 << 20
_MOST_ROWS = 30_000


class Ring(Record):
    """The row that was filled last. The oldest is filled next."""

    row: int


class Walks(NamedTuple):
    """For a gait and a cell, the points of movement from there to beside each other cell, plus 1.

    A gait is a way of moving, with the dearest ground that one turn's move can enter.
    """

    gaits: Ints
    """By row of the kinds."""
    costs: Grid
    """By gait and cell. It is the ground as the scenario has it, whatever a search paints."""
    rows: Grid
    """By gait and cell: the row of `fields`, or 0."""
    fields: Grid
    owners: Annotated[NDArray[np.int64], 2]
    """By row: its gait and its cell."""
    ring: Ring
    queue: Ints


def walks_for(pos: Position) -> Walks:
    """An empty cache for the position's board and kinds."""
    ground, cells = column(pos.hexes, "cost").T, len(pos.hexes)
    dearest = np.where(ground == IMPASSABLE, 0, ground).max(axis=1)
    movements = column(pos.kinds, "movement")
    pairs = np.stack([movements, np.minimum(column(pos.kinds, "move"), dearest[movements])], axis=1)
    gaits, numbers = np.unique(pairs, axis=0, return_inverse=True)
    costs = ground[gaits[:, 0]]
    costs = np.where(costs > gaits[:, 1:], IMPASSABLE, costs).astype(np.int16, order="C")
    count = 1 + min(costs.size, _MOST_ROWS, max(8, _KEPT_BYTES // 2 // cells))
    fields, owners = np.zeros((count, cells), np.int16), np.zeros((count, 2), np.int64)
    queue = np.zeros(2 * cells, np.int64)
    by_kind = numbers.ravel().astype(np.int64)
    return Walks(by_kind, costs, np.zeros_like(costs), fields, owners, record(Ring), queue)


def holds_all(walks: Walks) -> bool:
    """Whether there is room for every gait and cell, so that none is ever filled twice."""
    return len(walks.fields) > walks.costs.size


@kernel
def walk_between(game: Constants, walks: Walks, gait: int, anchor: int, cell: int) -> int:
    """FAR if there is no way. It is quickest if `anchor` is the end that changes less often."""
    row = int(walks.rows[gait, anchor])
    if row == 0:
        row = _fill(game, walks, gait, anchor)
    return int(walks.fields[row, cell])


@kernel
def _fill(game: Constants, walks: Walks, gait: int, anchor: int) -> int:
    row = walks.ring.row = walks.ring.row % (len(walks.fields) - 1) + 1
    field, costs = walks.fields[row], walks.costs[gait]
    walks.rows[walks.owners[row, 0], walks.owners[row, 1]] = 0
    walks.owners[row, 0], walks.owners[row, 1], walks.rows[gait, anchor] = gait, anchor, row
    for cell in range(len(field)):
        field[cell] = FAR
    for direction in range(6):
        field[anchor + game.steps[direction]] = 1
    spread(game, costs, field, IMPASSABLE - 1, IMPASSABLE - 1, walks.queue)
    field[anchor] = 0
    return row

"""How long each hex is from a place, on foot or by carrier, over the terrain alone."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hexfront.rules.board import Board, Cell
from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.compiling.kernels import Entry, kernel
from hexfront.sim.compiling.records import Grid, Ints, column
from hexfront.sim.position import Constants, Kind, Position
from hexfront_ai.analysis.cell_sets import indexes

TURN = 360
"""A turn's move, in the ticks that fields count."""
FAR = 32000
NO_WAY = 0
"""The row in which every hex is FAR."""
_KEPT_BYTES = 64 << 20

Shorts = NDArray[np.int16]


class Distances:
    """A cache of fields, each a row of `fields` with a time for every hex."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.fields: Grid = np.full((32, board.size), FAR, np.int16)
        self._queue = np.zeros(2 * self._board.size, np.int64)
        self._rows: dict[tuple[object, ...], int] = {}

    def make_room(self) -> bool:
        """True if it forgot its rows, which will then be used again."""
        full = len(self._rows) * self._board.size * self.fields.itemsize > _KEPT_BYTES // 2
        if full:
            self._rows.clear()
        return bool(full)

    def walk(
        self,
        pos: Position,
        kind: Kind,
        places: tuple[Cell, ...],
        near: int,
        far: int,
        barred: int = 0,
    ) -> int:
        """To any hex that is from `near` to `far` hexes from one of the places, round `barred`."""
        key = (int(kind.movement), int(kind.move), places, near, far, barred)
        if key not in self._rows:
            ends = [cell for place in places for cell in self._board.within(place, near, far)]
            self._add(key, pos, kind, ends, NO_WAY, barred)
        return self._rows[key]

    def ferry(self, pos: Position, carrier: Kind, walk: int, barred: int = 0) -> int:
        """For the carrier to put a passenger down, and the passenger to go on by the row `walk`."""
        key = (int(carrier.movement), int(carrier.move), walk, barred)
        if key not in self._rows:
            self._add(key, pos, carrier, [], walk, barred)
        return self._rows[key]

    def _add(
        self,
        key: tuple[object, ...],
        pos: Position,
        kind: Kind,
        ends: Iterable[Cell],
        walk: int,
        barred: int,
    ) -> None:
        row = len(self._rows) + 1
        if row == len(self.fields):
            self.fields = np.concatenate([self.fields, self.fields[: row // 2]])
        self.fields[row] = FAR
        self.fields[row, list(ends)] = 0
        costs = column(pos.hexes, "cost")[:, kind.movement].astype(np.int16)
        costs[indexes(barred)] = IMPASSABLE
        FILL(pos.game, costs, int(kind.move), self.fields, row, walk, self._queue)
        self._rows[key] = row


@kernel
def fill_field(
    game: Constants, costs: Shorts, move: int, fields: Grid, row: int, walk: int, queue: Ints
) -> None:
    """Fill a row with ticks, from its hexes that are 0, or from the landings for the row `walk`."""
    field = fields[row]
    for cell in range(len(costs)):
        if walk != NO_WAY and costs[cell] != IMPASSABLE:
            for direction in range(6):
                # A passenger walks on next turn, and half of the carrier's last move is lost.
                onward = max(TURN, int(fields[walk, cell + game.steps[direction]])) + TURN // 2
                field[cell] = min(int(field[cell]), onward)
    spread(game, costs, field, TURN, move, queue)
    for cell in range(len(costs)):
        if costs[cell] == IMPASSABLE:
            field[cell] = FAR


@kernel
def spread(
    game: Constants, costs: Shorts, field: Shorts, ticks: int, move: int, queue: Ints
) -> None:
    """Lower each hex's time to the least by way of a neighbour, at `ticks` for `move` points.

    A hex that costs more than `move` gets a time, but leads nowhere. The first half of `queue`
    is a ring of cells, and the second marks those that are in it.
    """
    size, head, count = len(field), 0, 0
    for cell in range(size):
        queue[size + cell] = field[cell] < FAR and costs[cell] <= move
        if queue[size + cell]:
            queue[count] = cell
            count += 1
    while count:
        cell = queue[head]
        head, count, queue[size + cell] = head + 1 if head + 1 < size else 0, count - 1, 0
        time = int(field[cell]) + int(costs[cell]) * ticks // move
        for direction in range(6):
            before = cell + game.steps[direction]
            if time < int(field[before]):
                field[before] = time
                if costs[before] <= move and not queue[size + before]:
                    tail = head + count
                    queue[tail if tail < size else tail - size], queue[size + before] = before, 1
                    count += 1


FILL = Entry(fill_field)

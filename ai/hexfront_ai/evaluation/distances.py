"""How long each hex is from a place, on foot or by carrier, over the terrain alone."""

from collections.abc import Iterable

import numpy as np

from hexfront.rules.board import Board, Cell
from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.compiling.kernels import Entry, kernel
from hexfront.sim.compiling.records import Grid, Ints, Table
from hexfront.sim.position import Game, Hex, Kind, Position

TURN = 360
"""A turn's move, in the ticks that fields count."""
FAR = 32000
NO_WAY = 0
"""The row in which every hex is FAR."""
_KEPT_BYTES = 64 << 20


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

    def walk(self, pos: Position, kind: Kind, places: tuple[Cell, ...], near: int, far: int) -> int:
        """To any hex that is from `near` to `far` hexes from one of the places."""
        key = (int(kind.movement), int(kind.move), places, near, far)
        if key not in self._rows:
            ends = [cell for place in places for cell in self._board.within(place, near, far)]
            self._add(key, pos, kind, ends, NO_WAY)
        return self._rows[key]

    def ferry(self, pos: Position, carrier: Kind, walk: int) -> int:
        """For the carrier to put a passenger down, and the passenger to go on by the row `walk`."""
        key = (int(carrier.movement), int(carrier.move), walk)
        if key not in self._rows:
            self._add(key, pos, carrier, [], walk)
        return self._rows[key]

    def _add(
        self, key: tuple[object, ...], pos: Position, kind: Kind, ends: Iterable[Cell], walk: int
    ) -> None:
        row = len(self._rows) + 1
        if row == len(self.fields):
            self.fields = np.concatenate([self.fields, self.fields[: row // 2]])
        self.fields[row] = FAR
        self.fields[row, list(ends)] = 0
        FILL(pos.game, pos.hexes, kind, self.fields, row, walk, self._queue)
        self._rows[key] = row


@kernel
def fill_field(
    game: Game, hexes: Table[Hex], kind: Kind, fields: Grid, row: int, walk: int, queue: Ints
) -> None:
    """Spread from the hexes that are 0, or from the landings for `walk`.

    The first half of `queue` is a ring of cells, and the second marks those that are in it.
    """
    size, movement, head, count = len(hexes), kind.movement, 0, 0
    for cell in range(size):
        queue[size + cell] = 0
        if hexes[cell].cost[movement] == IMPASSABLE:
            continue
        if walk != NO_WAY:
            for direction in range(6):
                # A passenger walks on next turn, and half of the carrier's last move is lost.
                onward = max(TURN, int(fields[walk, cell + game.steps[direction]])) + TURN // 2
                fields[row, cell] = min(int(fields[row, cell]), onward)
        if fields[row, cell] < FAR:
            queue[count], queue[size + cell] = cell, 1
            count += 1
    while count:
        cell = queue[head]
        head, count, queue[size + cell] = (head + 1) % size, count - 1, 0
        price = hexes[cell].cost[movement]
        if price > kind.move:
            continue
        time = int(fields[row, cell]) + price * TURN // kind.move
        for direction in range(6):
            before = cell + game.steps[direction]
            if time < int(fields[row, before]) and hexes[before].cost[movement] != IMPASSABLE:
                fields[row, before] = time
                if not queue[size + before]:
                    queue[(head + count) % size], queue[size + before] = before, 1
                    count += 1


FILL = Entry(fill_field)

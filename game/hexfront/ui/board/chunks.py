"""A layer of the board in square chunks, so that its cost follows what is in sight."""

from collections.abc import Callable, Iterable
from itertools import islice
from math import floor

from hexfront.rules.board import Cell
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.sprites import Sprite, SpriteBatch

Chunk = tuple[int, int]
CHUNK = 1344
_OVERHANG = 80
_MOST_KEPT = 400


def chunks_over(box: Box) -> list[Chunk]:
    return [
        (x, y)
        for y in range(floor(box.top / CHUNK), floor(box.bottom / CHUNK) + 1)
        for x in range(floor(box.left / CHUNK), floor(box.right / CHUNK) + 1)
    ]


class CellLayer:
    """Asks for a hex's sprites when it first comes into sight, and again only after `touch`."""

    def __init__(self, grid: Grid, sprites_of: Callable[[Cell], list[Sprite]]) -> None:
        self._grid, self._sprites_of = grid, sprites_of
        self._chunks: dict[Chunk, tuple[SpriteBatch, dict[Cell, list[Sprite]]]] = {}
        self._touched: dict[Chunk, set[Cell]] = {}

    @property
    def blank(self) -> bool:
        """Whether all that it has drawn so far is empty."""
        return not any(batch.sprites for batch, _ in self._chunks.values())

    def touch(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            x, y = self._grid.centre(cell)
            if (chunk := (floor(x / CHUNK), floor(y / CHUNK))) in self._chunks:
                self._touched.setdefault(chunk, set()).add(cell)

    def touch_all(self) -> None:
        self._touched = {chunk: set(cells) for chunk, (_, cells) in self._chunks.items()}

    def draw(self, sight: Box, zoom: float) -> None:
        for chunk in chunks_over(sight.inset(-_OVERHANG)):
            if chunk not in self._chunks:
                box = Box(chunk[0] * CHUNK, chunk[1] * CHUNK, CHUNK, CHUNK)
                self._chunks[chunk] = SpriteBatch(), {cell: [] for cell in self._grid.cells_in(box)}
                self._touched[chunk] = set(self._chunks[chunk][1])
            batch, cells = self._chunks[chunk] = self._chunks.pop(chunk)  # now the newest
            if touched := self._touched.pop(chunk, None):
                cells.update((cell, self._sprites_of(cell)) for cell in touched)
                batch.show(sprite for sprites in cells.values() for sprite in sprites)
            batch.draw(zoom)
        for chunk in list(islice(self._chunks, max(0, len(self._chunks) - _MOST_KEPT))):
            del self._chunks[chunk]

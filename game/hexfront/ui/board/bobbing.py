"""Ready units bob where they stand. As with the water, that rebuilds no sprite."""

from collections.abc import Callable, Iterable
from functools import partial

from hexfront.rules.board import Cell
from hexfront.ui.board.chunks import CellLayer
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.sprites import Sprite, look_at

_STEP_SECONDS = 0.3
_LIFTS = (0, 2, 5, 2)
_GROUPS = 2
"""They take turns, so that an army does not jump as one."""


class Bobbing:
    """The layer of the ready units, without their badges."""

    def __init__(self, grid: Grid, sprites_of: Callable[[Cell], list[Sprite]]) -> None:
        self._sprites_of = sprites_of
        self._layers = [CellLayer(grid, partial(self._of_group, n)) for n in range(_GROUPS)]
        self._step: int | None = None
        """None at rest."""
        self._waited = 0.0

    def touch(self, cells: Iterable[Cell]) -> None:
        cells = list(cells)
        for layer in self._layers:
            layer.touch(cells)

    def touch_all(self) -> None:
        for layer in self._layers:
            layer.touch_all()

    def rest(self) -> None:
        self._step, self._waited = None, 0.0

    def advance(self, seconds: float) -> bool:
        """Whether it would look different after this time."""
        self._waited += seconds
        return self._waited >= _STEP_SECONDS and not all(each.blank for each in self._layers)

    def draw(self, surface: Box, sight: Box, zoom: float) -> None:
        """`surface` is the part of the plane that is being drawn, and stays so."""
        if self._waited >= _STEP_SECONDS:
            # Where frames are rare, only the top and the bottom are shown, or none would notice.
            step, late = (self._step or 0) + 1, self._waited >= 2 * _STEP_SECONDS
            self._step, self._waited = step + late * (step % 2), self._waited % _STEP_SECONDS
        for group, layer in enumerate(self._layers):
            lift = 0 if self._step is None else _LIFTS[(self._step + 2 * group) % len(_LIFTS)]
            look_at(surface._replace(top=surface.top + lift))
            layer.draw(sight, zoom)
        look_at(surface)

    def _of_group(self, group: int, cell: Cell) -> list[Sprite]:
        return self._sprites_of(cell) if cell % _GROUPS == group else []

"""What stirs on a board at rest: water, and the smoke of wrecks. Swaying rebuilds no sprite."""

from collections.abc import Callable, Iterable
from math import cos, sin, tau

from hexfront.authoring.own_art import stock_ground
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.ui.board import effects
from hexfront.ui.board.chunks import CellLayer
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.sprites import Sprite, look_at

_STEP_SECONDS, _STEPS = 1 / 6, 24
_SWAY = 7
_ROUNDS_OF_WRECK = 2


class Ambience:
    """The layer of glinting water and smoking wrecks."""

    def __init__(self, grid: Grid, view: State, is_painted: Callable[[Cell], object]) -> None:
        """A hex that is painted with a map's own tile has its own water."""
        self._grid, self._view, self._is_painted = grid, view, is_painted
        self._wrecks: dict[Cell, tuple[Unit, int]] = {}
        self._layer = CellLayer(grid, self._stirring)
        self._step, self._waited, self._stirs = 0, 0.0, False

    def show(self, view: State, destroyed: Iterable[Unit] = ()) -> set[Cell]:
        """Gives the hexes whose wrecks have changed."""
        old, self._view = self._view, view
        kept = {
            cell: (unit, since)
            for cell, (unit, since) in self._wrecks.items()
            if 0 <= view.round - since < _ROUNDS_OF_WRECK
            and view.viewer == old.viewer
            and not view.army.get(unit.id)
        } | {unit.cell: (unit, view.round) for unit in destroyed}
        changed, self._wrecks = kept.keys() ^ self._wrecks.keys(), kept
        self._layer.touch(changed)
        if view.terrain != old.terrain:
            self._layer.touch_all()
        return changed

    def wreck_sprites(self, cell: Cell) -> list[Sprite]:
        if cell not in self._wrecks or cell in self._view.board.sites:
            return []
        name = "slick" if self._ground(cell) in ("sea", "river") else "wreck"
        return effects.frames(name, self._grid.centre(cell), 104)(0)

    def advance(self, seconds: float) -> bool:
        """Whether it would look different after this time."""
        self._waited += seconds
        return self._stirs and self._waited >= _STEP_SECONDS

    def draw(self, surface: Box, sight: Box, zoom: float) -> None:
        """`surface` is the part of the plane that is being drawn, and stays so."""
        if self._waited >= _STEP_SECONDS:  # one step however late, so it slows and never jumps
            self._step, self._waited = self._step + 1, self._waited % _STEP_SECONDS
        angle = tau * self._step / _STEPS
        left, top = surface.left + _SWAY * sin(angle), surface.top + _SWAY / 3 * cos(angle)
        look_at(surface._replace(left=left, top=top))
        self._layer.draw(sight, zoom)
        look_at(surface)

    def _ground(self, cell: Cell) -> str:
        return stock_ground(self._view.rules, str(self._view.board.terrain[cell]))

    def _stirring(self, cell: Cell) -> list[Sprite]:
        (x, y), ground, sprites = self._grid.centre(cell), self._ground(cell), []
        if ground in ("sea", "river") and not (
            self._is_painted(cell) or cell in self._view.board.sites
        ):
            size = 64 if ground == "sea" else 36
            sprites += effects.frames("glint", (x, y), size)(cell * 7 % 12 / 12)
        if cell in self._wrecks:
            sprites += effects.frames("smoke", (x + 6, y - 22), 84)(0.45)
        self._stirs |= bool(sprites)
        return sprites

"""What the board shows of a group, and of standing orders."""

from collections.abc import Iterable

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.session.standing import StandingOrders
from hexfront.ui.board.marks import border, hex_mark, path_arrow, tag
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.sprites import Sprite

_WAYS_DRAWN = 12


def standing_tags(scene: Scene, orders: StandingOrders, side: int | None) -> list[Sprite]:
    sprites = []
    for unit in filter(None, map(scene.view.army.get, orders.given)):
        if unit.side == side:
            x, y = scene.grid.centre(unit.cell)
            words = "Zz" if orders.given[unit.id].goal is None else "»"
            sprites.append(tag(words, (x - 30, y - 32), 26, theme.WHITE))
    return sprites


def group_marks(scene: Scene, units: Iterable[Unit]) -> list[Sprite]:
    cells = {unit.cell for unit in units}
    washes = [hex_mark(scene.grid, cell, theme.GOLD) for cell in sorted(cells)]
    return washes + border(scene.grid, cells, theme.GOLD, 7)


def ways(scene: Scene, orders: StandingOrders, units: list[Unit], goal: Cell) -> list[Sprite]:
    paths = (orders.way(scene.view, unit, goal) for unit in units[:_WAYS_DRAWN])
    return [s for path in paths if path for s in path_arrow(scene.grid, path, theme.WHITE, 7)]

"""The whole board in small, with a frame round the part that is in sight."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from hexfront.rules.board import Cell
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.pictures import Picture
from hexfront.ui.kit.drawing.shapes import rounded
from hexfront.ui.kit.palette import Colour
from hexfront.ui.kit.widgets.base import Canvas, Hotspot, Size, Widget
from hexfront.ui.kit.widgets.content import exact

_CANVAS = 480


class Minimap:
    """A small picture of the board. A hex is repainted only when the scene says that it changed."""

    def __init__(self, scene: Scene) -> None:
        self.scene, board = scene, scene.view.board
        self._brick = brick = max(2, min(24, _CANVAS // max(board.width, board.height)) // 2 * 2)
        extra = (0, brick // 2) if board.layout.flat else (brick // 2, 0)
        size = board.width * brick + extra[0], board.height * brick + extra[1]
        self._canvas = Image.new("RGBA", size, theme.PANEL)
        self._stale: set[Cell] = set(board.cells)
        self._picture: Picture | None = None
        scene.on_change = self._stale.update

    def picture(self, size: Size) -> Picture:
        resized = self._picture is None or self._picture.image.size != size
        if self._picture is None or resized:
            self._picture = Picture(Image.new("RGBA", size))
        if resized or self._stale:
            self._paint(self._stale)
            self._stale.clear()
            self._picture.repaint(self._canvas.resize(size, Image.Resampling.BILINEAR))
        return self._picture

    def look_at(self, share: Point) -> None:
        camera = self.scene.camera
        left, top, width, height = camera.bounds
        camera.look_at((left + width * share[0], top + height * share[1]))

    def _paint(self, cells: Iterable[Cell]) -> None:
        view, pen, brick = self.scene.view, ImageDraw.Draw(self._canvas), self._brick
        board, layout = view.board, view.board.layout
        for cell in cells:
            column, row = board.at(cell)
            shift = (((column if layout.flat else row) & 1) ^ layout.even) * brick // 2
            x = (column - board.left) * brick + (0 if layout.flat else shift)
            y = (row - board.top) * brick + (shift if layout.flat else 0)
            box, rim = (x, y, x + brick - 1, y + brick - 1), brick // 7
            pen.rectangle(box, _toned(self.scene.ground_colour(cell), self.scene.fogged(cell)))
            if cell in board.sites:
                pen.rectangle(box, theme.side_colour(view.owners.get(cell)), theme.WHITE, rim)
            if (unit := view.army.at(cell)) and rim:
                _emblem(pen, box, unit.side, rim)
            elif unit:
                pen.rectangle(box, theme.side_colour(unit.side))


def _emblem(pen: ImageDraw.ImageDraw, box: tuple[int, int, int, int], side: int, rim: int) -> None:
    """A shape for each side, as on its flag, so that they read without colour."""
    left, top, right, bottom = box
    x, y, colour = (left + right) / 2, (top + bottom) / 2, theme.side_colour(side)
    corners: dict[int, list[tuple[float, float]]] = {
        0: [(x, top), (right, bottom), (left, bottom)],
        2: [(x, top), (right, y), (x, bottom), (left, y)],
        3: [(left, top + rim), (right, top + rim), (right, bottom - rim), (left, bottom - rim)],
    }
    if side in corners:
        pen.polygon(corners[side], colour, theme.INK, rim - 1 or 1)
    else:
        pen.ellipse(box, colour, theme.INK, rim)


@cache
def _toned(ground: Colour, fogged: bool) -> theme.Colour:
    return theme.blend(theme.faded(ground, 1), theme.INK, 0.55 if fogged else 0.12)


@dataclass(frozen=True)
class MinimapWidget(Widget):
    """The minimap as a part of a panel."""

    minimap: Minimap
    tallest: float

    def measure(self, canvas: Canvas, room: int) -> Size:
        bounds = self.minimap.scene.camera.bounds
        scale = min(room / bounds.width, canvas.px(self.tallest) / bounds.height)
        return max(1, round(bounds.width * scale)), max(1, round(bounds.height * scale))

    def put(self, canvas: Canvas, box: Box) -> None:
        camera, size = self.minimap.scene.camera, self.measure(canvas, int(box.width))
        frame = Box(box.left + (box.width - size[0]) // 2, box.top, *size)
        canvas.sprites.append(exact(self.minimap.picture(size), frame.left, frame.top))
        canvas.spots.append(Hotspot("minimap", "Minimap", frame, drag=self.minimap.look_at))
        bounds = camera.bounds
        sight, scale = camera.seen_through(camera.area).overlap(bounds), frame.width / bounds.width
        left = frame.left + (sight.left - bounds.left) * scale
        top = frame.top + (sight.top - bounds.top) * scale
        seen = Box(left, top, sight.width * scale, sight.height * scale)
        if not camera.fitted:
            canvas.sprites += rounded(seen, canvas.px(3), theme.WHITE, max(1, canvas.px(1.5)))

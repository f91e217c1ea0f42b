"""A state as a picture made with Pillow alone, for where there may be no OpenGL."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageEnhance, ImageFont

from hexfront.authoring.own_art import piece_image
from hexfront.rules.board import Cell
from hexfront.rules.fog.vision import visible_cells
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.state import State
from hexfront.ui.board.art.tiles import ground_image, with_own_look
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit import theme
from hexfront.ui.kit.assets import building_image, icon_image, unit_image
from hexfront.ui.kit.drawing.geometry import Point

_ZOOM, _LONGEST_SIDE = 0.4, 1600
_DIMMED = 0.6


def sketch(state: State) -> Image.Image:
    """On a view, fog is dark. So are the units that have acted."""
    grid, rules = Grid(state.board), state.rules
    zoom = min(_ZOOM, _LONGEST_SIDE / max(grid.bounds.width, grid.bounds.height))
    size = round(grid.bounds.width * zoom), round(grid.bounds.height * zoom)
    picture = Image.new("RGB", size, theme.TABLE[:3])
    lit = None if state.viewer is None else visible_cells(state, state.viewer)

    def at(cell: Cell, right: float = 0, down: float = 0) -> Point:
        x, y = grid.centre(cell)
        return (x + right - grid.bounds.left) * zoom, (y + down - grid.bounds.top) * zoom

    def put(image: Image.Image, point: Point, dim: bool = False, by: float = 1) -> None:
        small, (x, y) = _scaled(_Kept(image), zoom * by, dim), point
        picture.paste(small, (round(x - small.width / 2), round(y - small.height / 2)), small)

    for cell in state.board.cells:
        stock = ground_image(rules, state.board, cell, state.scenario.story.climate)
        ground = with_own_look(rules, state.board, cell, stock)
        put(ground, at(cell), lit is not None and cell not in lit, 1.02)
    for cell, site in state.board.sites.items():
        name, owner = rules.buildings[site.kind].sprite or site.kind, state.owners.get(cell)
        png = rules.pictures.get(name)
        put(piece_image(png, owner) if png else building_image(name, owner), at(cell), by=0.9)
        if site.key:
            put(icon_image("star"), at(cell, 30, -36), by=0.6)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(max(1, 36 * zoom))
    for unit in state.army:
        name = rules.units[unit.kind].sprite or unit.kind
        png = rules.pictures.get(name)
        image = piece_image(png, unit.side) if png else unit_image(name, unit.side)
        put(image, at(unit.cell), unit.acted)
        if unit.vip:
            put(icon_image("crown"), at(unit.cell, 0, -46), by=0.6)
        if unit.hp < MAX_HP:
            corner, hp = at(unit.cell, 29, 33), str(unit.hp)
            pen.text(corner, hp, theme.WHITE, font, "mm", stroke_width=2, stroke_fill=theme.INK)
    return picture


class _Kept:
    """An image as a key that goes by identity, since images have no hash."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def __hash__(self) -> int:
        return id(self.image)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Kept) and other.image is self.image


@lru_cache(1024)
def _scaled(kept: _Kept, zoom: float, dim: bool) -> Image.Image:
    width, height = (max(1, round(each * zoom)) for each in kept.image.size)
    small = kept.image.resize((width, height), Image.Resampling.LANCZOS)
    return ImageEnhance.Brightness(small).enhance(_DIMMED) if dim else small

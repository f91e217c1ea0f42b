"""The ground, in the game's own joined art."""

from zlib import crc32

from hexfront.rules.board import Board, Cell
from hexfront.ui.board.art.terrain import terrain_image
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit.drawing.pictures import Picture, picture_of
from hexfront.ui.kit.drawing.sprites import Sprite

_SEAM = 1


def ground_picture(board: Board, cell: Cell) -> Picture:
    around = tuple(
        "building" if cell + step in board.sites else board.terrain[cell + step]
        for step in board.steps
    )
    name = f"building:{board.terrain[cell]}" if cell in board.sites else str(board.terrain[cell])
    variant = crc32(board.name(cell).encode()) >> 8
    return picture_of(terrain_image(name, around, variant, board.layout.flat))


def ground_sprites(grid: Grid, cell: Cell) -> list[Sprite]:
    picture = ground_picture(grid.board, cell)
    return [Sprite(picture, *grid.centre(cell), grid.width + _SEAM, grid.height + _SEAM)]

"""The picture of one hex of a board."""

from zlib import crc32

from PIL import Image

from hexfront.authoring.own_art import dressed, stock_ground
from hexfront.rules.board import Board, Cell
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import Climate
from hexfront.ui.board.art.terrain import terrain_image


def ground_image(rules: RuleSet, board: Board, cell: Cell, climate: Climate) -> Image.Image:
    """In the game's own art, joined to its neighbours."""

    def stock(cell: Cell) -> str | None:
        name = board.terrain[cell]
        return name and stock_ground(rules, name)

    nearby = (cell + step for step in board.steps)
    around = tuple("building" if each in board.sites else stock(each) for each in nearby)
    ground = f"building:{stock(cell)}" if cell in board.sites else str(stock(cell))
    variant = crc32(board.name(cell).encode()) >> 8
    return terrain_image(ground, around, variant, board.layout.flat, climate)


def with_own_look(rules: RuleSet, board: Board, cell: Cell, ground: Image.Image) -> Image.Image:
    """`ground` itself, unless the rule set gives that terrain a colour or a picture."""
    terrain = rules.terrain[str(board.terrain[cell])]
    return dressed(ground, terrain, rules) if terrain.sprite or terrain.colour else ground

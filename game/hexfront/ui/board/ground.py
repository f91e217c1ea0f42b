"""The ground, in the game's own joined art and in that of the rule set."""

from zlib import crc32

from PIL import Image

from hexfront.authoring.own_art import dressed, stock_ground
from hexfront.rules.board import Board, Cell
from hexfront.rules.ruleset import RuleSet
from hexfront.ui.board.art.terrain import terrain_image
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit.drawing.pictures import Picture, picture_of
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.palette import TERRAIN_COLOURS, Colour

_SEAM = 1


class GroundArt:
    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._stock: dict[str | None, str] = {n: stock_ground(rules, n) for n in rules.terrain}
        self._own = {name for name, each in rules.terrain.items() if each.sprite or each.colour}
        self._dressed: dict[tuple[str, Picture], Picture] = {}
        self._colours: dict[str, Colour] = {}

    def picture(self, board: Board, cell: Cell) -> Picture:
        around = tuple(
            "building"
            if cell + step in board.sites
            else self._stock.get(board.terrain[cell + step])
            for step in board.steps
        )
        name, variant = str(board.terrain[cell]), crc32(board.name(cell).encode()) >> 8
        ground = f"building:{self._stock[name]}" if cell in board.sites else self._stock[name]
        plain = picture_of(terrain_image(ground, around, variant, board.layout.flat))
        if name not in self._own:
            return plain
        if (name, plain) not in self._dressed:
            image = dressed(plain.image, self._rules.terrain[name], self._rules)
            self._dressed[name, plain] = Picture(image)
        return self._dressed[name, plain]

    def colour(self, name: str) -> Colour:
        """For the minimap."""
        if name not in self._colours:
            colour = TERRAIN_COLOURS.get(self._stock[name], TERRAIN_COLOURS["plain"])
            if name in self._own:
                swatch = Image.new("RGBA", (16, 16), colour)
                colour = mean_colour(dressed(swatch, self._rules.terrain[name], self._rules))
            self._colours[name] = colour
        return self._colours[name]


def ground_sprite(grid: Grid, cell: Cell, picture: Picture) -> Sprite:
    return Sprite(picture, *grid.centre(cell), grid.width + _SEAM, grid.height + _SEAM)


def mean_colour(image: Image.Image) -> Colour:
    """Pillow weighs each pixel by its alpha as it shrinks a picture."""
    red, green, blue, _ = image.resize((1, 1), Image.Resampling.BOX).tobytes()
    return red, green, blue

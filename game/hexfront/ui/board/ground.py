"""The ground, in the game's own joined art and in that of the rule set."""

from PIL import Image

from hexfront.authoring.own_art import dressed, stock_ground
from hexfront.rules.board import Board, Cell
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import Climate
from hexfront.ui.board.art.climates import PAINTS
from hexfront.ui.board.art.tiles import ground_image, with_own_look
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit.drawing.pictures import Picture, picture_of
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.palette import Colour

_SEAM = 1


class GroundArt:
    """The pictures and colours of a rule set's terrain in one climate."""

    def __init__(self, rules: RuleSet, climate: Climate) -> None:
        self._rules, self._paints = rules, PAINTS[climate]
        self._own = {name for name, each in rules.terrain.items() if each.sprite or each.colour}
        self._dressed: dict[tuple[str, Picture], Picture] = {}
        self._colours: dict[str, Colour] = {}

    def picture(self, board: Board, cell: Cell) -> Picture:
        name = str(board.terrain[cell])
        plain = picture_of(ground_image(self._rules, board, cell, self._paints.name))
        if name not in self._own:
            return plain
        if (name, plain) not in self._dressed:
            image = with_own_look(self._rules, board, cell, plain.image)
            self._dressed[name, plain] = Picture(image)
        return self._dressed[name, plain]

    def colour(self, name: str) -> Colour:
        """For the minimap."""
        if name not in self._colours:
            colour = self._paints.of(stock_ground(self._rules, name))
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

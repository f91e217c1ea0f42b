"""A sample battle, composed the way the window does it. It is the title backdrop."""

from collections.abc import Callable
from random import Random

from PIL import Image, ImageOps

from hexfront.rules.scenario import Climate
from hexfront.ui.board.art.terrain import terrain_image
from hexfront.ui.board.art.tile_shape import FLAT, POINTY
from hexfront.ui.kit.assets import building_image, unit_image

Cell = tuple[int, int]

LEGEND = {
    ".": "plain",
    "=": "road",
    "#": "bridge",
    "f": "forest",
    "h": "hill",
    "M": "mountain",
    "r": "river",
    "b": "beach",
    "~": "sea",
}
GROUND = """
M M h f f . . h M M r M h f f . . f h M M f
M h f f . . f f h h r h M f f f . . . h M M
h f f . . f f . . f r f . . h . . = . h h f
f . . = = . . . . . r r . . . = = . . . f f
f f = . = = = = = = . # = = = . . f = . . f
f . . = . . h = . . = r . . = h f f . = f f
f f . = h f . = . f . r f . = . h f . . = =
. f f = . f f . . . r r . . = . . b b . . f
. . . . . . b b b . r . . . . b b ~ ~ b . .
. b b ~ ~ ~ ~ ~ ~ ~ ~ ~ b ~ = ~ ~ ~ ~ ~ b b
b ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ # ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ f b ~ ~ ~ ~ ~ ~ . . f ~ ~ ~ ~ ~ ~
"""
BUILDINGS: dict[Cell, tuple[str, int | None]] = {
    (2, 3): ("hq", 0),
    (4, 2): ("airfield", 0),
    (2, 5): ("factory", 0),
    (3, 8): ("port", 0),
    (7, 3): ("town", 0),
    (7, 7): ("town", 0),
    (12, 2): ("town", None),
    (12, 7): ("town", 1),
    (14, 11): ("town", None),
    (18, 3): ("hq", 1),
    (16, 2): ("airfield", 1),
    (19, 4): ("factory", 1),
    (14, 8): ("port", 1),
}
UNITS: dict[Cell, tuple[str, int]] = {
    (10, 5): ("tank", 0),
    (9, 3): ("rockets", 0),
    (7, 7): ("infantry", 0),
    (8, 4): ("flak", 0),
    (6, 4): ("howitzer", 0),
    (5, 4): ("halftrack", 0),
    (9, 6): ("chopper", 0),
    (8, 1): ("jet", 0),
    (8, 9): ("gunboat", 0),
    (5, 9): ("barge", 0),
    (4, 7): ("lifter", 0),
    (12, 4): ("tank", 1),
    (12, 6): ("infantry", 1),
    (13, 5): ("flak", 1),
    (15, 4): ("howitzer", 1),
    (13, 2): ("chopper", 1),
    (11, 2): ("infantry", 1),
    (11, 9): ("gunboat", 1),
    (16, 6): ("jet", 1),
}


def draw_battlefield(flat: bool) -> Image.Image:
    board = draw_ground(GROUND, BUILDINGS, flat)
    for cell, (kind, side) in UNITS.items():
        sprite = unit_image(kind, side)
        place(board, ImageOps.mirror(sprite) if side else sprite, centre_of(cell, flat))
    return board


def draw_ground(
    rows: str,
    buildings: dict[Cell, tuple[str, int | None]],
    flat: bool,
    climate: Callable[[int, int], Climate] = lambda column, row: "green",
) -> Image.Image:
    layout = FLAT if flat else POINTY
    ground = {
        (column, row): LEGEND[letter]
        for row, line in enumerate(rows.strip().splitlines())
        for column, letter in enumerate(line.split())
    }
    seen = {
        centre_of(cell, flat): "building" if cell in buildings else terrain
        for cell, terrain in ground.items()
    }
    board = Image.new("RGBA", (max(x for x, _ in seen) + 64, max(y for _, y in seen) + 64))
    dice = Random(1)
    for cell, terrain in ground.items():
        x, y = centre_of(cell, flat)
        neighbours = tuple(seen.get((x + int(dx), y + int(dy))) for dx, dy in layout.steps)
        name = f"building:{terrain}" if cell in buildings else terrain
        tile = terrain_image(name, neighbours, dice.randrange(60), flat, climate(*cell))
        place(board, tile, (x, y))
    for cell, (kind, owner) in buildings.items():
        place(board, building_image(kind, owner), centre_of(cell, flat))
    return board


def centre_of(cell: Cell, flat: bool) -> tuple[int, int]:
    column, row = cell
    if flat:
        return 64 + 96 * column, 64 + 112 * row + 56 * (column % 2)
    return 64 + 112 * column + 56 * (row % 2), 64 + 96 * row


def place(board: Image.Image, sprite: Image.Image, centre: tuple[int, int]) -> None:
    board.alpha_composite(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2))

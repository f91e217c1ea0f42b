"""The shape that tells each side apart without its colour: triangle, ring, diamond, bars."""

from hexfront.ui.board.art.tile_shape import Point

from .colours import INK, WHITE, side_colour
from .pen import Pen, regular


def draw_emblem(pen: Pen, side: int | None, centre: Point, radius: float) -> None:
    """Draws a side's mark, for a background of its colour. Neutral has none."""
    x, y = centre
    match side:
        case 0:
            pen.polygon(regular((x, y + radius * 0.25), radius * 1.2, 3), WHITE)
        case 1:
            pen.disc(centre, radius, WHITE)
            pen.disc(centre, radius * 0.48, side_colour(side))
        case 2:
            pen.polygon(regular(centre, radius * 1.1, 4), INK)
        case 3:
            for top in (y - radius * 0.8, y + radius * 0.22):
                pen.box((x - radius * 0.9, top), (x + radius * 0.9, top + radius * 0.54), INK)


def draw_banner(pen: Pen, side: int | None, corner: Point, width: float) -> None:
    """A swallow-tailed flag, flying to the right of its top corner."""
    x, y = corner
    height = width * 0.68
    notch = (x + width * 0.86, y + height / 2)
    cloth = [(x, y), (x + width, y), notch, (x + width, y + height), (x, y + height)]
    pen.polygon(cloth, side_colour(side))
    draw_emblem(pen, side, (x + width * 0.43, y + height / 2), height * 0.33)

"""The one palette of the interface."""

from hexfront.ui.kit.palette import NEUTRAL_COLOUR, SIDE_COLOURS

Colour = tuple[int, int, int, int]

WHITE: Colour = (255, 255, 255, 255)
INK: Colour = (18, 22, 31, 255)
TABLE: Colour = (22, 27, 37, 255)
PANEL: Colour = (31, 38, 52, 255)
CARD: Colour = (41, 50, 67, 255)
CONTROL: Colour = (57, 69, 91, 255)
TEXT: Colour = (238, 241, 246, 255)
MUTED: Colour = (163, 174, 194, 255)
FAINT: Colour = (108, 119, 140, 255)
GOLD: Colour = (255, 203, 82, 255)
GOOD: Colour = (126, 222, 150, 255)
BAD: Colour = (255, 126, 112, 255)
THREAT: Colour = (214, 40, 40, 255)


def faded(colour: tuple[int, ...], opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(255 * min(1.0, max(0.0, opacity)))


def blend(a: Colour, b: Colour, share_of_b: float) -> Colour:
    red, green, blue, alpha = (round(x + (y - x) * share_of_b) for x, y in zip(a, b, strict=True))
    return red, green, blue, alpha


def side_colour(side: int | None) -> Colour:
    return faded(NEUTRAL_COLOUR if side is None else SIDE_COLOURS[side], 1)


def side_text_colour(side: int | None) -> Colour:
    """The side's colour, light enough to read on a panel."""
    return blend(side_colour(side), WHITE, 0.38)

"""The paints of the sprites, beyond those the window shares."""

from hexfront.ui.kit.palette import NEUTRAL_COLOUR, SIDE_COLOURS, Colour

INK = (26, 30, 44)
WHITE = (255, 253, 246)
RUBBER = (58, 62, 76)
GUNMETAL = (98, 106, 124)
STEEL = (196, 204, 214)
GLASS = (178, 234, 255)
SKIN = (255, 208, 166)
PLASTER = (246, 238, 220)
STONE = (208, 204, 196)
WINDOW = (84, 108, 134)
TARMAC = (122, 128, 138)
TIMBER = (176, 132, 90)
GOLD = (255, 200, 56)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first`, moved by `share` of the way to `second`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def side_colour(side: int | None) -> Colour:
    return NEUTRAL_COLOUR if side is None else SIDE_COLOURS[side]

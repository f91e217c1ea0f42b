"""The inspector's colours and symbols, which the board and the legend share."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from hexfront.players.decision import Column
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import Picture

INKS = {"G": theme.faded((170, 255, 190), 1), "R": theme.faded((255, 176, 164), 1)}
INKS["T"] = theme.WHITE
WEDGE = theme.faded((130, 232, 255), 1)
COURSE = theme.WHITE
CHOSEN = theme.GOLD
THREAT = theme.faded((255, 104, 88), 1)
SCREEN = theme.faded((255, 176, 64), 1)
"""For a friend that R rests on, and the attacks that would follow its fall."""
SHARE = theme.faded((255, 216, 208), 1)
ARMY = theme.faded((255, 232, 170), 1)
AGAINST = theme.faded((255, 170, 160), 1)
COORDINATE = theme.faded((190, 214, 255), 1)
MARKED = theme.faded((110, 255, 214), 1)
"""For what the user points out: a compared hex, a reason's hexes, a unit in hand."""

# Each stop is lighter than the last, so that heat reads in greyscale. None is like terrain.
_RAMP = ((36, 28, 84), (92, 60, 156), (196, 108, 170), (255, 196, 136), (255, 252, 208))
_WIDEST_SWING = 30
_EVEN_SWING = 1.5


def heat_colour(share: float) -> theme.Colour:
    place = max(0.0, min(share, 1.0)) * (len(_RAMP) - 1)
    stop = min(int(place), len(_RAMP) - 2)
    return theme.blend(theme.faded(_RAMP[stop], 1), theme.faded(_RAMP[stop + 1], 1), place - stop)


def heat_range(values: Column) -> tuple[float, float]:
    """The values that are darkest and lightest. A few far out must not flatten all the rest."""
    finite = values[np.isfinite(values)]
    if not len(finite):
        return 0.0, 0.0
    middle, low, high = float(np.median(finite)), float(finite.min()), float(finite.max())
    return max(low, middle - _WIDEST_SWING), min(high, middle + _WIDEST_SWING)


def heat_shares(values: Column) -> Column:
    """From 0 to 1. Ever more slowly away from the median, so that one attack or capture leaves
    colours for the ordinary hexes."""
    low, high = heat_range(values)
    if high - low < 1e-9:
        return np.full(len(values), 0.5)
    kept = values.clip(low, high)
    swing = np.arcsinh((kept - np.median(kept)) / _EVEN_SWING)
    shares: Column = (swing - swing.min()) / (swing.max() - swing.min())
    return shares


@cache
def ramp_picture() -> Picture:
    image = Image.new("RGBA", (96, 12))
    for x in range(image.width):
        image.paste(heat_colour(x / (image.width - 1)), (x, 0, x + 1, image.height))
    return Picture(image)


@cache
def diamond_picture() -> Picture:
    image = Image.new("RGBA", (256, 256), (*theme.INK[:3], 0))
    pen = ImageDraw.Draw(image)
    for reach, ink in ((126, theme.INK), (96, theme.WHITE), (44, theme.INK)):
        pen.regular_polygon((128, 128, reach), 4, 45, ink)
    return Picture(image.reduce(4))

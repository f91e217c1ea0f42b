"""The icons of abilities, of what they leave behind, and of the weather."""

from collections.abc import Callable

from .colours import GLASS, GOLD, GUNMETAL, INK, STEEL, TIMBER, WHITE, mix
from .impacts import ASH, FLAME, SOOT
from .pen import CLEAR, Fill, Pen, polar, star

MIDDLE = (32, 32)
GREEN, RED = (64, 186, 104), (232, 76, 64)


def _heal() -> Pen:
    pen = Pen(64)
    pen.box((7, 7), (57, 57), WHITE, 12)
    pen.box((26, 14), (38, 50), GREEN, 2)
    pen.box((14, 26), (50, 38), GREEN, 2)
    return pen


def _blast() -> Pen:
    pen = Pen(64)
    for radius, colour in ((28, FLAME), (18, GOLD), (9, WHITE)):
        pen.polygon(star(MIDDLE, radius, radius * 0.56, 8), colour)
    return pen


def _push() -> Pen:
    pen = Pen(64)
    pen.polygon([(5, 24), (24, 24), (24, 11), (46, 32), (24, 53), (24, 40), (5, 40)], GOLD)
    pen.box((50, 10), (59, 54), STEEL, 2)
    return pen


def _parachute() -> Pen:
    pen = Pen(64)
    pen.disc((32, 32), 27, WHITE)
    pen.polygon([(32, 5), (41, 17), (42, 32), (22, 32), (23, 17)], GOLD)
    pen.box((0, 31), (64, 64), CLEAR)
    for x in (7, 23, 41, 57):
        pen.line([(x, 31), (32, 58)], 1.8, STEEL)
    return pen


def _again() -> Pen:
    pen = Pen(64)
    pen.line([polar((32, 35), 19, bearing) for bearing in range(75, 361, 15)], 9, GOLD)
    pen.polygon([(30, 4), (50, 17), (30, 30)], GOLD)
    return pen


def _ammunition() -> Pen:
    pen = Pen(64)
    for x in (9, 26, 43):
        pen.polygon([(x, 25), (x + 2, 15), (x + 6, 7), (x + 10, 15), (x + 12, 25)], STEEL)
        pen.box((x, 25), (x + 12, 57), GOLD, 1)
    return pen


def _perk() -> Pen:
    pen = Pen(64)
    pen.disc(MIDDLE, 27, GOLD)
    pen.polygon([(32, 12), (49, 32), (38, 32), (38, 50), (26, 50), (26, 32), (15, 32)], INK)
    return pen


def _spade() -> Pen:
    pen = Pen(64)
    pen.line([(52, 12), (26, 38)], 7, TIMBER)
    pen.line([(46, 7), (57, 18)], 6, TIMBER)
    pen.polygon([(20, 27), (37, 44), (24, 56), (7, 57), (8, 40)], STEEL)
    return pen


def _cloud(colour: Fill, lift: float = 0) -> Pen:
    pen = Pen(64)
    for x, y, radius in ((17, 38, 11), (31, 28, 15), (46, 36, 13)):
        pen.disc((x, y - lift), radius, colour)
    pen.box((17, 36 - lift), (46, 49 - lift), colour)
    return pen


def _smoke() -> Pen:
    pen = Pen(64)
    for x, y, radius, share in ((17, 49, 9, 0.7), (24, 35, 13, 0.35), (40, 24, 18, 0)):
        pen.disc((x, y), radius, mix(ASH, SOOT, share))
    return pen


def _mine() -> Pen:
    pen = Pen(64)
    for bearing in range(0, 360, 45):
        pen.line([MIDDLE, polar(MIDDLE, 25, bearing)], 6, STEEL)
    pen.disc(MIDDLE, 19, mix(GUNMETAL, INK, 0.4))
    pen.disc(MIDDLE, 7, RED)
    return pen


def _wrecked() -> Pen:
    pen = Pen(64)
    flame = [(0, 0), (-16, -6), (-21, -21), (-13, -39), (-8, -29), (2, -53), (20, -27), (17, -7)]
    for size, colour in ((1, RED), (0.72, FLAME), (0.42, GOLD)):
        pen.polygon([(32 + x * size, 58 + y * size) for x, y in flame], colour)
    return pen


def _status(colour: Fill, way: int) -> Pen:
    pen = Pen(64)
    pen.disc(MIDDLE, 26, colour)
    for middle in (25, 40):
        pen.line([(20, middle + 5 * way), (32, middle - 6 * way), (44, middle + 5 * way)], 6, WHITE)
    return pen


def _sun() -> Pen:
    pen = Pen(64)
    pen.polygon(star(MIDDLE, 28, 18, 10), FLAME)
    pen.disc(MIDDLE, 17, GOLD)
    return pen


def _moon() -> Pen:
    pen = Pen(64)
    pen.disc(MIDDLE, 25, mix(GLASS, WHITE, 0.5))
    pen.disc((45, 24), 20, CLEAR)
    pen.polygon(star((47, 23), 9, 3.5, 4), GOLD)
    return pen


def _rain() -> Pen:
    pen = _cloud(STEEL, 8)
    for x in (20, 33, 46):
        pen.line([(x, 47), (x - 4, 57)], 5, (96, 176, 255))
    return pen


def _snow() -> Pen:
    pen = Pen(64)
    for bearing in range(0, 360, 60):
        pen.line([MIDDLE, polar(MIDDLE, 25, bearing)], 6, WHITE)
        pen.line([polar(MIDDLE, 19, bearing + turn) for turn in (-20, 20)], 4, WHITE)
    return pen


ABILITY_ICONS: dict[str, Callable[[], Pen]] = {
    "heal": _heal,
    "blast": _blast,
    "push": _push,
    "parachute": _parachute,
    "again": _again,
    "ammunition": _ammunition,
    "perk": _perk,
    "spade": _spade,
    "smoke": _smoke,
    "mine": _mine,
    "wrecked": _wrecked,
    "boon": lambda: _status(GREEN, 1),
    "handicap": lambda: _status(RED, -1),
    "weather_clear": _sun,
    "weather_cloud": lambda: _cloud(STEEL),
    "weather_rain": _rain,
    "weather_snow": _snow,
    "weather_night": _moon,
}

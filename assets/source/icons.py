"""Flat icons with the same ink line as the units."""

from collections.abc import Callable, Iterator

from PIL import Image

from hexfront.rules.ruleset import TOP_RANK
from hexfront.ui.kit.palette import SIDE_COLOURS, Colour, side_name

from .ability_icons import ABILITY_ICONS
from .buildings import OWNERS
from .colours import GOLD, INK, STEEL, TIMBER, WHITE, mix, side_colour
from .emblems import draw_banner, draw_emblem
from .pen import CLEAR, Pen, finish, outlined, polar, regular, star

MIDDLE = (32, 32)
AMBER = (222, 146, 30)
METALS = {"gold": GOLD, "silver": (206, 214, 226), "bronze": (206, 130, 76)}


def draw_icons() -> Iterator[tuple[str, Image.Image]]:
    for side in OWNERS:
        yield f"emblem_{side_name(side)}", _inked(_emblem(side))
        yield f"flag_{side_name(side)}", _inked(_flag(side))
    for side in range(len(SIDE_COLOURS)):
        yield f"exit_{side_name(side)}", exit_sign(side)
    for name, metal in METALS.items():
        yield f"medal_{name}", _inked(_medal(metal))
    for rank in range(1, TOP_RANK + 1):
        yield f"rank_{rank}", _inked(_chevrons(rank))
    for name, draw in (ICONS | ABILITY_ICONS).items():
        yield name, _inked(draw())


def exit_sign(side: int) -> Image.Image:
    return _inked(_exit(side_colour(side)))


def _inked(pen: Pen) -> Image.Image:
    return finish(outlined(pen.image, 3))


def _emblem(side: int | None) -> Pen:
    pen = Pen(64)
    pen.box((6, 6), (58, 58), side_colour(side), 13)
    draw_emblem(pen, side, MIDDLE, 16)
    return pen


def _flag(side: int | None) -> Pen:
    pen = Pen(64)
    draw_banner(pen, side, (13, 8), 46)
    pen.line([(11, 7), (11, 58)], 4.5, STEEL)
    return pen


def _medal(metal: Colour) -> Pen:
    pen = Pen(128)
    pen.polygon([(102, 5), (74, 5), (50, 52), (76, 56)], SIDE_COLOURS[1])
    pen.polygon([(26, 5), (54, 5), (78, 52), (52, 56)], SIDE_COLOURS[0])
    pen.polygon([(36, 5), (44, 5), (68, 52), (60, 52)], WHITE)
    pen.disc((64, 83), 42, INK)
    pen.disc((64, 83), 39, metal)
    pen.disc((64, 83), 31, mix(metal, INK, 0.25))
    _faceted_star(pen, (64, 84), 26, mix(metal, WHITE, 0.6), metal)
    return pen


def _faceted_star(
    pen: Pen, centre: tuple[float, float], radius: float, light: Colour, dark: Colour
) -> None:
    points = star(centre, radius, radius * 0.48)
    pen.polygon(points, light)
    for tip in range(0, 10, 2):
        pen.polygon([centre, points[tip], points[tip + 1]], dark)


def _star() -> Pen:
    pen = Pen(64)
    _faceted_star(pen, (32, 34), 29, mix(GOLD, WHITE, 0.35), mix(GOLD, AMBER, 0.45))
    return pen


def _chevrons(count: int) -> Pen:
    pen = Pen(64)
    for place in range(count):
        y = 22 - 7.5 * (count - 1) + 15 * place
        points = [(12, y + 11), (32, y), (52, y + 11), (52, y + 21), (32, y + 10), (12, y + 21)]
        pen.polygon(points, GOLD if count == TOP_RANK else WHITE)
    return pen


def _crown() -> Pen:
    pen = Pen(64)
    tips = [(9, 21), (32, 13), (55, 21)]
    pen.polygon([(13, 50), tips[0], (22, 33), tips[1], (42, 33), tips[2], (51, 50)], GOLD)
    for tip in tips:
        pen.disc(tip, 4.5, mix(GOLD, WHITE, 0.5))
    pen.box((12, 46), (52, 54), AMBER, 2)
    pen.polygon(regular((32, 37), 5.5, 4), SIDE_COLOURS[0])
    return pen


def _exit(colour: Colour) -> Pen:
    pen = Pen(64)
    pen.box((6, 6), (58, 58), colour, 10)
    pen.line([(28, 16), (16, 16), (16, 48), (28, 48)], 4.5, WHITE)
    pen.polygon([(24, 28), (38, 28), (38, 19), (53, 32), (38, 45), (38, 36), (24, 36)], WHITE)
    return pen


def _cargo() -> Pen:
    pen = Pen(64)
    plank = mix(TIMBER, WHITE, 0.45)
    pen.box((8, 8), (56, 56), plank, 4)
    pen.box((15, 15), (49, 49), mix(TIMBER, INK, 0.2))
    pen.line([(15, 15), (49, 49)], 7, plank)
    pen.line([(15, 49), (49, 15)], 7, plank)
    return pen


def _coin() -> Pen:
    pen = Pen(64)
    pen.disc(MIDDLE, 26, GOLD)
    pen.disc(MIDDLE, 20, AMBER)
    pen.polygon(regular(MIDDLE, 14, 6), mix(GOLD, WHITE, 0.45))
    return pen


def _shield() -> Pen:
    pen = Pen(64)
    half = [(32, 6), (43, 11), (54, 12), (54, 31), (51, 41), (44, 51), (32, 59)]
    pen.polygon([(64 - x, y) for x, y in half], mix(STEEL, WHITE, 0.6))
    pen.polygon(half, (150, 172, 200))
    return pen


def _message() -> Pen:
    pen = Pen(64)
    pen.box((6, 9), (58, 46), WHITE, 10)
    pen.polygon([(17, 44), (15, 58), (33, 44)], WHITE)
    for x in (20, 32, 44):
        pen.disc((x, 28), 3.6, INK)
    return pen


def _step() -> Pen:
    pen = Pen(64)
    pen.disc(MIDDLE, 26, GOLD)
    pen.line([(19, 33), (28, 42), (45, 23)], 7, INK)
    return pen


def _goal() -> Pen:
    pen = Pen(64)
    for radius, colour in ((26, GOLD), (18, INK), (10, GOLD)):
        pen.disc(MIDDLE, radius, colour)
    return pen


def _failed() -> Pen:
    pen = Pen(64)
    pen.disc(MIDDLE, 26, SIDE_COLOURS[0])
    pen.line([(21, 21), (43, 43)], 7, WHITE)
    pen.line([(21, 43), (43, 21)], 7, WHITE)
    return pen


def _trigger() -> Pen:
    pen = Pen(64)
    pen.polygon([(39, 4), (12, 37), (29, 37), (24, 60), (52, 26), (35, 26)], GOLD)
    return pen


def _crosshair() -> Pen:
    pen = Pen(128)
    pen.disc((64, 64), 46, WHITE)
    pen.disc((64, 64), 40, CLEAR)
    for bearing in range(0, 360, 90):
        pen.line([polar((64, 64), 31, bearing), polar((64, 64), 55, bearing)], 8, SIDE_COLOURS[0])
    return pen


def _pointer() -> Pen:
    pen = Pen(128)
    half = [(64, 10), (84, 10), (84, 62), (108, 62), (64, 121)]
    pen.polygon([(128 - x, y) for x, y in half], mix(GOLD, WHITE, 0.4))
    pen.polygon(half, GOLD)
    return pen


ICONS: dict[str, Callable[[], Pen]] = {
    "star": _star,
    "crown": _crown,
    "cargo": _cargo,
    "coin": _coin,
    "shield": _shield,
    "message": _message,
    "step": _step,
    "goal": _goal,
    "failed": _failed,
    "trigger": _trigger,
    "crosshair": _crosshair,
    "pointer": _pointer,
}

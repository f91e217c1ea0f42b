"""What lies on a hex for some rounds. The frames of each are variants."""

from random import Random

from PIL import Image

from .camera import FRAME
from .colours import INK, WHITE, mix
from .impacts import ASH, MIDDLE, SOOT
from .pen import Pen, finish, outlined, polar

CANVAS = (214, 190, 138)


def smokescreen(variant: float) -> Image.Image:
    pen, dice = Pen(FRAME), Random(str(variant))
    ring = [polar(MIDDLE, dice.uniform(30, 38), 45 * n + dice.uniform(-9, 9)) for n in range(8)]
    for x, y in sorted([*ring, MIDDLE, MIDDLE], key=lambda spot: spot[1]):
        radius = dice.uniform(20, 25)
        pen.disc((x, y), radius, mix(ASH, SOOT, 0.25))
        pen.disc((x - 2, y - 3), radius - 4, mix(ASH, WHITE, 0.6))
    return finish(pen.image)


def rain(variant: float) -> Image.Image:
    pen, dice = Pen(FRAME), Random(str(variant))
    for x in range(22, FRAME - 8, 24):
        y = dice.uniform(8, 96)
        pen.line([(x, y), (x - 8, y + 24)], 2.8, (214, 232, 255, 150))
    return finish(pen.image)


def snow(variant: float) -> Image.Image:
    pen, dice = Pen(FRAME), Random(str(variant))
    for x in range(10, FRAME - 4, 14):
        pen.disc((x, dice.uniform(8, 120)), dice.uniform(2.5, 4.5), (*WHITE, 220))
    return finish(pen.image)


def sandbags(_variant: float) -> Image.Image:
    bags = []
    for x, y in ((22, 57), (106, 57), (42, 64), (86, 64), (64, 67)):
        pen = Pen(FRAME)
        pen.box((x - 13, y - 7), (x + 13, y + 8), mix(CANVAS, INK, 0.22), 7)
        pen.box((x - 12, y - 7), (x + 11, y + 3), CANVAS, 5)
        bags.append(outlined(pen.image, 2))
    return finish(*bags)

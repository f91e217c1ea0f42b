"""Frames of what flies, what it does on arrival, and what is left. Time runs from 0 to 1."""

from random import Random

from PIL import Image

from .camera import FRAME
from .colours import GOLD, GUNMETAL, INK, STEEL, WHITE, mix
from .pen import Pen, finish, outlined, polar, star

MIDDLE = (64, 64)
FLAME = (250, 120, 40)
SOOT = (86, 84, 94)
ASH = (206, 206, 212)
EARTH = (128, 98, 72)


def faded(sprite: Image.Image, opacity: float) -> Image.Image:
    sprite.putalpha(sprite.getchannel("A").point(lambda value: round(value * min(1, opacity))))
    return sprite


def tracer(_time: float) -> Image.Image:
    pen = Pen(FRAME)
    pen.line([(42, 64), (72, 64)], 6, FLAME)
    pen.line([(52, 64), (72, 64)], 3.5, mix(GOLD, WHITE, 0.7))
    return finish(pen.image)


def rocket(_time: float) -> Image.Image:
    trail, body = Pen(FRAME), Pen(FRAME)
    for x, radius, alpha in ((10, 9, 70), (22, 8, 120), (33, 6, 170)):
        trail.disc((x, 64), radius, (*ASH, alpha))
    trail.polygon([(34, 64), (54, 58), (54, 70)], GOLD)
    body.polygon([(50, 55), (60, 60), (76, 60), (86, 64), (76, 68), (60, 68), (50, 73)], STEEL)
    return finish(trail.image, outlined(body.image, 1.8, INK))


def sparks(time: float) -> Image.Image:
    pen, dice = Pen(FRAME), Random(1)
    for index in range(5):
        spot, age = polar(MIDDLE, dice.uniform(8, 30), 72 * index), 2.5 * time - 0.35 * index
        if 0 <= age < 1:
            pen.disc((spot[0], spot[1] - 8 * age), 5 + 9 * age, (*ASH, round(200 * (1 - age))))
            pen.polygon(star(spot, 16 * (1 - age), 5 * (1 - age), 6), mix(WHITE, GOLD, age))
    return finish(pen.image)


def flak(time: float) -> Image.Image:
    pen, dice = Pen(FRAME), Random(2)
    for index in range(6):
        spot, age = polar(MIDDLE, dice.uniform(14, 38), 130 * index), 1.6 * time - 0.14 * index
        if age >= 0:
            pen.disc(spot, 8 + 8 * min(1, age), mix(INK, SOOT, min(1, age)))
        if 0 <= age < 0.4:
            pen.polygon(star(spot, 13, 5, 7), GOLD)
    return faded(finish(pen.image), 2 * (1 - time))


def geyser(time: float) -> Image.Image:
    pen, dice, rise = Pen(FRAME), Random(4), 1 - (1 - time) ** 3
    for lean in (-1, 1, -0.5, 0.5, 0):
        tall = (30 + 40 * (1 - abs(lean))) * (0.3 + 0.7 * rise)
        tip = 64 + 38 * lean * rise, 80 - tall
        pen.polygon([(52, 82), tip, (76, 82)], mix(EARTH, SOOT, abs(lean) / 2))
        pen.disc((tip[0], tip[1] + 30 * time**2), dice.uniform(4, 8), mix(EARTH, INK, 0.3))
    if time < 0.4:
        pen.polygon(star((64, 76), 26, 11, 8), GOLD)
    return faded(finish(pen.image), 2.4 * (1 - time))


def blast(time: float) -> Image.Image:
    pen, reach = Pen(FRAME), 22 + 36 * (1 - (1 - time) ** 2)
    for share, colour in ((1, FLAME), (0.8, GOLD), (0.55, WHITE), (time, (0, 0, 0, 0))):
        pen.polygon(star(MIDDLE, reach * share, reach * share * 0.72, 12), colour)
    return faded(finish(pen.image), 2 * (1 - time))


def rays(time: float) -> Image.Image:
    pen = Pen(FRAME)
    for bearing in range(0, 360, 30):
        ends = [polar(MIDDLE, 26 + 34 * share, bearing + 20 * time) for share in (time**2, time)]
        pen.line(ends, 4.5, WHITE if bearing % 60 else GOLD)
    return faded(finish(pen.image), 3 * (1 - time))


def wreck(_time: float) -> Image.Image:
    scorch, scrap = Pen(FRAME), Pen(FRAME)
    scorch.polygon([(x, 72 + (y - 64) * 0.6) for x, y in star(MIDDLE, 46, 33, 11)], (*INK, 90))
    scrap.polygon([(44, 76), (52, 58), (72, 62), (68, 80)], mix(GUNMETAL, INK, 0.45))
    scrap.polygon([(72, 78), (84, 64), (92, 76)], SOOT)
    scrap.line([(62, 62), (76, 48), (84, 50)], 3.5, SOOT)
    scrap.disc((38, 82), 6, mix(GUNMETAL, INK, 0.7))
    scrap.disc((62, 72), 3, FLAME)
    return finish(scorch.image, outlined(scrap.image, 1, INK))


def slick(_time: float) -> Image.Image:
    pen = Pen(FRAME)
    for spot, radius in (((56, 68), 22), ((78, 62), 15), ((74, 80), 12)):
        pen.disc(spot, radius, (*INK, 90))
    pen.line([(48, 64), (62, 70)], 4, SOOT)
    pen.line([(74, 66), (82, 58)], 4, SOOT)
    return finish(pen.image)


def glint(time: float) -> Image.Image:
    """Its frames are variants."""
    pen, dice = Pen(FRAME), Random(str(time))
    for row in (26, 64, 102):
        x, half = dice.uniform(30, 98), dice.uniform(10, 22)
        pen.line([(x - half, row), (x, row + 4), (x + half, row)], 4, (*WHITE, 120))
    return finish(pen.image)

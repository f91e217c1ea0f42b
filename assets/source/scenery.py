"""What grows and stands on terrain. It stays inside a circle, so that it fits both layouts."""

import math
from collections.abc import Callable, Iterator
from random import Random

from PIL import Image, ImageChops

from hexfront.ui.board.art.terrain import SCENERY_VARIANTS
from hexfront.ui.board.art.tile_shape import Point

from .camera import FRAME, Photo, View
from .colours import WHITE, mix
from .pen import SUPERSAMPLE, Pen, finish, outlined, polar, regular
from .solids import Solid, Vector, ball, hull, moved, rod

VIEW = View(yaw=0, pitch=40, origin=(64, 70))
MIDDLE = (64, 64)
BARK = (122, 98, 76)
ROCK = (156, 152, 148)
SNOW = (246, 247, 248)
TUFT = (138, 168, 104)


def plain(variant: int, dice: Random) -> Image.Image:
    pen = Pen(FRAME)
    spots = _scatter(dice, 2 + variant % 3, 38)
    for spot in spots:
        _tuft(pen, spot)
    if variant in (1, 3):
        for petal in regular(polar(spots[0], 12, 120), 5, 3, dice.uniform(0, 120)):
            pen.disc(petal, 1.6, (240, 236, 200))
    return finish(pen.image)


def forest(variant: int, dice: Random) -> Image.Image:
    solids = []
    spots = [(-15, 25), (14, 26), (-35, -6), (-1, -4), (33, -6), (-19, -42), (15, -44)]
    for index, (x, y) in enumerate(spots):
        tree = _broadleaf(dice) if (index * 2 + variant) % 5 <= variant % 3 else _fir(dice)
        place = (x + dice.uniform(-3, 3), y + dice.uniform(-3, 3), 0)
        solids += moved(tree, place, scale=dice.uniform(0.96, 1.12))
    return _photographed(solids, (58, 96, 76))


def hill(variant: int, dice: Random) -> Image.Image:
    mounds = (
        ((70, 62, 37, 38), (42, 80, 31, 30), (74, 98, 35, 30)),
        ((58, 62, 37, 38), (86, 81, 30, 29), (55, 99, 35, 30)),
        ((54, 66, 39, 39), (71, 96, 41, 38)),
    )[variant]
    return finish(*(_mound(dice, *mound) for mound in mounds))


def _mound(dice: Random, x: float, foot: float, reach: float, height: float) -> Image.Image:
    """A rolling hill, lit from the left, whose foot fades into the ground."""

    def ridge(across: float) -> Point:
        return x + across * reach, foot - height * math.cos(across * math.pi / 2) ** 0.9

    pen = Pen(FRAME)
    skyline = [ridge(step / 20) for step in range(-20, 21)]
    pen.polygon(skyline, (204, 208, 134))
    spur = [
        (x + reach * (0.08 + 0.3 * math.sin(t / 4)), foot - height * (1 - t / 10))
        for t in range(11)
    ]
    pen.polygon([*skyline[21:], *reversed(spur[1:])], (146, 160, 100))
    pen.line(skyline, 1.6, (112, 128, 84))
    _tuft(pen, (x - reach * dice.uniform(0.15, 0.3), foot - height * dice.uniform(0.4, 0.55)))
    fade = Image.new("L", pen.image.size)
    for row in range(fade.height):
        above_foot = foot - row / SUPERSAMPLE
        fade.paste(max(0, min(255, round(22 * above_foot))), (0, row, fade.width, row + 1))
    pen.image.putalpha(ImageChops.multiply(pen.image.getchannel("A"), fade))
    return pen.image


def mountain(variant: int, dice: Random) -> Image.Image:
    flip = -1 if variant % 2 else 1
    solids = [
        *_peak(dice, (-5 * flip, 2, dice.uniform(66, 72)), 41),
        *_peak(dice, (24 * flip, -12, dice.uniform(42, 50)), 26),
        *_peak(dice, (-19 * flip, -30, dice.uniform(24, 30)), 22),
    ]
    return _photographed(solids, (92, 90, 96))


def beach(variant: int, dice: Random) -> Image.Image:
    pen = Pen(FRAME)
    for spot in _scatter(dice, 3 + variant, 26):
        for grain in regular(spot, 4, 3, dice.uniform(0, 120)):
            pen.disc(grain, dice.uniform(0.8, 1.5), (204, 186, 140))
    return finish(pen.image)


def sea(variant: int, dice: Random) -> Image.Image:
    pen = Pen(FRAME)
    for x, y in _scatter(dice, (2, 1, 2, 0)[variant], 30):
        for centre in (x - 5.5, x + 5.5):
            trough = [polar((centre, y - 5), 7, bearing) for bearing in range(128, 233, 13)]
            pen.line(trough, 1.8, (*WHITE, 84))
    return finish(pen.image)


SCENERY: tuple[Callable[[int, Random], Image.Image], ...] = (
    plain,
    forest,
    hill,
    mountain,
    beach,
    sea,
)


def draw_scenery() -> Iterator[tuple[str, Image.Image]]:
    for draw in SCENERY:
        for variant in range(SCENERY_VARIANTS[draw.__name__]):
            name = f"{draw.__name__}_{variant}"
            yield name, draw(variant, Random(name))


def _photographed(solids: list[Solid], line: tuple[int, int, int]) -> Image.Image:
    photo = Photo(solids, VIEW, ink=0.2)
    return finish(photo.shadow(0.26), outlined(photo.painted(), 0.7, line))


def _scatter(dice: Random, count: int, reach: float) -> list[Point]:
    start = dice.uniform(0, 360)
    bearings = [start + 360 * i / count + dice.uniform(-25, 25) for i in range(count)]
    return [polar(MIDDLE, reach * dice.uniform(0.45, 1), bearing) for bearing in bearings]


def _tuft(pen: Pen, root: Point) -> None:
    x, y = root
    for lean, height in ((-3.5, 4), (0, 6), (3.5, 4)):
        pen.line([(x + lean / 2, y), (x + lean, y - height)], 1.6, TUFT)


def _fir(dice: Random) -> list[Solid]:
    needles = mix((82, 136, 98), (104, 152, 100), dice.random())
    tiers = ((6, 26, 14), (16, 35, 11), (26, 44, 7.5))
    cones = [rod((0, 0, low), (0, 0, top), size, needles, 0.8, 0.6) for low, top, size in tiers]
    return [rod((0, 0, 0), (0, 0, 8), 2.6, BARK), *cones]


def _broadleaf(dice: Random) -> list[Solid]:
    leaves = mix((112, 158, 94), (134, 168, 96), dice.random())
    lobes = (((0, 0, 26), 11), ((-6, -2, 18), 9), ((6, -2, 19), 9))
    return [rod((0, 0, 0), (0, 0, 14), 2.6, BARK), *(ball(at, r, leaves) for at, r in lobes)]


def _peak(dice: Random, summit: Vector, radius: float) -> list[Solid]:
    x, y, height = summit
    bearings = [60 * i + dice.uniform(-14, 14) for i in range(6)]
    foot = [(*polar((x, y), radius * dice.uniform(0.92, 1.05), b), 0.0) for b in bearings]
    solids = [hull([*foot, summit], ROCK, 0.25)]
    if height > 40:
        # One shard of snow for each ridge gives the snow line its zigzag.
        def down(point: Vector, share: float) -> Vector:
            return x + (point[0] - x) * share, y + (point[1] - y) * share, height * (1 - share) + 2

        cap = [down(point, 0.3) for point in foot]
        for index, ridge in enumerate(foot):
            tongue = down(ridge, dice.uniform(0.4, 0.52))
            shard = [down(summit, 0), cap[index - 1], tongue, cap[(index + 1) % 6]]
            solids.append(hull([*shard, (x, y, height * 0.6)], SNOW, 0.15))
    return solids

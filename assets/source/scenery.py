"""What grows and stands on terrain. It stays inside a circle, so that it fits both layouts."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from random import Random

from PIL import Image, ImageChops

from hexfront.ui.board.art.climates import PAINTS
from hexfront.ui.board.art.terrain import SCENERY_VARIANTS
from hexfront.ui.board.art.tile_shape import Point
from hexfront.ui.kit.palette import Colour

from .camera import FRAME, Photo, View
from .colours import WHITE, mix
from .pen import SUPERSAMPLE, Pen, finish, outlined, polar, regular
from .solids import Solid, Vector, ball, hull, moved, rod

VIEW = View(yaw=0, pitch=40, origin=(64, 70))
MIDDLE = (64, 64)
BARK = (122, 98, 76)
SNOW = (246, 247, 248)


@dataclass(frozen=True)
class Flora:
    tuft: Colour
    slopes: tuple[Colour, Colour, Colour]
    """A hill in the light, in the shade, and its skyline."""
    leaves: tuple[Colour, Colour]
    rock: Colour = (156, 152, 148)
    outline: Colour = (58, 96, 76)
    snow_line: float = 40
    """Peaks above this height are white."""
    tree: str = "mixed"


FLORA = {
    "green": Flora(
        (138, 168, 104),
        ((204, 208, 134), (146, 160, 100), (112, 128, 84)),
        ((112, 158, 94), (134, 168, 96)),
    ),
    "snow": Flora(
        (168, 182, 200),
        ((244, 247, 250), (164, 180, 208), (120, 136, 168)),
        (SNOW, SNOW),
        (132, 138, 156),
        (56, 88, 100),
        0,
        "laden",
    ),
    "desert": Flora(
        (186, 160, 104),
        ((240, 208, 146), (190, 142, 92), (150, 110, 74)),
        ((84, 146, 84), (116, 164, 80)),
        (190, 128, 94),
        (70, 96, 60),
        99,
        "palm",
    ),
    "autumn": Flora(
        (158, 144, 88),
        ((216, 194, 126), (164, 138, 90), (128, 108, 76)),
        ((186, 96, 56), (222, 164, 70)),
        outline=(104, 72, 52),
        tree="broadleaf",
    ),
}


def plain(variant: int, dice: Random, flora: Flora) -> Image.Image:
    pen = Pen(FRAME)
    spots = _scatter(dice, 2 + variant % 3, 38)
    for spot in spots:
        _tuft(pen, spot, flora)
    if variant in (1, 3) and flora.tree == "mixed":
        for petal in regular(polar(spots[0], 12, 120), 5, 3, dice.uniform(0, 120)):
            pen.disc(petal, 1.6, (240, 236, 200))
    return finish(pen.image)


def forest(variant: int, dice: Random, flora: Flora) -> Image.Image:
    solids = []
    spots = [(-15, 25), (14, 26), (-35, -6), (-1, -4), (33, -6), (-19, -42), (15, -44)]
    for index, (x, y) in enumerate(spots):
        tree = _tree(dice, flora, rare=(index * 2 + variant) % 5 <= variant % 3)
        place = (x + dice.uniform(-3, 3), y + dice.uniform(-3, 3), 0)
        solids += moved(tree, place, scale=dice.uniform(0.96, 1.12))
    return _photographed(solids, flora.outline)


def hill(variant: int, dice: Random, flora: Flora) -> Image.Image:
    mounds = (
        ((70, 62, 37, 38), (42, 80, 31, 30), (74, 98, 35, 30)),
        ((58, 62, 37, 38), (86, 81, 30, 29), (55, 99, 35, 30)),
        ((54, 66, 39, 39), (71, 96, 41, 38)),
    )[variant]
    return finish(*(_mound(dice, flora, *mound) for mound in mounds))


def _mound(
    dice: Random, flora: Flora, x: float, foot: float, reach: float, height: float
) -> Image.Image:
    """A rolling hill, lit from the left, whose foot fades into the ground."""

    def ridge(across: float) -> Point:
        return x + across * reach, foot - height * math.cos(across * math.pi / 2) ** 0.9

    pen = Pen(FRAME)
    skyline = [ridge(step / 20) for step in range(-20, 21)]
    pen.polygon(skyline, flora.slopes[0])
    spur = [
        (x + reach * (0.08 + 0.3 * math.sin(t / 4)), foot - height * (1 - t / 10))
        for t in range(11)
    ]
    pen.polygon([*skyline[21:], *reversed(spur[1:])], flora.slopes[1])
    pen.line(skyline, 1.6, flora.slopes[2])
    _tuft(
        pen, (x - reach * dice.uniform(0.15, 0.3), foot - height * dice.uniform(0.4, 0.55)), flora
    )
    fade = Image.new("L", pen.image.size)
    for row in range(fade.height):
        above_foot = foot - row / SUPERSAMPLE
        fade.paste(max(0, min(255, round(22 * above_foot))), (0, row, fade.width, row + 1))
    pen.image.putalpha(ImageChops.multiply(pen.image.getchannel("A"), fade))
    return pen.image


def mountain(variant: int, dice: Random, flora: Flora) -> Image.Image:
    flip = -1 if variant % 2 else 1
    solids = [
        *_peak(dice, flora, (-5 * flip, 2, dice.uniform(66, 72)), 41),
        *_peak(dice, flora, (24 * flip, -12, dice.uniform(42, 50)), 26),
        *_peak(dice, flora, (-19 * flip, -30, dice.uniform(24, 30)), 22),
    ]
    return _photographed(solids, (92, 90, 96))


def beach(variant: int, dice: Random, flora: Flora) -> Image.Image:
    pen = Pen(FRAME)
    for spot in _scatter(dice, 3 + variant, 26):
        for grain in regular(spot, 4, 3, dice.uniform(0, 120)):
            pen.disc(grain, dice.uniform(0.8, 1.5), (204, 186, 140))
    return finish(pen.image)


def sea(variant: int, dice: Random, flora: Flora) -> Image.Image:
    pen = Pen(FRAME)
    for x, y in _scatter(dice, (2, 1, 2, 0)[variant], 30):
        for centre in (x - 5.5, x + 5.5):
            trough = [polar((centre, y - 5), 7, bearing) for bearing in range(128, 233, 13)]
            pen.line(trough, 1.8, (*WHITE, 84))
    return finish(pen.image)


SCENERY: tuple[Callable[[int, Random, Flora], Image.Image], ...] = (
    plain,
    forest,
    hill,
    mountain,
    beach,
    sea,
)


def draw_scenery() -> Iterator[tuple[str, Image.Image]]:
    drawn = set()
    for paints, draw in product(PAINTS.values(), SCENERY):
        for variant in range(SCENERY_VARIANTS[draw.__name__]):
            if (name := paints.scenery(draw.__name__, variant)) not in drawn:
                drawn.add(name)
                yield name, draw(variant, Random(name), FLORA[paints.name])


def _photographed(solids: list[Solid], line: tuple[int, int, int]) -> Image.Image:
    photo = Photo(solids, VIEW, ink=0.2)
    return finish(photo.shadow(0.26), outlined(photo.painted(), 0.7, line))


def _scatter(dice: Random, count: int, reach: float) -> list[Point]:
    start = dice.uniform(0, 360)
    bearings = [start + 360 * i / count + dice.uniform(-25, 25) for i in range(count)]
    return [polar(MIDDLE, reach * dice.uniform(0.45, 1), bearing) for bearing in bearings]


def _tuft(pen: Pen, root: Point, flora: Flora) -> None:
    x, y = root
    for lean, height in ((-3.5, 4), (0, 6), (3.5, 4)):
        pen.line([(x + lean / 2, y), (x + lean, y - height)], 1.6, flora.tuft)


def _tree(dice: Random, flora: Flora, rare: bool) -> list[Solid]:
    if flora.tree == "palm":
        return _palm(dice, flora)
    if flora.tree == "laden":
        caps = ((22, 33, 8), (33, 46, 5.4))
        return _fir(dice) + [rod((0, 0, a), (0, 0, b), r, SNOW, 0.8, 0.6) for a, b, r in caps]
    return _broadleaf(dice, flora) if rare == (flora.tree == "mixed") else _fir(dice)


def _palm(dice: Random, flora: Flora) -> list[Solid]:
    top, leaves = (dice.uniform(-4, 4), 0, 30), mix(*flora.leaves, dice.random())
    tips = regular(top[:2], 15, 6, dice.uniform(0, 60))
    return [rod((0, 0, 0), top, 2.4, BARK), *(rod(top, (*tip, 25), 4.2, leaves, 1) for tip in tips)]


def _fir(dice: Random) -> list[Solid]:
    needles = mix((82, 136, 98), (104, 152, 100), dice.random())
    tiers = ((6, 26, 14), (16, 35, 11), (26, 44, 7.5))
    cones = [rod((0, 0, low), (0, 0, top), size, needles, 0.8, 0.6) for low, top, size in tiers]
    return [rod((0, 0, 0), (0, 0, 8), 2.6, BARK), *cones]


def _broadleaf(dice: Random, flora: Flora) -> list[Solid]:
    leaves = mix(*flora.leaves, dice.random())
    lobes = (((0, 0, 26), 11), ((-6, -2, 18), 9), ((6, -2, 19), 9))
    return [rod((0, 0, 0), (0, 0, 14), 2.6, BARK), *(ball(at, r, leaves) for at, r in lobes)]


def _peak(dice: Random, flora: Flora, summit: Vector, radius: float) -> list[Solid]:
    x, y, height = summit
    bearings = [60 * i + dice.uniform(-14, 14) for i in range(6)]
    foot = [(*polar((x, y), radius * dice.uniform(0.92, 1.05), b), 0.0) for b in bearings]
    solids = [hull([*foot, summit], flora.rock, 0.25)]
    if height > flora.snow_line:
        # One shard of snow for each ridge gives the snow line its zigzag.
        def down(point: Vector, share: float) -> Vector:
            return x + (point[0] - x) * share, y + (point[1] - y) * share, height * (1 - share) + 2

        cap = [down(point, 0.3) for point in foot]
        for index, ridge in enumerate(foot):
            tongue = down(ridge, dice.uniform(0.4, 0.52))
            shard = [down(summit, 0), cap[index - 1], tongue, cap[(index + 1) % 6]]
            solids.append(hull([*shard, (x, y, height * 0.6)], SNOW, 0.15))
    return solids

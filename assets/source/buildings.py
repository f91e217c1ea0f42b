"""The buildings. A ring and a tall flag show the owner around any unit that stands there."""

from collections.abc import Iterator
from itertools import product

from PIL import Image

from hexfront.ui.kit.palette import side_name

from .camera import FRAME, Photo, View
from .colours import (
    GLASS,
    GOLD,
    GUNMETAL,
    INK,
    PLASTER,
    STEEL,
    STONE,
    TARMAC,
    TIMBER,
    WHITE,
    WINDOW,
    mix,
    side_colour,
)
from .emblems import draw_banner
from .pen import Pen, finish, outlined
from .solids import Livery, Range, Solid, ball, box, hull, moved, profile, rod

ROOF = Livery.MAIN
OWNERS = (0, 1, 2, 3, None)
VIEW = View(yaw=24, pitch=38, origin=(64, 76))
PAVING = (208, 208, 184)


def town() -> list[Solid]:
    return [
        *moved(_house(13, storeys=2), (2, 22, 0)),
        *moved(_house(13, storeys=1), (-22, -12, 0)),
        *moved(_house(13, storeys=1), (20, -14, 0), turn=-90),
        ball((27, 24, 10), 8, (112, 158, 104)),
    ]


def factory() -> list[Solid]:
    solids = [
        box((-33, 33), (-22, 14), (0, 22), STONE),
        box((4, 27), (-22.6, 0), (0, 16), WINDOW),
        *_windows((-25, -16, -7), -22, 9),
    ]
    for x in (-34, -12, 10):
        solids += [
            profile([(x, 21), (x + 23, 36), (x + 23, 21)], (-24, 15), ROOF, 0.4),
            box((x + 22, x + 23.2), (-19, 10), (25, 32), GLASS, 0.3),
        ]
    for x, top in ((2, 56), (19, 50)):
        solids += [
            rod((x, 22, 0), (x, 22, top), 6.5, PLASTER, tip=5),
            rod((x, 22, top - 11), (x, 22, top - 5), 5.8, ROOF, rounding=0.3),
            rod((x, 22, top - 2), (x, 22, top + 0.3), 3.4, INK, rounding=0.3),
        ]
    return solids


def airfield() -> list[Solid]:
    return [
        box((-40, 42), (-33, -8), (0, 1.5), TARMAC, 0.5),
        *(box((x, x + 10), (-22, -19), (0, 1.8), WHITE, 0.3) for x in (-34, -14, 6, 26)),
        rod((-16, 2, 2), (-16, 32, 2), 21, ROOF),
        rod((-16, 1.4, 2), (-16, 8, 2), 17, PLASTER),
        box((-26, -6), (0.8, 4), (0, 13), WINDOW),
        rod((24, 16, 0), (24, 16, 34), 8, PLASTER, tip=6.5),
        rod((24, 16, 31), (24, 16, 34), 11, PLASTER),
        rod((24, 16, 34), (24, 16, 44), 9.5, GLASS, tip=11.5),
        rod((24, 16, 44), (24, 16, 48), 12.5, ROOF, tip=10),
        rod((24, 16, 47), (24, 16, 58), 1.2, GUNMETAL),
    ]


def port() -> list[Solid]:
    return [
        ball((3, -14, 0), (38, 36, 1), (104, 170, 204)),
        box((-36, 36), (2, 28), (0, 6), STONE),
        box((-25, -13), (-34, 3), (2, 6), TIMBER),
        *(rod((x, -32, 0), (x, -32, 10), 2, TIMBER) for x in (-25, -13)),
        *moved(_house(14, storeys=1), (-19, 17, 5)),
        rod((22, 15, 5), (22, 15, 44), 10, PLASTER, tip=6.5),
        *(
            rod((22, 15, z), (22, 15, z + 8), r, ROOF, r - 0.7, 0.2)
            for z, r in ((12, 9.7), (28, 8.3))
        ),
        rod((22, 15, 43), (22, 15, 46), 9, GUNMETAL),
        rod((22, 15, 46), (22, 15, 55), 5.5, GOLD),
        rod((22, 15, 55), (22, 15, 64), 8, ROOF, tip=0.6, rounding=0.4),
        *moved(_dinghy(), (12, -22, 0)),
    ]


def hq() -> list[Solid]:
    solids = [
        box((-27, 27), (-22, 22), (0, 20), STONE),
        box((-7, 7), (-22.8, 0), (0, 11), WINDOW),
        rod((0, -22.8, 10), (0, 0, 10), 7, WINDOW),
        box((-16, 16), (-10, 18), (0, 48), PLASTER),
        box((-16.5, 16.5), (-10.5, 18.5), (25, 29), ROOF, 0.4),
        *_windows((-8, 0, 8), -10, 35),
        hull([(x, y, 47) for x in (-20, 20) for y in (-14, 22)] + [(0, 4, 72)], ROOF, 0.4),
    ]
    for x in (-27, 27):
        for y in (-22, 22):
            solids += [
                rod((x, y, 0), (x, y, 27), 8.5, PLASTER),
                rod((x, y, 26), (x, y, 42), 10.5, ROOF, tip=0.6, rounding=0.4),
            ]
    return solids


def keep() -> list[Solid]:
    solids = [
        box((-23, 23), (-18, 22), (0, 46), STONE),
        box((-7, 7), (-18.8, 0), (0, 14), TIMBER),
        rod((0, -18.8, 13), (0, 0, 13), 7, TIMBER),
        box((-6, 6), (-19, 0), (24, 44), ROOF, 0.3),
        *(box((x - 3, x + 3), (-18.5, -14), (44, 52), STONE, 0.4) for x in (-11, 0, 11)),
        rod((0, 6, 40), (0, 6, 62), 11, PLASTER),
        rod((0, 6, 61), (0, 6, 78), 14, ROOF, tip=0.6, rounding=0.4),
    ]
    for x, y in product((-25, 25), (-18, 22)):
        solids += [
            rod((x, y, 0), (x, y, 50), 10.5, STONE, tip=9),
            rod((x, y, 48), (x, y, 56), 11.5, PLASTER, rounding=0.4),
            rod((x, y, 52), (x, y, 56.4), 7.5, ROOF, rounding=0.3),
        ]
    return moved(solids, (0, -6, 0), scale=0.94)


# Tile ids in the Tiled kit follow this order.
BUILDINGS = {model.__name__: model for model in (town, factory, airfield, port, hq, keep)}


def draw_buildings() -> Iterator[tuple[str, Image.Image]]:
    for kind, model in BUILDINGS.items():
        photo = Photo(model(), VIEW, ink=0.4)
        for side in OWNERS:
            # Paler than the units, which must stand out on top of them.
            walls = photo.painted(mix(side_colour(side), STONE, 0.16))
            layers = [_ring(side), photo.shadow(0.3), outlined(walls, 1.1, (72, 76, 90))]
            if side is not None:
                layers.append(_flag(side))
            yield f"{kind}_{side_name(side)}", finish(*layers)


def _dinghy() -> list[Solid]:
    deck = [(-13, -5), (-13, 5), (7, 6), (7, -6), (18, 0)]
    keel = [(x * 0.8, y * 0.7, 0.0) for x, y in deck]
    return [
        hull([*keel, *((x, y, 7) for x, y in deck)], WHITE, 0.4),
        box((-8, 3), (-3.5, 3.5), (6, 12), ROOF),
    ]


def _house(half_width: float, storeys: int) -> list[Solid]:
    eaves, reach = 4 + 12 * storeys, half_width + 2.5
    ends: Range = (-reach, reach)
    roof = [
        (x, y, z) for x in ends for y, z in ((-13, eaves - 1), (13, eaves - 1), (0, eaves + 13))
    ]
    solids = [box((-half_width, half_width), (-10, 10), (0, eaves), PLASTER), hull(roof, ROOF, 0.4)]
    for floor in range(4, eaves, 12):
        solids += _windows((-6, 6), -10, floor)
        solids.append(box((0, half_width + 0.5), (-2.5, 2.5), (floor, floor + 7), WINDOW, 0.4))
    return solids


def _windows(columns: tuple[float, ...], wall: float, sill: float) -> list[Solid]:
    depth = (wall - 0.5, wall + 2)
    return [box((x - 2.5, x + 2.5), depth, (sill, sill + 7), WINDOW, 0.4) for x in columns]


def _ring(side: int | None) -> Image.Image:
    pen = Pen(FRAME)
    colour = WHITE if side is None else side_colour(side)
    pen.disc((64, 66), 52.5, mix(colour, INK, 0.4))
    pen.disc((64, 63.5), 52, colour)
    pen.disc((64, 63.5), 46.5, mix(PAVING, INK, 0.15))
    pen.disc((64, 64.2), 45.8, PAVING)
    return pen.image


def _flag(side: int) -> Image.Image:
    pen = Pen(FRAME)
    pen.line([(13, 4), (13, 60)], 2.2, STEEL)
    draw_banner(pen, side, (14, 4), 30)
    return outlined(pen.image, 1.3)

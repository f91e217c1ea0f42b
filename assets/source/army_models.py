"""The units of the four armies of `theatre`. Each shows the tool of its ability."""

from .colours import GLASS, GOLD, GUNMETAL, INK, RUBBER, STEEL, STONE, TIMBER, WHITE
from .solids import Solid, ball, box, moved, plate, profile, rod
from .unit_parts import DARK, LIGHT, MAIN, Model, arm, helmet, leg, tracks, trooper, wheels

LEAF = (56, 176, 96)


def sapper() -> Model:
    spade = [
        rod((12, -15, 16), (-26, -15, 66), 2.6, TIMBER),
        profile([(-20, 68), (-32, 59), (-43, 72), (-42, 81), (-32, 82)], (-17, -14), STEEL),
        *arm((-3, -11, 39), (0, -18, 29), (4, -17, 28)),
    ]
    mine = [
        *arm((3, 8, 39), (15, 4, 33), (26, -2, 33)),
        rod((33, -4, 34), (33, -4, 42), 13, GUNMETAL, rounding=3),
        rod((33, -4, 41), (33, -4, 47), 5, GOLD),
    ]
    return Model([*_stride(), *trooper(20), *spade, *mine], (0, -13, 70.5), 5)


def mortar() -> Model:
    crew = [
        *leg((0, 4, 13), (13, 3, 16), (14, 3)),
        rod((0, -6, 15), (-3, -8, 4), 6, DARK, rounding=4),
        box((-20, -2), (-13, -3), (0, 9), RUBBER, 4),
        *trooper(13),
        *arm((-2, -12, 31), (8, -17, 25), (19, -16, 31)),
    ]
    tube = [
        rod((8, -12, 0), (8, -12, 4), 15, GUNMETAL),
        rod((8, -12, 3), (35, -12, 58), 7, STEEL),
        rod((32, -12, 52), (37.5, -12, 63), 8.6, RUBBER),
        *(rod((27, -12, 38), (43, y, 0), 2.4, GUNMETAL) for y in (-24, 0)),
    ]
    return Model([*moved(crew, (-20, 4, 0)), *tube], (-20, -9, 63.5), 5)


def pillbox() -> Model:
    solids = [
        rod((-3, 0, 0), (-3, 0, 17), 41, STONE, tip=37, rounding=2),
        rod((-3, 0, 15), (-3, 0, 27), 31, INK),
        rod((-3, 0, 25), (-3, 0, 34), 38, MAIN, tip=35, rounding=3),
        ball((-3, 0, 33), (31, 31, 13), MAIN),
        *(box((x - 4, x + 4), (y - 4, y + 4), (15, 27), STONE) for x, y in ((-28, -19), (2, -31))),
        rod((20, -6, 21), (52, -10, 22), 3.6, GUNMETAL),
    ]
    return Model(solids, (-1, -18, 42))


def paratrooper() -> Model:
    carbine = [
        box((-6, 20), (-15, -10), (29, 35), RUBBER),
        rod((18, -12.5, 33), (31, -12.5, 33), 2, GUNMETAL),
        *arm((-3, -11, 39), (-4, -16, 29), (6, -16, 28)),
    ]
    soldier = moved([*_stride(), *trooper(20), *carbine], (10, -4, 0), scale=0.86)
    canopy = [
        rod((-18, 8, 63), (-18, 8, 72), 29, WHITE, tip=23),
        rod((-18, 8, 71), (-18, 8, 79), 23.5, LIGHT, tip=9, rounding=2),
        *(rod((0, 0, 30), (x, y, 64), 1.1, STEEL) for x, y in ((-45, 8), (-32, -14), (-10, -16))),
    ]
    return Model([*soldier, *canopy], (10, -15, 60.5), 4.5)


def commando() -> Model:
    beret = [ball((-3, -3, 45), (16, 15, 6.5), MAIN), rod((2, -1, 39), (2, -1, 43), 12.4, RUBBER)]
    kit = [
        box((-21, -8), (-9, 9), (14, 32), RUBBER, 3),
        *(rod((x, -3, 28), (x - 5, -3, 47), 3, GOLD) for x in (-21, -15)),
        *arm((0, -11, 32), (12, -15, 27), (23, -14, 31)),
        profile([(26, 28), (26, 35), (40, 38), (47, 36), (40, 30)], (-15, -12.5), WHITE, 0.3),
    ]
    legs = [*leg((2, 4, 14), (18, 2, 16), (20, 2)), *leg((-2, -6, 14), (-14, -8, 9), (-32, -8))]
    return Model([*legs, *trooper(12, beret), *kit], (-2, -15, 59), 4.5)


def spotter() -> Model:
    solids = [
        ball((14, 0, 15), (23, 10, 11), MAIN),
        rod((4, 0, 16), (-42, 0, 20), 8, MAIN, tip=3),
        box((4, 22), (-9, 9), (18, 31), GLASS, 4),
        box((0, 21), (-47, 47), (31, 35), LIGHT, 2),
        *(box((-0.4, 21.4), (y - 5, y + 5), (30.6, 35.4), WHITE, 2) for y in (-42, 42)),
        profile([(-30, 20), (-38, 40), (-46, 40), (-45, 18)], (-2, 2), MAIN, 0.5),
        plate([(-33, -17), (-33, 17), (-44, 17), (-44, -17)], (19, 22), LIGHT),
        rod((34, 0, 15), (44, 0, 15), 5, GUNMETAL, tip=1),
        box((39, 41.5), (-2.5, 2.5), (-3, 33), RUBBER),
        *(rod((16, y, -1), (16, y * 1.3, -1), 5, RUBBER) for y in (-10, 10)),
    ]
    return Model(solids, (10, -22, 35), altitude=18)


def ram() -> Model:
    solids = [
        *tracks((-43, 22), 23, 18),
        profile([(-42, 16), (-38, 33), (-22, 43), (2, 43), (24, 20)], (-20, 20), MAIN, 1.4),
        box((-10, 8), (-12, 12), (37, 40), INK),
        *(rod((-33, y, 34), (-36, y, 58), 3.6, GUNMETAL) for y in (-9, 9)),
        *(rod((4, y, 20), (36, y, 15), 4, DARK) for y in (-23, 23)),
        profile([(30, 2), (28, 38), (35, 40), (46, 2)], (-28, 28), STEEL),
        *(rod((36, y, 20), (54, y, 18), 5.5, GOLD, tip=0.8) for y in (-19, 0, 19)),
    ]
    return Model(solids, (-17, -20, 31))


def bike() -> Model:
    solids = [
        *(rod((x, -5, 14), (x, 5, 14), 14, RUBBER, rounding=4) for x in (-27, 29)),
        *(rod((x, -6, 14), (x, 6, 14), 6.5, STEEL) for x in (-27, 29)),
        box((-14, 10), (-7, 7), (9, 24), GUNMETAL, 3),
        box((-40, -6), (-7, 7), (26, 32), MAIN, 3),
        ball((7, 0, 30), (15, 9, 8), MAIN),
        rod((29, -7, 14), (18, -7, 44), 2.4, STEEL),
        ball((26, 0, 38), 6, GOLD),
        rod((-8, -10, 12), (-42, -10, 18), 2.6, STEEL),
    ]
    rider = [*trooper(0), *arm((0, -11, 19), (14, -14, 13), (29, -10, 17))]
    rider += [rod((0, -9, 2), (15, -13, -3), 5.6, DARK), rod((15, -13, -1), (8, -13, -21), 5, DARK)]
    return Model([*solids, *moved(rider, (-8, 0, 31), scale=0.84)], (-8, -11, 73.5), 4.5)


def bridger() -> Model:
    solids = [
        *tracks((-38, 32), 22, 17),
        profile([(-37, 15), (-35, 32), (20, 32), (35, 17)], (-20, 20), MAIN),
        *(rod((x, 0, 30), (x + 4, 0, z), 5, DARK) for x, z in ((-24, 42), (14, 52))),
        profile([(-46, 35), (-47, 40), (48, 65), (49, 60)], (-15, 15), TIMBER),
    ]
    for y in (-16, 16):
        solids.append(rod((-46, y, 39), (48, y, 64), 2.8, LIGHT))
        top = [(-30 + 30 * n, y, 55 + 8 * n) for n in range(3)]
        solids.append(rod(top[0], top[-1], 2.2, STEEL))
        for x, _, z in top:
            solids += [
                rod((x, y, z), (x + dx, y, z - 12 + dx * 0.27), 1.8, STEEL) for dx in (-14, 16)
            ]
    return Model(solids, (-10, -20, 25), 5.5)


def medic() -> Model:
    bag = [
        *arm((-3, -11, 39), (4, -17, 33), (14, -18, 30)),
        box((4, 36), (-24, -13), (3, 28), WHITE, 3),
        box((17, 23), (-24.8, -20), (6, 25), LEAF, 0.4),
        box((10.5, 29.5), (-24.8, -20), (12.5, 18.5), LEAF, 0.4),
    ]
    blanket = rod((-15, -13, 42), (-15, 13, 42), 7, LIGHT, rounding=3)
    solids = [*_stride(), *trooper(20, helmet(WHITE)), *bag, blanket]
    solids.append(rod((-1, 1, 59), (-1.5, 1.3, 63.4), 16.4, MAIN, rounding=1.7))
    return Model(moved(solids, (-7, 0, 0)), (-9, -12, 35), 5)


def workshop() -> Model:
    solids = [
        *wheels((-25, 25), 19, 10.5),
        box((-40, 38), (-16, 16), (11, 22), DARK, 2),
        box((-40, 6), (-18, 18), (19, 35), MAIN, 2),
        profile([(10, 18), (10, 45), (25, 45), (32, 32), (41, 29), (41, 18)], (-16, 16), MAIN),
        box((14, 24), (-16.6, 16.6), (33, 42), GLASS),
        rod((-4, 0, 33), (-4, 0, 46), 6.5, GUNMETAL),
        rod((-2, 0, 42), (-40, 0, 77), 4.6, GOLD, tip=3.4),
        rod((-41, 0, 77), (-41, 0, 56), 1.3, RUBBER),
        ball((-41, 0, 52), 5.5, STEEL),
        box((-34, -18), (-14, 4), (34, 43), TIMBER),
    ]
    return Model(solids, (-16, -18, 27))


def battery() -> Model:
    solids = [
        *wheels((-29, -9, 27), 19, 9),
        box((-40, 40), (-16, 16), (10, 22), MAIN, 2),
        profile([(18, 18), (18, 36), (31, 36), (41, 23), (41, 18)], (-16, 16), MAIN),
        box((21, 30), (-16.6, 16.6), (26, 33), GLASS),
        rod((-8, 0, 20), (-12, 0, 40), 5, GUNMETAL),
        profile([(-35, 21), (-46, 42), (-2, 65), (9, 44)], (-16, 16), MAIN, 1.2),
    ]
    for x, z in ((0, 58), (5, 48.5)):
        solids += [rod((x, y, z), (x + 19, y, z + 10), 5, WHITE, tip=1) for y in (-10.5, 0, 10.5)]
    return Model(solids, (-19, -16, 43))


def _stride() -> list[Solid]:
    return [*leg((-2, -5, 22), (-5, -6, 13), (-13, -7)), *leg((2, 5, 22), (10, 4, 14), (11, 4))]


ARMY_UNITS = (
    *(sapper, mortar, pillbox),
    *(paratrooper, commando, spotter),
    *(ram, bike, bridger),
    *(medic, workshop, battery),
)

"""The units as chunky miniatures. Each exaggerates one feature that no other has."""

from collections.abc import Callable

from .army_models import ARMY_UNITS
from .colours import GLASS, GUNMETAL, RUBBER, STEEL, TIMBER, WHITE
from .solids import ball, box, hull, moved, plate, profile, rod
from .unit_parts import DARK, LIGHT, MAIN, Model, arm, leg, rotor, tracks, trooper, wheels


def infantry() -> Model:
    rifle = [
        box((-8, 24), (-15, -10), (29, 36), RUBBER),
        box((-16, -4), (-15, -10), (26, 35), TIMBER, 2),
        box((11, 16), (-14, -11), (21, 30), RUBBER),
        rod((22, -12.5, 34), (38, -12.5, 34), 2, GUNMETAL),
        *arm((-3, -11, 39), (-4, -16, 29), (6, -16, 28)),
        *arm((3, 8, 39), (14, 0, 31), (21, -12, 28)),
    ]
    legs = [*leg((-2, -5, 22), (-5, -6, 13), (-13, -7)), *leg((2, 5, 22), (10, 4, 14), (11, 4))]
    pack = box((-19, -7), (-8, 8), (26, 44), DARK, 4)
    return Model(moved([*legs, *trooper(20), pack, *rifle], (-4, 0, 0)), (-4, -13, 70.5), 5)


def rockets() -> Model:
    launcher = [
        rod((-32, -13, 16), (24, -13, 35), 5.5, GUNMETAL),
        rod((-28, -13, 17.4), (-39, -13, 13.6), 5.5, RUBBER, tip=8.5),
        rod((21, -13, 34), (31, -13, 37.4), 8.5, WHITE, rounding=2),
        rod((30, -13, 37), (48, -13, 43), 8.5, MAIN, tip=1),
        *arm((-6, -13, 27), (-2, -19, 18), (10, -19, 24)),
    ]
    legs = [
        *leg((0, 4, 13), (15, 3, 16), (16, 3)),
        rod((0, -6, 15), (-3, -8, 4), 6, DARK, rounding=4),
        box((-22, -2), (-13, -3), (0, 9), RUBBER, 4),
    ]
    return Model([*legs, *trooper(13), *launcher], (0, -13, 63.5), 5)


def halftrack() -> Model:
    solids = [
        *tracks((-38, 6), 19, 15),
        *wheels((26,), 19, 9.5),
        box((-38, 2), (-17, 17), (14, 24), DARK),
        box((-39, 2), (-18, -14), (15, 37), MAIN),
        box((-39, 2), (14, 18), (15, 37), MAIN),
        box((-39, -35), (-18, 18), (15, 37), MAIN),
        profile([(-2, 12), (-2, 43), (11, 43), (18, 29), (18, 12)], (-17, 17), MAIN),
        profile([(12, 41.5), (17.8, 30.5), (14, 30), (10, 40)], (-13, 13), GLASS, 0.2),
        box((2, 10), (-17.6, 0), (30, 39), GLASS),
        profile([(15, 11), (15, 29), (39, 26), (41, 11)], (-14, 14), MAIN, 1.2),
        box((39, 42), (-9, 9), (13, 23), RUBBER),
        *(ball((x, 0, 38), 7, LIGHT) for x in (-26, -11)),
    ]
    return Model(solids, (-18, -18, 26))


def tank() -> Model:
    solids = [
        *tracks((-40, 34), 23, 18),
        profile([(-39, 16), (-37, 27), (22, 27), (38, 17), (30, 9)], (-21, 21), MAIN),
        box((-38, 30), (-24, 24), (17, 21), MAIN, 2),
        box((-27, 14), (-16, 16), (26, 47), MAIN, 7),
        rod((-10, 2, 45), (-10, 2, 51), 8, LIGHT, rounding=2),
        box((10, 20), (-8, 8), (31, 44), DARK, 3),
        rod((16, 0, 38), (50, 0, 39), 4, STEEL),
        rod((44, 0, 39), (53, 0, 39), 5.6, GUNMETAL),
    ]
    return Model(solids, (-7, -16, 36.5))


def flak() -> Model:
    solids = [
        *wheels((-26, -6, 24), 19, 9.5),
        box((-38, 36), (-17, 17), (10, 23), MAIN, 3),
        profile([(16, 18), (16, 34), (28, 34), (38, 22), (38, 18)], (-16, 16), MAIN),
        profile([(29, 33.4), (36.6, 24.4), (33, 24), (27, 32)], (-12, 12), GLASS, 0.2),
        rod((-15, 0, 22), (-15, 0, 28), 14, RUBBER),
        box((-30, -2), (-14, 14), (26, 47), MAIN, 5),
    ]
    for x, y in ((-18, -5), (-6, 5)):
        solids += [
            rod((x, y, 40), (x + 7, y, 54), 5, GUNMETAL),
            rod((x, y, 40), (x + 19, y, 78), 2.8, STEEL),
            rod((x + 16, y, 72), (x + 20, y, 80), 3.4, RUBBER, tip=4.6),
        ]
    return Model(solids, (-16, -14, 36))


def howitzer() -> Model:
    solids = [
        *wheels((2,), 21, 16),
        *(rod((0, y / 2, 15), (-42, y, 4), 4, MAIN) for y in (-14, 14)),
        *(box((-47, -40), (y - 6, y + 6), (0, 10), DARK) for y in (-14, 14)),
        profile([(-18, 20), (-14, 42), (6, 50), (16, 36), (12, 16)], (-12, 12), MAIN, 1.2),
        rod((-24, 0, 26), (22, 0, 53), 7.5, MAIN, rounding=2),
        rod((18, 0, 50.6), (46, 0, 67), 5, STEEL),
        rod((40, 0, 63.5), (50, 0, 69.4), 7, GUNMETAL),
    ]
    return Model(solids, (-3, -12, 38), 5.5)


def chopper() -> Model:
    solids = [
        ball((10, 0, 20), (27, 14, 15), MAIN),
        ball((22, 0, 23), (16, 10.5, 11), GLASS),
        rod((-8, 0, 23), (-44, 0, 27), 7, MAIN, tip=3),
        profile([(-38, 24), (-45, 43), (-52, 43), (-47, 22)], (-2, 2), MAIN, 0.5),
        box((-44, -37), (-10, 10), (25, 28), LIGHT),
        box((-8, 12), (-7, 7), (30, 39), DARK, 4),
        rod((28, 0, 8), (45, 0, 8), 2.2, GUNMETAL),
        *(rod((-6, y, 3), (22, y, 3), 3.6, GUNMETAL) for y in (-14, 14)),
        *(rod((22, y, 3), (29, y, 3), 3.6, WHITE, tip=1) for y in (-14, 14)),
        *rotor((3, 0, 48), 42, 4, 62),
    ]
    return Model(solids, (1, -14, 21), altitude=16)


def lifter() -> Model:
    solids = [
        box((-38, 40), (-13, 13), (4, 30), MAIN, 10),
        box((27, 41.5), (-11.5, 11.5), (16, 28.5), GLASS, 6),
        profile([(-41, 18), (-40, 43), (-25, 43), (-15, 26)], (-7, 7), MAIN, 1.4),
        box((14, 30), (-7, 7), (26, 37), LIGHT, 4),
        box((-24, 14), (-17, 17), (3, 11), DARK, 4),
        *(ball((x, -12, 20), (3.4, 2, 3.4), GLASS) for x in (7, 17)),
        *rotor((-30, 0, 50), 25, 3, 25),
        *rotor((23, 0, 44), 27, 3, 15),
    ]
    return Model(solids, (-12, -13, 21), altitude=16)


def jet() -> Model:
    solids = [
        rod((-36, 0, 14), (22, 0, 14), 8.5, MAIN, rounding=3),
        ball((18, 0, 14), (26, 8.6, 8.6), MAIN),
        rod((36, 0, 14), (54, 0, 13), 6, WHITE, tip=0.8),
        ball((18, 0, 21), (14, 5.5, 6.5), GLASS),
        rod((-34, 0, 14), (-44, 0, 14), 7.5, GUNMETAL, tip=6),
        profile([(-13, 20), (-33, 46), (-43, 46), (-37, 20)], (-2, 2), MAIN, 0.5),
    ]
    for y in (-1, 1):
        solids += [
            plate([(18, 0), (-14, 48 * y), (-26, 48 * y), (-20, 0)], (11, 15), MAIN),
            plate([(-26, 0), (-41, 22 * y), (-48, 22 * y), (-40, 0)], (13, 16), LIGHT),
            rod((-27, 48 * y, 13), (-3, 48 * y, 13), 2.4, WHITE, rounding=2),
        ]
    return Model(solids, (-7, -25, 15), altitude=18)


def gunboat() -> Model:
    deck = [(-46, -13), (-46, 13), (-10, 18), (-10, -18), (24, 15), (24, -15), (55, 0)]
    solids = [
        hull([(x, y, 16) for x, y in deck] + [(x * 0.85, y * 0.8, -2) for x, y in deck], MAIN),
        plate([(x * 0.92, y * 0.82) for x, y in deck], (12, 17), STEEL),
        box((-26, 6), (-10, 10), (16, 35), MAIN, 2.5),
        box((-12, 5), (-8, 8), (34, 45), WHITE, 2),
        box((-8, 5.6), (-8.6, 8.6), (38, 42), RUBBER),
        rod((-20, 0, 34), (-22, 0, 47), 5, DARK),
        rod((-5, 0, 44), (-5, 0, 62), 1.6, GUNMETAL),
        box((-7, -3), (-8, 8), (54, 57), STEEL),
        box((13, 31), (-8, 8), (16, 29), MAIN, 4),
        rod((27, 0, 24), (49, 0, 33), 2.8, GUNMETAL),
        box((-41, -31), (-6, 6), (16, 24), DARK, 3),
    ]
    return Model(solids, (-11, -10, 26), afloat=True)


def barge() -> Model:
    side = [(-44, -2), (-46, 20), (38, 20), (30, -2)]
    solids = [
        box((-43, 32), (-20, 20), (-2, 9), GUNMETAL),
        *(profile(side, y, MAIN) for y in ((-23, -17), (17, 23))),
        profile([(28, 0), (42, 30), (48, 28), (35, 0)], (-19, 19), LIGHT),
        box((-46, -24), (-20, 20), (0, 21), MAIN, 2),
        box((-43, -27), (-11, 11), (20, 36), WHITE, 2),
        box((-39, -26.4), (-11.6, 11.6), (28, 32), RUBBER),
        box((-45, -25), (-13, 13), (35, 38), MAIN),
        box((-17, -1), (-4, 13), (9, 24), TIMBER),
        box((4, 18), (-6, 10), (9, 20), TIMBER),
    ]
    return Model(solids, (-5, -23, 10), afloat=True)


def pawn() -> Model:
    """Stands in for a kind that a rule set adds without a sprite."""
    solids = [
        rod((0, 0, 0), (0, 0, 9), 24, DARK, rounding=3),
        rod((0, 0, 8), (0, 0, 46), 20, MAIN, tip=8),
        ball((0, 0, 54), 14, MAIN),
    ]
    return Model(solids, (5, -15, 22), 7)


# Tile ids in the Tiled kit follow this order.
UNITS: dict[str, Callable[[], Model]] = {
    model.__name__: model
    for model in (
        infantry,
        rockets,
        halftrack,
        tank,
        flak,
        howitzer,
        chopper,
        lifter,
        jet,
        gunboat,
        barge,
        *ARMY_UNITS,
    )
}

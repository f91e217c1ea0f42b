"""What a unit's model is, and the parts that several have."""

from dataclasses import dataclass

from .colours import GUNMETAL, INK, RUBBER, SKIN, STEEL, WHITE
from .solids import Livery, Paint, Range, Solid, Vector, ball, box, moved, rod

MAIN, LIGHT, DARK = Livery.MAIN, Livery.LIGHT, Livery.DARK


@dataclass(frozen=True)
class Model:
    solids: list[Solid]
    emblem_at: Vector
    emblem_radius: float = 6
    altitude: float = 0
    afloat: bool = False


def trooper(waist: float, hat: list[Solid] | None = None) -> list[Solid]:
    """A soldier from the belt up, in a helmet unless given a hat."""
    solids = [
        box((-10, 10), (-11, 11), (0, 25), MAIN, 7),
        box((-10.4, 10.4), (-11.4, 11.4), (1, 5), RUBBER, 2),
        ball((3, -1, 34), 12.5, SKIN),
        *(hat or helmet(MAIN)),
        *(ball((x, y, 34), (1.5, 1.5, 2.4), INK) for x, y in ((7, -12.4), (13.6, -6.8))),
    ]
    return moved(solids, (0, 0, waist))


def helmet(paint: Paint) -> list[Solid]:
    return [
        ball((-2, 1, 44), (15, 14.5, 11.5), paint),
        rod((-1, 1, 39.5), (-1.5, 1.3, 43), 15.8, paint, rounding=1.7),
    ]


def arm(shoulder: Vector, elbow: Vector, hand: Vector) -> list[Solid]:
    return [
        ball(shoulder, 5.5, MAIN),
        rod(shoulder, elbow, 4.4, MAIN),
        ball(elbow, 4.4, MAIN),
        rod(elbow, hand, 4, MAIN),
        ball(hand, 4.4, SKIN),
    ]


def leg(hip: Vector, knee: Vector, foot: Range) -> list[Solid]:
    x, y = foot
    return [
        rod(hip, knee, 5.6, DARK),
        ball(knee, 5.6, DARK),
        rod(knee, (x, y, 5), 5.2, DARK),
        box((x - 6, x + 10), (y - 5, y + 5), (0, 8), RUBBER, 3.5),
    ]


def wheels(axles: tuple[float, ...], half_width: float, radius: float) -> list[Solid]:
    solids = []
    for x in axles:
        for outer in (-half_width, half_width):
            inner = (x, outer * 0.6, radius)
            solids += [
                rod(inner, (x, outer, radius), radius, RUBBER, rounding=2.5),
                rod(inner, (x, outer * 1.05, radius), radius * 0.48, STEEL),
            ]
    return solids


def tracks(x: Range, half_width: float, height: float) -> list[Solid]:
    radius = height / 2
    first, last = x[0] + radius, x[1] - radius
    gaps = round((last - first) / 14)
    solids = []
    for y in ((-half_width, 11 - half_width), (half_width - 11, half_width)):
        solids.append(box((first, last), y, (0, height), RUBBER, 0.2))
        solids += [rod((a, y[0], radius), (a, y[1], radius), radius, RUBBER) for a in (first, last)]
    for index in range(gaps + 1):
        axle = first + (last - first) * index / gaps
        solids.append(rod((axle, 0, radius), (axle, -half_width - 1, radius), radius * 0.6, STEEL))
    return solids


def rotor(hub: Vector, reach: float, blades: int, turn: float) -> list[Solid]:
    x, y, z = hub
    blade = [
        box((0, reach), (-3, 3), (-1, 1), GUNMETAL),
        box((reach - 7, reach + 0.2), (-3.2, 3.2), (-1.2, 1.2), WHITE),
    ]
    solids = [rod((x, y, z - 10), hub, 2.4, GUNMETAL), ball(hub, (4.5, 4.5, 3), STEEL)]
    for index in range(blades):
        solids += moved(blade, hub, turn + 360 * index / blades)
    return solids

"""From a shape in Tiled to the hexes that it covers, and back."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hexfront.authoring.tiled.geometry import Geometry, Point
from hexfront.rules.hexes import Offset

_ELLIPSE_CORNERS = 180
_MARGIN = 0.01
"""In pixels. Tiled snaps corners to hexes' centres, so an edge through one has to count."""


class Shape(NamedTuple):
    """An outline in pixels: a polygon, or an open line."""

    corners: Sequence[Point]
    closed: bool = True

    def moved(self, by: Point, degrees: float = 0) -> "Shape":
        """Turned about 0,0 and then shifted."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        moved = [(by[0] + x * cos - y * sin, by[1] + x * sin + y * cos) for x, y in self.corners]
        return Shape(moved, self.closed)


def rectangle(width: float, height: float) -> Shape:
    return Shape([(0, 0), (width, 0), (width, height), (0, height)])


def ellipse(width: float, height: float) -> Shape:
    angles = (math.tau * n / _ELLIPSE_CORNERS for n in range(_ELLIPSE_CORNERS))
    return Shape([(width * (1 + math.cos(a)) / 2, height * (1 + math.sin(a)) / 2) for a in angles])


def capsule(width: float, height: float) -> Shape:
    """A rectangle whose shorter sides are half circles."""
    across = min(width, height)
    return Shape(
        [
            (x + (width - across) * (x > across / 2), y + (height - across) * (y > across / 2))
            for x, y in ellipse(across, across).corners
        ]
    )


SIZED = {"rectangle": rectangle, "ellipse": ellipse, "capsule": capsule}
"""The shapes that a width and a height describe, by Tiled's names."""


def hexes_under(
    shape: Shape, geometry: Geometry, first: Offset, last: Offset, spend: Callable[[int], None]
) -> Iterator[Offset]:
    """Those whose centres it covers, or that an open line crosses. Some may come twice.

    A closed shape is cut to the hexes from `first` to `last`. `spend` is told of work beforehand.
    """
    if not shape.closed:
        yield from _along(shape.corners, geometry, spend)
        return
    # A line is a column of flat hexes, or a row of pointy ones. `v` runs along it.
    turn = 1 if geometry.layout.flat else -1
    (first_line, first_place), (last_line, last_place) = first[::turn], last[::turn]
    u, v = np.array(shape.corners, float).T[::turn]
    next_u, next_v = np.roll(u, -1), np.roll(v, -1)
    pitch = (geometry.width, geometry.height)[::turn][1]
    first_line = max(first_line, math.floor(u.min() / geometry.step) - 2)
    lines = range(first_line, min(last_line, math.ceil(u.max() / geometry.step)) + 1)
    spend(len(lines) * (20 + len(u) // 20))
    for line in lines:
        middle, start = geometry.centre((line, 0)[::turn])[::turn]  # type: ignore[arg-type]
        places = set[int]()
        for cut in (middle - _MARGIN, middle + _MARGIN):
            edges = (u < cut) != (next_u < cut)
            share = (cut - u[edges]) / (next_u[edges] - u[edges])
            crossings = np.sort(v[edges] + share * (next_v[edges] - v[edges])) - start
            for enters, leaves in crossings.reshape(-1, 2).tolist():
                low = max(first_place, math.ceil((enters - _MARGIN) / pitch))
                high = min(last_place, math.floor((leaves + _MARGIN) / pitch))
                spend(1 + max(0, high - low) // 2)
                # An edge that doubles back on itself encloses nothing.
                places.update(range(low, high + 1) if leaves - enters > _MARGIN**3 else ())
        yield from ((line, place) if turn == 1 else (place, line) for place in places)


def _along(
    corners: Sequence[Point], geometry: Geometry, spend: Callable[[int], None]
) -> Iterator[Offset]:
    for (x, y), (to_x, to_y) in pairwise(corners):
        steps = 1 + int(4 * math.dist((x, y), (to_x, to_y)) / min(geometry.width, geometry.height))
        spend(10 * steps)
        for share in (step / steps for step in range(steps + 1)):
            yield geometry.hex_at((x + share * (to_x - x), y + share * (to_y - y)))


def outline(hexes: Collection[Offset], geometry: Geometry) -> list[Point]:
    """One polygon round just these hexes. Lines of no width lead to its holes and islands."""
    turn = 1 if geometry.layout.flat else -1
    along, across = (size / 2 for size in (geometry.width, geometry.height)[::turn])
    half = geometry.side / 2
    ring = [(along, 0), (half, across), (-half, across), (-along, 0), (-half, -across)]
    ring = [(u, v) if turn == 1 else (v, u) for u, v in (*ring, (half, -across), ring[0])]
    edges = {
        edge
        for x, y in map(geometry.centre, hexes)
        for edge in pairwise((x + dx, y + dy) for dx, dy in ring)
    }
    onward = {start: end for start, end in sorted(edges) if (end, start) not in edges}
    corners: list[Point] = []
    for start in list(onward):
        if start in onward:
            corners.append(start)
            while corners[-1] in onward:
                corners.append(onward.pop(corners[-1]))
            corners += corners[:1] * (start != corners[0])
    return corners[:-1]

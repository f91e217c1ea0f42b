"""Where Tiled puts each hex, in pixels, with y pointing down."""

import math
from dataclasses import dataclass

from hexfront.rules.hexes import Layout, Offset

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Geometry:
    """The size and layout of a map's hexes, in Tiled's pixels."""

    layout: Layout
    width: int
    height: int
    """Of a cell's bounding box."""
    side: int
    """The length of the two edges that lie along the stagger axis."""

    @property
    def step(self) -> int:
        """From one column of flat hexes, or one row of pointy ones, to the next."""
        along = self.width if self.layout.flat else self.height
        return (along - self.side) // 2 + self.side

    def centre(self, at: Offset) -> Point:
        flat = self.layout.flat
        line, place = at if flat else at[::-1]
        along, across = (self.width, self.height) if flat else (self.height, self.width)
        u = line * self.step + along / 2
        v = (place + ((line & 1) ^ self.layout.even) / 2 + 0.5) * across
        return (u, v) if flat else (v, u)

    def hex_at(self, point: Point) -> Offset:
        """The hex with the nearest centre."""
        flat = self.layout.flat
        u, v = point if flat else point[::-1]
        along, across = (self.width, self.height) if flat else (self.height, self.width)
        before = math.floor((u - along / 2) / self.step)
        near = []
        for line in (before, before + 1):
            place = math.floor(v / across - ((line & 1) ^ self.layout.even) / 2)
            near.append((line, place) if flat else (place, line))
        return min(near, key=lambda at: math.dist(point, self.centre(at)))

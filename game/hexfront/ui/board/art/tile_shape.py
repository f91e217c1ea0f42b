"""The shape of a tile, in pixels from its centre with y pointing down."""

from dataclasses import dataclass

Point = tuple[float, float]
CENTRE: Point = (0.0, 0.0)
INNER_RADIUS = 56


@dataclass(frozen=True)
class TileShape:
    """The size of a tile, and where its edges and corners lie."""

    size: tuple[int, int]
    steps: tuple[Point, ...]
    """The centres of the six neighbours, clockwise."""

    def edge(self, direction: int) -> Point:
        """The middle of the edge shared with a neighbour."""
        return scaled(self.steps[direction % 6], 0.5)

    def corner(self, direction: int) -> Point:
        """The corner shared with a neighbour and the next one clockwise."""
        (ax, ay), (bx, by) = self.steps[direction % 6], self.steps[(direction + 1) % 6]
        return (ax + bx) / 3, (ay + by) / 3

    def outline(self, centre: Point = CENTRE, grow: float = 0) -> list[Point]:
        """The corners of a hex whose edges are moved outwards by `grow`."""
        corners = (scaled(self.corner(way), 1 + grow / INNER_RADIUS) for way in range(6))
        return [(centre[0] + x, centre[1] + y) for x, y in corners]


FLAT = TileShape((128, 112), ((0, -112), (96, -56), (96, 56), (0, 112), (-96, 56), (-96, -56)))
POINTY = TileShape((112, 128), ((56, -96), (112, 0), (56, 96), (-56, 96), (-112, 0), (-56, -96)))


def scaled(point: Point, factor: float) -> Point:
    return point[0] * factor, point[1] * factor


def bend(start: Point, end: Point, pieces: int = 12) -> list[Point]:
    """A curve that leaves both ends heading for the centre, so that it runs on into neighbours."""
    weights = (((1 - i / pieces) ** 2, (i / pieces) ** 2) for i in range(pieces + 1))
    return [(start[0] * a + end[0] * b, start[1] * a + end[1] * b) for a, b in weights]

"""Hex geometry: Tiled's columns and rows at the edges, cube coordinates inside."""

from msgspec import Struct

Offset = tuple[int, int]
"""Tiled's (column, row)."""
Cube = tuple[int, int, int]

_CLOCKWISE_FROM_NORTH = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Layout(Struct, frozen=True):
    """One of Tiled's four stagger layouts. Flat-topped hexes stagger along x."""

    flat: bool = True
    even: bool = False

    def cube(self, at: Offset) -> Cube:
        column, row = at
        if self.flat:
            x, z = column, row - (column + self.even) // 2
        else:
            x, z = column - (row + self.even) // 2, row
        return x, -x - z, z

    def offset(self, cube: Cube) -> Offset:
        x, _, z = cube
        if self.flat:
            return x, z + (x + self.even) // 2
        return x + (z + self.even) // 2, z

    @property
    def directions(self) -> tuple[tuple[int, int], ...]:
        """The six (x, z) steps, clockwise from north if flat, else from north-east."""
        steps = _CLOCKWISE_FROM_NORTH
        return steps if self.flat else steps[1:] + steps[:1]


def length(x: int, z: int) -> int:
    """How many hexes the cube vector (x, -x-z, z) spans."""
    return (abs(x) + abs(z) + abs(x + z)) // 2

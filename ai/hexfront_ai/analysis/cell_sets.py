"""Sets of cells as the bits of an integer.

Each direction is a constant step between cell numbers, so a few shifts move a whole set by one
hex. A set is usually cut to a band of the board: bit i then stands for cell `base + i`, and the
work does not grow with the board.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]


def cut(bits: int, base: int) -> int:
    """The same set, counted from `base` cells further on."""
    return bits >> base if base >= 0 else bits << -base


def spread(bits: int, stride: int) -> int:
    """Every neighbour of a member. Mask the result with the board before spreading it again."""
    pair = bits | bits << 1
    return pair << (stride - 1) | pair >> stride | bits << 1 | bits >> 1


@cache
def disc(radius: int, stride: int) -> int:
    """At least the cells within `radius` of the cell `radius * stride`."""
    bits = 1 << radius * stride
    for _ in range(radius):
        bits |= spread(bits, stride)
    return bits


def members(bits: int, base: int = 0) -> Iterator[int]:
    """The cells of a small set, highest first."""
    while bits:
        top = bits.bit_length() - 1
        yield base + top
        bits ^= 1 << top


def flags(bits: int, size: int) -> Flags:
    packed = np.frombuffer(bits.to_bytes(max(size, bits.bit_length()) // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_)


def indexes(bits: int) -> Indexes:
    """The bit numbers of a set of any size, lowest first."""
    return flags(bits, bits.bit_length()).nonzero()[0]


def from_flags(chosen: Flags) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def contain(sets: list[int], within: int, positions: Indexes) -> Flags:
    """For each set a row, saying which of `positions` it holds. Those all lie `within` a set."""
    size = within.bit_length() // 8 + 1
    packed = b"".join([(bits & within).to_bytes(size, "little") for bits in sets])
    rows = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
    return rows.reshape(len(sets), 8 * size).take(positions, axis=1).view(np.bool_)

"""A battlefield as it was written: nothing in it has been checked yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hexfront.rules.hexes import Layout, Offset

UNREADABLE = ""
"""The terrain of a hex whose fault has been reported, so that it causes no further errors."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit, a building, or a part of the story."""

    kind: str
    at: Offset
    properties: Mapping[str, str] = field(default_factory=dict)
    source: str = ""
    """Where its author will find it, such as `object 12 in layer "Units"`."""
    number: int | None = None
    """Its object's id in Tiled."""
    serial: int | None = None
    """For a unit of an exported position, its place among its side's units."""
    name: str = ""
    area: frozenset[Offset] = frozenset()
    """For a region or a message that is drawn as a shape, the hexes under it."""

    def __str__(self) -> str:
        return f"{self.kind} at {hex_name(self.at)}" + (f" ({self.source})" if self.source else "")


@dataclass(slots=True)
class Draft:
    """A battlefield as it was written, with its kinds, terrain and property names folded."""

    layout: Layout = field(default_factory=Layout)
    terrain: dict[Offset, str] = field(default_factory=dict)
    pieces: list[Piece] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    sides: tuple[int, ...] = ()
    """Sides that take part even if they have no piece."""
    terrain_sources: dict[str, str] = field(default_factory=dict)
    """Where each name of a terrain was first written."""
    portraits: dict[str, bytes] = field(default_factory=dict)
    """The pictures that its triggers name."""
    under_way: bool = False
    """Whether it is an exported position, whose script may name units that are gone."""
    former_names: frozenset[str] = frozenset()
    """The names that such a script was saved with."""


def hex_name(at: Offset) -> str:
    return f"{at[0]},{at[1]}"

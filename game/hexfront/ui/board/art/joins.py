"""Reduces a hex's neighbours to the little that changes its picture."""

from enum import Enum, auto
from typing import NamedTuple

Neighbours = tuple[str | None, ...]
DIRECTIONS = range(6)

# Where two ways meet, the lower rank is the side road.
WAY_RANKS: dict[str | None, int] = {"building": 1, "bridge": 2, "road": 3}
WATERS = ("river", "sea", "bridge")


class Material(Enum):
    """What the ground at a shore is made of."""

    GRASS = auto()
    SAND = auto()
    RIVER = auto()
    SEA = auto()

    @property
    def wet(self) -> bool:
        return self in (Material.RIVER, Material.SEA)


MATERIALS: dict[str | None, Material] = {
    "beach": Material.SAND,
    "river": Material.RIVER,
    "sea": Material.SEA,
}


class Shore(NamedTuple):
    """The materials of a hex and of its six neighbours."""

    centre: Material
    ring: tuple[Material, ...]


class Ways(NamedTuple):
    """Where the roads of a hex leave it."""

    edges: tuple[int, ...]
    """Directions in which a road leaves by the middle of an edge."""
    corners: tuple[int, ...] = ()
    """Corners where three road hexes meet in one fork."""
    spans: tuple[int, ...] | None = None
    """For a bridge, the edges across which the deck carries on."""


def shore_of(terrain: str, neighbours: Neighbours) -> Shore | None:
    """The water and sand in and around a hex; None for dry land, which never shows any."""
    if terrain == "bridge":
        terrain = "sea" if "sea" in neighbours else "river"
    if terrain not in MATERIALS:
        return None
    centre = MATERIALS[terrain]
    ring = [_ground_beside(centre, neighbours, way) for way in DIRECTIONS]
    if centre is Material.RIVER:
        for way in _outflows(neighbours):
            ring[way] = Material.RIVER
    return Shore(centre, tuple(ring))


def ways_of(terrain: str, neighbours: Neighbours) -> Ways | None:
    """The roads that cross a hex. Two neighbours always agree about the edge between them."""
    if terrain not in WAY_RANKS:
        return None
    edges = [way for way in DIRECTIONS if _linked(terrain, neighbours, way)]
    if terrain == "building":
        return Ways(tuple(edges)) if edges else None
    if terrain == "bridge":
        edges = _crossing(edges, neighbours)
        return Ways(tuple(edges), spans=tuple(way for way in edges if neighbours[way] in WATERS))
    corners = [way for way in DIRECTIONS if neighbours[way] == neighbours[(way + 1) % 6] == "road"]
    if len(edges) == 1:
        edges += _way_off_board(edges[0], neighbours)
    edges = [way for way in edges if way not in corners and (way - 1) % 6 not in corners]
    return Ways(tuple(sorted(edges)), tuple(corners))


def _flanks(neighbours: Neighbours, way: int) -> Neighbours:
    return neighbours[way - 1], neighbours[(way + 1) % 6]


def _ground_beside(centre: Material, neighbours: Neighbours, way: int) -> Material:
    name = neighbours[way]
    if name is None:
        return Material.GRASS if centre is Material.RIVER else centre
    if name == "bridge":
        at_sea = centre is Material.SEA or "sea" in _flanks(neighbours, way)
        return Material.SEA if at_sea else Material.RIVER
    return MATERIALS.get(name, Material.GRASS)


def _outflows(neighbours: Neighbours) -> list[int]:
    """Where a river leaves the board: a wide one everywhere, a narrow one straight ahead."""
    wet = [way for way in DIRECTIONS if neighbours[way] in WATERS]
    if any((way + 1) % 6 in wet for way in wet):
        return [way for way in DIRECTIONS if neighbours[way] is None]
    return _way_off_board(wet[0], neighbours) if len(wet) == 1 else []


def _way_off_board(entry: int, neighbours: Neighbours) -> list[int]:
    ahead = [(entry + turn) % 6 for turn in (3, 2, 4)]
    return [way for way in ahead if neighbours[way] is None][:1]


def _linked(terrain: str, neighbours: Neighbours, way: int) -> bool:
    other = neighbours[way]
    if other not in WAY_RANKS or terrain == other == "building":
        return False
    if terrain == other:
        return terrain == "road" or "road" not in _flanks(neighbours, way)
    # A side road joins only the first of a run of hexes, or it would close a triangle.
    before, after = _flanks(neighbours, way)
    if WAY_RANKS[terrain] < WAY_RANKS[other]:
        return WAY_RANKS.get(before, 0) <= WAY_RANKS[terrain]
    return WAY_RANKS.get(after, 0) <= WAY_RANKS[other]


def _crossing(edges: list[int], neighbours: Neighbours) -> list[int]:
    """Gives a bridge two ends even where no road leads to it."""

    def dry(way: int) -> bool:
        return neighbours[way % 6] not in WATERS

    if len(edges) > 1:
        return edges
    start = edges[0] if edges else max(DIRECTIONS, key=lambda way: dry(way) + dry(way + 3))
    end = max((start + 3, start + 2, start + 4), key=dry)
    return sorted((start, end % 6))

"""What a rule set makes of a board: the cost, cover and sight of each cell."""

from typing import get_args

from hexfront.rules.board import Board, Cell
from hexfront.rules.ruleset import BuildingKind, Movement, RuleSet, Terrain, UnitKind

IMPASSABLE = 255


class Ground:
    """The cost, cover and sight of each cell. A building replaces the terrain under it."""

    def __init__(self, board: Board, rules: RuleSet) -> None:
        self.buildings: dict[Cell, BuildingKind] = {
            cell: rules.buildings[site.kind] for cell, site in board.sites.items()
        }
        self.headquarters = frozenset(c for c, kind in self.buildings.items() if kind.headquarters)
        bare: list[Terrain] = [
            _OFF_BOARD if name is None else rules.terrain[name] for name in board.terrain
        ]
        for cell, building in self.buildings.items():
            bare[cell] = Terrain(building.costs, building.cover)
        self.costs: dict[Movement, list[int]] = {
            movement: [terrain.costs.get(movement) or IMPASSABLE for terrain in bare]
            for movement in get_args(Movement)
        }
        self.hides = [terrain.hides for terrain in bare]
        self.damage = [terrain.damage for terrain in bare]
        self.outlook = [terrain.sight for terrain in bare]
        keenest = max(kind.sight for kind in rules.units.values()) + _most_added_sight(rules)
        self.longest_sight = keenest + max(self.outlook)
        mounted = [terrain.cover for terrain in bare]
        on_foot = mounted.copy()
        for cell, building in self.buildings.items():
            on_foot[cell] = building.foot_cover
        self.cover = {
            "foot": on_foot,
            "light": mounted,
            "armour": mounted,
            "ship": mounted,
            "air": [0] * board.size,
        }
        """By unit class."""

    def sight(self, kind: UnitKind, cell: Cell) -> int:
        return kind.sight + (self.outlook[cell] if kind.domain == "land" else 0)

    def shield(self, kind: UnitKind, cell: Cell) -> int:
        """What is taken off each blow that a unit of this kind suffers here."""
        return self.cover[kind.unit_class][cell] + kind.defence

    def can_stand(self, kind: UnitKind, cell: Cell) -> bool:
        """Whether a unit of this kind may end a move here, if the hex is free."""
        if kind.domain == "air" and cell in self.headquarters:
            return False
        return self.costs[kind.movement][cell] != IMPASSABLE


def _most_added_sight(rules: RuleSet) -> int:
    led = [(*officer.trait, *officer.power.bonuses) for officer in rules.officers.values()]
    fielded = [army.trait for army in rules.armies.values()]
    aloft = [weather.bonuses for weather in rules.weather.values()]
    held = [(*rules.ranks, *rules.perks.values(), *rules.statuses.values())]
    return sum(
        max((sum(max(0, bonus.sight) for bonus in each) for each in alternatives), default=0)
        for alternatives in (led, fielded, aloft, held)
    )


_OFF_BOARD = Terrain({})

"""A route's battlefield: the generator's land, with the objective and the enemy on it."""

import random
from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import cast

from hexfront.authoring.battlefield.carried import VETERANS
from hexfront.authoring.battlefield.draft import Draft, Piece
from hexfront.authoring.generator import Features, landscape, roads, settlement
from hexfront.authoring.generator.plot import Plot
from hexfront.expedition.tables import Ground, Written, Zone, rules_for, tables
from hexfront.players.rivals import rivals
from hexfront.rules.board import Cell
from hexfront.storage.expeditions import Route

SIZE = 13, 9
"""Small, so that the armies meet in the second round. Odd, so that one hex is the middle."""
BONUS = "bonus"
"""The name of the bonus objective."""
CHAMPION = "Champion"
_OPEN_GROUND = ("plain", "road", "forest", "hill", "beach")
_OUTPOST = 3
"""How far `near` is from `home`."""
_WAVE_OF = 0, 0, 1, 0, 2, 0, 1, 2
"""The enemy's units take these in turn."""


def field_draft(route: Route, places: Sequence[str]) -> Draft:
    """`places` are the kinds that hold the player's places."""
    ground, objective = tables().grounds[route.ground], tables().objectives[route.objective]
    field = _Field(ground, route.seed)
    words = {"most": str(-(-5 * len(route.force) // 6))}
    if rival := rivals().get(route.opponent):
        words["greeting"] = f"{rival.title} ({route.opponent}): {rival.greeting}"
    for piece in objective.pieces:
        field.add({key: str(value).format_map(words) for key, value in piece.items()})
    for piece in tables().bonuses[route.bonus]:
        field.add(piece | ({"name": BONUS, "bonus": "true"} if "text" in piece else {}))
    for kind in places:
        field.add({"kind": kind, "at": "home", "side": "red", "group": VETERANS})
    for piece in _enemy(route):
        field.add(piece)
    if ground.weather:
        field.add({"kind": "trigger", "when": "round 1", "then": f"weather {ground.weather}"})
    field.draft.properties = {
        "title": route.place,
        "briefing": objective.briefing,
        "climate": ground.climate,
        "survive": f"{'red' if objective.holds else 'blue'}:{objective.rounds}",
        "points_to_win": str(objective.points),
        "funds_red": str(tables().field_funds),
        "army_blue": route.army,
        "officer_blue": route.officer,
    }
    return field.draft


def _enemy(route: Route) -> Iterable[Written]:
    """The champion is the dearest of those that are there from the start."""
    kinds, waves = rules_for().units, tables().objectives[route.objective].waves
    posted = [(unit, waves[n]) for unit, n in zip(route.force, cycle(_WAVE_OF))]
    present = (n for n, (_, post) in enumerate(posted) if not post.arrives)
    dearest = max(present, key=lambda n: kinds[route.force[n].kind].cost)
    for n, (unit, post) in enumerate(posted):
        name = CHAMPION if n == dearest and route.bonus == "champion" else ""
        sent: Written = {"at": post.at, "arrives": post.arrives, "orders": post.orders}
        yield sent | {"kind": unit.kind, "rank": unit.rank, "side": "blue", "name": name}


def _shaped(ground: Ground, chance: random.Random) -> Plot:
    """So small a field often has no room for a lake, and is then drawn again."""
    while True:
        plot = Plot(*SIZE, Features(keys=True))
        plot.home = plot.board.cell((1, chance.randint(2, SIZE[1] - 4)))
        landscape.shape_land(plot, chance, ground.relief)
        if not ground.relief.water or "sea" in plot.terrain.values():
            return plot


class _Field:
    """A draft whose pieces are placed by zone."""

    def __init__(self, ground: Ground, seed: int) -> None:
        chance = random.Random(f"field {seed}")
        self._plot = plot = _shaped(ground, chance)
        if ground.river:
            landscape.run_rivers(plot, chance)
        settlement.settle(plot, chance, factories=False, towns=1)
        roads.lay_roads(plot, chance)
        landscape.finish_shores(plot, chance)
        self._zones = self._find_zones(chance)
        # Its towns stay, as cover that belongs to nobody. The objective says what more there is.
        towns = plot.buildings.keys() - {plot.home, self._zones["middle"]}
        plot.buildings, plot.keys = dict.fromkeys(sorted(towns), ("town", False)), set()
        self.draft = plot.draft()
        self._held = set[Cell]()

    def add(self, written: Written) -> None:
        """A unit takes the nearest free hex to its zone, and a building the place of any other."""
        properties = {key: str(value) for key, value in written.items() if value}
        kind, name = properties.pop("kind"), properties.pop("name", "")
        board, pieces, rules = self._plot.board, self.draft.pieces, rules_for()
        cell = self._zones[cast(Zone, properties.pop("at", "middle"))]
        radius = int(properties.pop("radius", 0))
        area = frozenset(map(board.at, board.within(cell, 0, radius) if radius else ()))
        if kind in rules.units:
            self._held.add(cell := self._nearest(cell, self._held))
        elif kind == "exit":
            self._held.add(cell)  # a unit would hide it
        elif kind in rules.buildings:
            same = (p for p in pieces if p.kind in rules.buildings and p.at == board.at(cell))
            if former := next(same, None):
                pieces.remove(former)
        pieces.append(Piece(kind, board.at(cell), properties, name=name, area=area))

    def _find_zones(self, chance: random.Random) -> dict[Zone, Cell]:
        plot, board = self._plot, self._plot.board
        middle, flank = sorted(plot.keys, key=lambda cell: board.distance(cell, plot.middle))
        left, right = sorted(plot.images[flank], key=lambda cell: board.at(cell)[1])
        ring = (
            c
            for c in board.within(plot.home, _OUTPOST, _OUTPOST)
            if plot.terrain[c] in _OPEN_GROUND
        )
        near = min(ring, key=lambda c: board.distance(c, middle) - (plot.terrain[c] == "road"))
        far, edges = plot.images[plot.home][1], chance.sample((0, SIZE[1] - 1), 2)
        corners = [board.cell((0, row)) for row in (0, SIZE[1] - 1)]
        corner = max(corners, key=lambda cell: board.distance(cell, plot.home))
        zones: dict[Zone, Cell] = {"home": plot.home, "near": near, "middle": middle, "far": far}
        zones |= {"left": left, "right": right, "corner": self._nearest(corner)}
        wing, flank = (self._nearest(board.cell((SIZE[0] - 3, row))) for row in edges)
        return zones | {"wing": wing, "flank": flank}

    def _nearest(self, cell: Cell, taken: Iterable[Cell] = ()) -> Cell:
        """Of those on which any land unit can stand. The nearer to the middle, the sooner."""
        plot, board = self._plot, self._plot.board
        free = {c for c in board.cells if plot.terrain[c] in _OPEN_GROUND}.difference(taken)
        return min(free, key=lambda c: (board.distance(c, cell), board.distance(c, plot.middle), c))

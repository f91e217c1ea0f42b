"""Where each side could ever get to: on its own feet, by carrier, and with what it can build."""

from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.regions import label_regions
from hexfront.rules.ruleset import Movement, UnitKind
from hexfront.rules.script import ANY_SIDE
from hexfront.rules.scripting.facts import sites_of
from hexfront.rules.state import State


class Regions:
    """The parts of a board within which one way of moving gets everywhere."""

    def __init__(self, board: Board, open_cells: list[Cell]) -> None:
        passable = np.zeros(board.size, np.bool_)
        passable[open_cells] = True
        labels = label_regions(board, passable)[open_cells].tolist()
        self._steps = board.steps
        self.of: dict[Cell, int] = dict(zip(open_cells, labels, strict=True))
        self.cells: dict[int, list[Cell]] = defaultdict(list)
        for cell, region in self.of.items():
            self.cells[region].append(cell)

    def around(self, cells: list[Cell]) -> set[int]:
        """The regions on or next to these cells."""
        near = (cell + step for cell in cells for step in (0, *self._steps))
        return {self.of[cell] for cell in near if cell in self.of}


class Access:
    """Where each side's units can get to, with its carriers and all that it could build."""

    def __init__(self, state: State) -> None:
        """Each hex counts as the easiest ground that a trigger can make of it."""
        self._state, self._kinds = state, state.rules.units
        self.costs = _easiest_costs(state)
        self.for_sale: dict[int, set[str]] = defaultdict(set)
        """The kinds that each side could ever build."""
        self._regions: dict[tuple[str, int], Regions] = {}
        self._by_kind: dict[str, Regions] = {}
        self._shores: dict[tuple[Regions, int, Regions], set[int]] = {}
        self.units = [*state.army, *(arrival.unit for arrival in state.reserves)]
        self.reached: dict[int, dict[str, set[int]]] = {}
        """The regions that each side can get each kind into."""
        self.served: dict[int, dict[str, set[int]]] = {}
        """Those from which a carrier can take it somewhere else."""
        for side in state.scenario.sides:
            self._explore(side)

    def regions(self, name: str) -> Regions:
        if name not in self._by_kind:
            kind = self._kinds[name]
            costs = self.costs[kind.movement]
            dearest = max((cost for cost in set(costs) if cost <= kind.move), default=0)
            if (kind.movement, dearest) not in self._regions:
                cells = [cell for cell, cost in enumerate(costs) if cost <= dearest < IMPASSABLE]
                self._regions[kind.movement, dearest] = Regions(self._state.board, cells)
            self._by_kind[name] = self._regions[kind.movement, dearest]
        return self._by_kind[name]

    def gets_to(self, side: int, name: str, cell: Cell) -> bool:
        reached = self.reached[side].get(name)
        return reached is not None and self.regions(name).of.get(cell) in reached

    def has_carrier(self, side: int) -> bool:
        return any(self._kinds[name].capacity for name in self.reached[side])

    def _explore(self, side: int) -> None:
        state = self._state
        reached = self.reached[side] = defaultdict(set)
        self.served[side] = defaultdict(set)
        for unit in self.units:
            if unit.side == side:
                self._set_out(unit, reached)
        sites = {cell for cell, kind in state.scenario.ground.buildings.items() if kind.builds}
        gifts = (each for each in state.scenario.script.effects if each.what == "give")
        given = {
            cell
            for gift in gifts
            if gift.subject.buildings and gift.side == side
            for cell in sites_of(state, replace(gift.subject, side=ANY_SIDE))
        }
        capturers = [name for name, kind in self._kinds.items() if kind.captures]
        extent = -1
        while extent != (extent := sum(map(len, reached.values()))):
            for cell in list(sites):
                owner = state.owners.get(cell)
                if (
                    owner == side
                    or cell in given
                    or (
                        not state.scenario.allied(owner, side)
                        and any(self.gets_to(side, name, cell) for name in capturers)
                    )
                ):
                    sites.remove(cell)
                    self._build_at(cell, side)
            self._ferry(side)

    def _set_out(self, unit: Unit, reached: dict[str, set[int]]) -> None:
        # One that holds its ground counts too: the question is what the terrain allows.
        regions = self.regions(unit.kind)
        reached[unit.kind] |= regions.around([unit.cell])
        for passenger in unit.cargo:
            for region in regions.around([unit.cell]):
                reached[passenger.kind] |= self._shore(unit.kind, region, passenger.kind)

    def _build_at(self, cell: Cell, side: int) -> None:
        builds = self._state.scenario.ground.buildings[cell].builds
        for name, kind in self._kinds.items():
            if kind.domain == builds and name not in self._state.rules.army.excluded:
                self.reached[side][name] |= self.regions(name).around([cell])
                self.for_sale[side].add(name)

    def _ferry(self, side: int) -> None:
        reached = self.reached[side]
        for carrier in list(reached):
            for name in [n for n in reached if _carries(self._kinds[carrier], self._kinds[n])]:
                for region in list(reached[carrier]):
                    shore = self._shore(carrier, region, name)
                    if len(shore) > 1 and not shore.isdisjoint(reached[name]):
                        reached[name] |= shore
                        self.served[side][name] |= shore

    def _shore(self, carrier: str, region: int, passenger: str) -> set[int]:
        """The passenger's regions at which a carrier in this region can call."""
        afloat, ashore = self.regions(carrier), self.regions(passenger)
        if (afloat, region, ashore) not in self._shores:
            self._shores[afloat, region, ashore] = ashore.around(afloat.cells[region])
        return self._shores[afloat, region, ashore]


def _easiest_costs(state: State) -> dict[Movement, list[int]]:
    costs = {movement: list(each) for movement, each in state.scenario.ground.costs.items()}
    for effect in (each for each in state.scenario.script.effects if each.what == "terrain"):
        for movement, cost in state.rules.terrain[effect.name].costs.items():
            for cell in effect.subject.cells or ():
                costs[movement][cell] = min(costs[movement][cell], cost or IMPASSABLE)
    return costs


def _carries(carrier: UnitKind, passenger: UnitKind) -> bool:
    return carrier.capacity > 0 and passenger.unit_class in carrier.carries

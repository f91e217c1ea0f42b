"""Warnings about a battle that can be played, though perhaps not as its author hopes."""

from collections.abc import Iterator, Mapping
from statistics import fmean

import networkx as nx

from hexfront.authoring.battlefield.access import Access
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State

_POCKET_SHARE = 1 / 4
_PUDDLE = 3
_FAIR_MOVEMENT_POINTS, _FAIR_RATIO = 2, 1.25

Sources = Mapping[tuple[str, Cell], str]
"""Where in its file the piece of each kind and cell is."""


def advise(state: State, sources: Sources) -> Iterator[str]:
    yield from _Advisor(state, sources).obstacles()
    yield from _uneven_towns(state)
    yield from _loose_ends(state)


class _Advisor:
    def __init__(self, state: State, sources: Sources) -> None:
        self.state, self.sources, self.access = state, sources, Access(state)

    def name(self, kind: str, cell: Cell) -> str:
        source = self.sources.get((kind, cell))
        return f"{kind} at {self.state.board.name(cell)}" + (f" ({source})" if source else "")

    def obstacles(self) -> Iterator[str]:
        yield from self.unreachable_buildings()
        yield from self.walled_in_units()
        yield from self.dry_ports()
        yield from self.hopeless_exits()

    def unreachable_buildings(self) -> Iterator[str]:
        state, scenario, access = self.state, self.state.scenario, self.access
        present = {name for reached in access.reached.values() for name in reached}
        land = [name for name in present if state.rules.units[name].domain == "land"]
        kinds = [name for name in present if state.rules.units[name].captures] or land
        if not kinds:
            return
        for cell, site in state.board.sites.items():
            owner = state.owners.get(cell)
            is_prize = cell in scenario.ground.headquarters and owner is not None
            sides = [s for s in scenario.sides if not (is_prize and scenario.allied(owner, s))]
            # A side with nothing to capture with is judged by the land units that it does have.
            if sides and not any(
                access.gets_to(side, name, cell)
                for side in sides
                for name in [k for k in kinds if k in access.reached[side]] or present
            ):
                yield (
                    f"No {'enemy' if is_prize else 'side'} can reach the "
                    f"{self.name(site.kind, cell)}. Add a way over land, or a carrier, or a port "
                    "or airfield that can build one."
                    + (" Abilities are not counted." if state.rules.has_abilities else "")
                )

    def walled_in_units(self) -> Iterator[str]:
        verdicts: dict[tuple[int, str, frozenset[int]], int] = {}
        for unit in self.access.units:
            if unit.stance == "hold" or not self.state.kind(unit).move:
                continue
            regions = frozenset(self.access.regions(unit.kind).around([unit.cell]))
            if (key := (unit.side, unit.kind, regions)) not in verdicts:
                verdicts[key] = self._prison_size(unit, regions)
            if size := verdicts[key]:
                room = "cannot move" if size == 1 else f"can reach only {size} hexes"
                yield (
                    f"The {SIDE_NAMES[unit.side]} {self.name(unit.kind, unit.cell)} is walled in: "
                    f'it {room}. Open a way out, add a carrier, or set its "stance" to "hold".'
                )

    def _prison_size(self, unit: Unit, regions: frozenset[int]) -> int:
        """0 if it has a way out, or something to do where it is."""
        state, scenario = self.state, self.state.scenario
        if not regions.isdisjoint(self.access.served[unit.side].get(unit.kind, ())):
            return 0
        parts = [self.access.regions(unit.kind).cells[region] for region in regions]
        size = sum(map(len, parts))
        if size <= 1:
            return 1
        is_ship = state.kind(unit).domain == "sea"
        if size > (_PUDDLE if is_ship else len(state.board.cells) * _POCKET_SHARE):
            return 0
        for cell in (cell for part in parts for cell in part):
            other = state.army.at(cell)
            if (
                (other and not scenario.allied(other.side, unit.side))
                or (cell in state.board.sites and not is_ship)
                or (unit.side, cell) in scenario.objectives.exits
            ):
                return 0
        return size

    def dry_ports(self) -> Iterator[str]:
        board, ground = self.state.board, self.state.scenario.ground
        for cell, building in ground.buildings.items():
            if building.builds == "sea" and not any(
                self.access.costs["sea"][near] != IMPASSABLE and near not in board.sites
                for near in board.neighbours(cell)
            ):
                yield (
                    f"The {self.name(board.sites[cell].kind, cell)} has no sea beside it, so its "
                    "ships cannot sail. Move it to the shore, or paint sea next to it."
                )

    def hopeless_exits(self) -> Iterator[str]:
        vips = [each for unit in self.access.units for each in (unit, *unit.cargo) if each.vip]
        for side, cell in self.state.scenario.objectives.exits:
            kinds = {unit.kind for unit in vips if unit.side == side}
            exit_ = f"{SIDE_NAMES[side]} {self.name('exit', cell)}"
            if not kinds:
                yield f'Nobody can use the {exit_}. Set "vip" on a unit of that side.'
            elif not any(self.access.gets_to(side, kind, cell) for kind in kinds):
                yield f"No vip can reach the {exit_}. Open a way there, or move it."


def _is_mission(state: State) -> bool:
    objectives, script = state.scenario.objectives, state.scenario.script
    return bool(objectives.survive or objectives.exits or script.with_goals)


def _uneven_towns(state: State) -> Iterator[str]:
    """Only for a plain skirmish: a mission, a lesson or a game under way may well be lopsided."""
    scenario, ground = state.scenario, state.scenario.ground
    story = scenario.story
    if _is_mission(state) or story.steps or story.par or state.round > 1:
        return
    towns = [
        c for c, kind in ground.buildings.items() if kind.income and state.owners.get(c) is None
    ]
    bases = {
        side: [cell for cell in ground.headquarters if state.owners.get(cell) == side]
        for side in scenario.sides
    }
    if not towns or not all(bases.values()):
        return
    walks = _walks(state, bases)
    share = -(-len(towns) // len(bases))
    nearest = {s: sorted(walk[t] for t in towns if t in walk)[:share] for s, walk in walks.items()}
    means = {side: fmean(costs) for side, costs in nearest.items() if costs}
    if len(means) > 1:
        best, worst = min(means, key=means.__getitem__), max(means, key=means.__getitem__)
        if means[worst] > max(means[best] + _FAIR_MOVEMENT_POINTS, means[best] * _FAIR_RATIO):
            yield (
                "Distances to the neutral towns are uneven: on foot, the nearest are on average "
                f"{means[best]:.1f} movement points from the {SIDE_NAMES[best]} HQ and "
                f"{means[worst]:.1f} from the {SIDE_NAMES[worst]} HQ. For a fair fight, move a "
                f"town toward {SIDE_NAMES[worst]}."
            )


def _walks(state: State, bases: dict[int, list[Cell]]) -> dict[int, dict[Cell, float]]:
    costs = state.scenario.ground.costs["foot"]
    cells = [cell for cell in state.board.cells if costs[cell] != IMPASSABLE]
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(cell for base in bases.values() for cell in base)
    for step in (step for step in state.board.steps if step > 0):
        graph.add_edges_from((c, c + step) for c in cells if costs[c + step] != IMPASSABLE)
    return {
        side: nx.multi_source_dijkstra_path_length(
            graph, set(base), weight=lambda _, c, __: costs[c]
        )
        for side, base in bases.items()
    }


def _loose_ends(state: State) -> Iterator[str]:
    scenario = state.scenario
    homes = {state.board.sites[cell].home for cell in scenario.ground.headquarters} - {None}
    objectives = scenario.objectives
    if homes and state.round == 1 and not _is_mission(state):
        for side in (side for side in scenario.sides if side not in homes):
            yield (
                f"{SIDE_NAMES[side].title()} has no HQ, though another side has one. "
                "Give it one, unless it is meant to fight to its last unit."
            )
    scored = any(each.what == "points" for each in scenario.script.effects)
    if objectives.points_to_win and not (scored or any(s.key for s in state.board.sites.values())):
        yield 'The map has "points_to_win", but nothing scores. Set "key" on some buildings.'
    for arrival in state.reserves:
        if scenario.round_limit and arrival.round > scenario.round_limit:
            yield (
                f"The {arrival.unit.kind} at {state.board.name(arrival.unit.cell)} arrives in "
                f'round {arrival.round}, after the game ends. Lower its "arrives".'
            )
    if len(scenario.story.players) > len(scenario.sides):
        yield (
            f'The map\'s "players" names {len(scenario.story.players)} players for '
            f"{len(scenario.sides)} sides. Take out the extra ones."
        )

"""Laying out a position and its outlook for the compiled search."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import sqrt

import numpy as np
from msgspec.structs import asdict

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import Arrival, State
from hexfront.sim.compiling.records import Grid, Table, column, record, table
from hexfront.sim.position import NOBODY, Position
from hexfront.sim.simulator import Simulator
from hexfront_ai.evaluation.context import TEAMS, Member, Outlook, Prize, Viewpoint
from hexfront_ai.evaluation.distances import NO_WAY, TURN, Distances
from hexfront_ai.evaluation.script_aims import Race, lay_out_aims
from hexfront_ai.profile.weights import EvaluationWeights
from hexfront_ai.strategy.memory import Errand

_MOST_ROUTES = 4096
_DETOUR = 3.0
"""No move loses a unit more than this many turns on the way to its goal."""


class Workbench:
    """A cache of what one scenario's searches share. Only its latest layout is good."""

    def __init__(self, scenario: Scenario, weights: EvaluationWeights) -> None:
        self.scenario, self.weights = scenario, weights
        self._weights = record(EvaluationWeights, **asdict(weights))
        self._kinds = list(scenario.rules.units.values())
        self._exits = [
            tuple(sorted(cell for owner, cell in scenario.objectives.exits if owner == side))
            for side in range(TEAMS)
        ]
        self._spends = any(each.builds for each in scenario.ground.buildings.values())
        self._routes: dict[tuple[object, ...], Grid] = {}

    @cached_property
    def simulator(self) -> Simulator:
        return Simulator(self.scenario)

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self.scenario.board)

    def lay_out(
        self,
        state: State,
        units: Sequence[Unit] | None = None,
        sites: Sequence[Cell] | None = None,
        guesses: Sequence[Arrival] = (),
        spare: int = 0,
        errands: Sequence[Errand] = (),
    ) -> tuple[Position, Outlook]:
        """From the viewpoint of the side to move."""
        p = self.simulator.position(state, units, sites, guesses, spare)
        if self._distances.make_room() or len(self._routes) > _MOST_ROUTES:
            self._routes.clear()
        prizes = self._prizes(p)
        stakes, races = lay_out_aims(state, p, self.simulator)
        routes, members = self._routes_for(p, spare > 0, races), self._members(state, p, errands)
        viewpoint = record(Viewpoint, caution=1.0, exits=[len(each) for each in self._exits])
        look_from(viewpoint, state, state.to_move)
        fields = self._distances.fields
        return p, Outlook(viewpoint, self._weights, members, prizes, stakes, fields, routes)

    def set_prices(
        self, p: Position, ours: Mapping[str, float], theirs: Mapping[str, float]
    ) -> None:
        """Value these kinds at other than their cost."""
        worth, costs = column(p.kinds, "worth"), self.scenario.rules.units
        for side in self.scenario.sides:
            for name, price in (
                ours if self.scenario.allied(side, p.turn.to_move) else theirs
            ).items():
                worth[self.simulator.kind_row(side, name) :: p.game.rank_rows] *= (
                    price / costs[name].cost
                )

    def _prizes(self, p: Position) -> Table[Prize]:
        weights, sites = self.weights, p.sites
        worth = weights.building + weights.factory * column(sites, "rallies")
        worth = worth + self._spends * weights.income * column(sites, "income")
        scores = p.game.keys_score and (p.game.points_to_win or p.game.round_limit)
        appeal = worth + bool(scores) * 2 * weights.key * column(sites, "key")
        column(sites, "worth")[:] = appeal + 2
        return table(Prize, len(sites), worth=worth, appeal=appeal)

    def _routes_for(self, p: Position, buying: bool, races: list[Race]) -> Grid:
        rows = column(p.units, "kind")[: p.turn.slots] % p.game.rank_rows
        present, each = set(rows.tolist()), p.game.kinds_each
        if buying:
            present.update(range(p.turn.to_move * each, (p.turn.to_move + 1) * each))
        kinds = self._kinds
        movers = tuple(
            sorted(r for r in present if kinds[r % each].captures or kinds[r % each].capacity)
        )
        vips = tuple(rows[column(p.units, "vip")[: p.turn.slots] > 0].tolist())
        capturers = tuple(row for row in movers if kinds[row % each].captures)
        carriers = tuple(row for row in movers if kinds[row % each].capacity)
        # Any kind may have to relieve an HQ, and not only those that capture.
        relievers = tuple(sorted(present)) if self.weights.raid else ()
        cells, homes = column(p.sites, "cell").tolist(), column(p.sites, "headquarters").tolist()
        routes = [
            self._route(p, (cell,), capturers, carriers, relievers if home else ())
            for cell, home in zip(cells, homes, strict=True)
        ]
        for side, exits in enumerate(self._exits):
            leavers = tuple(row for row in vips if exits and row // each == side)
            routes.append(self._route(p, exits, leavers, carriers))
        return np.array([*routes, *(self._route(p, *race, carriers) for race in races)])

    def _route(
        self,
        p: Position,
        places: tuple[Cell, ...],
        walkers: tuple[int, ...],
        carriers: tuple[int, ...],
        unaided: tuple[int, ...] = (),
    ) -> Grid:
        """A carrier is taken to hold the quickest of its side's walkers that fit in it."""
        if (key := (places, walkers, carriers, unaided)) not in self._routes:
            route = self._routes[key] = np.full(2 * p.game.rank_rows, NO_WAY, np.int16)
            each = len(self._kinds)
            for row in sorted(walkers, key=lambda row: p.kinds[row].move):
                walk = route[2 * row] = self._distances.walk(p, p.kinds[row], places, 0, 0)
                for carrier in (other for other in carriers if other // each == row // each):
                    if p.kinds[carrier].carries >> p.kinds[row].unit_class & 1:
                        route[2 * carrier + 1] = self._distances.ferry(p, p.kinds[carrier], walk)
            for row in unaided:
                route[2 * row] = self._distances.walk(p, p.kinds[row], places, 0, 0)
        return self._routes[key]

    def _members(self, state: State, p: Position, errands: Sequence[Errand]) -> Table[Member]:
        members = table(Member, len(p.units), lift=NOBODY)
        distances, slots, weights = self._distances, self.simulator.slots, self.weights
        for errand in errands:
            if (slot := slots.get(errand.unit)) is None:
                continue
            unit, member = p.units[slot], members[slot]
            kind = p.kinds[unit.kind]
            member.goal = goal = distances.walk(p, kind, (errand.cell,), errand.near, errand.far)
            ticks = int(distances.fields[goal, unit.cell])
            ride = unit.carrier if unit.carrier != NOBODY else slots.get(errand.carrier)  # type: ignore[arg-type]
            if ride is not None:
                carrier = p.units[ride]
                member.aboard = distances.ferry(p, p.kinds[carrier.kind], goal)
                ticks = int(distances.fields[member.aboard, carrier.cell])
                if unit.carrier == NOBODY:
                    member.quay, member.beyond = (
                        distances.walk(p, kind, (errand.quay,), 0, 0),
                        1 + ticks / TURN,
                    )
                    ticks += TURN + int(distances.fields[member.quay, unit.cell])
            member.lost = ticks / TURN + _DETOUR
            share = weights.capturer_approach if kind.captures or not kind.armed else 1.0
            if unit.vip:
                share = 1.0 if self._exits[state.to_move] else 0.0
            ordered = state.army.get(errand.unit)
            member.pull = weights.orders if ordered and ordered.duty else weights.approach * share
        return members


def look_from(viewpoint: Viewpoint, state: State, side: int) -> None:
    teams = state.scenario.teams
    playing = {teams[each] for each in state.scenario.sides if not state.sides[each].out}
    viewpoint.side, viewpoint.team = side, teams[side]
    # With several rivals, harming one helps the others too.
    rival = -1 / sqrt(max(1, len(playing) - 1))
    for team in range(TEAMS):
        viewpoint.favour[team] = 1.0 if team == teams[side] else rival * (team in playing)

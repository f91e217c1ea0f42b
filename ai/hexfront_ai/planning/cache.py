"""Laying out a position and its context for the compiled search."""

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
from hexfront_ai.evaluation.context import TEAMS, Context, SiteRace, UnitGoal, Viewpoint
from hexfront_ai.evaluation.distances import NO_WAY, TURN, Distances
from hexfront_ai.evaluation.script_aims import PlaceAtStake, lay_out_aims
from hexfront_ai.profile.weights import EvaluationWeights
from hexfront_ai.rollout.hints import Hints, plain_hints
from hexfront_ai.strategy.memory import Destination

_MOST_ROUTES = 4096
_DETOUR = 3.0
"""No move loses a unit more than this many turns on the way to its goal."""


class SearchCache:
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
        destinations: Sequence[Destination] = (),
    ) -> tuple[Position, Context]:
        """From the viewpoint of the side to move."""
        pos = self.simulator.position(state, units, sites, guesses, spare)
        if self._distances.make_room() or len(self._routes) > _MOST_ROUTES:
            self._routes.clear()
        hints = plain_hints(pos)
        races = self._site_races(pos, hints)
        stakes, places = lay_out_aims(state, pos, self.simulator, hints)
        routes, goals = (
            self._routes_for(pos, spare > 0, places),
            self._goals(state, pos, destinations),
        )
        viewpoint = record(Viewpoint, caution=1.0, exits=[len(each) for each in self._exits])
        look_from(viewpoint, state, state.to_move)
        fields = self._distances.fields
        return pos, Context(viewpoint, self._weights, hints, goals, races, stakes, fields, routes)

    def set_prices(
        self, pos: Position, hints: Hints, ours: Mapping[str, float], theirs: Mapping[str, float]
    ) -> None:
        """Value these kinds at other than their cost."""
        worth, costs = hints.hp_worth, self.scenario.rules.units
        for side in self.scenario.sides:
            for name, price in (
                ours if self.scenario.allied(side, pos.turn.to_move) else theirs
            ).items():
                worth[self.simulator.kind_row(side, name) :: pos.game.rank_rows] *= (
                    price / costs[name].cost
                )

    def _site_races(self, pos: Position, hints: Hints) -> Table[SiteRace]:
        weights, sites = self.weights, pos.sites
        worth = weights.building + weights.factory * column(sites, "rallies")
        worth = worth + self._spends * weights.income * column(sites, "income")
        scores = pos.game.keys_score and (pos.game.points_to_win or pos.game.round_limit)
        appeal = worth + bool(scores) * 2 * weights.key * column(sites, "key")
        hints.site_worth[:] = appeal + 2
        return table(SiteRace, len(sites), worth=worth, appeal=appeal)

    def _routes_for(self, pos: Position, buying: bool, places: list[PlaceAtStake]) -> Grid:
        rows = column(pos.units, "kind")[: pos.turn.slots] % pos.game.rank_rows
        present, each = set(rows.tolist()), pos.game.kinds_each
        if buying:
            present.update(range(pos.turn.to_move * each, (pos.turn.to_move + 1) * each))
        kinds = self._kinds
        movers = tuple(
            sorted(r for r in present if kinds[r % each].captures or kinds[r % each].capacity)
        )
        vips = tuple(rows[column(pos.units, "vip")[: pos.turn.slots] > 0].tolist())
        capturers = tuple(row for row in movers if kinds[row % each].captures)
        carriers = tuple(row for row in movers if kinds[row % each].capacity)
        # Any kind may have to relieve an HQ, and not only those that capture.
        relievers = tuple(sorted(present)) if self.weights.raid else ()
        cells, homes = (
            column(pos.sites, "cell").tolist(),
            column(pos.sites, "headquarters").tolist(),
        )
        routes = [
            self._route(pos, (cell,), capturers, carriers, relievers if home else ())
            for cell, home in zip(cells, homes, strict=True)
        ]
        for side, exits in enumerate(self._exits):
            leavers = tuple(row for row in vips if exits and row // each == side)
            routes.append(self._route(pos, exits, leavers, carriers))
        return np.array([*routes, *(self._route(pos, *place, carriers) for place in places)])

    def _route(
        self,
        pos: Position,
        places: tuple[Cell, ...],
        walkers: tuple[int, ...],
        carriers: tuple[int, ...],
        unaided: tuple[int, ...] = (),
    ) -> Grid:
        """A carrier is taken to hold the quickest of its side's walkers that fit in it."""
        if (key := (places, walkers, carriers, unaided)) not in self._routes:
            route = self._routes[key] = np.full(2 * pos.game.rank_rows, NO_WAY, np.int16)
            each = len(self._kinds)
            for row in sorted(walkers, key=lambda row: pos.kinds[row].move):
                walk = route[2 * row] = self._distances.walk(pos, pos.kinds[row], places, 0, 0)
                for carrier in (other for other in carriers if other // each == row // each):
                    if pos.kinds[carrier].carries >> pos.kinds[row].unit_class & 1:
                        route[2 * carrier + 1] = self._distances.ferry(
                            pos, pos.kinds[carrier], walk
                        )
            for row in unaided:
                route[2 * row] = self._distances.walk(pos, pos.kinds[row], places, 0, 0)
        return self._routes[key]

    def _goals(
        self, state: State, pos: Position, destinations: Sequence[Destination]
    ) -> Table[UnitGoal]:
        goals = table(UnitGoal, len(pos.units), lift=NOBODY)
        distances, slots, weights = self._distances, self.simulator.slots, self.weights
        for destination in destinations:
            if (slot := slots.get(destination.unit)) is None:
                continue
            unit, goal = pos.units[slot], goals[slot]
            kind = pos.kinds[unit.kind]
            goal.field = field = distances.walk(
                pos, kind, (destination.cell,), destination.near, destination.far
            )
            ticks = int(distances.fields[field, unit.cell])
            ride = unit.carrier if unit.carrier != NOBODY else slots.get(destination.carrier)  # type: ignore[arg-type]
            if ride is not None:
                carrier = pos.units[ride]
                goal.aboard = distances.ferry(pos, pos.kinds[carrier.kind], field)
                ticks = int(distances.fields[goal.aboard, carrier.cell])
                if unit.carrier == NOBODY:
                    goal.quay, goal.beyond = (
                        distances.walk(pos, kind, (destination.quay,), 0, 0),
                        1 + ticks / TURN,
                    )
                    ticks += TURN + int(distances.fields[goal.quay, unit.cell])
            goal.lost = ticks / TURN + _DETOUR
            share = weights.capturer_approach if kind.captures or not kind.armed else 1.0
            if unit.vip:
                share = 1.0 if self._exits[state.to_move] else 0.0
            ordered = state.army.get(destination.unit)
            goal.pull = weights.orders if ordered and ordered.duty else weights.approach * share
        return goals


def look_from(viewpoint: Viewpoint, state: State, side: int) -> None:
    teams = state.scenario.teams
    playing = {teams[each] for each in state.scenario.sides if not state.sides[each].out}
    viewpoint.side, viewpoint.team = side, teams[side]
    # With several rivals, harming one helps the others too.
    rival = -1 / sqrt(max(1, len(playing) - 1))
    for team in range(TEAMS):
        viewpoint.favour[team] = 1.0 if team == teams[side] else rival * (team in playing)

"""What the searches of one scenario share, and laying a position out with its context."""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

import numpy as np
from msgspec.structs import asdict

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import Arrival, State
from hexfront.rules.victory import sides_in
from hexfront.sim.compiling.records import Grid, Table, column, copied, record, table, table_of
from hexfront.sim.position import NOBODY, NOWHERE, Position
from hexfront.sim.repertoire import AbilityRow, Occasion
from hexfront.sim.simulator import Simulator
from hexfront_ai.analysis.aims import Aim, aims_in, barred_to, dangers_in, spared_by
from hexfront_ai.analysis.distances import NO_WAY, TURN, Distances
from hexfront_ai.analysis.walks import Walks, walks_for
from hexfront_ai.analysis.works import Works
from hexfront_ai.evaluation.context import (
    TEAMS,
    Camp,
    Context,
    Fighter,
    Network,
    Perspective,
    SiteRace,
    UnitGoal,
)
from hexfront_ai.evaluation.script_aims import PlaceAtStake, lay_out_aims
from hexfront_ai.evaluation.terms import network_of, vector_of
from hexfront_ai.profile.features import NEURONS, SiteFactor
from hexfront_ai.profile.weights import EvaluationWeights, Profile
from hexfront_ai.rollout.hints import Work, plain_hints
from hexfront_ai.strategy.memory import Destination

_MOST_ROUTES = 4096
_RIDING = 5.0
"""A passenger's goal pulls this much harder, or it would put off a risky landing for ever."""
_DETOUR = 3.0
"""No move loses a unit more than this many turns on the way to its goal."""
_SWEEPING = 0.8
"""The pull of goals with no enemy seen or guessed. With less, good cover would hold a unit."""
_LEAST_APPEAL, _APPEALS = 0.5, np.array([0.0, 6.0, 6.0, 16.0, 4.0])
"""What draws capturers and greedy play to a building, for each `SiteFactor`."""


class SearchCache:
    """What one scenario's searches share. Only its latest layout is good."""

    def __init__(self, scenario: Scenario, profile: Profile) -> None:
        self.scenario, self._profile, self.serial = scenario, profile, 0
        self._kinds = list(scenario.rules.units.values())
        self._exits = [
            tuple(sorted(cell for owner, cell in scenario.objectives.exits if owner == side))
            for side in range(TEAMS)
        ]
        self._routes: dict[tuple[object, ...], Grid] = {}
        self._latest: tuple[object, Grid] | None = None
        """The last layout's routes, which the next one mostly shares."""
        self._races: tuple[bytes, Table[SiteRace]] | None = None
        """The same for its buildings, before any race is run."""
        self._walks: Walks | None = None

    @cached_property
    def simulator(self) -> Simulator:
        return Simulator(self.scenario)

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self.scenario.board)

    @cached_property
    def _constants(self) -> tuple[Table[Perspective], EvaluationWeights, np.ndarray]:
        scenario, rules = self.scenario, self.scenario.rules
        has_keys = any(site.key for site in scenario.board.sites.values())
        ends = scenario.objectives.points_to_win or scenario.round_limit
        viewpoint = table(
            Perspective,
            1,
            urge=1.0,
            exits=[[len(each) for each in self._exits]],
            spends=any(each.builds for each in scenario.ground.buildings.values()),
            scores=bool(rules.victory.points and has_keys and ends),
            currency=round(fmean(kind.cost for kind in self._kinds) / 10, 4),
        )
        weights = record(EvaluationWeights, **asdict(self._profile.evaluation))
        return viewpoint, weights, vector_of(self._profile.value, rules.units)

    @cached_property
    def _network(self) -> Network:
        return Network(network_of(self._profile.value).ravel(), *np.zeros((3, NEURONS)))

    def lay_out(
        self,
        state: State,
        units: Sequence[Unit] | None = None,
        sites: Sequence[Cell] | None = None,
        guesses: Sequence[Arrival] = (),
        spare: int = 0,
        destinations: Sequence[Destination] = (),
    ) -> tuple[Position, Context]:
        """From the viewpoint of the side to move. `spare` units can be bought."""
        self.serial += 1
        pos = self.simulator.position(state, units, sites, guesses, spare)
        if spare and not guesses and self._profile.fog.strangers and self.scenario.fog:
            # No more enemies are thought to be hidden, so those in sight are all there is to beat.
            in_sight = all(state.army.counts[side] for side in sides_in(state))
            pos.game.rout_decides = state.rules.victory.rout and in_sight
        if state.rules.has_abilities and not self._profile.abilities.enabled:
            pos = pos._replace(abilities=self._out_of_reach(pos, state.to_move))
        if self._distances.make_room() or len(self._routes) > _MOST_ROUTES:
            self._routes.clear()
            self._latest = None
        self._walks = self._walks or walks_for(pos)
        viewpoints, weights, fitted = self._constants
        viewpoint, hints, slots = (
            copied(viewpoints)[0],
            plain_hints(pos, self._walks),
            len(pos.units),
        )
        viewpoint.side, viewpoint.author = state.to_move, self.scenario.teams[state.to_move]
        cells = column(pos.sites, "cell").tobytes()
        if not self._races or self._races[0] != cells:
            self._races = cells, _site_races(pos, viewpoint)
        races = copied(self._races[1])
        hints.site_worth[:] = (column(races, "appeal") + 2) * viewpoint.currency
        stakes, places = lay_out_aims(state, pos, self.simulator, hints)
        aims = aims_in(state, state.to_move) if self.scenario.script else []
        if spared_by(state, aims):
            # Our greedy answer would kill them, and we would keep away for fear of that.
            weights = record(EvaluationWeights, **asdict(self._profile.evaluation) | {"answer": 0})
        routes = self._routes_for(pos, spare > 0, places, self._barred_by_row(state, aims))
        goals = self._goals(state, pos, destinations, aims)
        return pos, Context(
            viewpoint,
            weights,
            fitted,
            np.zeros(len(fitted)),
            self._network,
            hints,
            goals,
            table(Fighter, slots),
            table(Camp, 2),
            np.zeros((2, slots), np.int16),
            races,
            np.zeros(slots * len(pos.sites)),
            stakes,
            self._distances.fields,
            routes,
        )

    def _out_of_reach(self, pos: Position, side: int) -> Table[AbilityRow]:
        """The abilities, with those that this side could order made too dear to use."""
        abilities = pos.abilities.copy()
        for (owner, _), rows in self.simulator.abilities.rows.items():
            for row in rows.values() if owner == side else ():
                abilities[row].cost += (abilities[row].occasion == Occasion.ORDERED) << 60
        return abilities

    def work_table(self, found: Sequence[Works]) -> Table[Work]:
        """Each hex once, with its share of the best works that it is part of."""
        terrains, weight = list(self.scenario.rules.terrain), self._profile.abilities.ground
        rows = {
            (cell, each.terrain): {
                "cell": cell,
                "ground": terrains.index(each.terrain) if each.terrain else NOBODY,
                "team": self.scenario.teams[each.worker.side],
                "worth": weight * each.turns / len(each.cells),
            }
            for each in reversed(found)
            for cell in each.cells
        }
        return table_of(Work, list(rows.values()))

    def _barred_by_row(self, state: State, aims: list[Aim]) -> tuple[int, ...]:
        """For each row of the kinds, the ground that loses the battle; empty if none does."""
        dangers = dangers_in(state)
        if not (dangers or any(aim.fact.what == "enters" for aim in aims)):
            return ()
        units = (
            Unit(-1, name, side, NOWHERE) for side in range(TEAMS) for name in state.rules.units
        )
        return tuple(barred_to(state, aims, dangers, unit) for unit in units)

    def _routes_for(
        self, pos: Position, buying: bool, places: list[PlaceAtStake], barred: tuple[int, ...]
    ) -> Grid:
        rows = column(pos.units, "kind")[: pos.turn.slots] % pos.game.rank_rows
        present, each, kinds = set(rows.tolist()), int(pos.game.kinds_each), self._kinds
        for side in self.scenario.sides if buying else ():
            present.update(range(side * each, (side + 1) * each))
        vips = tuple(rows[column(pos.units, "vip")[: pos.turn.slots] > 0].tolist())
        capturers = tuple(sorted(row for row in present if kinds[row % each].captures))
        carriers = tuple(sorted(row for row in present if kinds[row % each].capacity))
        cells = column(pos.sites, "cell").tolist()
        key = (tuple(cells), capturers, carriers, vips, tuple(places), barred)
        if not self._latest or self._latest[0] != key:
            wanted = [PlaceAtStake((cell,), capturers) for cell in cells]
            for side, exits in enumerate(self._exits):
                leavers = tuple(row for row in vips if exits and row // each == side)
                wanted.append(PlaceAtStake(exits, leavers))
            routes = [self._route(pos, *place, carriers, barred) for place in (*wanted, *places)]
            self._latest = key, np.array(routes)
        return self._latest[1]

    def _route(
        self,
        pos: Position,
        cells: tuple[Cell, ...],
        walkers: tuple[int, ...],
        carriers: tuple[int, ...],
        barred: tuple[int, ...],
    ) -> Grid:
        """A carrier is taken to hold the quickest of its side's walkers that fit in it."""
        if (key := (cells, walkers, carriers, barred)) not in self._routes:
            route = self._routes[key] = np.full(2 * pos.game.rank_rows, NO_WAY, np.int16)
            each, distances = len(self._kinds), self._distances
            barred = barred or (0,) * len(route)
            moves, classes = (column(pos.kinds, name).tolist() for name in ("move", "unit_class"))
            holds = column(pos.kinds, "carries").tolist()
            for row in sorted(walkers, key=moves.__getitem__):
                walk = route[2 * row] = distances.walk(
                    pos, pos.kinds[row], cells, 0, 0, barred[row]
                )
                for carrier in carriers:
                    if carrier // each == row // each and holds[carrier] >> classes[row] & 1:
                        ferry = distances.ferry(pos, pos.kinds[carrier], walk, barred[carrier])
                        route[2 * carrier + 1] = ferry
        return self._routes[key]

    def _goals(
        self, state: State, pos: Position, destinations: Sequence[Destination], aims: list[Aim]
    ) -> Table[UnitGoal]:
        goals, dangers = table(UnitGoal, len(pos.units)), dangers_in(state)
        distances, slots, weights = self._distances, self.simulator.slots, self._profile.evaluation
        teams = column(pos.units, "team")[: pos.turn.slots]
        sweeps = self.scenario.fog and (teams == self.scenario.teams[state.to_move]).all()
        approach = _SWEEPING if sweeps else weights.approach
        for destination in destinations:
            if (slot := slots.get(destination.unit)) is None:
                continue
            unit, goal = pos.units[slot], goals[slot]
            kind, ordered = pos.kinds[unit.kind], state.army.get(destination.unit)
            barred = barred_to(state, aims, dangers, ordered) if ordered else 0
            goal.field = field = distances.walk(
                pos, kind, (destination.cell,), destination.near, destination.far, barred
            )
            ticks = int(distances.fields[field, unit.cell])
            ride = unit.carrier if unit.carrier != NOBODY else slots.get(destination.carrier)  # type: ignore[arg-type]
            if ride is not None:
                carrier = pos.units[ride]
                goal.aboard = distances.ferry(pos, pos.kinds[carrier.kind], field)
                ticks = int(distances.fields[goal.aboard, carrier.cell])
                if unit.carrier == NOBODY:
                    goal.quay, goal.beyond = (
                        distances.walk(pos, kind, (destination.quay,), 0, 0, barred),
                        1 + ticks / TURN,
                    )
                    ticks += TURN + int(distances.fields[goal.quay, unit.cell])
            goal.lost = ticks / TURN + _DETOUR
            pull = approach * (weights.capturer_approach if kind.captures or not kind.armed else 1)
            if ride is not None:
                pull = _RIDING * approach
            if unit.vip:
                pull = approach if self._exits[state.to_move] else 0.0
            usual = weights.orders if ordered and ordered.duty else pull
            goal.pull = destination.pull or usual
        return goals


def _site_races(pos: Position, viewpoint: Perspective) -> Table[SiteRace]:
    factors = np.zeros((len(pos.sites), len(SiteFactor)))
    income = column(pos.sites, "income") * (pos.game.income_percent / 100 / viewpoint.currency)
    factors[:, SiteFactor.INCOME] = 0.5 * income * viewpoint.spends
    factors[:, SiteFactor.BUILDS] = column(pos.sites, "rallies")
    factors[:, SiteFactor.KEY] = column(pos.sites, "key") * viewpoint.scores
    factors[:, SiteFactor.HEADQUARTERS] = column(pos.sites, "headquarters") * pos.game.hq_decides
    appeal = _LEAST_APPEAL + (factors * _APPEALS).sum(axis=1)
    factors[:, SiteFactor.ANY] = factors.any(axis=1)
    return table(SiteRace, len(factors), factors=factors, appeal=appeal)

"""An opponent for benchmarks, which races for the key buildings and never looks at danger.

Capturers walk or ride to the keys, and the fighters go for the enemy's capturers. A level that
fights well but does not count points loses to it. Name this file after `--players` to play it.
"""

from collections.abc import Iterator, Sequence
from math import inf

import networkx as nx

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Build, EndTurn, Order
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.legal import builds_at, orders_at, ready_units
from hexfront.rules.movement import reach
from hexfront.rules.ruleset import Movement, UnitKind
from hexfront.rules.state import State

_BARRED = 12
"""What a hex that cannot be entered counts, so that a unit at least heads for the right shore."""
_SHORT_WALK = 4
_RIDE_SPEED = 2.5
_OTHER_BUILDINGS = 8
"""How much farther off than a key any other building seems."""
_CAPTURERS = 3


class Distances:
    def __init__(self, state: State) -> None:
        self.board, self._costs = state.board, state.scenario.ground.costs
        self._graph = nx.Graph((a, b) for a in self.board.cells for b in self.board.neighbours(a))
        self._known: dict[tuple[Movement, Cell], dict[Cell, float]] = {}

    def between(self, movement: Movement, start: Cell, goal: Cell) -> float:
        if (movement, goal) not in self._known:
            costs = [_BARRED if cost == IMPASSABLE else cost for cost in self._costs[movement]]
            self._known[movement, goal] = nx.single_source_dijkstra_path_length(
                self._graph, goal, weight=lambda entered, _, __: costs[entered]
            )
        return self._known[movement, goal].get(start, inf)


class Bot:
    def __init__(self) -> None:
        self._distances: Distances | None = None

    def decide(self, view: View) -> Decision:
        state = view.state
        if self._distances is None or self._distances.board is not state.board:
            self._distances = Distances(state)
        rush = Rush(state, self._distances)
        ready = [unit for unit in ready_units(state) if view.unit in (None, unit.id)]
        if not ready:
            return Decision([rush.purchase() or EndTurn()])
        # Passengers board before their carriers leave.
        unit = min(ready, key=lambda each: (not state.kind(each).captures, each.id))
        orders = (order for to in reach(state, unit) for order in orders_at(state, unit, to))
        return Decision([max(orders, key=lambda order: rush.worth(unit, order))])


class Rush:
    """What the side to move wants just now."""

    def __init__(self, state: State, distances: Distances, keys: Sequence[Cell] = ()) -> None:
        """`keys` take the place of the key buildings."""
        self.state, self.far, side = state, distances.between, state.to_move
        sites, own = state.board.sites, list(state.army.of_side(side))
        self.keys = list(keys or [cell for cell, site in sites.items() if site.key] or sites)
        self.enemies = [unit for unit in state.army if not state.allied(unit.side, side)]
        self.capturers = [
            (each, unit.cell)
            for unit in own
            for each in (unit, *unit.cargo)
            if state.kind(each).captures
        ]
        self.claims: dict[int, Cell] = {}
        for _, capturer, cell in sorted(self._trips()):
            if capturer not in self.claims and cell not in self.claims.values():
                self.claims[capturer] = cell

    def _trips(self) -> Iterator[tuple[float, int, Cell]]:
        state = self.state
        for cell in state.board.sites:
            if not state.allied(state.owners.get(cell), state.to_move):
                for unit, at in self.capturers:
                    walk = self.far(state.kind(unit).movement, at, cell)
                    length = min(walk, _SHORT_WALK + state.board.distance(at, cell) / _RIDE_SPEED)
                    length += 0 if cell in self.keys else _OTHER_BUILDINGS
                    yield (
                        length + walk / 100 - 10 * unit.capture_progress * (at == cell),
                        unit.id,
                        cell,
                    )

    def worth(self, unit: Unit, order: Order) -> float:
        state, kind = self.state, self.state.kind(unit)
        if (carrier := state.army.at(order.to)) and carrier.id != unit.id:
            return 30 if self._walk(unit, unit.cell) > _SHORT_WALK + kind.move else -inf
        if order.action == "capture":
            return 50 if order.to == self.claims.get(unit.id) else -inf
        worth = -2 * self.far(kind.movement, order.to, self._goal(unit)) / max(kind.move, 1)
        if not kind.captures and order.to in self.claims.values():
            worth -= 8
        for passenger in unit.cargo:
            if drop := dict(order.drops).get(passenger.id):
                worth += 3 * (_SHORT_WALK + 0.5 - self._walk(passenger, drop))
        if order.target and (target := state.army.at(order.target)):
            fight = forecast(state, unit, order.to, target)
            price = state.kind(target).cost + 10 * state.kind(target).captures
            price += 2 * target.capture_progress + 6 * (target.cell in self.keys)
            worth += (fight.damage * price - fight.return_damage * kind.cost) / MAX_HP
        return worth

    def _walk(self, unit: Unit, start: Cell) -> float:
        claim = self.claims.get(unit.id)
        return self.far(self.state.kind(unit).movement, start, claim) if claim else 0

    def _goal(self, unit: Unit) -> Cell:
        state, kind = self.state, self.state.kind(unit)
        if claims := [self.claims[e.id] for e in (unit, *unit.cargo) if e.id in self.claims]:
            return claims[0]
        goals = [cell for cell in self.keys if state.army.at(cell) in (None, unit, *self.enemies)]
        if kind.capacity and not kind.armed:
            goals = [at for each, at in self.capturers if self._walk(each, at) > _SHORT_WALK]
        else:
            capturers = (each for each in self.enemies if state.kind(each).captures)
            goals += [
                each.cell for each in capturers if kind.power.get(state.kind(each).unit_class)
            ]
        return min(
            goals or self.keys,
            key=lambda cell: self.far(kind.movement, unit.cell, cell),
            default=unit.cell,
        )

    def purchase(self) -> Build | None:
        """Capturers if it is short of them; else what gets there soonest and hurts capturers."""
        state, short = self.state, len(self.capturers) < _CAPTURERS

        def use(kind: UnitKind) -> tuple[bool, float]:
            return short and kind.captures, kind.move * kind.power.get("foot", 0) * sum(
                kind.power.values()
            )

        def rank(build: Build) -> tuple[object, ...]:
            kind = state.rules.units[build.kind]
            return use(kind), -min(self.far(kind.movement, build.at, cell) for cell in self.keys)

        builds = (b for site in state.buildings_of(state.to_move) for b in builds_at(state, site))
        return max((b for b in builds if state.rules.units[b.kind].armed), key=rank, default=None)

"""Where changing the ground would shorten a side's way, or lengthen its enemies'.

That pays beyond the horizon of any search, so it is worked out here, from routes to far goals.
So does clearing the hexes where a mine may lie.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexfront.rules.abilities import abilities_of, uses_left
from hexfront.rules.army import Unit, holds_vip
from hexfront.rules.board import Cell
from hexfront.rules.fog.minefields import Suspicion
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.movement import distances
from hexfront.rules.ruleset import Ability, Movement
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import State

_LABOUR = 2
"""The points of movement that each hex to be changed is taken to add to a route."""
_MOST_TURNS = 4.0
"""The most that one change saves a unit, even if it had no way at all."""
_THEIR_SHARE = 0.5
"""The enemy's gain counts for less than ours, or a river between equals would never be bridged."""
_MINE_TURNS = 5.0
"""Clearing a mine that would destroy a unit counts as saving it so many turns."""
_MOST_WORKERS, _MOST_WALKERS, _MOST_HEXES, _MOST_FIELDS = 3, 24, 4, 400

_Goals = tuple[Cell, ...]
_Changes = tuple[tuple[Cell, int], ...]


class Works(NamedTuple):
    """Some hexes that are worth changing together, or worth leaving as they are."""

    cells: tuple[Cell, ...]
    """In the order in which the worker would come to them."""
    terrain: str
    """Empty if they are to be swept for mines."""
    turns: float
    """The turns that it saves the team, less those that it saves others, each by a unit's price."""
    worker: Unit
    name: str
    ability: Ability | None
    """None for mines that nobody can clear, and that are only to be kept off."""


class Surveyor:
    """The finder of works on one scenario's board."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._fields: dict[tuple[Movement, _Goals, _Changes], dict[Cell, int]] = {}
        self._latest: tuple[State, object, list[Works]] | None = None
        self.suspicions: Sequence[Suspicion] = ()
        """Those of the side to move."""
        written = scenario.rules.written_abilities()
        self._needed = any("terrain" in ability.verbs for _, ability in written)

    def works(self, state: State) -> list[Works]:
        """Those that the side to move could do, the best first."""
        if not (self._needed or self.suspicions):
            return []
        if not self._latest or self._latest[0] is not state or self._latest[1] != self.suspicions:
            found = (*self._survey(state), *self._sweeps(state))
            self._latest = state, self.suspicions, sorted(found, key=lambda each: -each.turns)
        return self._latest[2]

    def lacks_worker(self, state: State) -> bool:
        """Whether the ground can be changed, but by no unit that the side to move has."""
        return self._needed and not any(_tools(state, "terrain"))

    def is_worker(self, side: int, kind: str) -> bool:
        """Whether a new unit of that kind could change the ground."""
        grants = self._scenario.repertoires[side][kind].values()
        return any("terrain" in each.ability.verbs for each in grants)

    def _sweeps(self, state: State) -> Iterator[Works]:
        """Each suspicion is priced by the dearest of the few units that are nearest to it."""
        army, board, kinds = state.army.of_side(state.to_move), state.board, state.rules.units
        walkers = [unit for unit in army if kinds[unit.kind].domain != "air"]
        tools = list(_tools(state, "sweep")) if self.suspicions else []
        for suspicion in self.suspicions if walkers else ():
            near = sorted(walkers, key=lambda u: board.distance(u.cell, suspicion.cells[0]))
            price = max(kinds[unit.kind].cost for unit in near[:_MOST_WORKERS])
            turns = _MINE_TURNS * price * suspicion.damage / MAX_HP
            if not tools:
                yield Works(suspicion.cells, "", turns, near[0], "", None)
            for worker, name, ability, _ in tools:
                cells = sorted(suspicion.cells, key=lambda c: board.distance(c, worker.cell))
                yield Works(tuple(cells), "", turns, worker, name, ability)

    def _survey(self, state: State) -> Iterator[Works]:
        tools = list(_tools(state, "terrain"))
        workers = list(dict.fromkeys(each[0].id for each in tools))[:_MOST_WORKERS]
        for worker, name, ability, terrain in (each for each in tools if each[0].id in workers):
            walkers = self._walkers(state, worker)
            most = min(_MOST_HEXES, uses_left(worker, name, ability) or _MOST_HEXES)
            for cells in dict.fromkeys(self._sites(state, worker, ability, terrain, walkers)):
                if 0 < len(cells) <= most:
                    turns = sum(self._saving(state, *each, cells, terrain) for each in walkers)
                    yield Works(cells, terrain, turns, worker, name, ability)

    def _walkers(self, state: State, worker: Unit) -> list[tuple[Unit, _Goals]]:
        """The units on land or sea round the worker, each with every set of hexes that it wants."""
        near = sorted(state.army, key=lambda unit: state.board.distance(unit.cell, worker.cell))
        kinds, goals = (
            state.rules.units,
            {side: _goals_of(state, side) for side in state.scenario.sides},
        )
        return [
            (unit, cells)
            for unit in near[:_MOST_WALKERS]
            if kinds[unit.kind].domain != "air" and kinds[unit.kind].move
            for cells, wants in zip(
                goals[unit.side], (True, kinds[unit.kind].captures, holds_vip(unit)), strict=True
            )
            if cells and wants
        ]

    def _sites(
        self,
        state: State,
        worker: Unit,
        ability: Ability,
        terrain: str,
        walkers: Sequence[tuple[Unit, _Goals]],
    ) -> Iterator[tuple[Cell, ...]]:
        """The hexes to open on our best ways from the worker; and each to close on anyone's way."""
        board, costs = state.board, state.rules.terrain[terrain].costs
        open_to = [c for c in board.cells if c not in board.sites and board.terrain[c] != terrain]
        alterable = {c for c in open_to if not ability.on or board.terrain[c] in ability.on}
        ways = {
            (state.rules.units[u.kind].movement, goals, u.side): u for u, goals in walkers[::-1]
        }
        for (movement, goals, side), unit in ways.items():
            now, new = self._scenario.ground.costs[movement], costs.get(movement) or IMPASSABLE
            if state.allied(side, worker.side):
                eased = tuple(
                    (c, new + _LABOUR) for c in sorted(alterable) if new + _LABOUR < now[c]
                )
                start = worker.cell if now[worker.cell] != IMPASSABLE else unit.cell
                path = self._path(movement, goals, eased, start) if eased else []
                yield tuple(cell for cell in path if cell in dict(eased))
            path = self._path(movement, goals, (), unit.cell)
            yield from [(cell,) for cell in path if cell in alterable and new > now[cell]][:2]

    def _path(self, movement: Movement, goals: _Goals, changes: _Changes, cell: Cell) -> list[Cell]:
        field, path = self._field(movement, goals, changes), list[Cell]()
        costs, changed = self._scenario.ground.costs[movement], dict(changes)
        while field.get(cell):
            onward = (each for each in self._scenario.board.neighbours(cell) if each in field)
            cell = min(
                onward, key=lambda c: field[c] + (changed.get(c, costs[c]) if field[c] else 0)
            )
            path.append(cell)
        return path

    def _saving(
        self, state: State, unit: Unit, goals: _Goals, cells: _Goals, terrain: str
    ) -> float:
        kind = state.rules.units[unit.kind]
        cost = state.rules.terrain[terrain].costs.get(kind.movement) or IMPASSABLE
        before, after = (
            self._field(kind.movement, goals, changes).get(unit.cell, 1 << 16)
            for changes in ((), tuple((cell, cost) for cell in sorted(cells)))
        )
        turns = max(-_MOST_TURNS, min(_MOST_TURNS, (before - after) / kind.move))
        share = 1 if state.allied(unit.side, state.to_move) else -_THEIR_SHARE
        return share * turns * kind.cost * unit.hp / MAX_HP

    def _field(self, movement: Movement, goals: _Goals, changes: _Changes) -> dict[Cell, int]:
        if (key := (movement, goals, changes)) not in self._fields:
            if len(self._fields) > _MOST_FIELDS:
                self._fields.clear()
            self._fields[key] = distances(self._scenario, movement, goals, dict(changes))
        return self._fields[key]


def _tools(state: State, verb: str) -> Iterator[tuple[Unit, str, Ability, str]]:
    """Each unit and ability that could be ordered to have such an effect, and the effect's name."""
    for unit in state.army.of_side(state.to_move):
        for name, ability in abilities_of(state, unit).items():
            if ability.when == "ordered" and uses_left(unit, name, ability) != 0:
                yield from (
                    (unit, name, ability, e.name) for e in ability.effects if e.what == verb
                )


def _goals_of(state: State, side: int) -> tuple[_Goals, _Goals, _Goals]:
    """The enemy's HQs, or else its buildings or its units; the neutral buildings; the exits."""
    owners, scenario = dict(state.owners.items()), state.scenario
    theirs = sorted(cell for cell, owner in owners.items() if not state.allied(owner, side))
    homes = [cell for cell in theirs if cell in scenario.ground.headquarters]
    foes = (unit.cell for unit in state.army if not state.allied(unit.side, side))
    neutral = (cell for cell in state.board.sites if cell not in owners)
    exits = (cell for owner, cell in scenario.objectives.exits if owner == side)
    return tuple(homes or theirs or foes), tuple(neutral), tuple(exits)

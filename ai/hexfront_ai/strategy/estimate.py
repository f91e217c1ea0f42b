"""What the fog may hide, from the view alone: how much of the enemy there is, and where.

Each enemy is taken to begin as strong as we do, to spend its income, and to lose what we see it
lose. What is not accounted for by units in sight or by markers is made up of strangers.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from hexfront.players.decision import Column
from hexfront.players.protocol import View
from hexfront.rules.army import Unit, unit_id
from hexfront.rules.board import Cell
from hexfront.rules.economy import army_value, income
from hexfront.rules.events import Attacked, Struck
from hexfront.rules.fog.vision import sightings, visible_cells, watches
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.state import State
from hexfront.rules.victory import sides_in
from hexfront_ai.analysis.board_index import BoardIndex
from hexfront_ai.analysis.cell_sets import Flags, flags
from hexfront_ai.profile.weights import FogWeights

_BEHIND = 3.0
"""The hexes by which the unseen part of an army is behind the part that we have met."""


class Estimate(Struct, frozen=True):
    """It belongs in a player's memory, and is as small for any army."""

    round: int
    forces: tuple[float, ...]
    """By side: the value of an enemy's whole army, in sight or not."""


def revise(estimate: Estimate | None, view: View, weights: FogWeights) -> Estimate | None:
    """Call at every decision, since a view's events are told once. None without fog."""
    state = view.state
    if not state.scenario.fog:
        return None
    estimate = estimate or Estimate(state.round, _like_ours(state))
    shots = [(e.target, e.damage) for e in view.events if isinstance(e, Attacked)]
    if state.rules.has_abilities:
        shots += [(e.unit, e.damage) for e in view.events if isinstance(e, Struck)]
    if not shots and estimate.round == state.round:
        return estimate
    forces = list(estimate.forces)
    for target, damage in shots:
        if target and forces[target.side]:
            forces[target.side] -= _value(state, replace(target, hp=damage))
    if estimate.round != state.round:
        known, enemies = _known_forces(state), _enemies(state)
        for side in range(len(forces)):
            doubted = weights.belief * max(0, forces[side] - known[side])
            forces[side] = (side in enemies) * (known[side] + doubted + _spending(state, side))
    return Estimate(state.round, tuple(round(max(0.0, force), 1) for force in forces))


def guess_units(
    state: State, estimate: Estimate, board_index: BoardIndex, weights: FogWeights
) -> list[Unit]:
    """The enemies out of sight, each on a free hex of its own where it would not be seen.

    One that left a marker keeps its id, kind and hp, and is put as near to the marker as it can be.
    A stranger has a new id. It takes a pass over the board for each kind, so call it once a turn.
    """
    fog = _Fog(state, board_index)
    guesses = [fog.hide(marker.unit) for marker in sightings(state)]
    known = _known_forces(state)
    for side in _enemies(state):
        kinds = _strangers(state, side, estimate.forces[side] - known[side])
        ids = (unit.id // 4 + 1 for unit in _known(state) if unit.side == side)
        serial = max([state.sides[side].next_serial, *ids])
        home = fog.home(side)
        for name, count in kinds.items():
            for cell in fog.advance(side, home, name, count, weights):
                guesses.append(Unit(unit_id(side, serial), name, side, cell))
                serial += 1
    return [guess for guess in guesses if guess]


def _enemies(state: State) -> list[int]:
    return [side for side in sides_in(state) if not state.allied(side, state.to_move)]


def _value(state: State, unit: Unit) -> float:
    return state.kind(unit).cost * unit.hp / MAX_HP


def _known(state: State) -> Iterator[Unit]:
    yield from state.army.by_id.values()
    yield from (marker.unit for marker in sightings(state))


def _known_forces(state: State) -> list[float]:
    forces = [0.0] * len(state.sides)
    for unit in _known(state):
        forces[unit.side] += _value(state, unit)
    return forces


def _domains_built(state: State, side: int) -> set[str]:
    buildings = state.scenario.ground.buildings
    return {builds for cell in state.buildings_of(side) if (builds := buildings[cell].builds)}


def _spending(state: State, side: int) -> int:
    return income(state, side) if _domains_built(state, side) else 0


def _like_ours(state: State) -> tuple[float, ...]:
    enemies, teams = _enemies(state), state.scenario.teams
    ours = sum(army_value(state, side) for side in sides_in(state) if side not in enemies)
    forces = [0.0] * len(state.sides)
    for side in enemies:
        forces[side] = ours / sum(teams[other] == teams[side] for other in enemies)
        if _domains_built(state, side):
            # Ours include this round's income, which a side that moves later has yet to get.
            funds = state.sides[state.to_move].funds - income(state, side) * (side > state.to_move)
            forces[side] += max(0, funds)
    return tuple(forces)


def _strangers(state: State, side: int, value: float) -> Counter[str]:
    """Kinds to that value, such that with those that are known its army looks most like ours."""
    kinds, strangers = state.rules.units, Counter[str]()
    if value < min(kind.cost for kind in kinds.values()) / 2:
        return strangers
    ours = Counter(u.kind for u in _known(state) if state.allied(u.side, state.to_move))
    theirs = Counter(u.kind for u in _known(state) if u.side == side)
    pattern = ours + theirs
    while pattern and theirs.total() < max(state.rules.army.cap, ours.total()):
        name = min(pattern, key=lambda each: ((theirs[each] + 0.5) / pattern[each], each))
        if value < kinds[name].cost / 2:
            break
        value -= kinds[name].cost
        theirs[name] += 1
        strangers[name] += 1
    return strangers


class _Fog:
    """The hexes on which an enemy could be hiding, handed out one to a unit."""

    def __init__(self, state: State, board_index: BoardIndex) -> None:
        self.state, self.board_index = state, board_index
        self.cubes = board_index.cubes
        self.free: Flags = flags(board_index.frame, state.board.size)
        self.free[list(visible_cells(state, state.to_move))] = False
        units = list(state.army.by_id.values())
        self.free[[unit.cell for unit in units]] = False
        self._dark = self.free.nonzero()[0]
        self._dark_cubes = self.cubes[self._dark].T.astype(np.float64, order="C")
        ours = [unit for unit in units if state.allied(unit.side, state.to_move)]
        self.us = self._centre([u.cell for u in ours] or state.buildings_of(state.to_move))

    def hide(self, unit: Unit) -> Unit | None:
        """On the nearest such hex, if it could have got there."""
        board, kind = self.state.board, self.state.kind(unit)
        for distance in range(kind.move + 1):
            for cell in board.within(unit.cell, distance, distance):
                if self._take(unit.kind, cell):
                    progress = unit.capture_progress if cell == unit.cell else 0
                    return replace(unit, cell=cell, acted=False, capture_progress=progress)
        return None

    def advance(
        self, side: int, home: Column, name: str, count: int, weights: FogWeights
    ) -> list[Cell]:
        """Where these strangers have got to, on their way from their home toward our army."""
        state = self.state
        turns = state.round - (side > state.to_move)
        gone = weights.pace * turns * state.rules.units[name].move
        way = float(np.abs(self.us - home).max())
        front = home + (self.us - home) * min(gone, max(0, way - weights.gap)) / max(1, way)
        met = [unit.cell for unit in _known(state) if unit.side == side]
        if met and weights.company:
            back = home - (middle := self._centre(met))
            behind = middle + back * _BEHIND / max(_BEHIND, float(np.abs(back).max()))
            front = front + (behind - front) * weights.company * len(met) / (len(met) + 1)
        nearest = np.abs(self._dark_cubes - front[:, None]).max(axis=0).argsort(kind="stable")
        cells: list[Cell] = []
        for cell in map(int, self._dark[nearest]):
            if len(cells) == count:
                break
            if self._take(name, cell):
                cells.append(cell)
        return cells

    def _take(self, name: str, cell: Cell) -> bool:
        kind = self.state.rules.units[name]
        if not (self.free[cell] and self.state.scenario.ground.can_stand(kind, cell)):
            return False
        if kind.domain != "land" and self.board_index.hides[cell] and self._overlooked(cell):
            return False
        self.free[cell] = False
        return True

    def _overlooked(self, cell: Cell) -> bool:
        """Whether we would see an aircraft there, which no forest hides."""
        return watches(
            self.state, self.state.scenario.teams[self.state.to_move], cell, on_land=False
        )

    def home(self, side: int) -> Column:
        """Among its first buildings; with none, by what we know of it, or else across from us."""
        state = self.state
        cells = [cell for cell, site in state.board.sites.items() if site.home == side]
        cells = cells or [unit.cell for unit in _known(state) if unit.side == side]
        return self._centre(cells) if cells else 2 * self._centre([]) - self.us

    def _centre(self, cells: list[Cell]) -> Column:
        """In cube coordinates. Of no cells, the middle of the board."""
        centre: Column = self.cubes[cells or list(self.state.board.cells)].mean(axis=0)
        return centre

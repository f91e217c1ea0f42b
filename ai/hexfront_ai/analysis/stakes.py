"""What a script's aims ask of each unit and building, for the side to move."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.script import ANY_SIDE, Subject
from hexfront.rules.scripting.facts import answers_to, measure, sites_of
from hexfront.rules.state import State
from hexfront_ai.analysis.aims import (
    Aim,
    aims_in,
    barred_to,
    dangers_in,
    fewest,
    is_meant,
    spared_by,
)
from hexfront_ai.analysis.board_index import BoardIndex
from hexfront_ai.analysis.cell_sets import Indexes

_SPARE = 2
"""How many more units are sent to a place than it needs."""
FEW = 3
"""More enemies than this, unless they have a name, are just an army."""


class Post(NamedTuple):
    cells: frozenset[Cell]
    guarding: bool = False
    """Whether it is there to keep the enemy out."""
    wins: bool = False
    """Whether the battle turns on its being there now."""


class Stakes:
    """Where a value is a bool, it says whether the battle ends on this alone."""

    def __init__(self, state: State, board_index: BoardIndex, heeded: bool) -> None:
        self._state, self._board_index, self._side = state, board_index, state.to_move
        self.posts: dict[int, Post] = {}
        """By id, as are the next three."""
        self.marked: dict[int, bool] = {}
        """Enemies to destroy."""
        self.wards: set[int] = set()
        """Friends that must not be lost."""
        self.shunned: dict[int, frozenset[Cell]] = {}
        self.prizes: dict[Cell, bool] = {}
        """Buildings to take."""
        self.defended: set[Cell] = set()
        self.aims = aims_in(state, self._side) if heeded and state.scenario.script else []
        self.dangers = dangers_in(state) if heeded else []
        self.spared = spared_by(state, self.aims)
        for aim in sorted(self.aims, key=lambda aim: (not aim.last, not aim.ours)):
            if aim.fact.subject.buildings:
                self._weigh_buildings(aim)
            elif aim.fact.what != "round":
                self._weigh_units(aim)

    def barred(self, unit: Unit) -> int:
        """The set of cells that the unit must not even pass through."""
        return barred_to(self._state, self.aims, self.dangers, unit)

    def _weigh_buildings(self, aim: Aim) -> None:
        state, subject = self._state, aim.fact.subject
        if subject.side == ANY_SIDE or state.allied(subject.side, self._side) != aim.more:
            return
        tips = aim.last and measure(aim.fact, state) == aim.fact.least - (aim.more == aim.ours)
        wanted = []
        for cell in sites_of(state, Subject(ANY_SIDE, subject.kind, "", True, subject.cells)):
            owner, standing = state.owners.get(cell), state.army.at(cell)
            if not state.allied(owner, self._side):
                counts = subject.side == (self._side if aim.more else owner)
                if counts or not aim.ours:
                    self._note(self.prizes, cell, tips and counts and aim.ours)
                    wanted.append(cell)
            elif subject.side is not None:
                self.defended.add(cell)
            if standing and standing.capture_progress and not self._is_friend(standing):
                self._note(self.marked, standing.id, tips and not aim.ours)
        capturers = [unit for unit in state.army.of_side(self._side) if state.kind(unit).captures]
        for place in (frozenset([cell]) for cell in wanted if len(wanted) <= FEW):
            self.posts |= {unit.id: Post(place) for unit in self._nearest(capturers, place, 1)}

    def _weigh_units(self, aim: Aim) -> None:
        subject = aim.fact.subject
        meant = [unit for unit in self._state.army if is_meant(unit, subject)]
        least = fewest(self._state, aim.fact, len(meant))
        friends = [unit for unit in meant if self._is_friend(unit)]
        foes = [unit for unit in meant if not self._is_friend(unit)]
        if subject.cells is not None and aim.more:
            self._take(aim, subject.cells, friends)
            for carrier in self._state.army.of_side(self._side):
                riders = (each.id for each in carrier.cargo if answers_to(each, subject))
                self.posts |= dict.fromkeys(riders, Post(subject.cells))
        elif subject.cells is not None:
            self._deny(aim, subject.cells, friends, foes)
        elif aim.more:
            self.wards.update(unit.id for unit in friends if len(meant) <= least <= FEW)
        elif subject.name or len(meant) < least + FEW:
            for unit in foes:
                self._note(self.marked, unit.id, aim.last and aim.ours and len(meant) == least)

    def _take(self, aim: Aim, cells: frozenset[Cell], friends: list[Unit]) -> None:
        inside = {unit.id for unit in friends if unit.cell in cells}
        if aim.fact.what == "enters":
            friends, inside = [unit for unit in friends if unit.id not in inside], set()
        wins = aim.last and aim.ours and len(inside) == aim.fact.least - 1
        for unit in self._nearest(friends, cells, aim.fact.least + _SPARE):
            self.posts[unit.id] = Post(cells, wins=wins and unit.id not in inside)
        if len(cells) < aim.fact.least + FEW and friends:
            for blocker in filter(None, map(self._state.army.at, cells)):
                if not self._is_friend(blocker):
                    self._note(self.marked, blocker.id, False)

    def _deny(
        self, aim: Aim, cells: frozenset[Cell], friends: list[Unit], foes: list[Unit]
    ) -> None:
        state, least, side = self._state, aim.fact.least, aim.fact.subject.side
        for unit in friends:
            self.shunned[unit.id] = self.shunned.get(unit.id, frozenset()) | cells
        unseen = state.scenario.fog and not friends and (side is None or side == ANY_SIDE)
        unseen |= state.scenario.fog and side != ANY_SIDE and not state.allied(side, self._side)
        if not (foes or unseen):
            return
        away = self._distances(foes, cells)
        inside, pressing = away.count(0), False
        for rank, (far, unit) in enumerate(sorted(zip(away, foes, strict=True), key=_by_distance)):
            if rank < least + 1 or not far:
                clears = aim.ours and not far and inside == least
                threatens = not aim.ours and far <= state.kind(unit).move and inside >= least - 1
                self._note(self.marked, unit.id, aim.last and (clears or threatens))
                pressing |= aim.last and threatens and len(cells) <= FEW
        armed = (u for u in state.army.of_side(self._side) if u.id not in self.shunned)
        guards = [unit for unit in armed if state.kind(unit).armed and unit.id not in self.wards]
        for unit in self._nearest(guards, cells, min(len(cells), FEW)):
            self.posts[unit.id] = Post(cells, guarding=True, wins=pressing)

    def _nearest(self, units: list[Unit], cells: frozenset[Cell], count: int) -> list[Unit]:
        """Of ours that are free to go: those with a way over land first, by the turns it takes."""
        state, place = self._state, sum(1 << cell for cell in cells)
        free = [
            unit
            for unit in units
            if unit.side == self._side and unit.stance != "hold"
            if not (unit.duty or unit.id in self.posts)
        ]

        def lateness(pair: tuple[int, Unit]) -> tuple[bool, float, int]:
            kind = state.kind(pair[1])
            cut_off = not self._board_index.region(kind.movement, pair[1].cell) & place
            return cut_off, pair[0] / max(1, kind.move), pair[1].id

        ranked = sorted(zip(self._distances(free, cells), free, strict=True), key=lateness)
        return [unit for _, unit in ranked[:count]]

    def _distances(self, units: Iterable[Unit], cells: frozenset[Cell]) -> list[int]:
        return distances_to(self._board_index, np.array([u.cell for u in units], np.intp), cells)

    def _is_friend(self, unit: Unit) -> bool:
        return self._state.allied(unit.side, self._side)

    @staticmethod
    def _note(listed: dict[int, bool], key: int, decides: bool) -> None:
        listed[key] = listed.get(key, False) or decides


def _by_distance(pair: tuple[int, Unit]) -> tuple[int, Cell]:
    return pair[0], pair[1].cell


def distances_to(board_index: BoardIndex, cells: Indexes, place: frozenset[Cell]) -> list[int]:
    """From each of `cells` to the nearest hex of the place."""
    cubes = board_index.cubes.take(np.fromiter(place, np.intp), axis=0)
    return [
        0 if cell in place else int(np.abs(cubes - board_index.cubes[cell]).max(axis=1).min())
        for cell in cells.tolist()
    ]

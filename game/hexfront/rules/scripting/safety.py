"""The trait `safe`: that no enemy could attack a unit in its next turn, abilities apart.

`attackers_at` is the definition, and is dear. Most units can be judged at a glance, because no
enemy can get at them or because one has a clear way, and a verdict stands until its grounds change.
"""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Cell
from hexfront.rules.danger import within_span
from hexfront.rules.legal import attackers_at
from hexfront.rules.movement import route
from hexfront.rules.next_turn import foreseen
from hexfront.rules.state import State

_TRAITS = attrgetter("kind", "cell", "hp", "rank", "stance", "perks", "statuses", "shots", "dug")


class _Threat(NamedTuple):
    """An enemy's clear way to a hex from which it could fire on a unit."""

    enemy: Unit
    range: tuple[int, int]
    way: tuple[Cell, ...]
    barriers: set[Cell]
    """The hexes on which a newcomer could bar the way."""


class Safety:
    """Which units are safe in one state. Each verdict is reached when it is first asked for."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._threatened: dict[int, _Threat] = {}
        self._out_of_reach: dict[int, Unit] = {}
        self._doubtful: dict[int, bool | None] = {}
        """By id, for those who depend on others to bar the way: the full verdict, once it is in."""

    @classmethod
    def of(cls, state: State) -> "Safety":
        """That of this state, with the verdicts that still stand from the last one asked about."""
        last: Safety | None = vars(state.scenario).get("safety")
        if last and last._state is state:
            return last
        # Replaced whole, since a bot's thread may be using the last one.
        safety = vars(state.scenario)["safety"] = cls(state)
        if last and _setting(last._state) == _setting(state):
            safety._take_over(last)
        return safety

    def less_the_threatened(self, units: Iterable[Unit]) -> Iterator[Unit]:
        """The units, without those that are already known to be in danger."""
        threatened = self._threatened
        return (unit for unit in units if unit.id not in threatened)

    def safe_ones(self, riders: Iterable[tuple[Unit, Unit]]) -> Iterator[Unit]:
        """The first of each pair whose second is safe. Those that are dear to judge come last."""
        doubtful = []
        for rider, unit in riders:
            if safe := self.at_a_glance(unit):
                yield rider
            elif safe is None:
                doubtful.append((rider, unit))
        yield from (rider for rider, unit in doubtful if self.is_safe(unit))

    def is_safe(self, unit: Unit) -> bool:
        """Whether no enemy could attack the unit in its next turn."""
        safe = self.at_a_glance(unit)
        if safe is None:
            safe = self._doubtful[unit.id] = not attackers_at(self._state, unit, unit.cell)
        return safe

    def at_a_glance(self, unit: Unit) -> bool | None:
        """Whether the unit is safe, or None if it would take the full analysis to tell."""
        standing = self._state.army.get(unit.id)
        if standing is not unit and _likeness(standing) != _likeness(unit):
            return not attackers_at(self._state, unit, unit.cell)  # it has fallen, or is aboard
        if unit.id in self._threatened:
            return False
        if unit.id in self._out_of_reach:
            return True
        return self._doubtful[unit.id] if unit.id in self._doubtful else self._judge(unit)

    def _judge(self, unit: Unit) -> bool | None:
        state, board = foreseen(self._state, unit.side), self._state.board
        farthest = state.scenario.longest_varied_span
        near = [
            (away, other.id, other)
            for other in state.army.by_id.values()
            if other.side != unit.side
            and (away := board.distance(other.cell, unit.cell)) <= farthest
        ]
        enemies = []
        for _, _, other in sorted(near):
            if within_span(state, other, [unit]):
                if way := _way_to_attack(state, other, unit):
                    self._threatened[unit.id] = _threat(state, other, state.kind(other).range, way)
                    return False
                enemies.append(other)
        if any(_way_to_attack(replace(state, army=Army.of([unit, e])), e, unit) for e in enemies):
            self._doubtful[unit.id] = None
            return None
        self._out_of_reach[unit.id] = unit
        return True

    def _take_over(self, last: "Safety") -> None:
        state = self._state
        changes = state.army.by_id.changes_since(last._state.army.by_id)
        pairs = [(old, new) for _, old, new in changes if _likeness(old) != _likeness(new)]
        changed = [unit for pair in pairs for unit in pair if unit]
        threats = last._threatened.copy()
        for old, new in pairs:
            threat = threats.pop(old.id, None) if old else None
            if old and new and old.kind == new.kind and threat:
                threats.update(_still_facing(state, threat, new))
        # A unit that leaves a hex bars no way.
        ids, entered = {unit.id for unit in changed}, {new.cell for _, new in pairs if new}
        self._threatened = {
            key: threat
            for key, threat in threats.items()
            if threat.enemy.id not in ids and threat.barriers.isdisjoint(entered)
        }
        farthest, distance = state.scenario.longest_varied_span, state.board.distance
        self._out_of_reach = last._out_of_reach.copy()
        for other in changed:
            self._out_of_reach = {
                key: unit
                for key, unit in self._out_of_reach.items()
                if key != other.id
                and (other.side == unit.side or distance(other.cell, unit.cell) > farthest)
            }
        if not changed and state.owners is last._state.owners:
            self._doubtful = last._doubtful.copy()


def _threat(state: State, enemy: Unit, range: tuple[int, int], way: tuple[Cell, ...]) -> _Threat:
    # A zone of control matters only where the enemy would have to go on.
    beside = {cell + step for cell in way[1:-1] for step in state.board.steps}
    return _Threat(enemy, range, way, beside.union(way))


def _still_facing(state: State, threat: _Threat, unit: Unit) -> dict[int, _Threat]:
    """By the id of a unit that has moved, the threat to it, if the same way passes in range."""
    enemy, (nearest, farthest), way, _ = threat
    for place, cell in enumerate(way):
        in_range = nearest <= state.board.distance(cell, unit.cell) <= farthest
        in_sight = in_range and not state.screens(cell, unit.cell)
        if in_sight and (not place or _may_stop(state, enemy, cell)):
            return {unit.id: _threat(state, enemy, threat.range, way[: place + 1])}
    return {}


def _may_stop(state: State, unit: Unit, cell: Cell) -> bool:
    return not state.army.at(cell) and state.scenario.ground.can_stand(state.kind(unit), cell)


def _setting(state: State) -> object:
    """What bears on every verdict, such as whether the opener may move, and which powers count."""
    powers = [
        (books.powered, books.charge >= officer.power.charge)
        for side, books in enumerate(state.sides)
        if (officer := state.scenario.officer(side))
    ]
    timed = (state.smoke or state.rules.varies) and (state.clock, state.smoke, state.called_weather)
    depots = state.rules.has_ammunition and state.owners
    return state.opening_turn, powers, state.wrecked, timed, depots


def _likeness(unit: Unit | None) -> object:
    """All of a unit that bears on anyone's safety."""
    return unit and (_TRAITS(unit), len(unit.cargo))


def _way_to_attack(state: State, enemy: Unit, unit: Unit) -> tuple[Cell, ...] | None:
    """A path to a free hex from which the enemy could fire, if everyone stays where they are."""
    board, kind = state.board, state.kind(enemy)
    move = 0 if kind.moves_or_fires else kind.move
    origins = (c for c in board.within(unit.cell, *kind.range) if not state.screens(c, unit.cell))
    for away, cell in sorted((board.distance(enemy.cell, c), c) for c in origins):
        if not away:
            return (cell,)
        if away <= move and _may_stop(state, enemy, cell) and (way := route(state, enemy, cell)):
            return way
    return None

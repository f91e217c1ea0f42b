"""What a script's known triggers do to the ways over the board: open one, or make one dangerous."""

from collections.abc import Iterable, Iterator, Mapping
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.ground import IMPASSABLE, Ground
from hexfront.rules.regions import label_regions
from hexfront.rules.ruleset import Movement
from hexfront.rules.script import Trigger
from hexfront.rules.state import State

Cells = frozenset[Cell]
_Labels = NDArray[np.int32]

_POCKET = 2
"""No more hexes than these may be given up to keep out of a danger."""
_labels: WeakKeyDictionary[Ground, dict[tuple[Movement, Cells, Cells], _Labels]]
_labels = WeakKeyDictionary()


def eased_by(trigger: Trigger) -> Cells:
    """The hexes that it makes fit for every land unit."""
    return frozenset(c for each in trigger.then if each.eases for c in each.subject.cells or ())


def opens_a_way(
    state: State, eased: Cells, wanted: Mapping[Movement, set[tuple[Cell, Cells]]]
) -> bool:
    """Whether easing these hexes lets any of the starts reach its place, where it now cannot."""
    for movement, journeys in wanted.items():
        now, then = (_regions(state, movement, each) for each in (frozenset[Cell](), eased))
        for start, place in journeys:
            cells = list(place)
            if now[start] not in now[cells] and then[start] in then[cells]:
                return True
    return False


def journeys_of(
    state: State, units: Iterable[Unit], places: Iterable[Cells]
) -> Iterator[tuple[Movement, tuple[Cell, Cells]]]:
    """From each land unit that may move, to each place."""
    listed = list(places)
    for unit in units:
        if (kind := state.kind(unit)).domain == "land" and unit.stance != "hold":
            yield from ((kind.movement, (unit.cell, place)) for place in listed)


def has_a_way_round(state: State, movement: Movement, danger: Cells) -> bool:
    """Whether keeping out of these hexes cuts off nothing that matters."""
    whole, without = _regions(state, movement), _regions(state, movement, closed=danger)
    exits = (cell for _, cell in state.scenario.objectives.exits)
    if not danger.isdisjoint(landmarks := [*state.board.sites, *exits]):
        return False
    sizes = np.bincount(without)
    sizes[without[landmarks]] += _POCKET
    matters = (sizes > _POCKET)[without] & (without > 0)
    return len(np.unique(without[matters])) == len(np.unique(whole[matters]))


def _regions(
    state: State, movement: Movement, eased: Cells = frozenset(), closed: Cells = frozenset()
) -> _Labels:
    known = _labels.setdefault(ground := state.scenario.ground, {})
    if (key := (movement, eased, closed)) not in known:
        passable = np.array(ground.costs[movement]) != IMPASSABLE
        passable[list(eased)], passable[list(closed)] = True, False
        known[key] = label_regions(state.board, passable)
    return known[key]

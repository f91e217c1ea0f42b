"""Whether a script's conditions hold."""

from typing import assert_never

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints
from hexfront.sim.position import NOBODY, Place, Position, Site, Unit, distance
from hexfront.sim.script import ANYONE, Clause, Measure, Trigger
from hexfront.sim.subjects import answers_to, in_place

NO_CUE = -1
"""In place of a cue, which is 0 for a command's move, from 1 for its landings, or SHIFT."""


@kernel
def means_unit(pos: Position, clause: Clause, unit: Unit) -> bool:
    """Whether the unit answers to the clause, and is where that says."""
    if not _is_placed(pos, clause, unit):
        return False
    for slot in range(pos.turn.slots if clause.near else 0):
        other = pos.units[slot]
        if _is_placed(pos, pos.clauses[clause.near], other):
            away = distance(pos.hexes[_cell_of(pos, unit)], pos.hexes[_cell_of(pos, other)])
            if 0 < away <= clause.reach:
                return True
    return not clause.near


@kernel
def _cell_of(pos: Position, unit: Unit) -> int:
    return pos.units[unit.carrier].cell if unit.place == Place.ABOARD else unit.cell


@kernel
def _is_placed(pos: Position, clause: Clause, unit: Unit) -> bool:
    """Whatever it is near. Only a name and `it` find passengers."""
    if unit.place == Place.GONE or not answers_to(unit, clause, pos.game.kinds_each):
        return False
    if unit.place == Place.ABOARD:
        finds = clause.name != 0 or clause.is_it != 0
        return finds and in_place(pos.lists, clause, _cell_of(pos, unit))
    if unit.place == Place.ON_BOARD:
        return in_place(pos.lists, clause, unit.cell)
    return clause.measure == Measure.LEFT


@kernel
def means_site(lists: Ints, clause: Clause, site: Site) -> bool:
    """Whether the building has the clause's kind and is in its place, whoever holds it."""
    fits = clause.kind == NOBODY or clause.kind == site.kind
    return fits and in_place(lists, clause, site.cell)


@kernel
def holds(pos: Position, trigger: Trigger, cue: int) -> bool:
    """Whether the trigger's condition holds, just after the move or landing that is the cue."""
    return _first_true(pos, trigger, cue) != NOBODY


@kernel
def _first_true(pos: Position, trigger: Trigger, cue: int) -> int:
    """The row at which the first alternative that holds begins, or NOBODY."""
    first = row = trigger.first_fact
    while row < trigger.first_effect:
        fact = pos.clauses[row]
        row += 1
        if fact.hidden or (_measure(pos, fact, cue) >= fact.least) == (fact.negated != 0):
            first = row = fact.end_alternative
        elif row == fact.end_alternative:
            return first
    return NOBODY


@kernel
def mark_it(pos: Position, trigger: Trigger, cue: int) -> None:
    """Mark the units that `it` stands for, as `rules.scripting.facts.culprits` finds them."""
    first, found = _first_true(pos, trigger, cue), 0
    for row in range(first, pos.clauses[first].end_alternative if first != NOBODY else first):
        fact = pos.clauses[row]
        if fact.finds_units and fact.measure != Measure.COUNT:
            entered = fact.measure == Measure.ENTERS
            culprit = pos.scratch.walkers[cue] if entered else pos.scratch.victim
            for slot in range(pos.turn.slots):
                pos.units[slot].is_it = pos.units[slot].id == culprit
            return
        if fact.finds_units and not found:
            found = row
    for slot in range(pos.turn.slots if found else 0):
        pos.units[slot].is_it = means_unit(pos, pos.clauses[found], pos.units[slot])


@kernel
def _measure(pos: Position, fact: Clause, cue: int) -> int:
    """The number that the fact is about."""
    match fact.measure:
        case Measure.ROUND:
            return pos.turn.round_number
        case Measure.TURN:
            return int(pos.turn.to_move == fact.side)
        case Measure.FLAG:
            return int(pos.tallies[fact.flag])
        case Measure.SINCE:
            then = int(pos.tallies[fact.flag])
            return pos.turn.round_number - then if then else -1
        case Measure.FUNDS:
            return pos.sides[fact.side].funds
        case Measure.POINTS:
            return pos.sides[fact.side].points
        case Measure.COUNT | Measure.LEFT:
            return fact.left_out + _count(pos, fact)
        case Measure.ENTERS | Measure.ATTACKED:
            return 0 if cue == NO_CUE else fact.entered[cue]
        case _:
            assert_never(fact.measure)


@kernel
def _is_of_a_small_place(pos: Position, fact: Clause) -> bool:
    """Whether it counts only units that stand on its hexes, and those are fewer than the units."""
    standing = fact.measure == Measure.COUNT and not (fact.name or fact.is_it)
    few = fact.end_cell - fact.first_cell < pos.turn.slots
    return standing and fact.first_cell != NOBODY and few


@kernel
def _count(pos: Position, fact: Clause) -> int:
    count = 0
    if fact.buildings:
        for slot in range(len(pos.sites)):
            site = pos.sites[slot]
            owned = fact.owner == ANYONE or fact.owner == site.owner
            count += owned and means_site(pos.lists, fact, site)
    elif _is_of_a_small_place(pos, fact):
        for index in range(fact.first_cell, fact.end_cell):
            slot = pos.hexes[int(pos.lists[index])].unit
            count += slot != NOBODY and means_unit(pos, fact, pos.units[slot])
    else:
        for slot in range(pos.turn.slots):
            count += means_unit(pos, fact, pos.units[slot])
    return count

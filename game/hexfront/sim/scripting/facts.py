"""Whether a script's conditions hold."""

from typing import assert_never

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints
from hexfront.sim.position import NOBODY, Place, Position, Site, Unit
from hexfront.sim.script import ANYONE, Clause, Measure, Trigger
from hexfront.sim.subjects import answers_to, in_place

NO_CUE = -1
"""In place of a cue, which is 0 for a command's move and from 1 for its landings."""


@kernel
def means_unit(pos: Position, clause: Clause, unit: Unit) -> bool:
    """Whether the unit answers to the clause and is in its place. Only a name finds passengers."""
    if unit.place == Place.GONE or not answers_to(unit, clause, pos.game.kinds_each):
        return False
    if unit.place == Place.ABOARD:
        return clause.name != 0 and in_place(pos.lists, clause, pos.units[unit.carrier].cell)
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
    so_far = False
    for row in range(trigger.first_fact, trigger.first_effect):
        fact = pos.clauses[row]
        if fact.opens and so_far:
            return True
        if fact.opens or so_far:
            enough = _measure(pos, fact, cue) >= fact.least
            so_far = not fact.hidden and enough != (fact.negated != 0)
    return so_far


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
        case Measure.FUNDS:
            return pos.sides[fact.side].funds
        case Measure.POINTS:
            return pos.sides[fact.side].points
        case Measure.COUNT | Measure.LEFT:
            return fact.left_out + _count(pos, fact)
        case Measure.ENTERS:
            return 0 if cue == NO_CUE else fact.entered[cue]
        case _:
            assert_never(fact.measure)


@kernel
def _count(pos: Position, fact: Clause) -> int:
    count = 0
    if fact.buildings:
        for slot in range(len(pos.sites)):
            site = pos.sites[slot]
            owned = fact.owner == ANYONE or fact.owner == site.owner
            count += owned and means_site(pos.lists, fact, site)
    else:
        for slot in range(pos.turn.slots):
            count += means_unit(pos, fact, pos.units[slot])
    return count

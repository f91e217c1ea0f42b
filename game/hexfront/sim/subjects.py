"""Whether a unit or a hex is one that a clause of a script speaks of."""

from typing import assert_never

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints
from hexfront.sim.moves import next_passenger
from hexfront.sim.position import NOBODY, Position, Unit, find_cell
from hexfront.sim.script import ANYONE, MOST_CARGO, Clause, Measure, Trait


@kernel
def in_place(lists: Ints, clause: Clause, cell: int) -> bool:
    """Whether the cell is in the clause's place. A clause that names no place has them all."""
    first = clause.first_cell
    return first == NOBODY or find_cell(lists, first, clause.end_cell, cell) != NOBODY


@kernel
def answers_to(unit: Unit, clause: Clause, kinds_each: int) -> bool:
    """Whether the unit has the clause's side, kind, name and traits, wherever it is."""
    if clause.owner != ANYONE and clause.owner != unit.side:
        return False
    if clause.kind != NOBODY and clause.kind != unit.kind % kinds_each:
        return False
    if clause.name != 0 and clause.name != unit.name and clause.name != unit.group:
        return False
    index = 0
    while index < clause.trait_count and _has(unit, clause.traits[index]):
        index += 1
    return index == clause.trait_count


@kernel
def _has(unit: Unit, trait: Trait) -> bool:
    match trait:
        case Trait.ACTED:
            return unit.acted != 0
        case Trait.HURT:
            return unit.hp < MAX_HP
        case Trait.CAPTURING:
            return unit.progress > 0
        case Trait.LOADED:
            return unit.load > 0
        case Trait.SAFE:
            return unit.safe != 0
        case _:
            assert_never(trait)


@kernel
def note_drop(pos: Position, unit: Unit, start: int) -> None:
    """Note the places that a unit has entered by its own `drop`, which counts as a landing."""
    pos.scratch.landings = min(pos.scratch.landings + 1, MOST_CARGO)
    for row in range(len(pos.clauses)):
        fact, count = pos.clauses[row], 0
        if fact.measure == Measure.ENTERS:
            if in_place(pos.lists, fact, unit.cell) and not in_place(pos.lists, fact, start):
                count = entrants(pos, fact, pos.hexes[unit.cell].unit)
            fact.entered[pos.scratch.landings] = count


@kernel
def entrants(pos: Position, fact: Clause, slot: int) -> int:
    """How many of a unit and its passengers answer to the fact. Only a name finds passengers."""
    count, rider = int(answers_to(pos.units[slot], fact, pos.game.kinds_each)), NOBODY
    for _ in range(pos.units[slot].load if fact.name else 0):
        rider = next_passenger(pos, slot, rider)
        count += answers_to(pos.units[rider], fact, pos.game.kinds_each)
    return count

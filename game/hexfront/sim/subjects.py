"""Whether a unit or a hex is one that a clause of a script speaks of."""

from typing import assert_never

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints
from hexfront.sim.moves import next_passenger
from hexfront.sim.position import NOBODY, Place, Position, Unit, find_cell
from hexfront.sim.scratch import MOST_SHIFTS
from hexfront.sim.script import ANYONE, KINDS_IN_A_WORD, SHIFT, Clause, Measure, Trait


@kernel
def in_place(lists: Ints, clause: Clause, cell: int) -> bool:
    """Whether the cell is in the clause's place. A clause that names no place has them all."""
    first = clause.first_cell
    return first == NOBODY or find_cell(lists, first, clause.end_cell, cell) != NOBODY


@kernel
def answers_to(unit: Unit, clause: Clause, kinds_each: int, if_safe: bool = False) -> bool:
    """Whether the unit has the clause's side, kind, name and traits, wherever it is.

    With `if_safe`, it is taken to be safe, as it might be elsewhere.
    """
    if clause.owner != ANYONE and clause.owner != unit.side:
        return False
    kind = unit.kind % kinds_each
    if clause.kind != NOBODY and clause.kind != kind:
        return False
    if clause.other_kinds[kind // KINDS_IN_A_WORD] >> kind % KINDS_IN_A_WORD & 1:
        return False
    if clause.is_it > unit.is_it or not clause.least_hp <= unit.hp <= MAX_HP - clause.least_lost:
        return False
    if clause.name != 0 and clause.name != unit.name and clause.name != unit.group:
        return False
    index = 0
    while index < clause.trait_count and _has(unit, clause.traits[index], if_safe):
        index += 1
    return index == clause.trait_count


@kernel
def _has(unit: Unit, trait: Trait, if_safe: bool) -> bool:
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
            return if_safe or unit.safe != 0
        case _:
            assert_never(trait)


@kernel
def note_shift(pos: Position, slot: int, start: int, step: int) -> None:
    """Note that an effect has moved the unit from `start` to its hex, in steps of this size."""
    scratch, unit, index = pos.scratch, pos.units[slot], pos.scratch.shifts
    if pos.game.triggers and unit.cell != start and index < MOST_SHIFTS:
        scratch.shift_slot[index], scratch.shift_id[index] = slot, unit.id
        scratch.shift_from[index], scratch.shift_step[index] = start, step
        scratch.shift_to[index], scratch.shifts = unit.cell, index + 1


@kernel
def cue_shift(pos: Position, index: int) -> bool:
    """Make one of the noted shifts the cue SHIFT. False if its unit has left the board."""
    scratch = pos.scratch
    slot, start = scratch.shift_slot[index], scratch.shift_from[index]
    unit, scratch.walkers[SHIFT] = pos.units[slot], scratch.shift_id[index]
    if unit.place != Place.ON_BOARD or unit.id != scratch.shift_id[index]:
        return False
    for row in range(len(pos.clauses)):
        fact, cell = pos.clauses[row], start
        if fact.measure == Measure.ENTERS:
            while cell != scratch.shift_to[index] and not in_place(pos.lists, fact, cell):
                cell += scratch.shift_step[index]
            enters = cell != start and in_place(pos.lists, fact, cell)
            fact.entered[SHIFT] = entrants(pos, fact, slot) if enters else 0
    return True


@kernel
def note_attack(pos: Position, slot: int, dealt: int) -> None:
    """Note that this unit is about to be hit. That belongs to the moment of the move, if any."""
    victim, asked = pos.units[slot], False
    victim.hp -= dealt
    for row in range(len(pos.clauses)):
        fact = pos.clauses[row]
        if fact.measure == Measure.ATTACKED:
            there, asked = in_place(pos.lists, fact, victim.cell), True
            fact.entered[0] = entrants(pos, fact, slot) if there else 0
        elif not pos.scratch.moved:
            fact.entered[0] = 0
    victim.hp += dealt
    pos.scratch.victim, pos.scratch.moved = victim.id, pos.scratch.moved or asked


@kernel
def note_loss(pos: Position, slot: int) -> None:
    """Count a unit that is about to be destroyed, with its passengers."""
    unit = pos.units[slot]
    for row in range(pos.game.first_loss, pos.game.end_loss if unit.place == Place.ON_BOARD else 0):
        whom, each = pos.clauses[row], slot
        for index in range(1 + unit.load):
            if index:
                each = next_passenger(pos, slot, NOBODY if index == 1 else each)
            pos.tallies[whom.flag] += answers_to(pos.units[each], whom, pos.game.kinds_each)


@kernel
def entrants(pos: Position, fact: Clause, slot: int) -> int:
    """How many of a unit and its passengers answer to the fact. Only a name finds passengers."""
    count, rider = int(answers_to(pos.units[slot], fact, pos.game.kinds_each)), NOBODY
    for _ in range(pos.units[slot].load if fact.name else 0):
        rider = next_passenger(pos, slot, rider)
        count += answers_to(pos.units[rider], fact, pos.game.kinds_each)
    return count

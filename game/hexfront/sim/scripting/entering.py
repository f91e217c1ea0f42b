"""What a move or a landing enters, and where a trap stops it, as `rules.scripting.traps` has it."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import HOLD, NOBODY, NOWHERE, PLAYING, Place, Position
from hexfront.sim.routes import can_stop, find_route
from hexfront.sim.script import Clause, Measure
from hexfront.sim.scripting.triggers import after_command, before_command
from hexfront.sim.snapshots import restore, save
from hexfront.sim.subjects import answers_to, entrants, in_place


@kernel
def walk(pos: Position, slot: int, to: int) -> int:
    """Note the places that a move would enter, and give the hex where a trap stops it, or NOWHERE.

    The unit is left as it was.
    """
    unit, trap = pos.units[slot], NOWHERE
    acted, progress = unit.acted, unit.progress
    unit.acted, unit.progress, pos.scratch.walkers[0] = 1, 0, unit.id
    if _may_enter(pos, slot):
        trap = _follow_route(pos, slot, to)
    unit.acted, unit.progress = acted, progress
    return trap


@kernel
def _may_enter(pos: Position, slot: int) -> bool:
    """Whether any trigger asks where this unit enters. It also forgets the last move."""
    asked = False
    for row in range(len(pos.clauses)):
        fact = pos.clauses[row]
        fact.entered[0] = 0
        if fact.measure == Measure.ENTERS:
            asked = asked or _entrants(pos, fact, slot) > 0
    return asked


@kernel
def _entrants(pos: Position, fact: Clause, slot: int) -> int:
    """How many of a unit and its passengers would count, were it to move into the fact's place."""
    unit, spent = (
        pos.units[slot],
        pos.tallies[fact.trigger] and not pos.triggers[fact.trigger].repeats,
    )
    return 0 if spent or in_place(pos.lists, fact, unit.cell) else entrants(pos, fact, slot)


@kernel
def _follow_route(pos: Position, slot: int, to: int) -> int:
    unit, path = pos.units[slot], pos.scratch.path
    entered, untried, barred, last_free = False, False, False, 0
    for place in range(1, pos.scratch.routed or find_route(pos, unit, to)):
        cell = path[place]
        enters = _note_entry(pos, slot, cell)
        entered, untried = entered or enters, untried or enters
        if not can_stop(pos, unit, cell):
            barred = barred or (enters and _springs(pos, slot, cell, False))
            if barred and cell == to and _springs(pos, slot, cell, True):
                return cell
        elif (untried or (entered and cell == to)) and _springs(pos, slot, cell, False):
            return cell
        elif barred:
            break
        else:
            untried, last_free = False, place
    if not barred:
        return NOWHERE
    _may_enter(pos, slot)  # it never gets to the places beyond
    for place in range(1, last_free + 1):
        _note_entry(pos, slot, path[place])
    return path[last_free] if last_free else unit.cell


@kernel
def _note_entry(pos: Position, slot: int, cell: int) -> bool:
    """Note the places that the move first enters on this hex, and tell whether there are any."""
    enters = False
    for row in range(len(pos.clauses)):
        fact = pos.clauses[row]
        outside = fact.measure == Measure.ENTERS and not fact.entered[0]
        if outside and in_place(pos.lists, fact, cell):
            fact.entered[0] = _entrants(pos, fact, slot)
            enters = enters or fact.entered[0] > 0
    return enters


@kernel
def _springs(pos: Position, slot: int, cell: int, boards: bool) -> bool:
    """Whether stopping here would decide anything, or take, hurt, shift or halt the unit.

    It boards whoever stands there, or else changes places with them.
    """
    save(pos, pos.backup)
    unit, was, other = pos.units[slot], pos.backup.units[slot], pos.hexes[cell].unit
    if boards:
        pos.hexes[unit.cell].unit, unit.place, unit.carrier = NOBODY, Place.ABOARD, other
        unit.boarded = pos.turn.boardings + 1
        pos.units[other].load += 1
        pos.units[other].vip += unit.vip
    else:
        pos.hexes[unit.cell].unit, pos.hexes[cell].unit = other, slot
        if other != NOBODY:
            pos.units[other].cell = unit.cell
    unit.cell = cell
    before_command(pos, True)
    pos.scratch.moved = 1
    after_command(pos, True)
    decided = pos.turn.winner != PLAYING
    for side in range(len(pos.sides)):
        decided = decided or pos.sides[side].playing != pos.backup.sides[side].playing
    taken = unit.place == Place.GONE or unit.id != was.id or unit.load < was.load
    host = pos.units[unit.carrier] if unit.place == Place.ABOARD else unit
    sprung = decided or taken or unit.stance == HOLD or unit.hp < was.hp or host.cell != cell
    restore(pos, pos.backup)
    return sprung


@kernel
def note_landing(pos: Position, slot: int, cell: int) -> None:
    """Note the places that a passenger, which is still aboard, enters by landing on the cell."""
    passenger, kinds_each = pos.units[slot], pos.game.kinds_each
    acted = passenger.acted
    pos.scratch.landings += 1
    pos.scratch.walkers[pos.scratch.landings] = passenger.id
    for row in range(len(pos.clauses)):
        fact = pos.clauses[row]
        if fact.measure == Measure.ENTERS:
            inside = in_place(pos.lists, fact, cell)
            passenger.acted = acted
            if inside and fact.name and fact.entered[0] and answers_to(passenger, fact, kinds_each):
                fact.entered[0] -= 1  # it enters now, and so not with its carrier as well
            passenger.acted = 1
            fact.entered[pos.scratch.landings] = inside and answers_to(passenger, fact, kinds_each)

"""Whether a script's conditions hold."""

from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints
from hexfront.sim.moves import allowance, can_board, in_zone
from hexfront.sim.position import (
    NOBODY,
    Place,
    Position,
    Site,
    Unit,
    distance,
)
from hexfront.sim.script import (
    ANYONE,
    COUNT,
    ENTERS,
    FLAG,
    FUNDS,
    LEFT,
    POINTS,
    ROUND,
    TURN,
    Line,
)


@kernel
def find_cell(lists: Ints, first: int, last: int, cell: int) -> int:
    """Its index in this sorted stretch, or NOBODY."""
    while first < last:
        middle = (first + last) // 2
        if lists[middle] == cell:
            return middle
        first, last = (middle + 1, last) if lists[middle] < cell else (first, middle)
    return NOBODY


@kernel
def in_place(lists: Ints, line: Line, cell: int) -> bool:
    return line.first == NOBODY or find_cell(lists, line.first, line.last, cell) != NOBODY


@kernel
def answers_to(unit: Unit, line: Line, kinds_each: int) -> bool:
    """Wherever it is."""
    if line.owner != ANYONE and line.owner != unit.side:
        return False
    if line.kind != NOBODY and line.kind != unit.kind % kinds_each:
        return False
    if line.name != 0 and line.name != unit.name and line.name != unit.group:
        return False
    traits = unit.acted + 2 * (unit.hp < MAX_HP) + 4 * (unit.progress > 0) + 8 * (unit.load > 0)
    return line.traits & ~(traits + 16 * unit.safe) == 0


@kernel
def means_unit(pos: Position, line: Line, unit: Unit) -> bool:
    if unit.place == Place.GONE or not answers_to(unit, line, pos.game.kinds_each):
        return False
    if unit.place == Place.ABOARD:
        return line.name != 0 and in_place(pos.lists, line, pos.units[unit.carrier].cell)
    return (
        in_place(pos.lists, line, unit.cell) if unit.place == Place.ON_BOARD else line.what == LEFT
    )


@kernel
def means_site(lists: Ints, line: Line, site: Site) -> bool:
    """Whoever holds it."""
    return (line.kind == NOBODY or line.kind == site.kind) and in_place(lists, line, site.cell)


@kernel
def holds(pos: Position, trigger: Line, moment: int) -> bool:
    """`moment` is the bit of the move or landing that has just happened, or 0."""
    so_far = False
    for row in range(trigger.first, trigger.last):
        fact = pos.script[row]
        if fact.opens and so_far:
            return True
        if not (fact.opens or so_far):
            continue
        number = fact.left_out
        if fact.what == ROUND:
            number = pos.turn.round_number
        elif fact.what == TURN:
            number = int(pos.turn.to_move == fact.side)
        elif fact.what == FLAG:
            number = int(pos.tallies[fact.tally])
        elif fact.what == FUNDS:
            number = pos.sides[fact.side].funds
        elif fact.what == POINTS:
            number = pos.sides[fact.side].points
        elif fact.what == ENTERS:
            number = fact.moments & moment
        elif fact.what == COUNT and fact.buildings:
            for slot in range(len(pos.sites)):
                site = pos.sites[slot]
                owned = fact.owner == ANYONE or fact.owner == site.owner
                number += owned and means_site(pos.lists, fact, site)
        else:
            for slot in range(pos.turn.slots):
                number += means_unit(pos, fact, pos.units[slot])
        so_far = not fact.hidden and (number >= fact.amount) != (fact.negated != 0)
    return so_far


@kernel
def note_entries(pos: Position, slot: int, start: int, to: int) -> None:
    """A unit is about to move, or has landed if `start` is NOBODY."""
    game, unit, goal = pos.game, pos.units[slot], NOBODY
    for row in range(game.triggers, len(pos.script)):
        fact = pos.script[row]
        if fact.what != ENTERS or (start != NOBODY and in_place(pos.lists, fact, start)):
            continue
        meant = answers_to(unit, fact, game.kinds_each)
        for other in range(pos.turn.slots if unit.load and fact.name else 0):
            rider = pos.units[other]
            if rider.place == Place.ABOARD and rider.carrier == slot:
                meant = meant or answers_to(rider, fact, game.kinds_each)
        enters = meant and in_place(pos.lists, fact, to)
        if meant and not enters and start != NOBODY:
            goal = find_route(pos, unit, to) if goal == NOBODY else goal
            step = goal
            while step != 0 and not enters:
                enters, step = in_place(pos.lists, fact, game.way_cell[step]), game.way_from[step]
        fact.moments |= enters << game.moments
    game.moments += 1


@kernel
def find_route(pos: Position, unit: Unit, to: int) -> int:
    """The path that `rules.movement.route` takes. Gives the index of its end in `game.way_*`."""
    game, kind, budget = pos.game, pos.kinds[unit.kind], allowance(pos, unit)
    cells, costs, guesses = game.way_cell, game.way_cost, game.way_guess
    cells[0], costs[0], guesses[0], count = unit.cell, 0, 0, 1
    while True:
        best = NOBODY
        for each in range(count):
            if guesses[each] != NOBODY and (
                best == NOBODY
                or (guesses[each], -costs[each], cells[each])
                < (guesses[best], -costs[best], cells[best])
            ):
                best = each
        if best == NOBODY or cells[best] == to:
            return max(best, 0)
        cell, guesses[best] = cells[best], NOBODY
        afloat = pos.hexes[cell].cost[kind.movement] == IMPASSABLE
        if best != 0 and (afloat or in_zone(pos, unit, cell)):
            continue
        for direction in range(6):
            entered = cell + game.steps[direction]
            there = pos.hexes[entered]
            price = there.cost[kind.movement]
            if there.unit != NOBODY:
                other = pos.units[there.unit]
                if other.team != unit.team:
                    continue
                if price == IMPASSABLE and can_board(unit, kind, other, pos.kinds[other.kind]):
                    price = 1
            cost = costs[best] + price
            guess, known = cost + distance(there, pos.hexes[to]), 0
            while known < count and cells[known] != entered:
                known += 1
            if guess <= budget and (known == count or cost < costs[known]):
                cells[known], costs[known], guesses[known] = entered, cost, guess
                game.way_from[known], count = best, max(count, known + 1)

"""The very path that the rules give a move, for ambushes and for triggers on entering."""

from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import allowance, can_board, can_stand, in_zone, is_mined_against
from hexfront.sim.position import NOBODY, Position, Unit, distance
from hexfront.sim.scratch import Scratch


@kernel
def find_route(pos: Position, unit: Unit, to: int) -> int:
    """Put into `scratch.path` the path that `rules.movement.route` takes, and give its length."""
    scratch, budget = pos.scratch, allowance(pos, unit)
    cells, costs, guesses = scratch.way_cell, scratch.way_cost, scratch.way_guess
    cells[0], costs[0], guesses[0], count = unit.cell, 0, 0, 1
    while True:
        best = _most_promising(scratch, count)
        if best == NOBODY or cells[best] == to:
            return _trace_back(scratch, max(best, 0))
        cell, guesses[best] = cells[best], NOBODY
        afloat = pos.hexes[cell].cost[pos.kinds[unit.kind].movement] == IMPASSABLE
        if best != 0 and (afloat or in_zone(pos, unit, cell)):
            continue
        for direction in range(6):
            entered = cell + pos.game.steps[direction]
            cost = costs[best] + _price(pos, unit, entered)
            guess, known = cost + distance(pos.hexes[entered], pos.hexes[to]), 0
            if guess > budget:
                continue
            while known < count and cells[known] != entered:
                known += 1
            if known == count or cost < costs[known]:
                cells[known], costs[known], guesses[known] = entered, cost, guess
                scratch.way_from[known], count = best, max(count, known + 1)


@kernel
def route_until_mine(pos: Position, unit: Unit, to: int) -> int:
    """As `find_route`, but only as far as the first mine that would go off."""
    length = pos.scratch.routed or find_route(pos, unit, to)
    for place in range(1, length):
        cell = pos.scratch.path[place]
        if is_mined_against(pos, unit, cell) and pos.hexes[cell].unit == NOBODY:
            return place + 1
    return length


@kernel
def can_stop(pos: Position, unit: Unit, cell: int) -> bool:
    """Whether the hex is free and the unit may stand there, so that a move can be cut short."""
    return pos.hexes[cell].unit == NOBODY and can_stand(pos.kinds[unit.kind], pos.hexes[cell])


@kernel
def _most_promising(scratch: Scratch, count: int) -> int:
    """The open hex with the least guess. Among equals, the one that is furthest along."""
    best, least = NOBODY, (0, 0, 0)
    for each in range(count):
        rank = scratch.way_guess[each], -scratch.way_cost[each], scratch.way_cell[each]
        if scratch.way_guess[each] != NOBODY and (best == NOBODY or rank < least):
            best, least = each, rank
    return best


@kernel
def _price(pos: Position, unit: Unit, cell: int) -> int:
    kind, there = pos.kinds[unit.kind], pos.hexes[cell]
    price = there.cost[kind.movement]
    if there.unit == NOBODY:
        return price
    other = pos.units[there.unit]
    if other.team != unit.team:
        return IMPASSABLE
    return (
        1 if price == IMPASSABLE and can_board(unit, kind, other, pos.kinds[other.kind]) else price
    )


@kernel
def _trace_back(scratch: Scratch, end: int) -> int:
    length, at = 1, end
    while at != 0:
        length, at = length + 1, scratch.way_from[at]
    for place in range(length - 1, -1, -1):
        scratch.path[place], end = scratch.way_cell[end], scratch.way_from[end]
    return length

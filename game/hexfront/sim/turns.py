"""The end of one turn and the start of the next."""

from hexfront.rules.arrivals import ARRIVAL_SPREAD
from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.compiling import kernel
from hexfront.sim.moves import can_stand
from hexfront.sim.position import (
    ABOARD,
    ABOARD_IN_RESERVE,
    IN_RESERVE,
    NOBODY,
    NOWHERE,
    ON_BOARD,
    PLAYING,
    Position,
    Unit,
)
from hexfront.sim.powers import set_powered
from hexfront.sim.victory import judge_round, judge_rout


@kernel
def end_turn(p: Position) -> None:
    turn, sides = p.turn, p.sides
    for slot in range(turn.slots):
        unit = p.units[slot]
        if unit.side == turn.to_move and unit.place == ON_BOARD:
            unit.acted = 0
    for slot in range(len(p.sites) if turn.built else 0):
        p.sites[slot].used = 0
    turn.built, side = 0, sides[turn.to_move]
    side.funds += -side.funds * p.game.drain_percent // 100

    following = turn.to_move + 1
    while following == len(sides) or not sides[following].playing:
        following += 1
        if following > len(sides):
            judge_round(p)
            if turn.winner != PLAYING:
                return
            turn.round_number, following = turn.round_number + 1, 0
    turn.to_move, side = following, sides[following]
    set_powered(p, 0)
    side.funds += side.income * p.game.income_percent // 100
    _repair(p)
    if side.reserves:
        _bring_reserves(p)
    judge_rout(p)


@kernel
def _repair(p: Position) -> None:
    """In the order of the units' ids, since the funds may run out."""
    side, last = p.sides[p.turn.to_move], NOBODY
    while True:
        found = NOBODY
        for slot in range(p.turn.slots):
            unit = p.units[slot]
            hurt = unit.hp < MAX_HP and unit.side == p.turn.to_move and unit.id > last
            if hurt and (found == NOBODY or unit.id < p.units[found].id) and _is_housed(p, unit):
                found = slot
        if found == NOBODY:
            return
        unit = p.units[found]
        price, last = p.kinds[unit.kind].cost, unit.id
        hp = min(p.game.repair, MAX_HP - unit.hp, side.funds * MAX_HP // price)
        unit.hp += hp
        side.funds += -hp * price // MAX_HP


@kernel
def _is_housed(p: Position, unit: Unit) -> bool:
    slot = p.hexes[unit.cell].site
    if slot == NOBODY or unit.place != ON_BOARD:
        return False
    for direction in range(6):
        other = p.hexes[unit.cell + p.game.steps[direction]].unit
        if other != NOBODY and p.units[other].team != unit.team:
            return False
    return p.sites[slot].owner == unit.side and p.sites[slot].repairs == p.kinds[unit.kind].domain


@kernel
def _bring_reserves(p: Position) -> None:
    side = p.sides[p.turn.to_move]
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        due = unit.place == IN_RESERVE and unit.arrives <= p.turn.round_number
        if not due or unit.side != p.turn.to_move:
            continue
        cell = _room_near(p, unit)
        if cell != NOWHERE:
            unit.place, unit.cell, p.hexes[cell].unit = ON_BOARD, cell, slot
            side.reserves -= 1
            side.units += 1
            for other in range(p.turn.slots if unit.load else 0):
                passenger = p.units[other]
                if passenger.place == ABOARD_IN_RESERVE and passenger.carrier == slot:
                    passenger.place = ABOARD
                    side.units += 1


@kernel
def _room_near(p: Position, unit: Unit) -> int:
    """The first free hex in the order of `Board.within`."""
    for far in range(ARRIVAL_SPREAD + 1):
        for x in range(-far, far + 1):
            for z in range(-far, far + 1):
                cell = unit.cell + x * p.game.x_step + z * p.game.z_step
                if max(abs(x), abs(z), abs(x + z)) != far or not 0 <= cell < len(p.hexes):
                    continue
                ground = p.hexes[cell]
                free = ground.unit == NOBODY and ground.x == p.hexes[unit.cell].x + x
                if free and can_stand(p.kinds[unit.kind], ground):
                    return cell
    return NOWHERE

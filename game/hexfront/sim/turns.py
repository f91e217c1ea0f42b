"""The end of one turn and the start of the next."""

from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.arrivals import bring_reserves
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import (
    NOBODY,
    ON_BOARD,
    PLAYING,
    Position,
    Unit,
)
from hexfront.sim.powers import set_powered
from hexfront.sim.scripting.triggers import after_command, before_command
from hexfront.sim.victory import judge_round


@kernel
def end_turn(p: Position) -> None:
    """For a side that is out, this finishes the command that put it out."""
    if p.game.triggers and p.sides[p.turn.to_move].playing:
        before_command(p)
    while True:
        _pass_turn(p)
        after_command(p)
        if p.turn.winner != PLAYING or p.sides[p.turn.to_move].playing:
            return


@kernel
def _pass_turn(p: Position) -> None:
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
        bring_reserves(p, 0)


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

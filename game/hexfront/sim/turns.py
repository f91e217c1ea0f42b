"""The end of one turn and the start of the next."""

from hexfront.rules.formulas import MAX_HP, repair_bill
from hexfront.sim.arrivals import bring_reserves
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import (
    NOBODY,
    PLAYING,
    Place,
    Position,
    Unit,
)
from hexfront.sim.powers import set_powered
from hexfront.sim.scripting.triggers import after_command, before_command
from hexfront.sim.victory import judge_round


@kernel
def end_turn(pos: Position) -> None:
    """For a side that is out, this finishes the command that put it out."""
    if pos.game.triggers and pos.sides[pos.turn.to_move].playing:
        before_command(pos)
    while True:
        _pass_turn(pos)
        after_command(pos)
        if pos.turn.winner != PLAYING or pos.sides[pos.turn.to_move].playing:
            return


@kernel
def _pass_turn(pos: Position) -> None:
    turn, sides = pos.turn, pos.sides
    for slot in range(turn.slots):
        unit = pos.units[slot]
        if unit.side == turn.to_move and unit.place == Place.ON_BOARD:
            unit.acted = 0
    for slot in range(len(pos.sites) if turn.built else 0):
        pos.sites[slot].used = 0
    turn.built, side = 0, sides[turn.to_move]
    side.funds += -side.funds * pos.game.drain_percent // 100

    following = turn.to_move + 1
    while following == len(sides) or not sides[following].playing:
        following += 1
        if following > len(sides):
            judge_round(pos)
            if turn.winner != PLAYING:
                return
            turn.round_number, following = turn.round_number + 1, 0
    turn.to_move, side = following, sides[following]
    set_powered(pos, 0)
    side.funds += side.income * pos.game.income_percent // 100
    _repair(pos)
    if side.reserves:
        bring_reserves(pos, 0)


@kernel
def _repair(pos: Position) -> None:
    """In the order of the units' ids, since the funds may run out."""
    side, last = pos.sides[pos.turn.to_move], NOBODY
    while True:
        found = NOBODY
        for slot in range(pos.turn.slots):
            unit = pos.units[slot]
            hurt = unit.hp < MAX_HP and unit.side == pos.turn.to_move and unit.id > last
            if (
                hurt
                and (found == NOBODY or unit.id < pos.units[found].id)
                and _is_housed(pos, unit)
            ):
                found = slot
        if found == NOBODY:
            return
        unit = pos.units[found]
        price, last = pos.kinds[unit.kind].cost, unit.id
        hp, cost = repair_bill(pos.game.repair, unit.hp, price, side.funds)
        unit.hp += hp
        side.funds -= cost


@kernel
def _is_housed(pos: Position, unit: Unit) -> bool:
    slot = pos.hexes[unit.cell].site
    if slot == NOBODY or unit.place != Place.ON_BOARD:
        return False
    for direction in range(6):
        other = pos.hexes[unit.cell + pos.game.steps[direction]].unit
        if other != NOBODY and pos.units[other].team != unit.team:
            return False
    return (
        pos.sites[slot].owner == unit.side
        and pos.sites[slot].repairs == pos.kinds[unit.kind].domain
    )

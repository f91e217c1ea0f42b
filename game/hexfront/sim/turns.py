"""The end of one turn and the start of the next."""

from hexfront.rules.formulas import MAX_HP, drain, repair_bill
from hexfront.sim.abilities import react_in_turn
from hexfront.sim.arrivals import bring_due
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import NOBODY, PLAYING, Place, Position, Unit, clock_of
from hexfront.sim.powers import set_powered
from hexfront.sim.repertoire import Occasion
from hexfront.sim.scripting.triggers import after_command, before_command
from hexfront.sim.upkeep import is_at_home, keep_up, pass_time
from hexfront.sim.victory import judge_round


@kernel
def end_turn(pos: Position) -> None:
    """End the turn and begin the next. For a side that is out, this ends its last command."""
    pos.scratch.shifts = 0
    if pos.game.triggers and pos.sides[pos.turn.to_move].playing:
        pos.scratch.quiet = _moves_nobody(pos)
        before_command(pos, False)
    while True:
        then, round_number = clock_of(pos.turn), pos.turn.round_number
        react_in_turn(pos, Occasion.BESIDE_FRIEND)
        if pos.turn.winner == PLAYING:
            _finish_turn(pos)
            _pass_turn(pos)
        if pos.turn.winner == PLAYING:
            if pos.game.varies or pos.game.occasions:
                pass_time(pos, clock_of(pos.turn) - then, pos.turn.round_number - round_number)
            _begin_turn(pos)
        after_command(pos, False)
        if pos.turn.winner != PLAYING or pos.sides[pos.turn.to_move].playing:
            return


@kernel
def _moves_nobody(pos: Position) -> bool:
    """Whether the change of turns is sure to bring no unit onto a hex, and to take none off."""
    reserves = 0
    for side in range(len(pos.sides)):
        reserves += pos.sides[side].reserves
    return not (reserves or pos.game.occasions or pos.game.has_upkeep)


@kernel
def _finish_turn(pos: Position) -> None:
    turn, side = pos.turn, pos.sides[pos.turn.to_move]
    for slot in range(turn.slots):
        unit = pos.units[slot]
        if unit.side == turn.to_move and unit.place == Place.ON_BOARD:
            unit.acted = 0
    if turn.built:
        turn.built = 0
        for slot in range(len(pos.sites)):
            pos.sites[slot].used = 0
    side.funds -= drain(side.funds, pos.game.drain_percent)


@kernel
def _pass_turn(pos: Position) -> None:
    """Give the turn to the next side that is in, unless the end of the round decides the game."""
    turn, following = pos.turn, pos.turn.to_move + 1
    while following == len(pos.sides) or not pos.sides[following].playing:
        following += 1
        if following > len(pos.sides):
            judge_round(pos)
            if turn.winner != PLAYING:
                return
            turn.round_number, following = turn.round_number + 1, 0
    turn.to_move = following


@kernel
def _begin_turn(pos: Position) -> None:
    side = pos.sides[pos.turn.to_move]
    set_powered(pos, pos.turn.to_move, 0)
    income, now = side.income, clock_of(pos.turn)
    for slot in range(len(pos.sites) if pos.turn.wrecks_until > now else 0):
        site = pos.sites[slot]
        income -= site.income * (site.owner == pos.turn.to_move and site.wrecked > now)
    side.funds += income * pos.game.income_percent // 100
    if pos.game.has_upkeep:
        keep_up(pos)
    _repair(pos)
    if side.reserves:
        bring_due(pos)
    react_in_turn(pos, Occasion.TURN)


@kernel
def _repair(pos: Position) -> None:
    """Repair the mover's units in the order of their ids, since the funds may run out."""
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
    if not is_at_home(pos, unit):
        return False
    for direction in range(6):
        other = pos.hexes[unit.cell + pos.game.steps[direction]].unit
        if other != NOBODY and pos.units[other].team != unit.team:
            return False
    return True

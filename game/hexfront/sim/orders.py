"""Carrying out a legal step. Nothing is hidden in a position, so there are no ambushes."""

from hexfront.rules.formulas import MAX_HP, capture_gain
from hexfront.sim.combat import forecast
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import next_passenger
from hexfront.sim.position import (
    FREE,
    GUARD,
    NOBODY,
    NOWHERE,
    PLAYING,
    Place,
    Position,
    Step,
    StepAction,
    Unit,
    WinReason,
)
from hexfront.sim.powers import after_fight, use_power
from hexfront.sim.scripting.facts import note_entries
from hexfront.sim.scripting.triggers import after_command, before_command
from hexfront.sim.victory import declare, hand_over, judge_rout, knock_out


@kernel
def carry_out(pos: Position, step: Step) -> None:
    """If this puts the mover's own side out and the game goes on, the caller ends the turn."""
    if pos.game.triggers:
        before_command(pos)
    _do(pos, step)
    if pos.game.triggers:
        after_command(pos)
    elif step.action == StepAction.ATTACK or step.action == StepAction.CAPTURE:
        judge_rout(pos)


@kernel
def _do(pos: Position, step: Step) -> None:
    if step.action == StepAction.BUY:
        _buy(pos, step)
        return
    if step.action == StepAction.POWER:
        use_power(pos)
        return
    unit, slot = pos.units[step.unit], step.unit
    unit.acted = 1
    if step.to != unit.cell:
        unit.progress = 0
        if pos.game.triggers:
            note_entries(pos, slot, unit.cell, step.to)
        pos.hexes[unit.cell].unit, unit.cell = NOBODY, step.to
        if pos.hexes[step.to].unit != NOBODY:
            slot = pos.hexes[step.to].unit
            pos.turn.boardings += 1
            unit.place, unit.carrier, unit.boarded = Place.ABOARD, slot, pos.turn.boardings
            pos.units[slot].load += 1
            pos.units[slot].vip += unit.vip
    _place(pos, slot)
    if pos.turn.winner != PLAYING:
        return
    if step.action == StepAction.ATTACK:
        _attack(pos, slot, step.target)
    elif step.action == StepAction.CAPTURE:
        _capture(pos, unit)
    elif step.action == StepAction.UNLOAD:
        _unload(pos, step)


@kernel
def _place(pos: Position, slot: int) -> None:
    unit = pos.units[slot]
    ground = pos.hexes[unit.cell]
    ground.unit = slot
    if unit.vip and ground.exits >> unit.side & 1:
        declare(pos.turn, unit.team, WinReason.EXIT)


@kernel
def _attack(pos: Position, slot: int, victim: int) -> None:
    unit, target = pos.units[slot], pos.units[victim]
    dealt, returned = forecast(pos, unit, unit.cell, target)
    after_fight(pos, unit, dealt, returned)
    after_fight(pos, target, returned, dealt)
    for each, lost in ((victim, dealt), (slot, returned)):
        fighter = pos.units[each]
        fighter.hp -= lost
        if fighter.stance == GUARD:
            fighter.stance = FREE
        if fighter.hp == 0:
            _destroy(pos, each)


@kernel
def _destroy(pos: Position, slot: int) -> None:
    unit = pos.units[slot]
    unit.place, pos.hexes[unit.cell].unit = Place.GONE, NOBODY
    pos.sides[unit.side].units -= 1 + unit.load
    for _ in range(unit.load):
        pos.units[next_passenger(pos, slot, NOBODY)].place = Place.GONE
    if unit.vip:
        knock_out(pos, unit.side, WinReason.VIP)


@kernel
def _capture(pos: Position, unit: Unit) -> None:
    site = pos.sites[pos.hexes[unit.cell].site]
    unit.progress += capture_gain(unit.hp, pos.kinds[unit.kind].capture)
    if unit.progress < site.capture:
        return
    unit.progress, former = 0, site.owner
    hand_over(pos.sides, site, unit.side)
    own_headquarters = site.headquarters and former != NOBODY and site.home == former
    if own_headquarters and pos.game.hq_decides and pos.sides[former].headquarters == 0:
        knock_out(pos, former, WinReason.HQ)


@kernel
def _unload(pos: Position, step: Step) -> None:
    carrier, slot = pos.units[step.unit], NOBODY
    for place in range(carrier.load):
        slot = next_passenger(pos, step.unit, slot)
        if step.drops[place] != NOWHERE:
            passenger = pos.units[slot]
            passenger.place, passenger.cell, passenger.acted = Place.ON_BOARD, step.drops[place], 1
            carrier.load -= 1
            carrier.vip -= passenger.vip
            _place(pos, slot)
            if pos.game.triggers:
                note_entries(pos, slot, NOBODY, passenger.cell)


@kernel
def _buy(pos: Position, step: Step) -> None:
    turn, side = pos.turn, pos.sides[pos.turn.to_move]
    unit = pos.units[turn.slots]
    unit.id = side.next_serial * len(pos.sides) + turn.to_move
    unit.kind = step.target + side.powered * pos.game.power_rows
    unit.side, unit.team, unit.place, unit.cell = turn.to_move, side.team, Place.ON_BOARD, step.to
    unit.hp, unit.acted, unit.stance = MAX_HP, 1, FREE
    unit.progress = unit.experience = unit.vip = unit.load = 0
    unit.name = unit.group = unit.safe = 0
    pos.hexes[step.to].unit, pos.sites[step.unit].used = turn.slots, 1
    turn.slots += 1
    turn.built += 1
    side.funds -= pos.kinds[unit.kind].cost
    side.next_serial += 1
    side.units += 1

"""Carrying out a legal step. Nothing is hidden in a position, so there are no ambushes."""

from typing import assert_never

from hexfront.rules.army import unit_id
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
    is_units_step,
)
from hexfront.sim.powers import after_fight, use_power
from hexfront.sim.scripting.effects import take_off
from hexfront.sim.scripting.entering import note_landing, walk
from hexfront.sim.scripting.triggers import after_command, before_command
from hexfront.sim.victory import declare, hand_over, judge_headquarters, judge_rout, knock_out


@kernel
def carry_out(pos: Position, step: Step) -> None:
    """Play a legal step. If it puts the mover out of a game that goes on, call `end_turn`."""
    trap = NOWHERE
    if pos.game.triggers:
        if is_units_step(step) and step.to != pos.units[step.unit].cell:
            trap = walk(pos, step.unit, step.to)
        before_command(pos, False)
    if is_units_step(step):
        _move(pos, step.unit, step.to if trap == NOWHERE else trap)
    if trap == NOWHERE and pos.turn.winner == PLAYING:
        _act(pos, step)
    if pos.game.triggers:
        after_command(pos)
    elif step.action == StepAction.ATTACK or step.action == StepAction.CAPTURE:
        judge_rout(pos)


@kernel
def _move(pos: Position, slot: int, to: int) -> None:
    """Spend the unit's turn, and put it on that hex or aboard the carrier that stands there."""
    unit, standing = pos.units[slot], pos.hexes[to].unit
    unit.acted = 1
    if to != unit.cell:
        pos.hexes[unit.cell].unit, unit.cell, unit.progress = NOBODY, to, 0
        pos.scratch.moved = pos.game.triggers != 0
        if standing != NOBODY:
            pos.turn.boardings += 1
            unit.place, unit.carrier, unit.boarded = Place.ABOARD, standing, pos.turn.boardings
            pos.units[standing].load += 1
            pos.units[standing].vip += unit.vip
            slot = standing
    _place(pos, slot)


@kernel
def _act(pos: Position, step: Step) -> None:
    match step.action:
        case StepAction.WAIT | StepAction.SKIP:
            pass
        case StepAction.ATTACK:
            _attack(pos, step.unit, step.target)
        case StepAction.CAPTURE:
            _capture(pos, pos.units[step.unit])
        case StepAction.UNLOAD:
            _unload(pos, step)
        case StepAction.BUY:
            _buy(pos, step)
        case StepAction.POWER:
            use_power(pos)
        case _:
            assert_never(step.action)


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
            take_off(pos, each)
            if fighter.vip:
                knock_out(pos, fighter.side, WinReason.VIP)


@kernel
def _capture(pos: Position, unit: Unit) -> None:
    site = pos.sites[pos.hexes[unit.cell].site]
    unit.progress += capture_gain(unit.hp, pos.kinds[unit.kind].capture)
    if unit.progress < site.capture:
        return
    unit.progress, former = 0, site.owner
    hand_over(pos.sides, site, unit.side)
    if site.headquarters and former != NOBODY and site.home == former:
        judge_headquarters(pos, former)


@kernel
def _unload(pos: Position, step: Step) -> None:
    carrier, slot = pos.units[step.unit], NOBODY
    for place in range(carrier.load):
        slot = next_passenger(pos, step.unit, slot)
        if step.drops[place] != NOWHERE:
            if pos.game.triggers:
                note_landing(pos, slot, step.drops[place])
            passenger = pos.units[slot]
            passenger.place, passenger.cell, passenger.acted = Place.ON_BOARD, step.drops[place], 1
            carrier.load -= 1
            carrier.vip -= passenger.vip
            _place(pos, slot)


@kernel
def _buy(pos: Position, step: Step) -> None:
    turn, side = pos.turn, pos.sides[pos.turn.to_move]
    unit = pos.units[turn.slots]
    unit.id = unit_id(turn.to_move, side.next_serial)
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

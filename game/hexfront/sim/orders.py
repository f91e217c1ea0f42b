"""Carrying out a legal step. Nothing is hidden in a position, so there are no ambushes."""

from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.combat import forecast
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import next_passenger
from hexfront.sim.position import (
    ABOARD,
    ATTACK,
    BUY,
    BY_EXIT,
    BY_HQ,
    BY_VIP,
    CAPTURE,
    FREE,
    GONE,
    GUARD,
    NOBODY,
    NOWHERE,
    ON_BOARD,
    PLAYING,
    POWER,
    UNLOAD,
    Position,
    Step,
    Unit,
)
from hexfront.sim.powers import after_fight, use_power
from hexfront.sim.scripting.facts import note_entries
from hexfront.sim.scripting.triggers import after_command, before_command
from hexfront.sim.victory import declare, hand_over, judge_rout, knock_out


@kernel
def carry_out(p: Position, step: Step) -> None:
    """If this puts the mover's own side out and the game goes on, the caller ends the turn."""
    if p.game.triggers:
        before_command(p)
    _do(p, step)
    if p.game.triggers:
        after_command(p)
    elif step.action == ATTACK or step.action == CAPTURE:
        judge_rout(p)


@kernel
def _do(p: Position, step: Step) -> None:
    if step.action == BUY:
        _buy(p, step)
        return
    if step.action == POWER:
        use_power(p)
        return
    unit, slot = p.units[step.unit], step.unit
    unit.acted = 1
    if step.to != unit.cell:
        unit.progress = 0
        if p.game.triggers:
            note_entries(p, slot, unit.cell, step.to)
        p.hexes[unit.cell].unit, unit.cell = NOBODY, step.to
        if p.hexes[step.to].unit != NOBODY:
            slot = p.hexes[step.to].unit
            p.turn.boardings += 1
            unit.place, unit.carrier, unit.boarded = ABOARD, slot, p.turn.boardings
            p.units[slot].load += 1
            p.units[slot].vip += unit.vip
    _place(p, slot)
    if p.turn.winner != PLAYING:
        return
    if step.action == ATTACK:
        _attack(p, slot, step.target)
    elif step.action == CAPTURE:
        _capture(p, unit)
    elif step.action == UNLOAD:
        _unload(p, step)


@kernel
def _place(p: Position, slot: int) -> None:
    unit = p.units[slot]
    ground = p.hexes[unit.cell]
    ground.unit = slot
    if unit.vip and ground.exits >> unit.side & 1:
        declare(p.turn, unit.team, BY_EXIT)


@kernel
def _attack(p: Position, slot: int, victim: int) -> None:
    unit, target = p.units[slot], p.units[victim]
    dealt, returned = forecast(p, unit, unit.cell, target)
    after_fight(p, unit, dealt, returned)
    after_fight(p, target, returned, dealt)
    for each, lost in ((victim, dealt), (slot, returned)):
        fighter = p.units[each]
        fighter.hp -= lost
        if fighter.stance == GUARD:
            fighter.stance = FREE
        if fighter.hp == 0:
            _destroy(p, each)


@kernel
def _destroy(p: Position, slot: int) -> None:
    unit = p.units[slot]
    unit.place, p.hexes[unit.cell].unit = GONE, NOBODY
    p.sides[unit.side].units -= 1 + unit.load
    for _ in range(unit.load):
        p.units[next_passenger(p, slot, NOBODY)].place = GONE
    if unit.vip:
        knock_out(p, unit.side, BY_VIP)


@kernel
def _capture(p: Position, unit: Unit) -> None:
    site = p.sites[p.hexes[unit.cell].site]
    unit.progress += unit.hp + p.kinds[unit.kind].capture
    if unit.progress < site.capture:
        return
    unit.progress, former = 0, site.owner
    hand_over(p.sides, site, unit.side)
    own_headquarters = site.headquarters and former != NOBODY and site.home == former
    if own_headquarters and p.game.hq_decides and p.sides[former].headquarters == 0:
        knock_out(p, former, BY_HQ)


@kernel
def _unload(p: Position, step: Step) -> None:
    carrier, slot = p.units[step.unit], NOBODY
    for place in range(carrier.load):
        slot = next_passenger(p, step.unit, slot)
        if step.drops[place] != NOWHERE:
            passenger = p.units[slot]
            passenger.place, passenger.cell, passenger.acted = ON_BOARD, step.drops[place], 1
            carrier.load -= 1
            carrier.vip -= passenger.vip
            _place(p, slot)
            if p.game.triggers:
                note_entries(p, slot, NOBODY, passenger.cell)


@kernel
def _buy(p: Position, step: Step) -> None:
    turn, side = p.turn, p.sides[p.turn.to_move]
    unit = p.units[turn.slots]
    unit.id = side.next_serial * len(p.sides) + turn.to_move
    unit.kind = step.target + side.powered * p.game.power_rows
    unit.side, unit.team, unit.place, unit.cell = turn.to_move, side.team, ON_BOARD, step.to
    unit.hp, unit.acted, unit.stance = MAX_HP, 1, FREE
    unit.progress = unit.experience = unit.vip = unit.load = unit.idle = 0
    unit.name = unit.group = unit.safe = unit.heads_for = unit.prized = 0
    p.hexes[step.to].unit, p.sites[step.unit].used = turn.slots, 1
    turn.slots += 1
    turn.built += 1
    side.funds -= p.kinds[unit.kind].cost
    side.next_serial += 1
    side.units += 1

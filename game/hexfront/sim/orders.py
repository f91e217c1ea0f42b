"""Carrying out a legal step. Nothing is hidden in a position, so there are no ambushes."""

from typing import assert_never

from hexfront.rules.formulas import capture_gain
from hexfront.sim.abilities import react, use, use_power
from hexfront.sim.circumstances import refresh
from hexfront.sim.combat import forecast
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.effects.units import create_unit, leave, place, set_off_mine, wound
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
    is_units_step,
)
from hexfront.sim.powers import add_experience, charge
from hexfront.sim.repertoire import Occasion
from hexfront.sim.routes import route_until_mine
from hexfront.sim.scripting.entering import note_landing, walk
from hexfront.sim.scripting.safety import follow_safety
from hexfront.sim.scripting.triggers import after_command, before_command, is_quiet
from hexfront.sim.subjects import note_attack
from hexfront.sim.victory import hand_over, judge_headquarters, judge_rout


@kernel
def carry_out(pos: Position, step: Step) -> None:
    """Play a legal step. If it puts the mover out of a game that goes on, call `end_turn`."""
    moves = is_units_step(step) and step.to != pos.units[step.unit].cell
    to, trap = step.to, NOWHERE
    if step.action == StepAction.ATTACK:  # even if a trap stops it, since the order must be legal
        step.aim = pos.units[step.target].cell
    mined = moves and pos.turn.miners & ~(1 << pos.units[step.unit].team) != 0
    if mined:
        pos.scratch.routed = route_until_mine(pos, pos.units[step.unit], to)
        to = pos.scratch.path[pos.scratch.routed - 1]
    if pos.game.triggers:
        pos.scratch.shifts = 0  # an ability may have been tried out since the last command
        trap = walk(pos, step.unit, to) if moves and pos.game.asks_entering else NOWHERE
        pos.scratch.quiet = trap == NOWHERE and is_quiet(pos, step)
        before_command(pos, False)
    pos.scratch.routed, to = 0, to if trap == NOWHERE else trap
    if is_units_step(step):
        mined = mined and to != pos.units[step.unit].cell
        _move(pos, step.unit, to)
    if (
        not (mined and set_off_mine(pos, step.unit))
        and trap == NOWHERE
        and pos.turn.winner == PLAYING
    ):
        _act(pos, step)
    if pos.game.asks_safety and is_units_step(step):
        follow_safety(pos, step, moves)
    if pos.game.triggers:
        after_command(pos, False)
    elif (
        step.action == StepAction.ATTACK
        or step.action == StepAction.CAPTURE
        or pos.game.has_effects
    ):
        judge_rout(pos)


@kernel
def _move(pos: Position, slot: int, to: int) -> None:
    """Spend the unit's turn, and put it on that hex or aboard the carrier that stands there."""
    unit, standing = pos.units[slot], pos.hexes[to].unit
    unit.acted = 1
    if to != unit.cell:
        leave(pos, unit, to)
        pos.scratch.moved = pos.game.triggers != 0
        if standing != NOBODY:
            pos.turn.boardings += 1
            unit.place, unit.carrier, unit.boarded = Place.ABOARD, standing, pos.turn.boardings
            pos.units[standing].load += 1
            pos.units[standing].vip += unit.vip
            slot = standing
    place(pos, slot)


@kernel
def _act(pos: Position, step: Step) -> None:
    match step.action:
        case StepAction.WAIT | StepAction.SKIP:
            pass
        case StepAction.ATTACK:
            _attack(pos, step)
        case StepAction.CAPTURE:
            _capture(pos, pos.units[step.unit])
        case StepAction.UNLOAD:
            _unload(pos, step)
        case StepAction.USE:
            use(pos, step.unit, step.ability, step.aim, 0, pos.abilities[step.ability].area)
        case StepAction.BUY:
            _buy(pos, step)
        case StepAction.POWER:
            use_power(pos)
        case StepAction.ANSWER:
            _answer(pos, step)
        case _:
            assert_never(step.action)


@kernel
def _attack(pos: Position, step: Step) -> None:
    slot, victim = step.unit, step.target
    unit, target = pos.units[slot], pos.units[victim]
    origin = unit.cell
    dealt, returned = forecast(pos, unit, origin, target)
    if pos.game.asks_entering:
        note_attack(pos, victim, dealt)
    if pos.kinds[unit.kind].ammunition:
        unit.shots += 1
        refresh(pos, slot)
    for each, lost, earned in ((victim, dealt, returned), (slot, returned, dealt)):
        fighter = pos.units[each]
        charge(pos, fighter.side, dealt + returned)
        add_experience(pos, each, earned)
        if fighter.stance == GUARD:
            fighter.stance = FREE
        wound(pos, each, lost)
    if pos.game.occasions:
        killed = target.hp == 0
        react(pos, slot, Occasion.ATTACK, step.aim)
        if killed:
            react(pos, slot, Occasion.KILL, step.aim)
        react(pos, victim, Occasion.ATTACKED, origin)


@kernel
def _capture(pos: Position, unit: Unit) -> None:
    site = pos.sites[pos.hexes[unit.cell].site]
    unit.progress += capture_gain(unit.hp, pos.kinds[unit.numbers].capture)
    if unit.progress < site.capture:
        return
    unit.progress, former = 0, site.owner
    hand_over(pos.sides, site, unit.side)
    if site.headquarters and former != NOBODY and site.home == former:
        judge_headquarters(pos, former)


@kernel
def _unload(pos: Position, step: Step) -> None:
    carrier, slot = pos.units[step.unit], NOBODY
    aboard = carrier.load
    for index in range(aboard):
        slot = next_passenger(pos, step.unit, slot)
        if step.drops[index] != NOWHERE:
            if pos.game.triggers:
                note_landing(pos, slot, step.drops[index])
            passenger = pos.units[slot]
            passenger.place, passenger.cell, passenger.acted = Place.ON_BOARD, step.drops[index], 1
            carrier.load -= 1
            carrier.vip -= passenger.vip
            place(pos, slot)
    for index in range(aboard if pos.turn.miners else 0):
        if step.drops[index] != NOWHERE and pos.hexes[step.drops[index]].unit != NOBODY:
            set_off_mine(pos, pos.hexes[step.drops[index]].unit)


@kernel
def _answer(pos: Position, step: Step) -> None:
    """The question's row has its flag and its number of answers, whose flags are in the next."""
    question = pos.clauses[step.ability]
    pos.tallies[question.flag] = 0
    for option in range(question.amount):
        pos.tallies[pos.clauses[step.ability + 1 + option].flag] = option == step.target


@kernel
def _buy(pos: Position, step: Step) -> None:
    turn = pos.turn
    create_unit(pos, turn.to_move, step.target, step.to, 1)
    pos.sites[step.site].used, turn.built = 1, turn.built + 1
    pos.sides[turn.to_move].funds -= pos.kinds[pos.units[turn.slots - 1].kind].cost

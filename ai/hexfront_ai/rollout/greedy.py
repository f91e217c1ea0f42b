"""Whole turns in which each unit takes what is best for it at once: the model of a reply."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Table
from hexfront.sim.orders import carry_out
from hexfront.sim.position import NOBODY, PLAYING, Place, Position, Step, StepAction
from hexfront.sim.powers import can_use_power
from hexfront_ai.rollout.choosing import WIN, Priority, choose, sway
from hexfront_ai.rollout.hints import OVERRIDES, Hints, Style


@kernel
def play_turn(pos: Position, hints: Hints, style: Style, log: Table[Step], logged: int) -> int:
    """Move the side's ready units, guns first, adding their steps to the log. Gives its length.

    The log needs a row for each of them; with powers, two, and one more. The turn is not ended.
    """
    side = pos.turn.to_move
    if style.powers and pos.game.power_readies[side]:
        logged = _move_units(pos, hints, style, log, logged)
    playing = pos.turn.winner == PLAYING and pos.sides[side].playing
    if style.powers and playing and can_use_power(pos):
        log[logged].action = StepAction.POWER
        carry_out(pos, log[logged])
        logged += 1
    return _move_units(pos, hints, style, log, logged)


@kernel
def _move_units(pos: Position, hints: Hints, style: Style, log: Table[Step], logged: int) -> int:
    """Those who found nothing to do look again, if a later move may have opened a way."""
    first, side = _line_up(pos, hints, style), pos.turn.to_move
    slot, again, last_mover = first, False, NOBODY
    while slot != NOBODY and pos.turn.winner == PLAYING and pos.sides[side].playing:
        unit, hint, step = pos.units[slot], hints.units[slot], log[logged]
        if again and slot == last_mover:
            break
        ready = not unit.acted and unit.place == Place.ON_BOARD and unit.side == side
        if ready and (hint.tempted or not again):
            choose(pos, hints, slot, style, step)
            if step.action != StepAction.WAIT or step.to != unit.cell:
                carry_out(pos, step)
                logged, last_mover = logged + 1, last_mover if again else slot
        slot = hint.next_to_act
        if slot == NOBODY and not again and last_mover != NOBODY:
            slot, again = first, True
    return logged


@kernel
def _line_up(pos: Position, hints: Hints, style: Style) -> int:
    """Link the ready units by `next_to_act`, the most urgent first. Gives that one's slot."""
    first = NOBODY
    for slot in range(pos.turn.slots):
        unit, hint = pos.units[slot], hints.units[slot]
        if unit.side != pos.turn.to_move or unit.place != Place.ON_BOARD or unit.acted or hint.idle:
            continue
        priority, ranged = style.priority[unit.id % OVERRIDES], pos.kinds[unit.kind].farthest > 1
        rank = 2 * ranged + (priority == Priority.FIRST) - 3 * (priority == Priority.LAST)
        hint.urgency = hints.hp_worth[unit.kind] * unit.hp * sway(style, unit.id, NOBODY)
        hint.urgency += WIN * rank
        before, after = NOBODY, first
        while after != NOBODY and hints.units[after].urgency >= hint.urgency:
            before, after = after, hints.units[after].next_to_act
        hint.next_to_act = after
        if before == NOBODY:
            first = slot
        else:
            hints.units[before].next_to_act = slot
    return first

"""Whole turns in which each unit takes what is best for it at once: the model of a reply."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.orders import carry_out
from hexfront.sim.position import NOBODY, PLAYING, Place, Position, StepAction, is_units_step
from hexfront.sim.powers import can_use_power
from hexfront.sim.script import Verb
from hexfront_ai.rollout.choosing import WIN, choose, sway
from hexfront_ai.rollout.hints import Hints, Style


@kernel
def play_turn(pos: Position, hints: Hints, style: Style) -> None:
    """Move the side's ready units, guns first, adding their steps to the log. The turn goes on."""
    side, survey = pos.turn.to_move, hints.survey
    charged = style.powers != 0 and pos.game.power_charge[side] != 0
    if charged and pos.game.power_readies[side]:
        _move_units(pos, hints, style)
    if charged and pos.turn.winner == PLAYING and pos.sides[side].playing and can_use_power(pos):
        hints.log[survey.logged].action = StepAction.POWER
        carry_out(pos, hints.log[survey.logged])
        survey.logged += 1
    first = survey.logged
    _move_units(pos, hints, style)
    if pos.game.occasions and _may_have_readied(pos, hints, first):
        _move_units(pos, hints, style)


@kernel
def _may_have_readied(pos: Position, hints: Hints, first: int) -> bool:
    """Whether, since this row of the log, a mover is ready again or a use has readied anybody."""
    for index in range(first, hints.survey.logged):
        step = hints.log[index]
        if is_units_step(step) and not pos.units[step.unit].acted:
            return True
        if step.action == StepAction.USE:
            ability = pos.abilities[step.ability]
            for row in range(ability.first_effect, ability.end):
                if pos.clauses[row].verb == Verb.READY:
                    return True
    return False


@kernel
def _move_units(pos: Position, hints: Hints, style: Style) -> None:
    """Those who found nothing to do look again, if a later kill may have opened a way."""
    first, side, survey = _line_up(pos, hints, style), pos.turn.to_move, hints.survey
    slot, last_killer, survey.first_look = first, NOBODY, True
    while slot != NOBODY and pos.turn.winner == PLAYING and pos.sides[side].playing:
        if (not survey.first_look and slot == last_killer) or survey.logged + 8 > len(hints.log):
            break
        unit, hint, step = pos.units[slot], hints.units[slot], hints.log[survey.logged]
        ready = not unit.acted and unit.place == Place.ON_BOARD and unit.side == side
        if ready and (hint.tempted or survey.first_look):
            choose(pos, hints, slot, style, step)
            if step.action != StepAction.WAIT or step.to != unit.cell:
                carry_out(pos, step)
                survey.logged += 1
            if step.action == StepAction.ATTACK:
                hint.dealt += survey.dealt
                if survey.first_look and pos.units[step.target].place == Place.GONE:
                    last_killer = slot
        slot = hint.next_to_act
        if slot == NOBODY and survey.first_look and last_killer != NOBODY:
            slot, survey.first_look = first, False
    survey.first_look = False


@kernel
def _line_up(pos: Position, hints: Hints, style: Style) -> int:
    """Link the ready units by `next_to_act`, the most urgent first. Gives that one's slot."""
    first = NOBODY
    for slot in range(pos.turn.slots):
        unit, hint = pos.units[slot], hints.units[slot]
        if unit.side != pos.turn.to_move or unit.place != Place.ON_BOARD or unit.acted or hint.idle:
            continue
        hint.urgency = hints.hp_worth[unit.kind] * unit.hp * sway(style, unit.id, NOBODY)
        hint.urgency += WIN * (pos.kinds[unit.kind].farthest > 1)
        before, after = NOBODY, first
        while after != NOBODY and hints.units[after].urgency >= hint.urgency:
            before, after = after, hints.units[after].next_to_act
        hint.next_to_act = after
        if before == NOBODY:
            first = slot
        else:
            hints.units[before].next_to_act = slot
    return first

"""Firing the triggers that a command has set off, as `rules.scripting.triggers` does."""

from hexfront.sim.arrivals import call_up
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import PLAYING, Position
from hexfront.sim.scripting.effects import apply
from hexfront.sim.scripting.facts import NO_CUE, holds
from hexfront.sim.victory import judge_rout


@kernel
def before_command(pos: Position, trial: bool) -> None:
    """Note which conditions hold already, for the triggers that fire only as theirs comes to hold.

    Those are the ones that repeat or, on a view and in a trial, all.
    """
    for number in range(len(pos.triggers)):
        trigger = pos.triggers[number]
        trigger.spent = pos.tallies[number] != 0 and not trigger.repeats
        awaits_change = not trigger.spent and (trigger.repeats or trial or pos.game.is_view)
        trigger.held = holds(pos, trigger, NO_CUE) if awaits_change else False


@kernel
def after_command(pos: Position) -> None:
    """Fire triggers and judge routs, until nothing more happens or the mover's own side is out."""
    scratch = pos.scratch
    first, last = 0 if scratch.moved else 1, scratch.landings
    scratch.moved = scratch.landings = 0
    while True:
        if first > last:
            first = last = NO_CUE
        for cue in range(first, last + 1):
            if cue > first:
                before_command(pos, False)
            _fire_due(pos, cue)
        first = last = NO_CUE
        routed = judge_rout(pos)
        if not routed or (pos.turn.winner == PLAYING and not pos.sides[pos.turn.to_move].playing):
            return


@kernel
def _fire_due(pos: Position, cue: int) -> None:
    """Go round the triggers in laps. After the first, only over those that may have changed."""
    count = len(pos.triggers)
    first, last = 0, count - 1
    while first <= last:
        number, lap_end = first, last
        first, last = count, -1
        while number <= lap_end:
            if _is_due(pos, number, cue):
                trigger = pos.triggers[number]
                if trigger.wins:
                    _fire_failures(pos, cue)
                arrivals = _fire(pos, number)
                low, high = (
                    (0, count - 1) if arrivals else (trigger.first_woken, trigger.last_woken)
                )
                lap_end = max(lap_end, high)
                if low < number:
                    first, last = min(first, low), max(last, min(high, number))
            number += 1


@kernel
def _fire_failures(pos: Position, cue: int) -> None:
    """An objective that has failed by now is not overtaken by a win."""
    for number in range(len(pos.triggers)):
        if pos.triggers[number].fails and _is_due(pos, number, cue):
            _fire(pos, number)


@kernel
def _is_due(pos: Position, number: int, cue: int) -> bool:
    trigger = pos.triggers[number]
    if trigger.spent:
        return False
    was, trigger.held = trigger.held, holds(pos, trigger, cue)
    return trigger.held != 0 and not was


@kernel
def _fire(pos: Position, number: int) -> bool:
    """Tells whether any reserves were waiting for it."""
    trigger = pos.triggers[number]
    trigger.spent = pos.tallies[number] = 1
    arrivals = trigger.name != 0 and call_up(pos, trigger.name)
    for row in range(trigger.first_effect, trigger.end):
        apply(pos, pos.clauses[row])
    return arrivals

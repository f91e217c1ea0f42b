"""Firing the triggers that a command has set off, as `rules.scripting.triggers` does."""

from hexfront.sim.arrivals import call_up
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import NOBODY, PLAYING, Position, Step, StepAction
from hexfront.sim.script import SHIFT, Clause, Verb
from hexfront.sim.scripting.effects import apply
from hexfront.sim.scripting.facts import NO_CUE, holds, mark_it
from hexfront.sim.subjects import cue_shift
from hexfront.sim.victory import judge_rout


@kernel
def before_command(pos: Position, trial: bool) -> None:
    """Note which conditions hold already, for the triggers that fire only as theirs comes to hold.

    Those are the ones that repeat or, on a view and in a trial, all.
    """
    number = 0
    while number < len(pos.triggers):
        _note_state(pos, number, trial)
        number = _after(pos, number)


@kernel
def _note_state(pos: Position, number: int, trial: bool) -> None:
    trigger = pos.triggers[number]
    trigger.spent = pos.tallies[number] != 0 and not trigger.repeats
    awaits_change = not trigger.spent and (trigger.repeats or trial or pos.game.is_view)
    trigger.held = holds(pos, trigger, NO_CUE) if awaits_change else False


@kernel
def _after(pos: Position, number: int) -> int:
    """The next trigger that the command in hand may concern."""
    return pos.triggers[number].next_loose if pos.scratch.quiet else number + 1


@kernel
def is_quiet(pos: Position, step: Step) -> bool:
    """Whether the order, which is about to be played, leaves every watched hex as it is."""
    if pos.game.occasions or pos.turn.miners:
        return False
    if step.action != StepAction.WAIT and step.action != StepAction.ATTACK:
        return False
    unit = pos.units[step.unit]
    target = pos.units[step.target] if step.action == StepAction.ATTACK else unit
    watched = pos.hexes[unit.cell].watched | pos.hexes[step.to].watched
    return not (watched or pos.hexes[target.cell].watched or unit.vip or target.vip)


@kernel
def _stir(pos: Position) -> None:
    """More is happening than the quiet command did, so the tied triggers must be heeded too."""
    for number in range(1, len(pos.triggers) if pos.scratch.quiet else 0):
        if pos.triggers[number].tied:
            _note_state(pos, number, False)
    pos.scratch.quiet = 0


@kernel
def after_command(pos: Position, trial: bool) -> None:
    """Fire triggers and judge routs, until nothing more happens or the mover's own side is out."""
    scratch = pos.scratch
    first, last = 0 if scratch.moved else 1, scratch.landings
    scratch.moved = scratch.landings = 0
    while True:
        if first > last:
            first = last = NO_CUE
        own_shifts = scratch.shifts
        for cue in range(first, last + 1):
            if cue > first:
                before_command(pos, trial)
            _fire_due(pos, cue, False)
        _follow_shifts(pos, 0, own_shifts, False, trial)
        _follow_shifts(pos, own_shifts, scratch.shifts, True, trial)
        first, last, scratch.shifts = NO_CUE, NO_CUE, 0
        routed = judge_rout(pos)
        if routed:
            _stir(pos)
        scratch.quiet = 0
        if not routed or (pos.turn.winner == PLAYING and not pos.sides[pos.turn.to_move].playing):
            return


@kernel
def _follow_shifts(pos: Position, first: int, end: int, scripted: bool, trial: bool) -> None:
    """Those that are `scripted` were made by triggers, and set off none that moves units."""
    for index in range(first, end):
        if cue_shift(pos, index):
            before_command(pos, trial)
            _fire_due(pos, SHIFT, scripted)


@kernel
def _fire_due(pos: Position, cue: int, scripted: bool) -> None:
    """Go round the triggers in laps. After the first, only over those that may have changed."""
    count = len(pos.triggers)
    first, last = 0, count - 1
    while first <= last:
        number, lap_end = first, last
        first, last = count, -1
        while number <= lap_end:
            heard = NO_CUE if scripted and pos.triggers[number].moves_units else cue
            if _is_due(pos, number, heard):
                _stir(pos)
                if pos.triggers[number].wins:
                    _fire_failures(pos, cue)
                low, high = _fire(pos, number, heard)
                lap_end = max(lap_end, high)
                if low < number:
                    first, last = min(first, low), max(last, min(high, number))
            number = _after(pos, number)


@kernel
def _fire_failures(pos: Position, cue: int) -> None:
    """An objective that has failed by now is not overtaken by a win."""
    for number in range(len(pos.triggers)):
        if pos.triggers[number].fails and _is_due(pos, number, cue):
            _fire(pos, number, cue)


@kernel
def _is_due(pos: Position, number: int, cue: int) -> bool:
    trigger = pos.triggers[number]
    if trigger.spent:
        return False
    was, trigger.held = trigger.held, holds(pos, trigger, cue)
    return trigger.held != 0 and not was


@kernel
def _fire(pos: Position, number: int, cue: int) -> tuple[int, int]:
    """Fire a trigger, and give the first and the last trigger whose condition that may change."""
    trigger, last = pos.triggers[number], len(pos.triggers) - 1
    trigger.spent = pos.tallies[number] = 1
    if trigger.uses_it:
        mark_it(pos, trigger, cue)
    arrivals = trigger.name != 0 and call_up(pos, trigger.name)
    low, high = (0, last) if arrivals else (last + 1, -1)
    for row in range(trigger.first_effect, trigger.end):
        effect = pos.clauses[row]
        if effect.first_asker == NOBODY:
            low, high = 0, last
            apply(pos, effect)
            continue
        before = _first_unmet(pos, effect)
        apply(pos, effect)
        after = _first_unmet(pos, effect)
        for index in range(min(before, after), max(before, after)):
            asker = pos.clauses[int(pos.lists[index])].trigger
            low, high = min(low, asker), max(high, asker)
    for slot in range(pos.turn.slots if trigger.uses_it else 0):
        pos.units[slot].is_it = 0
    return low, high


@kernel
def _first_unmet(pos: Position, effect: Clause) -> int:
    """Among the effect's askers, the first that asks for more than there is now."""
    of_funds = effect.verb == Verb.FUNDS
    number = pos.sides[effect.side].funds if of_funds else int(pos.tallies[effect.flag])
    first, end = effect.first_asker, effect.end_asker
    while first < end:
        middle = (first + end) // 2
        met = pos.clauses[int(pos.lists[middle])].least <= number
        first, end = (middle + 1, end) if met else (first, middle)
    return first

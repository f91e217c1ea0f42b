"""Every choice of the unit that moves next, each scored with the rest of the plan."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_attack, can_capture, flood
from hexfront.sim.position import (
    ATTACK,
    CAPTURE,
    GUARD,
    NOBODY,
    ON_BOARD,
    UNLOAD,
    WAIT,
    Position,
    distance,
    restore,
)
from hexfront_ai.evaluation.context import Outlook
from hexfront_ai.search.intents import choose_landings
from hexfront_ai.search.trials import BEST, CURRENT, HOPELESS, TRIAL, Search, copy_plan, try_plan


@kernel
def score_choices(p: Position, o: Outlook, s: Search, exactly: bool) -> None:
    """Improve the first step of TRIAL, into BEST. The first choice listed is the planned one.

    Unless asked `exactly`, a choice that cannot be the best may get too high a score.
    """
    progress = s.progress
    s.choice_scores[0] = try_plan(p, o, s, 1, progress.replies, HOPELESS)
    copy_plan(s, TRIAL, CURRENT)
    copy_plan(s, TRIAL, BEST)
    restore(p, s.start)
    s.choices[0], progress.choices = s.steps[0], 1
    list_choices(p, o, s, s.steps[0].unit)
    luck = progress.luck
    for index in range(1, progress.choices):
        copy_plan(s, CURRENT, TRIAL)
        s.steps[0], progress.luck = s.choices[index], luck
        bar = HOPELESS if exactly else s.scores[BEST]
        s.choice_scores[index] = try_plan(p, o, s, 1, progress.replies, bar)
        if s.scores[TRIAL] > s.scores[BEST]:
            copy_plan(s, TRIAL, BEST)


@kernel
def list_choices(p: Position, o: Outlook, s: Search, slot: int) -> None:
    """Add the unit's choices to `s.choices`, as far as there is room. A guard attacks or stays."""
    unit, stops = p.units[slot], flood(p, slot)
    kind, here = p.kinds[unit.kind], p.hexes[unit.cell]
    for other in range(p.turn.slots):
        target = p.units[other]
        hostile = target.team != unit.team and target.place == ON_BOARD
        if hostile and distance(here, p.hexes[target.cell]) <= kind.move + kind.farthest:
            for index in range(stops):
                cell = p.game.reached[index]
                free = index == 0 or p.hexes[cell].unit == NOBODY
                if free and can_attack(p, unit, cell, target):
                    _add(s, slot, cell, ATTACK, other)
    for index in range(1 if unit.stance == GUARD else stops):
        cell = p.game.reached[index]
        free = index == 0 or p.hexes[cell].unit == NOBODY
        if free and can_capture(p, unit, cell):
            _add(s, slot, cell, CAPTURE, NOBODY)
        _add(s, slot, cell, WAIT, NOBODY)
        if free and unit.load and _add(s, slot, cell, UNLOAD, NOBODY):
            s.progress.choices -= not choose_landings(p, o, s.choices[s.progress.choices - 1], 0)


@kernel
def _add(s: Search, slot: int, cell: int, action: int, target: int) -> bool:
    if s.progress.choices == len(s.choices):
        return False
    step = s.choices[s.progress.choices]
    step.unit, step.to, step.action, step.target = slot, cell, action, target
    s.progress.choices += 1
    return True

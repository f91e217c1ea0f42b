"""Every choice of the unit that moves next, each scored with the rest of the plan."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_attack, can_capture, flood
from hexfront.sim.position import (
    GUARD,
    NOBODY,
    Place,
    Position,
    StepAction,
    distance,
    restore,
)
from hexfront_ai.evaluation.context import Context
from hexfront_ai.search.intents import choose_landings
from hexfront_ai.search.trials import HOPELESS, Kept, Search, copy_plan, try_plan


@kernel
def score_choices(pos: Position, ctx: Context, search: Search, exactly: bool) -> None:
    """Improve the first step of TRIAL, into BEST. The first choice listed is the planned one.

    Unless asked `exactly`, a choice that cannot be the best may get too high a score.
    """
    counters = search.counters
    search.choice_scores[0] = try_plan(pos, ctx, search, 1, counters.replies, HOPELESS)
    copy_plan(search, Kept.TRIAL, Kept.CURRENT)
    copy_plan(search, Kept.TRIAL, Kept.BEST)
    restore(pos, search.start)
    search.choices[0], counters.choices = search.steps[0], 1
    list_choices(pos, ctx, search, search.steps[0].unit)
    seed = counters.seed
    for index in range(1, counters.choices):
        copy_plan(search, Kept.CURRENT, Kept.TRIAL)
        search.steps[0], counters.seed = search.choices[index], seed
        bar = HOPELESS if exactly else search.scores[Kept.BEST]
        search.choice_scores[index] = try_plan(pos, ctx, search, 1, counters.replies, bar)
        if search.scores[Kept.TRIAL] > search.scores[Kept.BEST]:
            copy_plan(search, Kept.TRIAL, Kept.BEST)


@kernel
def list_choices(pos: Position, ctx: Context, search: Search, slot: int) -> None:
    """Add the unit's choices to `s.choices`, as far as there is room. A guard attacks or stays."""
    unit, stops = pos.units[slot], flood(pos, slot)
    kind, here = pos.kinds[unit.kind], pos.hexes[unit.cell]
    for other in range(pos.turn.slots):
        target = pos.units[other]
        hostile = target.team != unit.team and target.place == Place.ON_BOARD
        if hostile and distance(here, pos.hexes[target.cell]) <= kind.move + kind.farthest:
            for index in range(stops):
                cell = pos.game.reached[index]
                free = index == 0 or pos.hexes[cell].unit == NOBODY
                if free and can_attack(pos, unit, cell, target):
                    _add(search, slot, cell, StepAction.ATTACK, other)
    if unit.stance == GUARD:
        stops = 1
    for index in range(stops):
        cell = pos.game.reached[index]
        free = index == 0 or pos.hexes[cell].unit == NOBODY
        if free and can_capture(pos, unit, cell):
            _add(search, slot, cell, StepAction.CAPTURE, NOBODY)
        _add(search, slot, cell, StepAction.WAIT, NOBODY)
        if free and unit.load and _add(search, slot, cell, StepAction.UNLOAD, NOBODY):
            search.counters.choices -= not choose_landings(
                pos, ctx, search.choices[search.counters.choices - 1], 0
            )


@kernel
def _add(search: Search, slot: int, cell: int, action: StepAction, target: int) -> bool:
    if search.counters.choices == len(search.choices):
        return False
    step = search.choices[search.counters.choices]
    step.unit, step.to, step.action, step.target = slot, cell, action, target
    search.counters.choices += 1
    return True

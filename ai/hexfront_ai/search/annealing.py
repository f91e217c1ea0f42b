"""Simulated annealing of a squad's plan: change it at random, and keep what is not much worse."""

from typing import assert_never

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import (
    MOST_CARGO,
    Position,
    Step,
    StepAction,
    restore,
)
from hexfront_ai.evaluation.context import Context
from hexfront_ai.search.mutations import mutate
from hexfront_ai.search.replies import refute
from hexfront_ai.search.trials import (
    HOPELESS,
    PLANS,
    Kept,
    Search,
    copy_plan,
    draw,
    play_plan,
    score_turn,
    try_plan,
)


@kernel
def anneal(pos: Position, ctx: Context, search: Search) -> None:
    """Improve the plan TRIAL into BEST. The enemy gets its own search against each plan that leads.

    Without that, the search finds the plan that a greedy reply happens to handle worst.
    """
    counters = search.counters
    try_plan(pos, ctx, search, 1, counters.replies, HOPELESS)
    copy_plan(search, Kept.TRIAL, Kept.BEST)
    for phase in range(counters.phases + 1):
        if phase:
            _climb(pos, ctx, search, ctx.weights.heat * (1 - (phase - 1) / counters.phases))
        _reject(search, Kept.BEST)
        if refute(pos, ctx, search):
            # A plan that lost the lead may stand up better to the new reply.
            search.scores[Kept.BEST] = HOPELESS
            for plan in range(Kept.FIRST_REJECTED, Kept.FIRST_REJECTED + counters.rejected):
                copy_plan(search, plan, Kept.TRIAL)
                score = try_plan(pos, ctx, search, counters.replies, counters.replies, HOPELESS)
                search.scores[plan] = min(search.scores[plan], score)
                if search.scores[plan] >= search.scores[Kept.BEST]:
                    copy_plan(search, plan, Kept.BEST)


@kernel
def _climb(pos: Position, ctx: Context, search: Search, heat: float) -> None:
    counters = search.counters
    tries = counters.budget // counters.phases
    copy_plan(search, Kept.BEST, Kept.CURRENT)
    for count in range(tries):
        bar = search.scores[Kept.CURRENT] - heat * (1 - count / tries) * draw(counters, 1024) / 1024
        copy_plan(search, Kept.CURRENT, Kept.TRIAL)
        restore(pos, search.start)
        mutate(pos, ctx, search)
        play_plan(pos, ctx, search)
        if _is_unchanged(search):
            continue
        search.scores[Kept.TRIAL] = score_turn(pos, ctx, search, 1, counters.replies, bar)
        if search.scores[Kept.TRIAL] >= bar:
            copy_plan(search, Kept.TRIAL, Kept.CURRENT)
            if search.scores[Kept.TRIAL] > search.scores[Kept.BEST]:
                copy_plan(search, Kept.TRIAL, Kept.BEST)


@kernel
def _reject(search: Search, plan: int) -> None:
    """Keep it to be shown, should it not be the last word."""
    if Kept.FIRST_REJECTED + search.counters.rejected < PLANS:
        copy_plan(search, plan, Kept.FIRST_REJECTED + search.counters.rejected)
        search.counters.rejected += 1


@kernel
def _is_unchanged(search: Search) -> bool:
    """Whether TRIAL is the same plan as CURRENT."""
    length, index = search.counters.length, 0
    while index < length and _same(
        search.steps[index], search.steps[Kept.CURRENT * length + index]
    ):
        index += 1
    return index == length


@kernel
def _same(new: Step, old: Step) -> bool:
    if new.unit != old.unit or new.action != old.action:
        return False
    match new.action:
        case StepAction.SKIP | StepAction.POWER:
            return True
        case StepAction.WAIT | StepAction.CAPTURE:
            return new.to == old.to
        case StepAction.ATTACK | StepAction.BUY:
            return new.to == old.to and new.target == old.target
        case StepAction.UNLOAD:
            same = new.to == old.to
            for place in range(MOST_CARGO):
                same = same and new.drops[place] == old.drops[place]
            return same
        case _:
            assert_never(new.action)

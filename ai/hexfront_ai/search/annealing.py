"""The search for a squad's plan: change it at random, and keep what is not much worse."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import ATTACK, BUY, MOST_CARGO, SKIP, UNLOAD, Position, restore
from hexfront_ai.evaluation.context import Outlook
from hexfront_ai.search.mutations import mutate
from hexfront_ai.search.replies import refute
from hexfront_ai.search.trials import (
    BEST,
    CURRENT,
    FIRST_REJECTED,
    HOPELESS,
    PLANS,
    TRIAL,
    Search,
    copy_plan,
    draw,
    play_plan,
    score_turn,
    try_plan,
)


@kernel
def anneal(p: Position, o: Outlook, s: Search) -> None:
    """Improve the plan TRIAL into BEST. The enemy gets its own search against each plan that leads.

    Without that, the search finds the plan that a greedy reply happens to handle worst.
    """
    progress = s.progress
    try_plan(p, o, s, 1, progress.replies, HOPELESS)
    copy_plan(s, TRIAL, BEST)
    for phase in range(progress.phases + 1):
        if phase:
            _climb(p, o, s, o.weights.heat * (1 - (phase - 1) / progress.phases))
        _reject(s, BEST)
        if refute(p, o, s):
            # A plan that lost the lead may stand up better to the new reply.
            s.scores[BEST] = HOPELESS
            for plan in range(FIRST_REJECTED, FIRST_REJECTED + progress.rejected):
                copy_plan(s, plan, TRIAL)
                score = try_plan(p, o, s, progress.replies, progress.replies, HOPELESS)
                s.scores[plan] = min(s.scores[plan], score)
                if s.scores[plan] >= s.scores[BEST]:
                    copy_plan(s, plan, BEST)


@kernel
def _climb(p: Position, o: Outlook, s: Search, heat: float) -> None:
    progress = s.progress
    tries = progress.budget // progress.phases
    copy_plan(s, BEST, CURRENT)
    for count in range(tries):
        bar = s.scores[CURRENT] - heat * (1 - count / tries) * draw(progress, 1024) / 1024
        copy_plan(s, CURRENT, TRIAL)
        restore(p, s.start)
        mutate(p, o, s)
        play_plan(p, o, s)
        if _differences(s, CURRENT) == 0:
            continue
        s.scores[TRIAL] = score_turn(p, o, s, 1, progress.replies, bar)
        if s.scores[TRIAL] >= bar:
            copy_plan(s, TRIAL, CURRENT)
            if s.scores[TRIAL] > s.scores[BEST]:
                copy_plan(s, TRIAL, BEST)


@kernel
def _reject(s: Search, plan: int) -> None:
    """Keep it to be shown, should it not be the last word."""
    if FIRST_REJECTED + s.progress.rejected < PLANS:
        copy_plan(s, plan, FIRST_REJECTED + s.progress.rejected)
        s.progress.rejected += 1


@kernel
def _differences(s: Search, plan: int) -> int:
    """How many steps of TRIAL are not those of `plan`."""
    count = 0
    for index in range(s.progress.length):
        new, old = s.steps[index], s.steps[plan * s.progress.length + index]
        same = new.unit == old.unit and new.action == old.action
        same = same and (new.to == old.to or new.action == SKIP)
        if new.action == ATTACK or new.action == BUY:
            same = same and new.target == old.target
        for place in range(MOST_CARGO if new.action == UNLOAD else 0):
            same = same and new.drops[place] == old.drops[place]
        count += not same
    return count

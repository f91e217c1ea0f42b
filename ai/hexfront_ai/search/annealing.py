"""The search for a squad's plan: change it at random, and keep what is not much worse."""

from hexfront.sim.compiling import kernel
from hexfront.sim.position import ATTACK, BUY, MOST_CARGO, SKIP, UNLOAD, Position, restore
from hexfront_ai.search.mutations import mutate
from hexfront_ai.search.outlook import Outlook
from hexfront_ai.search.trials import (
    BEST,
    CURRENT,
    FIRST_REJECTED,
    HOPELESS,
    MOST_REPLIES,
    PLANS,
    TRIAL,
    Search,
    copy_plan,
    draw,
    play_plan,
    score_turn,
    try_plan,
)

_PHASES = 4
_REPLY_SHARE = 16
"""After each phase but the last, the enemy gets one part in this many of its budget."""


@kernel
def anneal(p: Position, o: Outlook, s: Search) -> None:
    """Improve the plan TRIAL into BEST. Between phases, the enemy looks for a better reply."""
    progress = s.progress
    try_plan(p, o, s, 1, progress.replies, HOPELESS)
    copy_plan(s, TRIAL, BEST)
    _reject(s, TRIAL)
    each = progress.budget // _PHASES
    for phase in range(_PHASES):
        copy_plan(s, BEST, CURRENT)
        for count in range(each):
            heat = o.weights.heat * (1 - (phase * each + count) / progress.budget)
            bar = s.scores[CURRENT] - heat * draw(progress, 1024) / 1024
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
        if phase < _PHASES - 1:
            _reject(s, BEST)
            _refute(p, o, s, 1 + each // _REPLY_SHARE)
    # A plan that lost the lead may stand up better to the replies that were found since.
    for plan in range(FIRST_REJECTED, FIRST_REJECTED + progress.rejected):
        copy_plan(s, plan, TRIAL)
        if try_plan(p, o, s, 1, progress.replies, s.scores[BEST]) > s.scores[BEST]:
            copy_plan(s, TRIAL, BEST)


@kernel
def _refute(p: Position, o: Outlook, s: Search, attempts: int) -> None:
    """Add the style of reply that does BEST most harm, if it is worse than those we know."""
    progress, spare = s.progress, MOST_REPLIES + 1
    place = min(progress.replies + 1, MOST_REPLIES)
    for _ in range(attempts if progress.replied > progress.reply_start else 0):
        style = s.styles[spare]
        style.seed, style.noise = draw(progress, 1 << 20), 0.25 * (1 + draw(progress, 3))
        style.kill, style.threshold = 0.25 * draw(progress, 5), draw(progress, 4) - 1.0
        style.advances = 0
        copy_plan(s, BEST, TRIAL)
        if try_plan(p, o, s, spare, spare, HOPELESS) < s.scores[BEST] - 0.1:
            s.styles[place], progress.replies, s.scores[BEST] = style, place, s.scores[TRIAL]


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

"""The search for one turn: a few anneals, and then revisions against the enemy's own search."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import Position
from hexfront.sim.snapshots import save
from hexfront_ai.evaluation.context import Context
from hexfront_ai.evaluation.value import Depth, evaluate
from hexfront_ai.profile.weights import MOST_PHASES
from hexfront_ai.search.annealing import anneal, plans_for
from hexfront_ai.search.choices import list_choices
from hexfront_ai.search.drafting import draft, survey_enemy
from hexfront_ai.search.history import learn
from hexfront_ai.search.mutations import mutate
from hexfront_ai.search.plans import HOPELESS, Kept, Search, Timing, copy_plan
from hexfront_ai.search.replies import face_replies
from hexfront_ai.search.trials import forget_scores, try_change, try_plan

_LEAST_ANNEAL = 30
"""The budget is shared among fewer anneals rather than give one less than this."""
_POLISHED = 40
"""With this budget for an anneal, the last revision tries every choice of each unit."""
_REVISION = 0.45
"""A revision's budget, as a share of an anneal's."""
_LEEWAY = 0.15
"""In log-odds. A change that costs more against the greedy reply is tried against no other."""


@kernel
def think(pos: Position, ctx: Context, search: Search, rival: Search, drafted: bool) -> None:
    """Find a plan, and leave it as TRIAL. If `drafted`, TRIAL holds a first draft."""
    counters = search.counters
    begin_search(pos, ctx, search)
    if not drafted:
        draft(pos, ctx, search)
    try_plan(pos, ctx, search)
    copy_plan(search, Kept.TRIAL, Kept.DRAFT)
    phases = max(1, min(counters.phases, counters.budget // _LEAST_ANNEAL))
    budget, counters.candidates = counters.budget // phases, 0
    replies = int(counters.replies * budget) if budget >= _LEAST_ANNEAL and counters.trust else 0
    for phase in range(phases):
        _anneal_draft(pos, ctx, search, phase, budget)
        _propose(pos, ctx, search, rival, replies)
    for _ in range(min(counters.revisions, phases + 1, MOST_PHASES - phases - 1) if replies else 0):
        if _revise(pos, ctx, search, rival, int(_REVISION * budget)):
            _propose(pos, ctx, search, rival, replies)
    if budget >= _POLISHED and _polish(pos, ctx, search, rival):
        _propose(pos, ctx, search, rival, replies)
    copy_plan(search, counters.chosen, Kept.TRIAL)


@kernel
def begin_search(pos: Position, ctx: Context, search: Search) -> None:
    """Note the start, and what all plans from it share. Only the first call sets the size."""
    save(pos, search.start)
    forget_scores(search)
    search.counters.searches += 1
    search.counters.enough = -HOPELESS
    if not ctx.viewpoint.held_size:
        evaluate(pos, ctx, Depth.STANDING)
        ctx.viewpoint.held_size = ctx.viewpoint.own_size
    survey_enemy(pos, ctx, search)


@kernel
def _anneal_draft(pos: Position, ctx: Context, search: Search, phase: int, budget: int) -> None:
    """Every other anneal begins from greedy orders, and two in three with the officer's power."""
    copy_plan(search, Kept.DRAFT, Kept.TRIAL)
    if phase % 2:
        draft(pos, ctx, search)
    if search.counters.may_power and phase % 3 != 1:
        readies = pos.game.power_readies[pos.turn.to_move]
        search.plans[Kept.TRIAL].timing = Timing.LAST if readies else Timing.FIRST
    anneal(pos, ctx, search, budget)


@kernel
def _propose(pos: Position, ctx: Context, search: Search, rival: Search, replies: int) -> None:
    """Make BEST a candidate, search the reply to it, and choose afresh among all candidates."""
    counters, newest = search.counters, Kept.FIRST_CANDIDATE + search.counters.candidates
    copy_plan(search, Kept.BEST, Kept.TRIAL)
    best = face_replies(pos, ctx, search, rival, HOPELESS, replies)
    copy_plan(search, Kept.TRIAL, newest)
    counters.candidates, counters.chosen = counters.candidates + 1, newest
    for kept in range(Kept.FIRST_CANDIDATE, newest):
        # A further reply can only make a plan worse.
        if search.plans[kept].score + search.plans[kept].correction > best:
            copy_plan(search, kept, Kept.TRIAL)
            total = face_replies(pos, ctx, search, rival, HOPELESS, 0)
            if total > best:
                counters.chosen, best = kept, total
            copy_plan(search, Kept.TRIAL, kept)


@kernel
def _revise(pos: Position, ctx: Context, search: Search, rival: Search, budget: int) -> bool:
    """Improve the chosen plan against the known replies, into BEST. False if it cannot."""
    revised = False
    copy_plan(search, search.counters.chosen, Kept.BEST)
    for _ in range(plans_for(search.counters, budget)):
        copy_plan(search, Kept.BEST, Kept.TRIAL)
        mutate(pos, ctx, search)
        revised |= _keep_if_better(pos, ctx, search, rival)
    return revised


@kernel
def _polish(pos: Position, ctx: Context, search: Search, rival: Search) -> bool:
    """As `_revise`, by trying each choice of each unit in turn."""
    counters, revised = search.counters, False
    copy_plan(search, counters.chosen, Kept.BEST)
    for index in range(counters.squad):
        counters.choices = 0
        list_choices(pos, ctx, search, search.steps[Kept.BEST * counters.length + index].unit)
        for choice in range(counters.choices):
            copy_plan(search, Kept.BEST, Kept.TRIAL)
            search.steps[index] = search.choices[choice]
            revised |= _keep_if_better(pos, ctx, search, rival)
    return revised


@kernel
def _keep_if_better(pos: Position, ctx: Context, search: Search, rival: Search) -> bool:
    """Copy TRIAL over BEST if it scores more against the known replies."""
    best, currency = search.plans[Kept.BEST], ctx.viewpoint.currency
    search.counters.replies_known = rival.counters.known
    score = try_change(pos, ctx, search, Kept.BEST, 0.0)
    if score == HOPELESS:
        return False
    gain, leeway = score - best.score, _LEEWAY * currency * ctx.viewpoint.held_size
    if gain and gain > -leeway:
        bar = best.score + best.correction
        gain = face_replies(pos, ctx, search, rival, bar, 0) - bar
    learn(search, Kept.BEST, gain / currency)
    if gain > 0:
        copy_plan(search, Kept.TRIAL, Kept.BEST)
    return gain > 0

"""The search for one turn: a few anneals, and the enemy's own search against each one's plan."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import Position
from hexfront.sim.snapshots import restore, save
from hexfront_ai.evaluation.context import TEAMS, Context, SetTerm, goes_on, look_from
from hexfront_ai.evaluation.value import Depth, evaluate
from hexfront_ai.rollout.choosing import WIN
from hexfront_ai.search.annealing import POLISHED, anneal
from hexfront_ai.search.drafting import draft, enlist, survey_enemy
from hexfront_ai.search.trials import (
    Kept,
    Search,
    Timing,
    copy_plan,
    forget_scores,
    play_plan,
    try_plan,
)

_WORST_SURPRISE = 6.0
"""The most log-odds that a searched reply can take off a plan, lest one find outweigh all else."""


@kernel
def think(pos: Position, ctx: Context, search: Search, rival: Search, drafted: bool) -> None:
    """Find a plan, and leave it as TRIAL. If `drafted`, TRIAL holds a first draft."""
    counters, plans = search.counters, search.plans
    begin_search(pos, ctx, search)
    if not drafted:
        draft(pos, ctx, search)
    try_plan(pos, ctx, search)
    copy_plan(search, Kept.TRIAL, Kept.DRAFT)
    counters.candidates = max(1, min(counters.phases, counters.budget // POLISHED))
    budget, counters.chosen = counters.budget // counters.candidates, Kept.FIRST_CANDIDATE
    for phase in range(counters.candidates):
        copy_plan(search, Kept.DRAFT, Kept.TRIAL)
        if phase % 2:
            draft(pos, ctx, search)
        if counters.may_power and phase % 3 != 1:
            readies = pos.game.power_readies[pos.turn.to_move]
            plans[Kept.TRIAL].timing = Timing.LAST if readies else Timing.FIRST
        anneal(pos, ctx, search, budget)
        kept = Kept.FIRST_CANDIDATE + phase
        copy_plan(search, Kept.BEST, kept)
        if counters.candidates > 1 and counters.replies:
            copy_plan(search, Kept.BEST, Kept.TRIAL)
            plans[kept].seed = counters.seed
            plans[kept].correction = search_reply(pos, ctx, search, rival)
        chosen = plans[counters.chosen]
        if plans[kept].score + plans[kept].correction > chosen.score + chosen.correction:
            counters.chosen = kept
    copy_plan(search, counters.chosen, Kept.TRIAL)


@kernel
def begin_search(pos: Position, ctx: Context, search: Search) -> None:
    """Note the start, and what all plans from it share. Only the first call sets the size."""
    save(pos, search.start)
    forget_scores(search)
    if not ctx.viewpoint.held_size:
        evaluate(pos, ctx, Depth.STANDING)
        ctx.viewpoint.held_size = ctx.viewpoint.own_size
    survey_enemy(pos, ctx, search)


@kernel
def search_reply(pos: Position, ctx: Context, search: Search, rival: Search) -> float:
    """What TRIAL's score gains if the next side searches its reply.

    Without this, the search finds the plan that a greedy reply happens to handle worst.
    """
    viewpoint, counters = ctx.viewpoint, search.counters
    side, urge, boldness = viewpoint.side, viewpoint.urge, viewpoint.boldness
    play_plan(pos, ctx, search)
    if not goes_on(pos, viewpoint) or not _is_a_duel(pos, ctx):
        restore(pos, search.start)
        return 0.0
    save(pos, rival.start)
    greedy = evaluate(pos, ctx, Depth.ROLLOUTS) - viewpoint.terms[SetTerm.STRANDED]
    greedy -= viewpoint.terms[SetTerm.APPROACH] + viewpoint.terms[SetTerm.TEMPO]
    restore(pos, rival.start)
    look_from(pos, viewpoint, pos.turn.to_move)
    viewpoint.urge = viewpoint.boldness = 0.0
    rival.counters.seed = counters.seed
    enlist(pos, ctx, rival)
    begin_search(pos, ctx, rival)
    draft(pos, ctx, rival)
    anneal(pos, ctx, rival, int(counters.replies * counters.budget / counters.candidates))
    searched = -rival.plans[Kept.BEST].score
    restore(pos, search.start)
    look_from(pos, viewpoint, side)
    viewpoint.urge, viewpoint.boldness = urge, boldness
    limit = _WORST_SURPRISE * viewpoint.held_size * viewpoint.currency
    # A reply that wins outright is no guess.
    return counters.trust * max(
        -WIN if searched < -WIN / 2 else -limit, min(limit, searched - greedy)
    )


@kernel
def _is_a_duel(pos: Position, ctx: Context) -> bool:
    """Whether the side to move is our only rival's, so that its gain is just our loss."""
    favour, rivals = ctx.viewpoint.favour, 0
    for team in range(TEAMS):
        rivals += favour[team] < 0
    return rivals == 1 and favour[pos.sides[pos.turn.to_move].team] < 0

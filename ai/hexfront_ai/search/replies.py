"""The enemy's own search against a plan, and the replies that it has found so far.

Without it, a search finds the plan that a greedy reply happens to handle worst. A reply that hurts
one plan mostly hurts the next, so each is kept and tried first, as killer moves are in chess.
"""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import Position, Step, StepAction, is_units_step
from hexfront.sim.snapshots import restore, save
from hexfront_ai.evaluation.context import TEAMS, Context, goes_on, look_from
from hexfront_ai.profile.weights import MOST_PHASES
from hexfront_ai.rollout.choosing import WIN
from hexfront_ai.search.annealing import anneal, keep_if_best
from hexfront_ai.search.drafting import draft, enlist, survey_enemy
from hexfront_ai.search.intents import Intent
from hexfront_ai.search.mutations import reorder
from hexfront_ai.search.plans import HOPELESS, PLANS, Kept, Search, copy_plan
from hexfront_ai.search.trials import play_plan, try_plan

_WORST_SURPRISE = 6.0
"""The most log-odds that a searched reply can take off a plan, lest one find outweigh all else."""


@kernel
def face_replies(
    pos: Position, ctx: Context, search: Search, rival: Search, bar: float, budget: int
) -> float:
    """Give TRIAL, which has been tried, its correction for the best reply. Gives its total.

    The known replies are tried, and then a new one is searched with `budget` plans for each step.
    It stops once the total is known to be below `bar`. The best reply is left as the rival's BEST.
    """
    viewpoint, counters, note = ctx.viewpoint, search.counters, search.plans[Kept.TRIAL]
    side, urge, boldness = viewpoint.side, viewpoint.urge, viewpoint.boldness
    note.correction = 0.0
    if not (budget or rival.counters.known):
        return note.score
    rival.plans[Kept.BEST].score = HOPELESS
    play_plan(pos, ctx, search)
    if goes_on(pos, viewpoint) and _is_a_duel(pos, ctx):
        save(pos, rival.start)
        look_from(pos, viewpoint, pos.turn.to_move)
        viewpoint.urge = viewpoint.boldness = 0.0
        rival.counters.enough = (note.score - bar) / counters.trust - note.worth
        _try_known(pos, ctx, rival)
        if budget and rival.plans[Kept.BEST].score < rival.counters.enough:
            rival.counters.seed = counters.seed
            _search_anew(pos, ctx, rival, budget)
    if rival.plans[Kept.BEST].score != HOPELESS:
        searched = -rival.plans[Kept.BEST].score
        limit = _WORST_SURPRISE * viewpoint.held_size * viewpoint.currency
        # A reply that wins outright is no guess.
        change = max(-WIN if searched < -WIN / 2 else -limit, min(limit, searched - note.worth))
        note.correction = counters.trust * change
    restore(pos, search.start)
    look_from(pos, viewpoint, side)
    viewpoint.urge, viewpoint.boldness = urge, boldness
    return note.score + note.correction


@kernel
def _is_a_duel(pos: Position, ctx: Context) -> bool:
    """Whether the side to move is our only rival's, so that its gain is just our loss."""
    favour, rivals = ctx.viewpoint.favour, 0
    for team in range(TEAMS):
        rivals += favour[team] < 0
    return rivals == 1 and favour[pos.sides[pos.turn.to_move].team] < 0


@kernel
def _try_known(pos: Position, ctx: Context, rival: Search) -> None:
    """The newest first, since each was found in spite of those before it."""
    counters = rival.counters
    enlist(pos, ctx, rival)
    for age in range(min(counters.known, MOST_PHASES)):
        if rival.plans[Kept.BEST].score < counters.enough:
            _recall(pos, ctx, rival, counters.known - 1 - age)
            counters.seed = 0
            try_plan(pos, ctx, rival)
            keep_if_best(rival)


@kernel
def _search_anew(pos: Position, ctx: Context, rival: Search, budget: int) -> None:
    known = rival.plans[Kept.BEST].score
    survey_enemy(pos, ctx, rival)
    draft(pos, ctx, rival)
    try_plan(pos, ctx, rival)
    keep_if_best(rival)
    copy_plan(rival, Kept.BEST, Kept.TRIAL)
    anneal(pos, ctx, rival, budget)
    if rival.plans[Kept.BEST].score > known:
        counters = rival.counters
        kept = Kept.FIRST_CANDIDATE + counters.known % MOST_PHASES
        for index in range(counters.length):
            step = rival.steps[Kept.BEST * counters.length + index]
            rival.steps[_first_row(rival, kept) + index] = step
        rival.plans[kept] = rival.plans[Kept.BEST]
        rival.plans[kept].length = counters.length
        counters.known += 1


@kernel
def _first_row(rival: Search, kept: int) -> int:
    """Replies to different plans differ in length, so each has room for the longest."""
    return kept * (len(rival.steps) // PLANS)


@kernel
def _recall(pos: Position, ctx: Context, rival: Search, number: int) -> None:
    """Make TRIAL a known reply. The units that it did not have move last, and greedily."""
    kept, placed = Kept.FIRST_CANDIDATE + number % MOST_PHASES, 0
    enlist(pos, ctx, rival)
    draft(pos, ctx, rival)
    for slot in rival.members[: rival.counters.squad]:
        ctx.goals[slot].quarry = pos.units[slot].cell  # the enemy is not surveyed for this
    rival.plans[Kept.TRIAL].timing = rival.plans[kept].timing
    for index in range(rival.plans[kept].length):
        step = rival.steps[_first_row(rival, kept) + index]
        aimless = step.action == StepAction.ATTACK and step.target >= pos.turn.slots
        if not is_units_step(step):
            _recall_purchase(rival, step)
        elif ctx.goals[step.unit].intent == Intent.GREEDY and not aimless:
            reorder(rival, step.unit, placed)
            rival.steps[placed], ctx.goals[step.unit].intent = step, Intent.KEEP
            placed += 1


@kernel
def _recall_purchase(rival: Search, step: Step) -> None:
    for index in range(rival.counters.squad, rival.counters.length):
        if rival.steps[index].site == step.site:
            rival.steps[index] = step

"""Scoring a plan: after our turn, after the enemy's worst reply, and after our answer to that."""

from enum import IntEnum
from typing import NamedTuple

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats, Record, Table
from hexfront.sim.orders import carry_out
from hexfront.sim.position import PLAYING, Position, Snapshot, Step, StepAction, restore, save
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import Context, Term, clear_terms, note
from hexfront_ai.evaluation.objectives import result
from hexfront_ai.evaluation.raids import weigh_raids
from hexfront_ai.evaluation.terms import evaluate, weigh_posture
from hexfront_ai.profile.weights import MOST_PHASES
from hexfront_ai.rollout.choosing import WIN, scramble
from hexfront_ai.rollout.greedy import play_turn
from hexfront_ai.rollout.hints import Style
from hexfront_ai.search.intents import Intent, settle, settle_purchase


class Kept(IntEnum):
    """The plans that a search keeps. Each is a run of `length` rows in the table of steps."""

    TRIAL = 0
    CURRENT = 1
    BEST = 2
    FIRST_REJECTED = 3


class Moment(IntEnum):
    """The turns after ours at whose end a plan is scored."""

    REPLY = 0
    ANSWER = 1
    COUNTER = 2


PLANS = Kept.FIRST_REJECTED + 1 + MOST_PHASES
MOST_REPLIES = 2 + MOST_PHASES
HOPELESS = -1e9


class Counters(Record):
    """The limits of one search, and how far it has come."""

    length: int
    """A step for each unit of the squad, then one for each building that may build."""
    budget: int
    phases: int
    reply_trials: int
    """How many replies the enemy tries after each phase."""
    seed: int
    replies: int
    """How many of the styles, from the second on, the enemy may reply in."""
    worst: int
    """The style that was worst for the plan scored last."""
    replied: int
    """Rows of the log that hold the enemy's reply, from `reply_start` up to this."""
    reply_start: int
    rejected: int
    choices: int


class Search(NamedTuple):
    """The plans, the styles of reply and the working space of one search."""

    counters: Counters
    steps: Table[Step]
    scores: Floats
    """Of the plans."""
    styles: Table[Style]
    """The first is our own."""
    log: Table[Step]
    fits: Floats
    """What a purchase adds beyond its cost: for each site, a number for each of our kinds."""
    start: Snapshot
    ended: Snapshot
    choices: Table[Step]
    choice_scores: Floats


@kernel
def draw(counters: Counters, sides: int) -> int:
    """A seeded random number, from 0 up to `sides`."""
    counters.seed = scramble(counters.seed + 1)
    return (counters.seed >> 8) % sides


@kernel
def copy_plan(search: Search, source: int, copy: int) -> None:
    """Copy one of the kept plans, with its score, over another."""
    length = search.counters.length
    for index in range(length):
        search.steps[copy * length + index] = search.steps[source * length + index]
    search.scores[copy] = search.scores[source]


@kernel
def play_plan(pos: Position, ctx: Context, search: Search) -> None:
    """Play TRIAL from the start, settling each step as it comes."""
    viewpoint, each = ctx.viewpoint, pos.game.kinds_each
    restore(pos, search.start)
    clear_terms(viewpoint)
    viewpoint.scale = 1.0
    for index in range(search.counters.length):
        step, playing = search.steps[index], goes_on(pos, ctx)
        if index < viewpoint.squad:
            if playing:
                settle(pos, ctx, step, 1 + draw(search.counters, 1 << 20))
                carry_out(pos, step)
            ctx.goals[step.unit].intent = Intent.KEEP
        elif playing:
            settle_purchase(pos, step)
            if step.action == StepAction.BUY:
                carry_out(pos, step)
                note(viewpoint, Term.PURCHASES, search.fits[step.unit * each + step.target % each])


@kernel
def score_turn(
    pos: Position, ctx: Context, search: Search, first: int, last: int, bar: float
) -> float:
    """After `play_plan`: the least score over these styles, or any that is below `bar`."""
    viewpoint, weights, counters = ctx.viewpoint, ctx.weights, search.counters
    counters.reply_start = (
        play_turn(pos, ctx.hints, search.styles[0], search.log, 0) if goes_on(pos, ctx) else 0
    )
    weigh_posture(pos, ctx)
    if pos.turn.winner == PLAYING:
        end_turn(pos)
    note(viewpoint, Term.RESULT, WIN * result(pos, viewpoint))
    evaluate(pos, ctx, 1 - weights.reply)
    weigh_raids(pos, ctx)
    if first != last:
        save(pos, search.ended)
    base, worst = viewpoint.total, -HOPELESS
    # The reply that hurt the last plan most is the likeliest to rule this one out at once.
    likeliest = counters.worst if first <= counters.worst <= last else last
    for count in range(last - first + 1):
        style = first + (likeliest - first + count) % (last - first + 1)
        if count:
            restore(pos, search.ended)
        viewpoint.total = base
        _score_rollout(pos, ctx, search, style)
        if viewpoint.total < worst or (viewpoint.total == worst and style > counters.worst):
            worst, counters.worst = viewpoint.total, style
        if worst < bar:
            break
    return worst


@kernel
def _score_rollout(pos: Position, ctx: Context, search: Search, style: int) -> None:
    """Play on with the enemy in this style, and add each moment's share of the terms."""
    viewpoint, weights, counters = ctx.viewpoint, ctx.weights, search.counters
    share, logged = weights.reply, counters.reply_start
    for moment in (Moment.REPLY, Moment.ANSWER, Moment.COUNTER):
        worth, later = weights.threat, 0.0
        if moment == Moment.REPLY:
            logged = counters.replied = _play_others(pos, ctx, search, style, logged, False)
            worth, later = WIN, weights.answer
        elif moment == Moment.ANSWER:
            if goes_on(pos, ctx):
                logged = play_turn(pos, ctx.hints, search.styles[0], search.log, logged)
            later = weights.counter
        elif weights.counter:
            _play_others(pos, ctx, search, style, logged, True)
        else:
            return
        viewpoint.scale = 1.0
        note(viewpoint, Term.RESULT, worth * result(pos, viewpoint))
        evaluate(pos, ctx, share * (1 - later))
        share *= later


@kernel
def _play_others(
    pos: Position, ctx: Context, search: Search, style: int, logged: int, ours: bool
) -> int:
    """Until our side is to move again. `ours` says that it is still our turn."""
    while goes_on(pos, ctx) and (ours or pos.turn.to_move != ctx.viewpoint.side):
        if not ours:
            friendly = pos.sides[pos.turn.to_move].team == ctx.viewpoint.team
            logged = play_turn(
                pos, ctx.hints, search.styles[0 if friendly else style], search.log, logged
            )
        ours = False
        if pos.turn.winner == PLAYING:
            end_turn(pos)
    return logged


@kernel
def try_plan(
    pos: Position, ctx: Context, search: Search, first: int, last: int, bar: float
) -> float:
    """Play TRIAL and score it, as `score_turn` does."""
    play_plan(pos, ctx, search)
    search.scores[Kept.TRIAL] = score_turn(pos, ctx, search, first, last, bar)
    return float(search.scores[Kept.TRIAL])


@kernel
def goes_on(pos: Position, ctx: Context) -> bool:
    """Whether the game is undecided, with our side still in it."""
    return pos.turn.winner == PLAYING and pos.sides[ctx.viewpoint.side].playing != 0

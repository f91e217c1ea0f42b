"""Scoring a plan: after our turn, after the enemy's worst reply, and after our answer to that."""

from typing import NamedTuple

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats, Record, Table
from hexfront.sim.orders import carry_out
from hexfront.sim.position import BUY, PLAYING, Position, Snapshot, Step, restore, save
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import PURCHASES, RESULT, Outlook, clear_terms, note
from hexfront_ai.evaluation.objectives import result
from hexfront_ai.evaluation.raids import weigh_raids
from hexfront_ai.evaluation.terms import evaluate, weigh_posture
from hexfront_ai.profile.weights import MOST_PHASES
from hexfront_ai.rollout.greedy import DECISIVE, Style, play_turn, scramble
from hexfront_ai.search.intents import settle, settle_purchase

TRIAL, CURRENT, BEST, FIRST_REJECTED = range(4)
"""Plans go by number. Each is a run of `length` rows in the table of steps."""
PLANS = FIRST_REJECTED + 1 + MOST_PHASES
MOST_REPLIES = 2 + MOST_PHASES
HOPELESS = -1e9


class Progress(Record):
    length: int
    """A step for each unit of the squad, then one for each building that may build."""
    budget: int
    phases: int
    objections: int
    """How many replies the enemy tries after each phase."""
    luck: int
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
    progress: Progress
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
def draw(progress: Progress, sides: int) -> int:
    progress.luck = scramble(progress.luck + 1)
    return (progress.luck >> 8) % sides


@kernel
def copy_plan(s: Search, source: int, copy: int) -> None:
    length = s.progress.length
    for index in range(length):
        s.steps[copy * length + index] = s.steps[source * length + index]
    s.scores[copy] = s.scores[source]


@kernel
def play_plan(p: Position, o: Outlook, s: Search) -> None:
    """Play TRIAL from the start, settling each step as it comes."""
    viewpoint, each = o.viewpoint, p.game.kinds_each
    restore(p, s.start)
    clear_terms(viewpoint)
    viewpoint.scale = 1.0
    for index in range(s.progress.length):
        step, playing = s.steps[index], goes_on(p, o)
        if index < viewpoint.squad:
            if playing:
                settle(p, o, step, 1 + draw(s.progress, 1 << 20))
                carry_out(p, step)
            o.members[step.unit].wish = 0
        elif playing:
            settle_purchase(p, step)
            if step.action == BUY:
                carry_out(p, step)
                note(viewpoint, PURCHASES, s.fits[step.unit * each + step.target % each])


@kernel
def score_turn(p: Position, o: Outlook, s: Search, first: int, last: int, bar: float) -> float:
    """After `play_plan`: the least score over these styles, or any that is below `bar`."""
    viewpoint, weights, progress = o.viewpoint, o.weights, s.progress
    progress.reply_start = play_turn(p, s.styles[0], s.log, 0) if goes_on(p, o) else 0
    weigh_posture(p, o)
    if p.turn.winner == PLAYING:
        end_turn(p)
    note(viewpoint, RESULT, DECISIVE * result(p, viewpoint))
    evaluate(p, o, 1 - weights.reply)
    weigh_raids(p, o)
    if first != last:
        save(p, s.ended)
    base, worst = viewpoint.total, -HOPELESS
    # The reply that hurt the last plan most is the likeliest to rule this one out at once.
    likeliest = progress.worst if first <= progress.worst <= last else last
    for count in range(last - first + 1):
        style = first + (likeliest - first + count) % (last - first + 1)
        if count:
            restore(p, s.ended)
        viewpoint.total, share = base, weights.reply
        logged = progress.replied = progress.reply_start
        for moment in range(3 if weights.counter else 2):
            if moment == 1:
                logged = play_turn(p, s.styles[0], s.log, logged) if goes_on(p, o) else logged
            else:
                logged = _play_others(p, o, s, style, logged, moment > 0)
            viewpoint.scale = 1.0
            if moment == 0:
                progress.replied = logged
                note(viewpoint, RESULT, DECISIVE * result(p, viewpoint))
            else:
                note(viewpoint, RESULT, weights.threat * result(p, viewpoint))
            later = weights.answer if moment == 0 else weights.counter if moment == 1 else 0.0
            evaluate(p, o, share * (1 - later))
            share *= later
        if viewpoint.total < worst or (viewpoint.total == worst and style > progress.worst):
            worst, progress.worst = viewpoint.total, style
        if worst < bar:
            break
    return worst


@kernel
def _play_others(p: Position, o: Outlook, s: Search, style: int, logged: int, ours: bool) -> int:
    """Until our side is to move again. `ours` says that it is still our turn."""
    while goes_on(p, o) and (ours or p.turn.to_move != o.viewpoint.side):
        if not ours:
            friendly = p.sides[p.turn.to_move].team == o.viewpoint.team
            logged = play_turn(p, s.styles[0 if friendly else style], s.log, logged)
        ours = False
        if p.turn.winner == PLAYING:
            end_turn(p)
    return logged


@kernel
def try_plan(p: Position, o: Outlook, s: Search, first: int, last: int, bar: float) -> float:
    play_plan(p, o, s)
    s.scores[TRIAL] = score_turn(p, o, s, first, last, bar)
    return float(s.scores[TRIAL])


@kernel
def goes_on(p: Position, o: Outlook) -> bool:
    return p.turn.winner == PLAYING and p.sides[o.viewpoint.side].playing != 0

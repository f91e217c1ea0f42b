"""The one way into the compiled search. Its jobs share most of their code, so it compiles once."""

from enum import IntEnum, auto
from typing import assert_never

from hexfront.sim.compiling.kernels import Entry, Progress, kernel, prepare
from hexfront.sim.orders import carry_out
from hexfront.sim.position import Position, Snapshot, StepAction
from hexfront.sim.snapshots import restore, save
from hexfront_ai.analysis.distances import FILL
from hexfront_ai.evaluation.context import Context, look_from
from hexfront_ai.evaluation.foresight import foresee_wins
from hexfront_ai.evaluation.value import Depth, evaluate, itemise
from hexfront_ai.search.choices import list_choices
from hexfront_ai.search.plans import HOPELESS, Kept, Search, copy_plan
from hexfront_ai.search.quick_games import play_quick_game
from hexfront_ai.search.replies import face_replies
from hexfront_ai.search.self_play import play_game, replay_game
from hexfront_ai.search.stage_gains import play_out
from hexfront_ai.search.stepwise import apply_step, list_commands, play_greedily
from hexfront_ai.search.thinking import begin_search, think
from hexfront_ai.search.trials import play_plan, try_plan


class Job(IntEnum):
    """What the compiled search is asked to do. Those that weigh give rows as `_write` does."""

    FORESEE = auto()
    """Weigh the position as it stands, and say how soon each team would win."""
    JUDGE = auto()
    """Weigh it with the rollouts, for a side that has just moved."""
    WEIGH_CHOICES = auto()
    """Weigh it as it stands after each of the choices, and those of a squad of one."""
    RATE = auto()
    """Weigh TRIAL, and then TRIAL with each choice of its first unit in place of that step.
    The rival's output has what the known replies add to each."""
    TRACE = auto()
    """Weigh TRIAL, and leave its steps and the greedy reply in their logs."""
    THINK = auto()
    REPLY = auto()
    """Play TRIAL and the known reply that is best against it, if any applies, and weigh that.
    The viewpoint is then left as the enemy's."""
    PLAY_OUT = auto()
    PLAY_GAME = auto()
    PLAY_GAME_OUT = auto()
    """Without resigning."""
    REPLAY_GAME = auto()
    PLAY_QUICK_GAME = auto()
    """Play a whole game, whose account is the output. The position is left near its end."""
    TAKE_UP = auto()
    """This and the rest begin from the rival's `start`. What they leave stays, and goes there."""
    LIST_COMMANDS = auto()
    APPLY = auto()
    PLAY_GREEDILY = auto()


@kernel
def run_job(job: Job, pos: Position, ctx: Context, search: Search, rival: Search) -> None:
    """Do one job. Unless it takes up another position, this one is left as it was."""
    save(pos, search.start)
    look_from(pos, ctx.viewpoint, ctx.viewpoint.side)
    match job:
        case Job.FORESEE:
            _write(pos, ctx, search, Depth.STANDING, 0)
            foresee_wins(pos, ctx)
        case Job.JUDGE:
            _write(pos, ctx, search, Depth.ROLLOUTS, 0)
        case Job.WEIGH_CHOICES:
            _weigh_choices(pos, ctx, search)
        case Job.RATE:
            _rate(pos, ctx, search, rival)
        case Job.TRACE:
            begin_search(pos, ctx, search)
            play_plan(pos, ctx, search)
            _write(pos, ctx, search, Depth.ROLLOUTS, 0)
        case Job.THINK:
            think(pos, ctx, search, rival, True)
        case Job.REPLY:
            _reply(pos, ctx, search, rival)
        case Job.PLAY_OUT:
            play_out(pos, ctx, search)
        case Job.PLAY_GAME | Job.PLAY_GAME_OUT:
            play_game(pos, ctx, search, rival, job == Job.PLAY_GAME)
        case Job.REPLAY_GAME:
            replay_game(pos, ctx, search, rival)
        case Job.PLAY_QUICK_GAME:
            play_quick_game(pos, ctx, search, rival)
        case Job.TAKE_UP | Job.LIST_COMMANDS | Job.APPLY | Job.PLAY_GREEDILY:
            _play_on(job, pos, ctx, search, rival.start)
            return
        case _:
            assert_never(job)
    restore(pos, search.start)


@kernel
def _play_on(job: Job, pos: Position, ctx: Context, search: Search, given: Snapshot) -> None:
    restore(pos, given)
    if job == Job.LIST_COMMANDS:
        list_commands(pos, search)
    elif job == Job.APPLY:
        apply_step(pos, search)
    elif job == Job.PLAY_GREEDILY:
        play_greedily(pos, ctx, search)
    save(pos, given)


@kernel
def _write(pos: Position, ctx: Context, search: Search, depth: Depth, row: int) -> None:
    """Evaluate, and itemise that in a row of the output."""
    evaluate(pos, ctx, depth)
    itemise(pos, ctx, search.output[row * (len(ctx.features) + len(ctx.viewpoint.terms)) :])


@kernel
def _weigh_choices(pos: Position, ctx: Context, search: Search) -> None:
    for index in range(search.counters.squad):
        list_choices(pos, ctx, search, search.members[index])
    for index in range(search.counters.choices):
        if search.choices[index].action != StepAction.SKIP:
            carry_out(pos, search.choices[index])
        _write(pos, ctx, search, Depth.STANDING, index)
        restore(pos, search.start)


@kernel
def _rate(pos: Position, ctx: Context, search: Search, rival: Search) -> None:
    counters = search.counters
    begin_search(pos, ctx, search)
    try_plan(pos, ctx, search)
    copy_plan(search, Kept.TRIAL, Kept.CURRENT)
    search.choices[0], counters.choices = search.steps[0], 1
    list_choices(pos, ctx, search, search.steps[0].unit)
    for index in range(counters.choices):
        copy_plan(search, Kept.CURRENT, Kept.TRIAL)
        search.steps[0] = search.choices[index]
        score = try_plan(pos, ctx, search)
        rival.output[index] = face_replies(pos, ctx, search, rival, HOPELESS, 0) - score
        play_plan(pos, ctx, search)
        _write(pos, ctx, search, Depth.ROLLOUTS, index)
        restore(pos, search.start)


@kernel
def _reply(pos: Position, ctx: Context, search: Search, rival: Search) -> None:
    begin_search(pos, ctx, search)
    try_plan(pos, ctx, search)
    face_replies(pos, ctx, search, rival, HOPELESS, 0)
    if rival.plans[Kept.BEST].score != HOPELESS:
        play_plan(pos, ctx, search)
        look_from(pos, ctx.viewpoint, pos.turn.to_move)
        ctx.viewpoint.urge = ctx.viewpoint.boldness = 0.0
        copy_plan(rival, Kept.BEST, Kept.TRIAL)
        play_plan(pos, ctx, rival)
        _write(pos, ctx, search, Depth.ROLLOUTS, 0)


RUN = Entry(run_job)


def prepare_search(progress: Progress | None = None) -> None:
    """Load the search's machine code, compiling it first if need be."""
    prepare([FILL, RUN], progress)

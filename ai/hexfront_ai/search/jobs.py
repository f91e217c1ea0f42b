"""The one way into the compiled search. Its jobs share most of their code, so it compiles once."""

from enum import IntEnum
from typing import assert_never

from hexfront.sim.compiling.kernels import Entry, Progress, kernel, prepare
from hexfront.sim.orders import carry_out
from hexfront.sim.position import Position, StepAction, restore, save
from hexfront_ai.evaluation.context import Context, clear_terms
from hexfront_ai.evaluation.distances import FILL
from hexfront_ai.evaluation.objectives import foresee_kills
from hexfront_ai.evaluation.raids import weigh_raids
from hexfront_ai.evaluation.terms import evaluate
from hexfront_ai.search.annealing import anneal
from hexfront_ai.search.choices import list_choices, score_choices
from hexfront_ai.search.stage_gains import play_out
from hexfront_ai.search.trials import HOPELESS, Search, try_plan


class Job(IntEnum):
    """What the compiled search is asked to do."""

    EVALUATE = 0
    WEIGH_CHOICES = 1
    PLAY_OUT = 2
    TRACE = 3
    ANNEAL = 4
    CHOOSE = 5
    RATE = 6


@kernel
def run_job(job: Job, pos: Position, ctx: Context, search: Search) -> None:
    """Do one job. The position is left as it was."""
    save(pos, search.start)
    match job:
        case Job.EVALUATE:
            clear_terms(ctx.viewpoint)
            evaluate(pos, ctx, 1.0)
            foresee_kills(pos, ctx.viewpoint)
        case Job.PLAY_OUT:
            play_out(pos, ctx, search)
        case Job.WEIGH_CHOICES:
            _weigh_choices(pos, ctx, search)
        case Job.TRACE:
            try_plan(pos, ctx, search, 1, search.counters.replies, HOPELESS)
            try_plan(pos, ctx, search, search.counters.worst, search.counters.worst, HOPELESS)
        case Job.ANNEAL:
            anneal(pos, ctx, search)
        case Job.CHOOSE | Job.RATE:
            score_choices(pos, ctx, search, job == Job.RATE)
        case _:
            assert_never(job)
    restore(pos, search.start)


@kernel
def _weigh_choices(pos: Position, ctx: Context, search: Search) -> None:
    """The terms of the position after each of the choices, and after those of a squad of one."""
    for slot in range(ctx.viewpoint.squad):
        list_choices(pos, ctx, search, slot)
    for index in range(search.counters.choices):
        if search.choices[index].action != StepAction.SKIP:
            carry_out(pos, search.choices[index])
        clear_terms(ctx.viewpoint)
        evaluate(pos, ctx, 1.0)
        weigh_raids(pos, ctx)
        for term in range(len(ctx.viewpoint.terms)):
            search.choice_scores[index * (len(ctx.viewpoint.terms)) + term] = ctx.viewpoint.terms[
                term
            ]
        restore(pos, search.start)


RUN = Entry(run_job)


def prepare_search(progress: Progress | None = None) -> None:
    """Load the search's machine code, compiling it first if need be."""
    prepare([FILL, RUN], progress)

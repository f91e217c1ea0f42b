"""The one way into the compiled search. Its jobs share most of their code, so it compiles once."""

from hexfront.sim.compiling.kernels import Entry, Progress, kernel, prepare
from hexfront.sim.orders import carry_out
from hexfront.sim.position import SKIP, Position, restore, save
from hexfront_ai.evaluation.context import PURCHASES, Outlook, clear_terms
from hexfront_ai.evaluation.distances import FILL
from hexfront_ai.evaluation.objectives import foresee_kills
from hexfront_ai.evaluation.raids import weigh_raids
from hexfront_ai.evaluation.terms import evaluate
from hexfront_ai.search.annealing import anneal
from hexfront_ai.search.choices import list_choices, score_choices
from hexfront_ai.search.stage_gains import play_out
from hexfront_ai.search.trials import HOPELESS, Search, try_plan

EVALUATE, WEIGH_CHOICES, PLAY_OUT, TRACE, ANNEAL, CHOOSE, RATE = range(7)


@kernel
def run_job(job: int, p: Position, o: Outlook, s: Search) -> None:
    """The position is left as it was."""
    save(p, s.start)
    if job == EVALUATE:
        clear_terms(o.viewpoint)
        evaluate(p, o, 1.0)
        foresee_kills(p, o.viewpoint)
    elif job == PLAY_OUT:
        play_out(p, o, s)
    elif job == WEIGH_CHOICES:
        _weigh_choices(p, o, s)
    elif job == TRACE:
        try_plan(p, o, s, 1, s.progress.replies, HOPELESS)
        try_plan(p, o, s, s.progress.worst, s.progress.worst, HOPELESS)
    elif job == ANNEAL:
        anneal(p, o, s)
    else:
        score_choices(p, o, s, job == RATE)
    restore(p, s.start)


@kernel
def _weigh_choices(p: Position, o: Outlook, s: Search) -> None:
    """The terms of the position after each of the choices, and after those of a squad of one."""
    for slot in range(o.viewpoint.squad):
        list_choices(p, o, s, slot)
    for index in range(s.progress.choices):
        if s.choices[index].action != SKIP:
            carry_out(p, s.choices[index])
        clear_terms(o.viewpoint)
        evaluate(p, o, 1.0)
        weigh_raids(p, o)
        for term in range(PURCHASES + 1):
            s.choice_scores[index * (PURCHASES + 1) + term] = o.viewpoint.terms[term]
        restore(p, s.start)


RUN = Entry(run_job)


def prepare_search(progress: Progress | None = None) -> None:
    prepare([FILL, RUN], progress)

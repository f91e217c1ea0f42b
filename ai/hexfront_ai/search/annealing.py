"""Simulated annealing of a plan: change it at random, and keep what is not much worse."""

from math import sqrt

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import Position
from hexfront_ai.evaluation.context import Context
from hexfront_ai.rollout.choosing import WIN
from hexfront_ai.search.history import learn
from hexfront_ai.search.mutations import mutate
from hexfront_ai.search.plans import HOPELESS, Counters, Kept, Search, copy_plan, draw
from hexfront_ai.search.trials import try_change, try_plan

_FEW, _MANY = 6, 16
"""The budget is for each step, counted within these: a short plan is quicker to try."""


@kernel
def anneal(pos: Position, ctx: Context, search: Search, budget: int) -> None:
    """Improve TRIAL into BEST, with `budget` plans for each step."""
    counters, plans, currency = search.counters, search.plans, ctx.viewpoint.currency
    try_plan(pos, ctx, search)
    copy_plan(search, Kept.TRIAL, Kept.CURRENT)
    copy_plan(search, Kept.TRIAL, Kept.BEST)
    tries = plans_for(counters, budget)
    for count in range(tries):
        left = 1 - count / tries
        # The long tail of an exponential, without a function that rounds by the machine.
        slack = 1.5 * (sqrt(1024 / (1 + draw(counters, 1024))) - 1)
        least = -ctx.weights.heat * currency * left * left * slack
        copy_plan(search, Kept.CURRENT, Kept.TRIAL)
        mutate(pos, ctx, search)
        score = try_change(pos, ctx, search, Kept.CURRENT, least)
        if score == HOPELESS:
            continue
        gain = score - plans[Kept.CURRENT].score
        learn(search, Kept.CURRENT, gain / currency)
        if gain >= least:
            copy_plan(search, Kept.TRIAL, Kept.CURRENT)
            keep_if_best(search)
        best = plans[Kept.BEST].score
        if best >= counters.enough or (best > WIN * 0.9 and count > tries // 8):
            return


@kernel
def plans_for(counters: Counters, budget: int) -> int:
    """How many plans a budget for each step comes to."""
    if counters.length == 0 and not counters.may_power:
        return 0
    return budget * min(max(_FEW if counters.squad else 1, counters.length), _MANY)


@kernel
def keep_if_best(search: Search) -> None:
    """Copy TRIAL over BEST if it scores more."""
    if search.plans[Kept.TRIAL].score > search.plans[Kept.BEST].score:
        copy_plan(search, Kept.TRIAL, Kept.BEST)

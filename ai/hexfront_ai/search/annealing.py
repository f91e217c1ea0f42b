"""Simulated annealing of a plan: change it at random, and keep what is not much worse."""

from math import sqrt

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import Position
from hexfront_ai.evaluation.context import Context
from hexfront_ai.rollout.choosing import WIN
from hexfront_ai.search.choices import list_choices
from hexfront_ai.search.mutations import mutate
from hexfront_ai.search.trials import Kept, Search, copy_plan, draw, try_plan

POLISHED = 40
"""An anneal of this many plans for each step ends by trying every choice of each unit."""
_FEW, _MANY = 6, 16
"""The budget is for each step, counted within these: a short plan is quicker to try."""


@kernel
def anneal(pos: Position, ctx: Context, search: Search, budget: int) -> None:
    """Improve TRIAL into BEST, with `budget` plans for each step."""
    counters, plans = search.counters, search.plans
    try_plan(pos, ctx, search)
    copy_plan(search, Kept.TRIAL, Kept.CURRENT)
    copy_plan(search, Kept.TRIAL, Kept.BEST)
    if counters.length == 0 and not counters.may_power:
        return
    tries = budget * min(max(_FEW if counters.squad else 1, counters.length), _MANY)
    for count in range(tries):
        left = 1 - count / tries
        # The long tail of an exponential, without a function that rounds by the machine.
        slack = 1.5 * (sqrt(1024 / (1 + draw(counters, 1024))) - 1)
        bar = (
            plans[Kept.CURRENT].score
            - ctx.weights.heat * ctx.viewpoint.currency * left * left * slack
        )
        copy_plan(search, Kept.CURRENT, Kept.TRIAL)
        mutate(pos, ctx, search)
        if try_plan(pos, ctx, search) >= bar:
            copy_plan(search, Kept.TRIAL, Kept.CURRENT)
            _keep_if_best(search)
        if plans[Kept.BEST].score > WIN * 0.9 and count > tries // 8:
            return
    if budget >= POLISHED:
        _polish(pos, ctx, search)


@kernel
def _keep_if_best(search: Search) -> None:
    if search.plans[Kept.TRIAL].score > search.plans[Kept.BEST].score:
        copy_plan(search, Kept.TRIAL, Kept.BEST)


@kernel
def _polish(pos: Position, ctx: Context, search: Search) -> None:
    """Try each choice of each unit in turn, with the rest of the best plan."""
    counters = search.counters
    for index in range(counters.squad):
        counters.choices = 0
        list_choices(pos, ctx, search, search.steps[Kept.BEST * counters.length + index].unit)
        for choice in range(counters.choices):
            copy_plan(search, Kept.BEST, Kept.TRIAL)
            search.steps[index] = search.choices[choice]
            try_plan(pos, ctx, search)
            _keep_if_best(search)

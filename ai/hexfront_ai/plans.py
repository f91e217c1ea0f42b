"""Playing a squad's turn through the real rules in several moods, and keeping the best."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfront.players.decision import Reason
from hexfront.rules.commands import Order
from hexfront.rules.execute import execute
from hexfront_ai.field import Field
from hexfront_ai.lookahead import Engagement
from hexfront_ai.memory import Memory
from hexfront_ai.profile import LookaheadWeights
from hexfront_ai.rating import Attitude, Sheet

Step = Callable[[Field, Memory, Attitude], tuple[Sheet, int, Memory]]
"""Moves the squad's next unit: its sheet, the column chosen, and the memory that follows."""


def plan_squad(
    field: Field, memory: Memory, step: Step, weights: LookaheadWeights
) -> tuple[Memory, tuple[Reason, ...]]:
    """The memory with a plan for its squad; as it was if no enemy is near."""
    engagement = Engagement(field, [field.unit(each) for each in memory.squad], weights)
    if not engagement.enemies:
        return memory, ()
    moods = {
        "as usual": Attitude(memory.caution),
        "everybody attacks": Attitude(memory.caution * weights.all_in),
        "nobody attacks": Attitude(memory.caution * weights.stand_off, attacks=False),
        **{f"caution × {factor:g}": Attitude(memory.caution * factor) for factor in weights.moods},
    }
    tried: dict[tuple[Order, ...], tuple[float, float, Reason]] = {}
    repeats = []
    for name, attitude in moods.items():
        orders, ground = _play_out(field, memory, attitude, step)
        if orders in tried:
            repeats.append(Reason(f"{name}: the same as an earlier plan", status="pruned"))
            continue
        trial = engagement.trial(orders, memory.caution)
        ground *= weights.ground
        stages = (*trial.reasons(), Reason("ground gained", ground))
        score = trial.score + ground
        hexes = tuple(order.to for order in orders)
        tried[orders] = score, attitude.caution, Reason(name, score, hexes, "considered", stages)
    best = max(tried, key=lambda orders: tried[orders][0])
    nodes = [
        Reason(r.label, r.value, r.hexes, "chosen", r.children) if orders == best else r
        for orders, (_, _, r) in tried.items()
    ]
    memory = replace(memory, plan=best, plan_caution=round(tried[best][1], 4))
    return memory, (Reason("plans tried", children=(*nodes, *repeats)),)


def _play_out(
    field: Field, memory: Memory, attitude: Attitude, step: Step
) -> tuple[tuple[Order, ...], float]:
    """The squad's orders, and the sum of G and the terms that a trial cannot see."""
    start, orders, ground = field.state, [], 0.0
    try:
        while field.ready.intersection(memory.squad) and not field.state.outcome:
            sheet, column, memory = step(field, memory, attitude)
            orders.append(sheet.order(column))
            ground += float(sheet.totals()[column] - sheet.guesswork()[column])
            field.follow(execute(field.state, orders[-1])[0])
    finally:
        field.follow(start)
    return tuple(orders), ground

"""Playing a squad's turn through the real rules in several moods, and keeping the best."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfront.players.decision import Plan, Reason
from hexfront.rules.commands import Order
from hexfront.rules.execute import execute
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.lookahead.engagement import Engagement
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.move_ratings import Attitude, MoveRatings
from hexfront_ai.strategy.memory import Memory

MoveNext = Callable[[BattleIndex, Memory, Attitude], tuple[MoveRatings, int, Memory]]
"""Moves the squad's next unit: its ratings, the column chosen, and the memory that follows."""


def plan_squad(
    cache: SearchCache, battle: BattleIndex, memory: Memory, step: MoveNext, profile: Profile
) -> tuple[Memory, tuple[Reason, ...], tuple[Plan, ...]]:
    """The memory with a plan for its squad; as it was if no enemy is near."""
    weights, squad = profile.lookahead, [battle.unit(each) for each in memory.squad]
    engagement = Engagement(cache, battle, squad, profile, memory)
    if not engagement.in_contact():
        return memory, (), ()
    moods = {
        "as usual": Attitude(memory.caution),
        "everybody attacks": Attitude(memory.caution * weights.all_in),
        "nobody attacks": Attitude(memory.caution * weights.stand_off, attacks=False),
        **{f"caution × {factor:g}": Attitude(memory.caution * factor) for factor in weights.moods},
    }
    tried: dict[tuple[Order, ...], tuple[float, float, Reason]] = {}
    repeats = []
    played = [_play_out(battle, memory, attitude, step) for attitude in moods.values()]
    for (name, attitude), (orders, ground) in zip(moods.items(), played, strict=True):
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
    plans = tuple(
        Plan(r.label, orders, score, {c.label: c.value or 0 for c in r.children}, orders == best)
        for orders, (score, _, r) in tried.items()
    )
    return memory, (Reason("plans tried", children=(*nodes, *repeats)),), plans


def _play_out(
    battle: BattleIndex, memory: Memory, attitude: Attitude, step: MoveNext
) -> tuple[tuple[Order, ...], float]:
    """The squad's orders, and the sum of G and the terms that a trial cannot see."""
    start, orders, ground = battle.state, [], 0.0
    try:
        while battle.ready.intersection(memory.squad) and not battle.state.outcome:
            ratings, column, memory = step(battle, memory, attitude)
            orders.append(ratings.order(column))
            ground += float(ratings.totals()[column] - ratings.fighting_estimate()[column])
            after = execute(battle.state, orders[-1])[0]
            if after.scenario is not start.scenario:
                break  # the ground has changed, and the index is of the old
            battle.follow(after)
    finally:
        battle.follow(start)
    return tuple(orders), ground

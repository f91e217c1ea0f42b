"""What any level can say of its side's purpose, beside the numbers of one decision."""

from dataclasses import replace

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.rules.commands import Build
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import members
from hexfront_ai.levels.worths import worths
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.evaluator import Evaluator
from hexfront_ai.profile.weights import Profile
from hexfront_ai.strategy.memory import Memory, recall
from hexfront_ai.strategy.purchases import CounterBuyer

_KINDS_NAMED = 3
_LEAST_SHARE = 0.1
_NEEDS = {
    "buildings to take": "It is bought to take buildings.",
    "stranded units": "It is bought to carry units that are cut off from their goals.",
}


def with_purpose(
    decision: Decision, profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
) -> Decision:
    memory, command = recall(decision.memory), decision.commands[0]
    if isinstance(command, Build) and not decision.why:
        decision = replace(decision, why=_purpose(command, profile, view, battle, memory))
    if view.appraise:
        decision = replace(decision, worths=worths(profile, battle, cache, decision.unit))
    if profile.method == "wedge":
        return decision
    return replace(decision, aim=memory.tempo, standing=_standing(profile, battle, cache))


def _standing(profile: Profile, battle: BattleIndex, cache: SearchCache) -> dict[str, float]:
    """Of a large battle, the part round our oldest units, which stays the same through a turn."""
    state = battle.state
    ours = sorted(state.army.of_side(battle.side), key=lambda unit: unit.id)
    squad = ours[: profile.search.friends]
    return Evaluator(cache, battle, profile.search, squad).judge(battle.side).terms if squad else {}


def _purpose(
    build: Build, profile: Profile, view: View, battle: BattleIndex, memory: Memory
) -> Reason:
    if not profile.purchases.counters:
        return Reason("This player buys by price, without a look at the enemy.")
    parts, answers = CounterBuyer(battle, memory.seen, profile, view.seed).appraisal(build)
    need = max(_NEEDS, key=lambda name: parts.get(name, 0))
    if parts.get(need, 0) > parts["counters"]:
        return Reason(_NEEDS[need])
    total = sum(answers.values())
    seen = [name for name in answers if memory.seen.get(name) and answers[name]]
    ranked = sorted(seen, key=lambda name: -answers[name])[:_KINDS_NAMED]
    named = [name for name in ranked if answers[name] >= _LEAST_SHARE * total]
    if not named:
        return Reason(
            "It answers no enemy that has been seen, and is bought for its all-round worth."
        )
    enemies = filter(None, map(battle.state.army.at, members(battle.foes)))
    shares = ", ".join(f"{name} {answers[name] / total:.0%}" for name in named)
    return Reason(
        f"It answers these enemies, by their share in its worth: {shares}.",
        hexes=tuple(enemy.cell for enemy in enemies if enemy.kind in named),
    )

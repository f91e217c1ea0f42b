"""Planning attacks as a group: who strikes which enemy, and in what order."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from hexfront.rules.army import Unit
from hexfront.rules.formulas import NO_FLANK, damage
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import cut
from hexfront_ai.analysis.nearby import foe_in_span
from hexfront_ai.profile.weights import AttackWeights
from hexfront_ai.ratings.exchanges import attack_value, kill_bonus, stake
from hexfront_ai.ratings.options import origins_of, targets_of

_CONSIDERED = 5
"""How many of the hardest hitters on one target are tried in combination."""


@dataclass(frozen=True, slots=True)
class Gang:
    """One unit's attack, or several that kill together."""

    target: Unit
    members: tuple[Unit, ...]
    """In the order in which they strike."""
    score: float
    bonus: float = 0.0
    """Each member's share of the kill."""


class _Striker(NamedTuple):
    unit: Unit
    blow: int
    flanking_blow: int
    answered: bool
    origins: int


def best_gang(battle: BattleIndex, squad: list[Unit], weights: AttackWeights) -> Gang | None:
    """The best use of the squad's next attack, judged without walking any hex."""
    state, strikers = battle.state, dict[int, list[_Striker]]()
    ground, flank = state.scenario.ground, state.rules.combat.flank_percent
    for unit in squad:
        if not foe_in_span(battle, unit):
            continue
        reach, kind = battle.reach(unit), state.kind(unit)
        for target in targets_of(battle, unit, reach):
            theirs = state.kind(target)
            power, shield = kind.power[theirs.unit_class], ground.shield(theirs, target.cell)
            melee = kind.range[1] == 1
            percent = flank + kind.flank_percent if melee and theirs.domain != "air" else NO_FLANK
            frame = target.cell - kind.range[1] * battle.board_index.stride
            strikers.setdefault(target.cell, []).append(
                _Striker(
                    unit,
                    damage(power, unit.hp, shield),
                    damage(power, unit.hp, shield, percent),
                    melee and theirs.hits(kind, 1),
                    cut(origins_of(battle, unit, reach, target), frame - reach.base)
                    if melee
                    else 0,
                )
            )
    gangs = [
        gang
        for cell, able in strikers.items()
        for gang in _gangs_on(battle, battle.unit_on(cell), able, weights)
    ]
    return max(gangs, key=lambda gang: gang.score, default=None)


def _gangs_on(
    battle: BattleIndex, target: Unit, able: list[_Striker], weights: AttackWeights
) -> list[Gang]:
    gangs = []
    for striker in able:
        dealt = min(striker.blow, target.hp)
        returned = _answer(battle, target, target.hp - dealt, striker)
        value = attack_value(battle, striker.unit, target, dealt, returned, weights)
        value += weights.artillery_first * (not striker.origins)
        gangs.append(
            Gang(target, (striker.unit,), value - weights.overkill * (striker.blow - dealt))
        )
    able = sorted(
        (striker for striker in able if striker.blow < target.hp),
        key=lambda striker: (bool(striker.origins), -striker.blow),
    )[:_CONSIDERED]
    if sum(striker.flanking_blow for striker in able) < target.hp:
        return gangs
    bonus = kill_bonus(battle, target, weights)
    prize = weights.dealt * target.hp * battle.hp_worth(target) + bonus
    prize += stake(battle, target, target.hp, weights)
    for size in range(2, min(weights.gang_size, len(able)) + 1):
        for group in combinations(able, size):
            cost = _cost_of_kill(battle, target, group, weights)
            if cost is not None:
                members = tuple(striker.unit for striker in group)
                score = (prize - cost) / size**weights.gang_thrift
                gangs.append(Gang(target, members, score, weights.gang_share * bonus / size))
    return gangs


def _cost_of_kill(
    battle: BattleIndex, target: Unit, group: tuple[_Striker, ...], weights: AttackWeights
) -> float | None:
    """Return fire and overkill; None unless every member is needed and has a hex of its own."""
    hp, cost, room, in_contact = target.hp, 0.0, 0, 0
    for striker in group:
        if hp <= 0:
            return None
        hp -= striker.flanking_blow if in_contact else striker.blow
        cost += weights.taken * _answer(battle, target, hp, striker) * battle.hp_worth(striker.unit)
        if striker.origins:
            room, in_contact = room | striker.origins, in_contact + 1
            if room.bit_count() < in_contact:
                return None
    return None if hp > 0 else cost - weights.overkill * hp


def _answer(battle: BattleIndex, target: Unit, hp_left: int, striker: _Striker) -> int:
    if hp_left <= 0 or not striker.answered:
        return 0
    ours = battle.state.kind(striker.unit)
    power = battle.state.kind(target).power[ours.unit_class]
    return min(striker.unit.hp, damage(power, hp_left, ours.defence))

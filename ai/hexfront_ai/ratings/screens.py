"""Friends that keep enemies off a unit, and what R would be if one of them were destroyed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hexfront.rules.army import Unit
from hexfront.rules.formulas import damage
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import cut, members, spread
from hexfront_ai.analysis.occupancy import Occupancy
from hexfront_ai.ratings.risk import Attacker, attackers_among

_MOST_SCREENS = 3
"""The weakest are enough, and keep a unit's cost the same in any crowd."""


class Breach(NamedTuple):
    """The enemy's turn, if it begins by destroying one of our units."""

    friend: Unit
    killers: tuple[Unit, ...]
    attackers: list[Attacker]
    """Those that could then attack the mover. The killers have had their attack."""
    opened: int
    """The cells that one of them could not attack before, counted from the mover's base."""


def find_breaches(
    battle: BattleIndex,
    unit: Unit,
    attackers: Sequence[Attacker],
    near: Sequence[tuple[Unit, bool]],
    area: int,
    base: int,
) -> Iterator[Breach]:
    """`attackers` are those of the enemies `near` that reach the unit while its friends stand."""
    hits = {(each.enemy.id, each.marker): each.hits for each in attackers}
    blocked = [
        enemy
        for enemy, marker in near
        if not marker
        and battle.goal_table.could_hit(enemy, area, base) & ~hits.get((enemy.id, marker), 0)
    ]
    if not blocked:
        return
    occupancy, in_the_way = battle.occupancy.copy(), set[int]()
    occupancy.toggle(unit)
    for enemy in blocked:
        reach = occupancy.reach(enemy, given_way=True)
        ours = cut(occupancy.teams[battle.team], reach.base)
        in_the_way.update(
            members(spread(reach.walked, battle.board_index.stride) & ours, reach.base)
        )
    if not in_the_way:
        return
    friends = sorted(map(battle.unit_on, in_the_way), key=lambda friend: (friend.hp, friend.cell))
    blows, busy = _blows_on(battle, occupancy, friends), {enemy.id for enemy, _ in near}
    falling = [(f, killers) for f in friends if (killers := _killers(f, blows[f.id], busy))]
    for friend, killers in falling[:_MOST_SCREENS]:
        occupancy.toggle(friend)
        left = [(enemy, marker) for enemy, marker in near if enemy not in killers]
        through, opened = attackers_among(battle, occupancy, left, area, base), 0
        occupancy.toggle(friend)
        for each in through:
            opened |= each.hits & ~hits.get((each.enemy.id, each.marker), 0)
        if opened:
            yield Breach(friend, killers, through, opened)


def _blows_on(
    battle: BattleIndex, occupancy: Occupancy, friends: Sequence[Unit]
) -> dict[int, list[tuple[int, Unit]]]:
    """By each friend's id: the enemies in sight that could attack it, with the damage of each."""
    kind_of, shield = battle.board_index.kind, battle.board_index.ground.shield
    blows: dict[int, list[tuple[int, Unit]]] = {friend.id: [] for friend in friends}
    for enemy, marker in battle.goal_table.near(np.array([friend.cell for friend in friends])):
        if marker:
            continue
        reach, power = occupancy.reach(enemy, given_way=True), kind_of(enemy).power
        for friend in friends:
            kind = kind_of(friend)
            if power.get(kind.unit_class) and cut(reach.hits, friend.cell - reach.base) & 1:
                blow = damage(power[kind.unit_class], enemy.hp, shield(kind, friend.cell))
                blows[friend.id].append((blow, enemy))
    return blows


def _killers(friend: Unit, blows: list[tuple[int, Unit]], busy: set[int]) -> tuple[Unit, ...]:
    """Enough to destroy it, or none. Those that are not `busy` with the mover are asked first."""
    chosen, dealt = [], 0
    for blow, enemy in sorted(blows, key=lambda each: (each[1].id in busy, -each[0], each[1].cell)):
        chosen.append((blow, enemy))
        if (dealt := dealt + blow) >= friend.hp:
            break
    else:
        return ()
    needed = []
    for blow, enemy in chosen:
        if dealt - blow >= friend.hp:
            dealt -= blow
        else:
            needed.append(enemy)
    return tuple(needed)

"""Friends that keep enemies off a unit, and what R would be if one of them were destroyed."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import damage
from hexfront_ai.analysis.cell_sets import cut, members, spread
from hexfront_ai.ratings.risk import Attacker, Exposure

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


def find_breaches(exposure: Exposure, within: int) -> Iterator[Breach]:
    """Those that open any cell of `within`, which is a part of the unit's area."""
    battle, occupancy = exposure.battle, exposure.occupancy
    known = {(each.enemy.id, each.marker): each for each in exposure.attackers}
    around = 0
    for each in exposure.near:
        attacker = known.get((each.enemy.id, each.marker))
        if each.hits & within & ~(attacker.hits if attacker else 0):
            reach = attacker.reach if attacker else occupancy.reach(each.enemy, given_way=True)
            around |= cut(spread(reach.walked, battle.board_index.stride), -reach.base)
    if not (in_the_way := around & occupancy.teams[battle.team]):
        return
    friends = sorted(map(battle.unit_on, members(in_the_way)), key=attrgetter("hp", "cell"))
    blows = _blows_on(exposure, friends, in_the_way)
    busy = {each.enemy.id for each in exposure.near}
    falling = [(f, killers) for f in friends if (killers := _killers(f, blows[f.cell], busy))]
    for friend, killers in falling[:_MOST_SCREENS]:
        breached, opened = occupancy.copy(), 0
        breached.toggle(friend)
        left = [each for each in exposure.near if each.enemy not in killers]
        through = exposure.attackers_among(left, breached)
        for after in through:
            before = known.get((after.enemy.id, after.marker))
            opened |= after.hits & ~(before.hits if before else 0)
        if opened & within:
            yield Breach(friend, killers, through, opened)


def _blows_on(
    exposure: Exposure, friends: Sequence[Unit], cells: int
) -> dict[Cell, list[tuple[int, Unit]]]:
    """By each friend's cell: the enemies in sight that could attack it, with the damage of each."""
    battle = exposure.battle
    kind_of, shield = battle.board_index.kind, battle.board_index.ground.shield
    kinds = {friend.cell: kind_of(friend) for friend in friends}
    blows: dict[Cell, list[tuple[int, Unit]]] = {cell: [] for cell in kinds}
    reaches = {each.enemy.id: each.reach for each in exposure.attackers if not each.marker}
    for each in battle.goal_table.could_hit(np.array([*kinds]), cells, 0):
        if each.marker:
            continue
        enemy, power = each.enemy, kind_of(each.enemy).power
        reach = reaches.get(enemy.id) or exposure.occupancy.reach(enemy, given_way=True)
        for cell in members(reach.hits & cut(cells, reach.base), reach.base):
            if strength := power.get(kinds[cell].unit_class):
                blows[cell].append((damage(strength, enemy.hp, shield(kinds[cell], cell)), enemy))
    return blows


def _killers(friend: Unit, blows: list[tuple[int, Unit]], busy: set[int]) -> tuple[Unit, ...]:
    """Enough to destroy it, or none. Those that are not `busy` with the mover are asked first."""
    if sum([blow for blow, _ in blows]) < friend.hp:
        return ()
    chosen, dealt = [], 0
    for blow, enemy in sorted(blows, key=lambda each: (each[1].id in busy, -each[0], each[1].cell)):
        chosen.append((blow, enemy))
        if (dealt := dealt + blow) >= friend.hp:
            break
    needed = []
    for blow, enemy in chosen:
        if dealt - blow >= friend.hp:
            dealt -= blow
        else:
            needed.append(enemy)
    return tuple(needed)

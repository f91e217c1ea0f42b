"""Turning what a plan wishes of a unit into a step that is legal when its moment comes."""

from hexfront.sim.combat import forecast
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import (
    can_attack,
    can_buy,
    can_capture,
    can_land,
    can_reach,
    can_stand,
    flood,
    next_passenger,
)
from hexfront.sim.position import (
    ATTACK,
    BUY,
    CAPTURE,
    GUARD,
    MOST_CARGO,
    NOBODY,
    NOWHERE,
    ON_BOARD,
    SKIP,
    UNLOAD,
    WAIT,
    Position,
    Step,
    distance,
)
from hexfront_ai.evaluation.context import Outlook, ferry_to, nearness, walk_to
from hexfront_ai.evaluation.distances import NO_WAY, TURN
from hexfront_ai.rollout.greedy import scramble

KEEP, STRIKE, NEAR, BESIDE, ANYWHERE, ADVANCE, RETREAT, CLAIM, BOARD = range(9)
"""STRIKE and BOARD aim at a unit's slot, CLAIM at a site's, and NEAR and BESIDE at a cell."""
_NONE = -1e9


@kernel
def chance(luck: int, number: int) -> float:
    """From 0 to 1, and the same for the same pair."""
    return (scramble(luck + number * 7919) >> 15) / 65536


@kernel
def settle(p: Position, o: Outlook, step: Step, luck: int) -> None:
    """Make `step` what its unit's wish comes to. A kept step changes only if it is now illegal."""
    unit, member = p.units[step.unit], o.members[step.unit]
    wish, aim, member.wish = member.wish, member.aim, KEEP
    if wish == KEEP and is_legal(p, step):
        return
    stops, lands = flood(p, step.unit), chance(luck, 1) < 0.6
    if wish == KEEP:
        wish, aim = (STRIKE, step.target) if step.action == ATTACK else (NEAR, step.to)
        luck, lands = 0, step.action == UNLOAD
    if wish == BOARD:
        wish, aim = NEAR, p.units[aim].cell
        if p.hexes[aim].stop == p.game.flood and unit.stance != GUARD:
            step.to, step.action = aim, WAIT
            return
    if wish == STRIKE:
        if aim != NOBODY and _strike(p, step, aim, aim + 1, stops, NOWHERE, luck):
            return
        if _strike(p, step, 0, p.turn.slots, stops, NOWHERE, luck):
            return
        wish, aim = NEAR, step.to
    step.to = (
        unit.cell if unit.stance == GUARD else _hex_for(p, o, step.unit, wish, aim, stops, luck)
    )
    step.action = WAIT
    if can_capture(p, unit, step.to):
        step.action = CAPTURE
    elif unit.load and lands and choose_landings(p, o, step, luck if wish == BESIDE else 0):
        step.action = UNLOAD
    elif chance(luck, 2) < 0.7:
        _strike(p, step, 0, p.turn.slots, 1, step.to, luck)


@kernel
def settle_purchase(p: Position, step: Step) -> None:
    """Move a purchase to a free hex, or skip it if it cannot be made."""
    site = p.sites[step.unit]
    if step.action == BUY and can_buy(p, site, step.target):
        for direction in range(8):
            ground = p.hexes[step.to]
            if ground.unit == NOBODY and can_stand(p.kinds[step.target], ground):
                return
            step.to = site.cell + (p.game.steps[(direction - 1) % 6] if direction else 0)
    step.action = SKIP


@kernel
def choose_landings(p: Position, o: Outlook, step: Step, luck: int) -> bool:
    """Fill in `step.drops`, each where its passenger is best off. False if none can land."""
    slot, landed = NOBODY, False
    for place in range(MOST_CARGO):
        step.drops[place] = NOWHERE
    for place in range(p.units[step.unit].load):
        slot, best = next_passenger(p, step.unit, slot), _NONE
        for direction in range(6):
            cell = step.to + p.game.steps[direction]
            free = can_land(p, p.units[slot], cell)
            for earlier in range(place):
                free = free and step.drops[earlier] != cell
            if free:
                value = chance(luck, cell) if luck else _landing_worth(p, o, slot, cell)
                if value > best:
                    best, step.drops[place], landed = value, cell, True
    return landed


@kernel
def _landing_worth(p: Position, o: Outlook, slot: int, cell: int) -> float:
    unit = p.units[slot]
    kind = p.kinds[unit.kind]
    if unit.vip and o.viewpoint.exits[unit.side]:
        return -int(o.fields[walk_to(p, o, len(p.sites) + unit.side, unit), cell]) / TURN
    best = 0.0 if kind.captures else -int(o.fields[o.members[slot].goal, cell]) / TURN
    for index in range(len(p.sites) if kind.captures else 0):
        if can_capture(p, unit, p.sites[index].cell):
            turns = int(o.fields[walk_to(p, o, index, unit), cell]) / TURN
            best = max(best, o.prizes[index].appeal * nearness(max(turns, 0.9 + turns / 10), 2.0))
    return best + 0.05 * p.hexes[cell].cover[kind.unit_class]


@kernel
def is_legal(p: Position, step: Step) -> bool:
    unit, ground = p.units[step.unit], p.hexes[step.to]
    if not can_reach(p, unit, step.to):
        return False
    if step.action == WAIT:
        return True
    if ground.unit != NOBODY and ground.unit != step.unit:
        return False
    if step.action == ATTACK:
        return step.target != NOBODY and can_attack(p, unit, step.to, p.units[step.target])
    if step.action == CAPTURE:
        return can_capture(p, unit, step.to)
    slot, landed = NOBODY, False
    for place in range(unit.load):
        slot, cell = next_passenger(p, step.unit, slot), step.drops[place]
        if cell != NOWHERE:
            if not can_land(p, p.units[slot], cell):
                return False
            landed = True
    return landed


@kernel
def _strike(
    p: Position, step: Step, first: int, last: int, stops: int, only: int, luck: int
) -> bool:
    """Make `step` a good attack on one of these slots, from any of the stops or from `only`."""
    unit = p.units[step.unit]
    kind, here, best = p.kinds[unit.kind], p.hexes[unit.cell if only == NOWHERE else only], _NONE
    span = kind.farthest + (kind.move if only == NOWHERE else 0)
    for slot in range(first, last):
        target = p.units[slot]
        if target.team == unit.team or target.place != ON_BOARD:
            continue
        aim = p.hexes[target.cell]
        for index in range(stops if distance(here, aim) <= span else 0):
            origin = p.game.reached[index] if only == NOWHERE else only
            ground = p.hexes[origin]
            free = ground.unit == NOBODY or origin == unit.cell
            if (
                free
                and distance(ground, aim) <= kind.farthest
                and can_attack(p, unit, origin, target)
            ):
                dealt, returned = forecast(p, unit, origin, target)
                value = p.kinds[target.kind].worth * (dealt + 3 * (dealt == target.hp))
                value += kind.worth * (0.5 * ground.cover[kind.unit_class] - returned)
                if luck:
                    value += 2 * chance(luck, origin) + 3 * chance(luck, -slot)
                if value > best and (luck or value > 0):
                    best, step.to, step.action, step.target = value, origin, ATTACK, slot
    return best != _NONE


@kernel
def _hex_for(p: Position, o: Outlook, slot: int, wish: int, aim: int, stops: int, luck: int) -> int:
    unit, member = p.units[slot], o.members[slot]
    kind, row, best, found = p.kinds[unit.kind], NO_WAY, _NONE, unit.cell
    if wish == CLAIM:
        row = ferry_to(p, o, aim, unit) if unit.load else walk_to(p, o, aim, unit)
        if row == NO_WAY:
            wish, aim = NEAR, p.sites[aim].cell
    elif unit.load:
        row = o.members[next_passenger(p, slot, NOBODY)].aboard
    else:
        row = member.goal if member.quay == NO_WAY else member.quay
    for index in range(stops):
        cell = p.game.reached[index]
        ground = p.hexes[cell]
        if ground.unit != NOBODY and index > 0:
            continue
        value = chance(luck, cell)
        if wish == NEAR:
            value = 0.5 * value - distance(ground, p.hexes[aim])
        elif wish == BESIDE:
            value = 2 * value - abs(distance(ground, p.hexes[aim]) - 0.75)
        elif wish == CLAIM:
            value = 0.2 * value - int(o.fields[row, cell]) / TURN
        elif wish != ANYWHERE:
            ahead = (1 if wish == RETREAT else -1) * int(o.fields[row, cell]) / TURN
            value = ahead + 0.6 * chance(luck, 3) * (value + 0.5 * ground.cover[kind.unit_class])
        if value > best:
            best, found = value, cell
    return found

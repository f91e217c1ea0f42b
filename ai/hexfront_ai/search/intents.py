"""Turning what a plan intends for a unit into a step that is legal when its moment comes."""

from enum import IntEnum
from typing import assert_never

from hexfront.sim.abilities import can_use
from hexfront.sim.combat import forecast
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Grid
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
    GUARD,
    MOST_CARGO,
    NOBODY,
    NOWHERE,
    Place,
    Position,
    Step,
    StepAction,
    distance,
)
from hexfront_ai.analysis.distances import FAR, NO_WAY, TURN
from hexfront_ai.analysis.walks import walk_between
from hexfront_ai.evaluation.context import Context, ferry_to, nearness, walk_to
from hexfront_ai.rollout.choosing import choose, scramble
from hexfront_ai.search.using import propose_use

_NONE = -1e9


class Intent(IntEnum):
    """What a plan means a unit to do, before that is made a step."""

    KEEP = 0
    """The step that it has."""
    STRIKE = 1
    """At the unit in the slot `aim`, or at any."""
    NEAR = 2
    """On the cell `aim`, or as near as it can."""
    BESIDE = 3
    ANYWHERE = 4
    ADVANCE = 5
    RETREAT = 6
    CLAIM = 7
    """Toward the site in the slot `aim`."""
    BOARD = 8
    """The carrier in the slot `aim`."""
    GREEDY = 9
    """Its best attack or capture; else toward a building that it could take, or the enemy."""
    USE = 10
    """One of its abilities."""


@kernel
def chance(seed: int, number: int) -> float:
    """From 0 to 1, and the same for the same pair."""
    return (scramble(seed + number * 7919) >> 15) / 65536


@kernel
def settle(pos: Position, ctx: Context, danger: Grid, step: Step, seed: int) -> None:
    """Make `step` what its unit's intent comes to. A kept step changes only if it is illegal."""
    unit, goal = pos.units[step.unit], ctx.goals[step.unit]
    intent, aim, lands = goal.intent, goal.aim, chance(seed, 1) < 0.6
    if intent == Intent.KEEP:
        if is_legal(pos, step):
            if shirks(pos, step):
                step.action = StepAction.CAPTURE
            return
        attacks, seed, lands = step.action == StepAction.ATTACK, 0, step.action == StepAction.UNLOAD
        intent, aim = (Intent.STRIKE, step.target) if attacks else (Intent.NEAR, step.to)
        intent = Intent.USE if step.action == StepAction.USE else intent
    if intent == Intent.USE:
        if propose_use(pos, ctx.hints, step, seed + step.aim):
            return
        intent, aim = Intent.NEAR, step.to
    if intent == Intent.GREEDY:
        choose(pos, ctx.hints, step.unit, ctx.hints.styles[0], step)
        if step.action != StepAction.WAIT:
            return
        aim, lands = _best_site(pos, ctx, step.unit, seed), True
        intent, seed = Intent.ADVANCE if aim == NOBODY else Intent.CLAIM, 0
    stops = flood(pos, step.unit)
    if intent == Intent.BOARD:
        intent, aim = Intent.NEAR, pos.units[aim].cell
        if pos.hexes[aim].stop == pos.scratch.flood and unit.stance != GUARD:
            step.to, step.action = aim, StepAction.WAIT
            return
    if intent == Intent.STRIKE:
        if aim != NOBODY and _strike(pos, ctx, step, aim, aim + 1, stops, NOWHERE, seed):
            return
        if _strike(pos, ctx, step, 0, pos.turn.slots, stops, NOWHERE, seed):
            return
        intent, aim = Intent.NEAR, step.to
    step.to, step.action = unit.cell, StepAction.WAIT
    if unit.stance != GUARD:
        step.to = _hex_for(pos, ctx, danger, step.unit, intent, aim, stops, seed)
    landing_seed = seed if intent == Intent.BESIDE else 0
    if can_capture(pos, unit, step.to):
        step.action = StepAction.CAPTURE
    elif unit.load and lands and choose_landings(pos, ctx, step, landing_seed):
        step.action = StepAction.UNLOAD
    elif chance(seed, 2) < 0.7:
        _strike(pos, ctx, step, 0, pos.turn.slots, 1, step.to, seed)


@kernel
def shirks(pos: Position, step: Step) -> bool:
    """Whether it waits where it could capture, which a value that prizes a sure race may prefer."""
    standing = pos.hexes[step.to].unit
    free = standing == NOBODY or standing == step.unit
    return (
        free and step.action == StepAction.WAIT and can_capture(pos, pos.units[step.unit], step.to)
    )


@kernel
def _best_site(pos: Position, ctx: Context, slot: int, seed: int) -> int:
    """The free building that a capturer or a loaded carrier had best make for, or NOBODY."""
    unit, best, found = pos.units[slot], 0.3, NOBODY
    if not (unit.load or pos.kinds[unit.kind].captures):
        return NOBODY
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        foreign = site.owner == NOBODY or pos.sides[site.owner].team != unit.team
        if foreign and pos.hexes[site.cell].unit == NOBODY:
            row = ferry_to(pos, ctx, index, unit) if unit.load else walk_to(pos, ctx, index, unit)
            near = nearness(int(ctx.fields[row, unit.cell]) / TURN, 2.0)
            value = ctx.races[index].appeal * near * (1 + 0.3 * chance(seed, index))
            if value > best:
                best, found = value, index
    return found


@kernel
def settle_purchase(pos: Position, step: Step) -> bool:
    """Move a purchase to a free hex, or else skip it. True if it can be made."""
    site = pos.sites[step.site]
    if step.action == StepAction.BUY and can_buy(pos, site, step.target):
        for direction in range(8):
            ground = pos.hexes[step.to]
            if ground.unit == NOBODY and can_stand(pos.kinds[step.target], ground):
                return True
            step.to = site.cell + (pos.game.steps[(direction - 1) % 6] if direction else 0)
    step.action = StepAction.SKIP
    return False


@kernel
def choose_landings(pos: Position, ctx: Context, step: Step, seed: int) -> bool:
    """Fill in `step.drops`, each where its passenger is best off. False if none can land."""
    slot, landed = NOBODY, False
    for place in range(MOST_CARGO):
        step.drops[place] = NOWHERE
    for place in range(pos.units[step.unit].load):
        slot, best = next_passenger(pos, step.unit, slot), _NONE
        for direction in range(6):
            cell = step.to + pos.game.steps[direction]
            free = can_land(pos, pos.units[slot], cell)
            for earlier in range(place):
                free = free and step.drops[earlier] != cell
            if free:
                value = chance(seed, cell) if seed else _landing_worth(pos, ctx, slot, cell)
                if value > best:
                    best, step.drops[place], landed = value, cell, True
    return landed


@kernel
def _landing_worth(pos: Position, ctx: Context, slot: int, cell: int) -> float:
    unit = pos.units[slot]
    kind = pos.kinds[unit.kind]
    if unit.vip and ctx.viewpoint.exits[unit.side]:
        return -int(ctx.fields[walk_to(pos, ctx, len(pos.sites) + unit.side, unit), cell]) / TURN
    cover, best = 0.05 * pos.hexes[cell].cover[kind.unit_class], 0.0
    if not kind.captures:
        return cover - int(ctx.fields[ctx.goals[slot].field, cell]) / TURN
    for index in range(len(pos.sites)):
        if can_capture(pos, unit, pos.sites[index].cell):
            turns = int(ctx.fields[walk_to(pos, ctx, index, unit), cell]) / TURN
            best = max(best, ctx.races[index].appeal * nearness(max(turns, 0.9 + turns / 10), 2.0))
    return best + cover


@kernel
def is_legal(pos: Position, step: Step) -> bool:
    """Whether a unit's step, which was planned earlier, can be made now."""
    unit, standing = pos.units[step.unit], pos.hexes[step.to].unit
    if not can_reach(pos, unit, step.to):
        return False
    free = standing == NOBODY or standing == step.unit
    match step.action:
        case StepAction.WAIT:
            return True
        case StepAction.ATTACK:
            aimed = free and step.target != NOBODY
            return aimed and can_attack(pos, unit, step.to, pos.units[step.target])
        case StepAction.CAPTURE:
            return free and can_capture(pos, unit, step.to)
        case StepAction.UNLOAD:
            return free and _can_drop(pos, step)
        case StepAction.USE:
            return free and can_use(pos, step.unit, step.to, step.ability, step.aim)
        case StepAction.BUY | StepAction.SKIP | StepAction.POWER | StepAction.ANSWER:
            return False
        case _:
            assert_never(step.action)


@kernel
def _can_drop(pos: Position, step: Step) -> bool:
    slot, landed = NOBODY, False
    for place in range(pos.units[step.unit].load):
        slot, cell = next_passenger(pos, step.unit, slot), step.drops[place]
        if cell != NOWHERE:
            if not can_land(pos, pos.units[slot], cell):
                return False
            landed = True
    return landed


@kernel
def _strike(
    pos: Position, ctx: Context, step: Step, first: int, last: int, stops: int, only: int, seed: int
) -> bool:
    """Make `step` a good attack on one of these slots, from any of the stops or from `only`."""
    unit = pos.units[step.unit]
    kind, here, best = (
        pos.kinds[unit.numbers],
        pos.hexes[unit.cell if only == NOWHERE else only],
        _NONE,
    )
    span = kind.farthest + (kind.move if only == NOWHERE else 0)
    for slot in range(first, last):
        target = pos.units[slot]
        if target.team == unit.team or target.place != Place.ON_BOARD:
            continue
        aim = pos.hexes[target.cell]
        if distance(here, aim) > span:
            continue
        for index in range(stops):
            origin = pos.scratch.reached[index] if only == NOWHERE else only
            ground = pos.hexes[origin]
            free = ground.unit == NOBODY or origin == unit.cell
            if (
                free
                and distance(ground, aim) <= kind.farthest
                and can_attack(pos, unit, origin, target)
            ):
                dealt, returned = forecast(pos, unit, origin, target)
                value = ctx.hints.hp_worth[target.kind] * (dealt + 3 * (dealt == target.hp))
                value += ctx.hints.hp_worth[unit.kind] * (
                    0.5 * ground.cover[kind.unit_class] - returned
                )
                if seed:
                    value += 2 * chance(seed, origin) + 3 * chance(seed, -slot)
                if value > best and (seed or value > 0):
                    best, step.to, step.action, step.target = value, origin, StepAction.ATTACK, slot
    return best != _NONE


@kernel
def _hex_for(
    pos: Position,
    ctx: Context,
    danger: Grid,
    slot: int,
    intent: int,
    aim: int,
    stops: int,
    seed: int,
) -> int:
    """The flooded hex that suits the intent best, with some jitter and some care."""
    unit, best, found = pos.units[slot], _NONE, pos.units[slot].cell
    kind, row = pos.kinds[unit.kind], _field_for(pos, ctx, slot, intent, aim)
    if intent == Intent.CLAIM and row == NO_WAY:
        intent, aim = Intent.NEAR, pos.sites[aim].cell
    jitter = chance(seed, 3) if seed else 0.1
    care = max(0.0, 0.42 * chance(seed, 4) - 0.14) if seed else 0.17
    for index in range(stops):
        cell = pos.scratch.reached[index]
        ground = pos.hexes[cell]
        if ground.unit != NOBODY and index > 0:
            continue
        value, cover = chance(seed, cell), ground.cover[kind.unit_class]
        risk = care * int(danger[kind.unit_class, cell])
        if intent == Intent.NEAR:
            value = 0.5 * value - distance(ground, pos.hexes[aim])
        elif intent == Intent.BESIDE:
            value = 2 * value - abs(distance(ground, pos.hexes[aim]) - 0.75) - 0.5 * risk
        elif intent == Intent.CLAIM:
            value = 0.2 * (value - risk) - int(ctx.fields[row, cell]) / TURN
        elif intent == Intent.ANYWHERE:
            value += 0.1 * cover - 0.3 * risk
        else:
            turns = _turns_on(pos, ctx, slot, row, cell)
            value = jitter * (0.6 * value + 0.3 * cover) - risk
            if intent == Intent.RETREAT:
                value += 0.3 * turns - 0.2 * int(danger[kind.unit_class, cell])
            else:
                value -= turns
        if value > best:
            best, found = value, cell
    return found


@kernel
def _field_for(pos: Position, ctx: Context, slot: int, intent: int, aim: int) -> int:
    unit, goal = pos.units[slot], ctx.goals[slot]
    if intent == Intent.CLAIM:
        return ferry_to(pos, ctx, aim, unit) if unit.load else walk_to(pos, ctx, aim, unit)
    if unit.load:
        return ctx.goals[next_passenger(pos, slot, NOBODY)].aboard
    return goal.field if goal.quay == NO_WAY else goal.quay


@kernel
def _turns_on(pos: Position, ctx: Context, slot: int, row: int, cell: int) -> float:
    """From the cell, by the unit's field; or, if it has none, to its quarry."""
    if row != NO_WAY:
        return int(ctx.fields[row, cell]) / TURN
    unit, quarry = pos.units[slot], ctx.goals[slot].quarry
    walk = walk_between(pos.game, ctx.hints.walks, ctx.hints.walks.gaits[unit.kind], quarry, cell)
    away = distance(pos.hexes[cell], pos.hexes[quarry])
    return (away if walk == FAR else walk) / max(1, pos.kinds[unit.kind].move)

"""Whole turns in which each unit takes what is best for it at once: the model of a reply."""

from typing import Annotated

from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.combat import forecast
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Record, Table
from hexfront.sim.moves import allowance, can_attack, can_capture, can_reach, flood
from hexfront.sim.orders import carry_out
from hexfront.sim.position import (
    AIR,
    ATTACK,
    CAPTURE,
    GUARD,
    NOBODY,
    NOWHERE,
    ON_BOARD,
    PLAYING,
    POWER,
    WAIT,
    Position,
    Step,
    Unit,
    distance,
)
from hexfront.sim.powers import can_use_power
from hexfront.sim.scripting.facts import in_place

DECISIVE = 1000.0
_FAR = 1 << 20
QUIRKS = 31
"""A unit's quirk is found by what is left of its id after dividing by this."""
AS_USUAL, FIRST, LAST, SHY = range(4)
"""A unit's mood: to move before the others, to move after them, or to keep out of the fight."""
_MOODS = SHY + 1
_WHIM = _MOODS * (QUIRKS + 1)


class Style(Record):
    """One way of being greedy. The same style meets the same position in the same way."""

    seed: int
    noise: float
    """How far the seed sways the order of the units and the appeal of each target."""
    kill: float
    """The share of a victim's full worth that is added for finishing it."""
    threshold: float
    """An action that gains no more than this is not made."""
    advances: int
    """Whether a unit with nothing to do closes in."""
    powers: int
    """Whether a charged power is used: before the moves, or after them if it readies units."""
    quirks: Annotated[list[int], QUIRKS]
    """How single units depart from the style. Each is 0, or comes from `quirk`."""


@kernel
def quirk(mood: int, victim: int, whim: int) -> int:
    """`victim` is the id of an enemy to prefer, or NOBODY. `whim` sways the choice of a hex."""
    return mood + _MOODS * (0 if victim == NOBODY else 1 + victim % QUIRKS) + _WHIM * whim


@kernel
def scramble(number: int) -> int:
    """The next of a sequence of 31-bit numbers."""
    number = (number & 0x7FFFFFFF) * 1103515245 + 12345 & 0x7FFFFFFF
    return (number ^ number >> 15) * 48271 & 0x7FFFFFFF


@kernel
def play_turn(p: Position, style: Style, log: Table[Step], logged: int) -> int:
    """Move the side's ready units, guns first, adding their steps to the log. Gives its length.

    The log needs a row for each of them; with powers, two, and one more. The turn is not ended.
    """
    side = p.turn.to_move
    if style.powers and p.game.power_readies[side]:
        logged = _move_units(p, style, log, logged)
    if style.powers and p.turn.winner == PLAYING and p.sides[side].playing and can_use_power(p):
        log[logged].action = POWER
        carry_out(p, log[logged])
        logged += 1
    return _move_units(p, style, log, logged)


@kernel
def _move_units(p: Position, style: Style, log: Table[Step], logged: int) -> int:
    first, side = NOBODY, p.turn.to_move
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.side != side or unit.place != ON_BOARD or unit.acted or unit.idle:
            continue
        kind = p.kinds[unit.kind]
        unit.urgency = kind.worth * unit.hp * _sway(style, unit.id, NOBODY)
        mood = style.quirks[unit.id % QUIRKS] % _MOODS
        unit.urgency += DECISIVE * (2 * (kind.farthest > 1) + (mood == FIRST) - 3 * (mood == LAST))
        before, after = NOBODY, first
        while after != NOBODY and p.units[after].urgency >= unit.urgency:
            before, after = after, p.units[after].next_to_act
        unit.next_to_act = after
        if before == NOBODY:
            first = slot
        else:
            p.units[before].next_to_act = slot
    # Those who found nothing to do look again if a later move may have opened a way.
    slot, again, last_mover = first, False, NOBODY
    while slot != NOBODY and p.turn.winner == PLAYING and p.sides[side].playing:
        unit, step = p.units[slot], log[logged]
        if again and slot == last_mover:
            break
        ready = not unit.acted and unit.place == ON_BOARD and unit.side == side
        if ready and (unit.tempted or not again):
            unit.tempted = choose(p, slot, style, step)
            if step.action != WAIT or step.to != unit.cell:
                carry_out(p, step)
                logged, last_mover = logged + 1, last_mover if again else slot
        slot = unit.next_to_act
        if slot == NOBODY and not again and last_mover != NOBODY:
            slot, again = first, True
    return logged


@kernel
def choose(p: Position, slot: int, style: Style, step: Step) -> bool:
    """Write the unit's best attack, capture or escape into `step`. False if none is near."""
    unit = p.units[slot]
    kind, here, move = p.kinds[unit.kind], p.hexes[unit.cell], allowance(p, unit)
    step.unit, step.to, step.action = slot, unit.cell, WAIT
    if unit.heads_for and not in_place(p.lists, p.script[unit.heads_for], unit.cell):
        for index in range(flood(p, slot)):
            cell = p.game.reached[index]
            if p.hexes[cell].unit == NOBODY and in_place(p.lists, p.script[unit.heads_for], cell):
                step.to = cell
                return True
    tempted = unit.vip != 0 or unit.heads_for != 0 or style.advances != 0
    span = kind.farthest + (0 if kind.moves_or_fires else move)
    best, stops, quarry, nearest = style.threshold, 0, unit.cell, _FAR
    beside, shy = NOWHERE, style.quirks[unit.id % QUIRKS] % _MOODS == SHY
    heeded = _FAR if shy or style.advances else max(1, span)
    for other in range(p.turn.slots):
        target = p.units[other]
        if target.team == unit.team or target.place != ON_BOARD:
            continue
        away = distance(here, p.hexes[target.cell])
        if away > heeded:
            continue
        if away == 1:
            beside = target.cell
        if kind.power[p.kinds[target.kind].unit_class]:
            if away < nearest:
                quarry, nearest = target.cell, away
            tempted = True
            if away <= span and not shy:
                if (kind.farthest > 1 or kind.domain != AIR) and not kind.moves_or_fires:
                    stops = stops or flood(p, slot)
                best = _improve_attack(p, other, stops, style, step, best)
    for index in range(len(p.sites) if kind.captures and unit.stance != GUARD else 0):
        site = p.sites[index]
        ground = p.hexes[site.cell]
        away = distance(here, ground)
        if (away > move and heeded != _FAR) or not can_capture(p, unit, site.cell):
            continue
        tempted = True
        if ground.unit == NOBODY and away < nearest:
            quarry, nearest = site.cell, away
        if away == 0 or (away <= move and ground.unit == NOBODY):
            progress = unit.hp + kind.capture + (unit.progress if away == 0 else 0)
            done = min(1.0, progress / site.capture)
            wins = done == 1 and site.headquarters and site.home == site.owner
            value = DECISIVE if wins else site.worth * done * done
            if value > best and can_reach(p, unit, site.cell):
                best, step.to, step.action = value, site.cell, CAPTURE
    advances = step.action == WAIT and style.advances != 0 and unit.stance != GUARD
    if unit.vip or (advances and nearest != _FAR):
        _walk(p, step, stops or flood(p, slot), quarry if advances else unit.cell)
    elif step.action == WAIT and unit.stance != GUARD and here.site == NOBODY:
        if shy and nearest != _FAR:
            _step_back(p, step, stops or flood(p, slot), quarry, _FAR)
        elif beside != NOWHERE:
            _step_back(p, step, stops or flood(p, slot), beside, 3)
    return tempted or beside != NOWHERE


@kernel
def _improve_attack(
    p: Position, victim: int, stops: int, style: Style, step: Step, best: float
) -> float:
    """Make `step` an attack on `victim`, if one is worth more than `best`.

    A unit that moves and then fires from afar must have been flooded.
    """
    game, unit, target = p.game, p.units[step.unit], p.units[victim]
    kind, sway = p.kinds[unit.kind], _sway(style, unit.id, target.id)
    own, here = style.quirks[unit.id % QUIRKS], p.hexes[unit.cell]
    if own % _WHIM // _MOODS == 1 + target.id % QUIRKS:
        sway *= 4
    melee = kind.farthest == 1 and not kind.moves_or_fires
    for index in range(6 if melee else 1 if kind.moves_or_fires else stops):
        origin = game.reached[index] if index else unit.cell
        if melee:
            origin = target.cell + game.steps[index]
        ground = p.hexes[origin]
        near = ground.stop == game.flood if stops else distance(here, ground) <= kind.move
        if (
            near
            and (ground.unit == NOBODY or origin == unit.cell)
            and can_attack(p, unit, origin, target)
        ):
            dealt, returned = forecast(p, unit, origin, target)
            value = sway * _harm(p, target, dealt, style) - _harm(p, unit, returned, style)
            value += 0.3 * kind.worth * ground.cover[kind.unit_class]
            if own >= _WHIM:
                value += 1.5 * ((scramble(own + origin * 7919) >> 21) / 1024)
            if value > best and (stops or can_reach(p, unit, origin)):
                best, step.to, step.action, step.target = value, origin, ATTACK, victim
    return best


@kernel
def _harm(p: Position, unit: Unit, lost: int, style: Style) -> float:
    """Part of a kill counts too, more so the nearer it comes, which makes units gang up."""
    share, worth = lost / unit.hp, p.kinds[unit.kind].worth
    value = worth * (lost + MAX_HP * (style.kill + 0.5 * unit.load) * share * share)
    if unit.vip or unit.prized:
        value += DECISIVE * share * share * 0.1 + DECISIVE * (share == 1)
    if unit.progress:
        value += p.sites[p.hexes[unit.cell].site].worth * share * 0.6
    return value


@kernel
def _walk(p: Position, step: Step, stops: int, quarry: int) -> None:
    """To an exit if it can; else, if it has no action, toward `quarry` by way of cover."""
    unit = p.units[step.unit]
    kind, best = p.kinds[unit.kind], _FAR
    for index in range(stops):
        cell = p.game.reached[index]
        ground = p.hexes[cell]
        if ground.unit != NOBODY and index > 0:
            continue
        if unit.vip and ground.exits >> unit.side & 1:
            step.to, step.action = cell, WAIT
            return
        away = distance(ground, p.hexes[quarry])
        if kind.farthest > 1:
            away = abs(away - kind.farthest)
        if step.action == WAIT and 4 * away - ground.cover[kind.unit_class] < best:
            step.to, best = cell, 4 * away - ground.cover[kind.unit_class]


@kernel
def _step_back(p: Position, step: Step, stops: int, enemy: int, enough: int) -> None:
    """A unit that does not attack the enemy beside it leaves that hex to one that will."""
    unit_class, best = p.kinds[p.units[step.unit].kind].unit_class, -_FAR
    for index in range(1, stops):
        ground = p.hexes[p.game.reached[index]]
        value = min(enough, distance(ground, p.hexes[enemy])) * 3 + ground.cover[unit_class]
        if ground.unit == NOBODY and value > best:
            step.to, best = p.game.reached[index], value


@kernel
def _sway(style: Style, unit: int, other: int) -> float:
    return 1 + style.noise * ((scramble(style.seed + unit * 7919 + other * 104729) >> 21) / 512 - 1)

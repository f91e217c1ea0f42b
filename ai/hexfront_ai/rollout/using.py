"""Pricing a use of an ability at a glance: by playing it, and weighing what has changed."""

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.abilities import can_use, has_ability, is_charged, might_act, use
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.effects.units import leave, place
from hexfront.sim.moves import allowance, can_capture, flood
from hexfront.sim.position import (
    AIR,
    CLASSES,
    GUARD,
    NOBODY,
    NOWHERE,
    Hex,
    Place,
    Position,
    Step,
    StepAction,
    Unit,
    distance,
    is_in_play,
)
from hexfront.sim.repertoire import AbilityRow, Occasion, Target, digit_of
from hexfront.sim.snapshots import restore, save
from hexfront_ai.rollout.hints import Hints, Style

_CLASSES = len(CLASSES)
_TRIES = 4
"""The most uses of one ability that a greedy unit plays out."""
_CONDITION, _RESERVE, _READY = 0.3, 0.15, 0.2
"""Shares of a unit's worth: for `condition_of`, for `reserve_of`, and for having yet to act."""
_DECISIVE = 500.0
_TREADING = 2
"""Stepping on a mine costs this many times what clearing it gains, since it might be missed."""


@kernel
def condition_of(pos: Position, unit: Unit) -> float:
    """Roughly by what share its statuses, perks, ammunition and the weather strengthen it."""
    plain, now = pos.kinds[unit.kind], pos.kinds[unit.numbers]
    change = -0.5 * unit.shots / plain.ammunition if unit.shots else 0.0
    if unit.numbers == unit.kind:
        return change
    had = gained = 0
    for each in range(_CLASSES):
        had, gained = had + plain.power[each], gained + now.power[each] - plain.power[each]
    change += 0.7 * gained / max(1, had) + 0.3 * (now.move - plain.move) / max(1, plain.move)
    change += 0.15 * (now.defence - plain.defence + (now.farthest - plain.farthest) * plain.armed)
    change += 0.2 * (plain.moves_or_fires - now.moves_or_fires)
    change += 0.08 * (plain.heeds_zones - now.heeds_zones) + 0.04 * (now.digs - plain.digs)
    change += 0.02 * (now.sight - plain.sight + (now.capture - plain.capture) * plain.captures)
    return change + 0.003 * (now.flank_percent - plain.flank_percent)


@kernel
def reserve_of(pos: Position, unit: Unit) -> float:
    """How many abilities it has, each counted by the share of its uses that is left."""
    kind, count = pos.kinds[unit.kind], 0.0
    for row in range(kind.first_ability, kind.end_ability):
        ability = pos.abilities[row]
        if ability.rank:  # the choices of perks come last
            break
        if has_ability(pos, unit, ability):
            left = 1 - digit_of(unit.used, ability.digit) / ability.uses if ability.uses else 1.0
            count += left / (1 + 0.15 * max(0, digit_of(unit.waits, ability.digit) - 1))
    return count


@kernel
def ground_worth(pos: Position, hints: Hints, team: int) -> float:
    """What the changes to the ground so far are worth to the team."""
    worth = 0.0
    for index in range(len(hints.works)):
        work = hints.works[index]
        there = pos.hexes[work.cell]
        done = (
            _safety(pos, there, work.team)
            if work.ground == NOBODY
            else int(there.ground == work.ground)
        )
        worth += done * (work.worth if work.team == team else -work.worth)
    return worth


@kernel
def _safety(pos: Position, there: Hex, team: int) -> int:
    """For a hex that may be mined: 1 if the team has swept it, and below 0 if it stands there."""
    if there.unit != NOBODY:
        unit = pos.units[there.unit]
        if unit.team == team and pos.kinds[unit.kind].domain != AIR:
            return -_TREADING
    return there.swept >> team & 1


@kernel
def _standing(pos: Position, hints: Hints, style: Style, user: int) -> float:
    """A rough worth of the position to the user's team. Only differences mean anything."""
    team = pos.units[user].team
    total = ground_worth(pos, hints, team)
    for side in range(len(pos.sides)):
        total += pos.sides[side].funds * (0.8 if pos.sides[side].team == team else -0.8)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if is_in_play(unit):
            share = 1 + _CONDITION * condition_of(pos, unit)
            share += _RESERVE * reserve_of(pos, unit) if slot == user else 0.0
            share += _READY * (unit.side == pos.turn.to_move and not unit.acted)
            worth = hints.hp_worth[unit.kind] * (unit.hp * share + MAX_HP * style.kill)
            if unit.vip or hints.units[slot].prized:
                worth += _DECISIVE * (1 + 0.01 * unit.hp)
            if unit.place == Place.ON_BOARD and can_capture(pos, unit, unit.cell):
                worth += hints.site_worth[pos.hexes[unit.cell].site] * (0.3 + 0.03 * unit.progress)
            total += worth if unit.team == team else -worth
    return total


@kernel
def gain_of(
    pos: Position, hints: Hints, style: Style, slot: int, to: int, row: int, aim: int
) -> float:
    """What a legal use adds, beyond moving to `to`. The position is left as it was."""
    unit = pos.units[slot]
    save(pos, pos.backup)
    if to != unit.cell:
        leave(pos, unit, to)
        place(pos, slot)
    unit.acted = 1
    before = _standing(pos, hints, style, slot)
    use(pos, slot, row, aim, 0, pos.abilities[row].area)
    gain = _standing(pos, hints, style, slot) - before + _softening(pos, hints, style, unit.team)
    restore(pos, pos.backup)
    return gain


@kernel
def _softening(pos: Position, hints: Hints, style: Style, team: int) -> float:
    """The parts of kills since the backup, counted as they are for an attack."""
    total = 0.0
    for slot in range(pos.backup.turn.slots):
        now, was = pos.units[slot], pos.backup.units[slot]
        if now.team != team and 0 < now.hp < was.hp:
            share = 1 - now.hp / was.hp
            total += hints.hp_worth[now.kind] * MAX_HP * style.kill * share * share
    return total


@kernel
def is_on_call(pos: Position, unit: Unit, ability: AbilityRow) -> bool:
    """Whether the unit can be ordered to use it. Perks are chosen before a turn is planned."""
    return not ability.rank and is_charged(pos, unit, ability, Occasion.ORDERED)


@kernel
def count_foci(pos: Position, hints: Hints, ability: AbilityRow) -> int:
    """A focus is a unit, a building or a piece of work that an ability might be aimed at."""
    if ability.target == Target.FRIEND or ability.target == Target.ENEMY:
        return pos.turn.slots
    return pos.turn.slots + len(pos.sites) + len(hints.works)


@kernel
def focus_of(pos: Position, hints: Hints, slot: int, ability: AbilityRow, number: int) -> int:
    """The cell of one focus, or NOWHERE if it is too far or of the wrong sort for the ability."""
    unit, site, cell = pos.units[slot], number - pos.turn.slots, NOWHERE
    if site < 0:
        other = pos.units[number]
        wrong = ability.target == (Target.ENEMY if other.team == unit.team else Target.FRIEND)
        if ability.target == Target.HEX or (ability.target == Target.SELF and number != slot):
            wrong = (other.team == unit.team) == (ability.hostile != 0)
        cell = other.cell if other.place == Place.ON_BOARD and not wrong else NOWHERE
    elif ability.target == Target.HEX or (ability.target == Target.SELF and ability.area):
        work = site - len(pos.sites)
        cell = pos.sites[site].cell if work < 0 else hints.works[work].cell
        if work < 0 and ability.hostile and pos.sites[site].owner == unit.side:
            return NOWHERE
    if cell == NOWHERE:
        return NOWHERE
    reach = ability.area if ability.target == Target.SELF else ability.farthest
    reach += 0 if ability.stationary or not reach else allowance(pos, unit)
    return cell if distance(pos.hexes[unit.cell], pos.hexes[cell]) <= reach else NOWHERE


@kernel
def origin_for(
    pos: Position, slot: int, ability: AbilityRow, focus: int, stops: int, near: int
) -> int:
    """A flooded hex with the focus in range: `near`, or a close one with cover; or NOWHERE."""
    unit, found, best = pos.units[slot], NOWHERE, -(1 << 20)
    farthest = ability.area if ability.target == Target.SELF else ability.farthest
    stays = ability.stationary or (unit.stance == GUARD and not ability.hostile)
    unit_class, beside = pos.kinds[unit.kind].unit_class, farthest <= 1 and not stays
    for index in range(7 if beside else 1 if stays else stops):
        cell = pos.scratch.reached[index] if index else unit.cell
        if beside:
            cell = focus + (pos.game.steps[index - 1] if index else 0)
        ground = pos.hexes[cell]
        free = cell == unit.cell or (ground.unit == NOBODY and ground.stop == pos.scratch.flood)
        if free and ability.nearest <= distance(ground, pos.hexes[focus]) <= farthest:
            if cell == near:
                return cell
            value = ground.cover[unit_class] - 2 * distance(ground, pos.hexes[near])
            if value > best:
                found, best = cell, value
    return found


@kernel
def improve_with_use(pos: Position, hints: Hints, style: Style, step: Step) -> None:
    """Make `step` a use of one of the unit's abilities, if one beats the best choice so far."""
    slot, survey = step.unit, hints.survey
    unit = pos.units[slot]
    for row in range(pos.kinds[unit.kind].first_ability, pos.kinds[unit.kind].end_ability):
        ability, tries = pos.abilities[row], 0
        if ability.rank:
            break
        foci = count_foci(pos, hints, ability) if is_on_call(pos, unit, ability) else 0
        for number in range(foci):
            focus = focus_of(pos, hints, slot, ability, number)
            if tries == _TRIES:
                break
            if focus == NOWHERE or not might_act(pos, slot, ability, focus):
                continue
            if not ability.stationary:
                survey.stops = survey.stops or flood(pos, slot)
            to = origin_for(pos, slot, ability, focus, survey.stops, unit.cell)
            aim = to if ability.target == Target.SELF else focus
            if to != NOWHERE and can_use(pos, slot, to, row, aim):
                gain, tries = gain_of(pos, hints, style, slot, to, row, aim), tries + 1
                if gain > survey.best + 0.1:
                    survey.best, step.action = gain, StepAction.USE
                    step.to, step.ability, step.aim = to, row, aim

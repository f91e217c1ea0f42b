"""The uses of abilities that the search tries. There are too many to try them all."""

from hexfront.sim.abilities import can_use, might_act
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Table
from hexfront.sim.effects.scope import list_ring
from hexfront.sim.moves import flood
from hexfront.sim.position import NOBODY, NOWHERE, Position, Step, StepAction, Unit
from hexfront.sim.repertoire import AbilityRow, Target
from hexfront_ai.rollout.choosing import scramble
from hexfront_ai.rollout.hints import Hints
from hexfront_ai.rollout.using import count_foci, focus_of, gain_of, is_on_call, origin_for

MOST_USES = 80
"""Among one unit's choices."""
_SPREAD, _DRAWN = 18, 12
"""Beside a use for each focus: how many are spread over the hexes in range, and how many random."""
_ATTEMPTS, _COMPARED = 8, 2


@kernel
def _pick(seed: int, number: int, count: int) -> int:
    return (scramble(seed + number * 7919) >> 7) * count >> 24


@kernel
def has_use(pos: Position, hints: Hints, slot: int) -> bool:
    """Whether the unit has an ability that it could be ordered to use, and anything to aim at."""
    unit = pos.units[slot]
    for row in range(pos.kinds[unit.kind].first_ability, pos.kinds[unit.kind].end_ability):
        ability = pos.abilities[row]
        if is_on_call(pos, unit, ability) and (
            ability.target == Target.HEX
            or ability.target == Target.SELF
            or _any_focus(pos, hints, slot, ability, 0) != NOWHERE
        ):
            return True
    return False


@kernel
def propose_use(pos: Position, hints: Hints, step: Step, seed: int) -> bool:
    """Make `step` the better of a few random uses, often near its hex. False if none is legal."""
    slot, found, best = step.unit, 0, -1e9
    stops, going = flood(pos, slot), step.to
    for attempt in range(_ATTEMPTS):
        dice = scramble(seed + attempt)
        row = _some_ability(pos, pos.units[slot], dice)
        near = going if _pick(dice, 1, 2) else pos.scratch.reached[_pick(dice, 2, stops)]
        if found < _COMPARED and row != NOBODY:
            ability = pos.abilities[row]
            focus = _some_focus(pos, hints, slot, ability, near, dice)
            if (
                step.action == StepAction.USE
                and ability.target == Target.HEX
                and not _pick(dice, 3, 4)
            ):
                focus = step.aim + pos.game.steps[_pick(dice, 4, 6)]
            to, aim = _aimed(pos, slot, row, focus, stops, near)
            if to != NOWHERE:
                found, gain = found + 1, gain_of(pos, hints, hints.styles[0], slot, to, row, aim)
                if gain > best:
                    best, step.action = gain, StepAction.USE
                    step.to, step.ability, step.aim = to, row, aim
    return found > 0


@kernel
def _some_ability(pos: Position, unit: Unit, dice: int) -> int:
    """The row of one that is on call, at random; or NOBODY."""
    found, seen = NOBODY, 0
    for row in range(pos.kinds[unit.kind].first_ability, pos.kinds[unit.kind].end_ability):
        if is_on_call(pos, unit, pos.abilities[row]):
            seen += 1
            found = found if _pick(dice, -seen, seen) else row
    return found


@kernel
def _some_focus(
    pos: Position, hints: Hints, slot: int, ability: AbilityRow, near: int, dice: int
) -> int:
    """One at random or, half of the time if any hex will do, a hex in range of `near`."""
    if (ability.target == Target.HEX or ability.target == Target.SELF) and _pick(dice, 5, 2):
        centre, aims = pos.units[slot].cell if ability.stationary else near, pos.scope.aims
        count = list_ring(pos, centre, ability.nearest, ability.farthest, ability.grounds, aims)
        return int(aims[_pick(dice, 6, count)]) if count else NOWHERE
    return _any_focus(pos, hints, slot, ability, dice)


@kernel
def _any_focus(pos: Position, hints: Hints, slot: int, ability: AbilityRow, dice: int) -> int:
    """One of those on which it might act, at random; or NOWHERE."""
    found, seen = NOWHERE, 0
    for number in range(count_foci(pos, hints, ability)):
        cell = focus_of(pos, hints, slot, ability, number)
        if cell != NOWHERE and might_act(pos, slot, ability, cell):
            seen += 1
            found = found if _pick(dice, 8 + number, seen) else cell
    return found


@kernel
def _aimed(
    pos: Position, slot: int, row: int, focus: int, stops: int, near: int
) -> tuple[int, int]:
    """From where and at what the ability could be used on the focus. The first may be NOWHERE."""
    ability = pos.abilities[row]
    if focus == NOWHERE or pos.hexes[focus].ground == NOBODY:
        return NOWHERE, NOWHERE
    to = origin_for(pos, slot, ability, focus, stops, near)
    aim = to if ability.target == Target.SELF else focus
    return to if to != NOWHERE and can_use(pos, slot, to, row, aim) else NOWHERE, aim


@kernel
def list_some_uses(pos: Position, hints: Hints, slot: int, orders: Table[Step]) -> int:
    """List a legal use for each focus of each ability, and some more, and count them."""
    unit, stops, count = pos.units[slot], flood(pos, slot), 0
    for row in range(pos.kinds[unit.kind].first_ability, pos.kinds[unit.kind].end_ability):
        ability = pos.abilities[row]
        foci = count_foci(pos, hints, ability)
        for number in range(foci + _SPREAD + _DRAWN if is_on_call(pos, unit, ability) else 0):
            dice, near = (
                scramble(unit.id * 31 + number - foci + 997 * pos.turn.round_number),
                unit.cell,
            )
            if number < foci:
                focus = focus_of(pos, hints, slot, ability, number)
            elif number < foci + _SPREAD:
                aims = pos.scope.aims
                ring = list_ring(
                    pos, near, ability.nearest, ability.farthest, ability.grounds, aims
                )
                focus = int(aims[(number - foci) * ring // _SPREAD]) if ring else NOWHERE
            else:
                near = pos.scratch.reached[_pick(dice, 2, stops)]
                focus = _some_focus(pos, hints, slot, ability, near, dice)
            to, aim = _aimed(pos, slot, row, focus, stops, near)
            new = to != NOWHERE and count < min(MOST_USES, len(orders))
            for index in range(count):
                listed = orders[index]
                new = new and (listed.to != to or listed.ability != row or listed.aim != aim)
            if new:
                step, count = orders[count], count + 1
                step.unit, step.to, step.action, step.target = slot, to, StepAction.USE, NOBODY
                step.ability, step.aim = row, aim
    return count

"""Abilities and officers' powers, as `rules.abilities` has them."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.effects.enacting import enact, fits, offer_unit, takes, would_act
from hexfront.sim.effects.scope import is_friend, list_ring
from hexfront.sim.moves import is_screened
from hexfront.sim.position import (
    NOBODY,
    NOWHERE,
    PLAYING,
    Place,
    Position,
    Unit,
    distance,
    is_listed,
    is_opening,
)
from hexfront.sim.powers import set_powered
from hexfront.sim.repertoire import AbilityRow, Occasion, Target, digit_of, with_digit
from hexfront.sim.script import ActsOn, Clause, Whom


@kernel
def has_ability(pos: Position, unit: Unit, ability: AbilityRow) -> bool:
    """For one of the rows of its kind: whether the unit has the rank or the perk that it needs."""
    rank = unit.kind % pos.game.power_rows // pos.game.rank_rows
    chosen = unit.perks & ability.rivals
    return rank >= ability.rank and not chosen and unit.perks & ability.perk == ability.perk


@kernel
def is_charged(pos: Position, unit: Unit, ability: AbilityRow, occasion: Occasion) -> bool:
    """Whether the unit has the ability for this occasion, and could use it somewhere now."""
    if ability.occasion != occasion or not has_ability(pos, unit, ability):
        return False
    if ability.rank:
        return True
    if digit_of(unit.waits, ability.digit) or 0 < ability.uses <= digit_of(
        unit.used, ability.digit
    ):
        return False
    barred = ability.hostile and not pos.game.opener_may_attack and is_opening(pos.game, pos.turn)
    return ability.cost <= pos.sides[unit.side].funds and not barred


@kernel
def _is_charged_for(pos: Position, unit: Unit, occasion: Occasion) -> bool:
    """Whether the unit has any ability that is charged for this occasion, but a perk's choice."""
    kind = pos.kinds[unit.kind]
    for row in range(kind.first_ability, kind.end_ability):
        if pos.abilities[row].rank:  # the choices come last
            break
        if is_charged(pos, unit, pos.abilities[row], occasion):
            return True
    return False


@kernel
def can_use(pos: Position, slot: int, to: int, row: int, aim: int) -> bool:
    """Whether the unit may use the ability on `aim` after moving to `to`, which must be free.

    An ability that targets the unit itself is aimed at `to`.
    """
    unit, ability = pos.units[slot], pos.abilities[row]
    kind, start, acted = pos.kinds[unit.kind], unit.cell, unit.acted
    if not kind.first_ability <= row < kind.end_ability or (ability.stationary and to != start):
        return False
    if not (is_charged(pos, unit, ability, Occasion.ORDERED) and _in_range(pos, ability, to, aim)):
        return False
    pos.hexes[start].unit = NOBODY
    pos.hexes[to].unit, unit.cell, unit.acted = slot, to, 1
    legal = _is_target(pos, unit, ability, aim) and _aim(pos, slot, ability, aim, 0, ability.area)
    pos.hexes[to].unit = NOBODY
    pos.hexes[start].unit, unit.cell, unit.acted = slot, start, acted
    return legal


@kernel
def might_act(pos: Position, slot: int, ability: AbilityRow, aim: int) -> bool:
    """False if it would do nothing to that hex, wherever the user goes. It needs no flood."""
    unit = pos.units[slot]
    if ability.target == Target.SELF or (aim == unit.cell and not ability.stationary):
        return True
    if not _is_of_the_sort(pos, unit, ability, aim):
        return False
    first, other, now = pos.clauses[ability.first_effect], pos.hexes[aim].unit, pos.scope.now
    if ability.area or first.whom == Whom.SELF or first.acts_on == ActsOn.BATTLE:
        return True
    now.side, now.user, now.origin = unit.side, slot, unit.cell
    if first.acts_on == ActsOn.HEXES:
        return fits(pos, first, aim)
    return other == slot or (other != NOBODY and takes(pos, first, pos.units[other]))


@kernel
def _in_range(pos: Position, ability: AbilityRow, origin: int, aim: int) -> bool:
    return ability.nearest <= distance(pos.hexes[origin], pos.hexes[aim]) <= ability.farthest


@kernel
def _is_target(pos: Position, unit: Unit, ability: AbilityRow, aim: int) -> bool:
    hidden = ability.target == Target.ENEMY and is_screened(pos, unit.cell, aim)
    return not hidden and _is_of_the_sort(pos, unit, ability, aim)


@kernel
def _is_of_the_sort(pos: Position, unit: Unit, ability: AbilityRow, aim: int) -> bool:
    there = pos.hexes[aim]
    if ability.target == Target.FRIEND or ability.target == Target.ENEMY:
        if there.unit == NOBODY:
            return False
        other, friendly = pos.units[there.unit], ability.target == Target.FRIEND
        if (other.team == unit.team) != friendly:
            return False
        if not is_listed(pos.lists, ability.affects, other.kind % pos.game.kinds_each):
            return False
    return there.ground != NOBODY and is_listed(pos.lists, ability.grounds, there.ground)


@kernel
def _aim(
    pos: Position, slot: int, ability: AbilityRow, centre: int, nearest: int, farthest: int
) -> bool:
    """Make these rings the scope, and tell whether the first effect would do anything there."""
    now, unit, first = pos.scope.now, pos.units[slot], pos.clauses[ability.first_effect]
    now.side, now.user, now.origin, now.caught = unit.side, slot, unit.cell, 0
    now.cells = list_ring(pos, centre, nearest, farthest, ability.grounds, pos.scope.cells)
    for cell in pos.scope.cells[: now.cells]:
        if pos.hexes[cell].unit != NOBODY:
            pos.scope.caught[now.caught] = pos.hexes[cell].unit
            now.caught += 1
    _gather(pos, first)
    return now.cells > 0 and would_act(pos, first)


@kernel
def _gather(pos: Position, effect: Clause) -> None:
    """Make the scope's units those that one effect of an ability is for."""
    scope, now = pos.scope, pos.scope.now
    now.units = 0
    if effect.whom == Whom.SELF:
        _offer_if_meant(pos, effect, now.user)
        return
    for index in range(now.caught + now.cells):
        late = index - now.caught
        slot = int(scope.caught[index]) if late < 0 else pos.hexes[int(scope.cells[late])].unit
        if slot != NOBODY:
            _offer_if_meant(pos, effect, slot)


@kernel
def _offer_if_meant(pos: Position, effect: Clause, slot: int) -> None:
    unit = pos.units[slot]
    if effect.acts_on == ActsOn.UNITS and unit.place == Place.ON_BOARD:
        spared = effect.whom == (Whom.ENEMIES if is_friend(pos, unit.side) else Whom.FRIENDS)
        if not spared and is_listed(pos.lists, effect.among, unit.kind % pos.game.kinds_each):
            offer_unit(pos, effect, slot)


@kernel
def use(pos: Position, slot: int, row: int, centre: int, nearest: int, farthest: int) -> None:
    """Use the ability on these rings of hexes, unless it would do nothing there."""
    unit, ability = pos.units[slot], pos.abilities[row]
    if not _aim(pos, slot, ability, centre, nearest, farthest):
        return
    if ability.uses:
        unit.used += 1 << 6 * ability.digit
    if ability.recharge or (ability.occasion == Occasion.ORDERED and not ability.rank):
        unit.waits = with_digit(unit.waits, ability.digit, 1 + ability.recharge)
    pos.sides[unit.side].funds -= ability.cost
    for index in range(ability.first_effect, ability.end):
        if unit.place == Place.ON_BOARD:
            pos.scope.now.origin = unit.cell
        _gather(pos, pos.clauses[index])
        enact(pos, pos.clauses[index])


@kernel
def react(pos: Position, slot: int, occasion: Occasion, foe: int) -> None:
    """Set off the unit's passive abilities. `foe` is the other party's hex, or NOWHERE."""
    unit = pos.units[slot]
    kind = pos.kinds[unit.kind]
    for row in range(kind.first_ability, kind.end_ability):
        ability, lives = pos.abilities[row], unit.place == Place.ON_BOARD
        if ability.rank:
            break
        if lives and pos.turn.winner == PLAYING and is_charged(pos, unit, ability, occasion):
            centre, nearest, farthest = unit.cell, ability.nearest, ability.farthest
            if foe != NOWHERE and (ability.target == Target.ENEMY or ability.target == Target.HEX):
                centre, nearest = foe, 0
                farthest = ability.area if _in_range(pos, ability, unit.cell, foe) else -1
            elif ability.target == Target.SELF:
                farthest = ability.area
            use(pos, slot, row, centre, nearest, farthest)


@kernel
def react_in_turn(pos: Position, occasion: Occasion) -> None:
    """Set off the passive abilities of the side to move, the oldest unit first."""
    last, slots = NOBODY, pos.turn.slots if pos.game.occasions >> occasion & 1 else 0
    while True:
        found = NOBODY
        for slot in range(slots):
            unit = pos.units[slot]
            due = unit.side == pos.turn.to_move and unit.place == Place.ON_BOARD and unit.id > last
            older = due and (found == NOBODY or unit.id < pos.units[found].id)
            if older and _is_charged_for(pos, unit, occasion):
                found = slot
        if found == NOBODY:
            return
        last = pos.units[found].id
        if occasion == Occasion.TURN or _has_company(pos, pos.units[found]):
            react(pos, found, occasion, NOWHERE)


@kernel
def _has_company(pos: Position, unit: Unit) -> bool:
    for direction in range(6):
        other = pos.hexes[unit.cell + pos.game.steps[direction]].unit
        if other != NOBODY and pos.units[other].team == unit.team:
            return True
    return False


@kernel
def use_power(pos: Position) -> None:
    """Use the power of the side to move, which reaches the whole board but for its allies."""
    now, side = pos.scope.now, pos.turn.to_move
    now.side, now.user, now.cells = side, NOBODY, 0
    for index in range(pos.game.power_first[side], pos.game.power_end[side]):
        now.units = 0
        for slot in range(pos.turn.slots):
            if pos.units[slot].side == side or not is_friend(pos, pos.units[slot].side):
                _offer_if_meant(pos, pos.clauses[index], slot)
        enact(pos, pos.clauses[index])
    pos.sides[side].charge = 0
    set_powered(pos, side, 1)

"""What a trigger does."""

from hexfront.rules.scripting.effects import MOST
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_stand
from hexfront.sim.position import (
    NOBODY,
    Place,
    Position,
    WinReason,
    paint,
)
from hexfront.sim.script import (
    ADD,
    ANYONE,
    GIVE,
    LOSE,
    ORDER,
    PAY,
    REMOVE,
    SCORE,
    SET,
    TERRAIN,
    WIN,
    Line,
)
from hexfront.sim.scripting.facts import find_cell, in_place, means_site, means_unit
from hexfront.sim.victory import declare, hand_over, knock_out


@kernel
def apply(pos: Position, effect: Line) -> None:
    what, side = effect.what, pos.sides[max(0, effect.side)]
    if what == PAY:
        side.funds = _plus(side.funds, effect.amount)
    elif what in (SET, ADD):
        pos.tallies[effect.tally] = _plus(
            int(pos.tallies[effect.tally]) * (what == ADD), effect.amount
        )
    elif what in (SCORE, WIN):
        points = _plus(side.points, effect.amount)
        for each in range(len(pos.sides)):
            member = pos.sides[each]
            if member.playing and member.team == side.team and what == WIN:
                declare(pos.turn, side.team, effect.amount)
            elif member.playing and member.team == side.team:
                member.points = points
                if 0 < pos.game.points_to_win <= points:
                    declare(pos.turn, side.team, WinReason.POINTS)
    elif what == LOSE:
        knock_out(pos, effect.side, effect.amount)
    elif what != GIVE or effect.side == NOBODY or side.playing:
        if effect.buildings:
            _give_buildings(pos, effect)
        else:
            _act_on_units(pos, effect)


@kernel
def _plus(number: int, amount: int) -> int:
    return max(0, min(number + amount, max(number, MOST)))


@kernel
def _act_on_units(pos: Position, effect: Line) -> None:
    """They are all chosen first, and then taken in the order of their ids."""
    what = effect.what
    for index in range(effect.first, effect.last if what == TERRAIN else effect.first):
        found = find_cell(pos.lists, 0, pos.game.changeable, int(pos.lists[index]))
        if found != NOBODY:
            paint(pos, found, effect.amount)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if what == TERRAIN:
            there = unit.place == Place.ON_BOARD and in_place(pos.lists, effect, unit.cell)
            chosen = there and not can_stand(pos.kinds[unit.kind], pos.hexes[unit.cell])
        else:
            chosen = means_unit(pos, effect, unit)
        unit.chosen = chosen * (1 + (unit.vip > 0))
    for slot in range(pos.turn.slots):
        if pos.units[slot].chosen and what == ORDER:
            pos.units[slot].stance = effect.amount
        elif pos.units[slot].chosen and what != GIVE:
            _take_off(pos, slot)
    while what != ORDER and what != REMOVE:
        first = NOBODY
        for slot in range(pos.turn.slots):
            if pos.units[slot].chosen and (
                first == NOBODY or pos.units[slot].id < pos.units[first].id
            ):
                first = slot
        if first == NOBODY:
            return
        unit = pos.units[first]
        crowned, unit.chosen = unit.chosen > 1, 0
        if what != GIVE and crowned:
            knock_out(pos, unit.side, WinReason.VIP)
        elif what == GIVE and unit.place == Place.ON_BOARD and unit.side != effect.side:
            _change_sides(pos, first, effect.side)


@kernel
def _take_off(pos: Position, slot: int) -> None:
    unit = pos.units[slot]
    if unit.place == Place.ABOARD:
        pos.units[unit.carrier].load -= 1
        pos.units[unit.carrier].vip -= unit.vip
    elif unit.place == Place.ON_BOARD:
        pos.hexes[unit.cell].unit = NOBODY
    pos.sides[unit.side].units -= (unit.place != Place.GONE) * (1 + unit.load)
    unit.place = Place.GONE
    for other in range(pos.turn.slots if unit.load else 0):
        if pos.units[other].place == Place.ABOARD and pos.units[other].carrier == slot:
            pos.units[other].place = Place.GONE


@kernel
def _change_sides(pos: Position, carrier: int, to: int) -> None:
    """The carrier gets the first new id, and then its passengers in the order of boarding."""
    game, side, slot = pos.game, pos.sides[to], carrier
    while slot != NOBODY:
        unit = pos.units[slot]
        pos.sides[unit.side].units -= 1
        unit.kind = unit.kind % game.power_rows + (to - unit.side) * game.kinds_each
        unit.kind += side.powered * game.power_rows
        unit.id, unit.side, unit.team = side.next_serial * len(pos.sides) + to, to, side.team
        unit.acted = unit.progress = unit.chosen = 0
        side.next_serial += 1
        side.units += 1
        slot = NOBODY
        for other in range(pos.turn.slots):
            rider = pos.units[other]
            waits = rider.place == Place.ABOARD and rider.carrier == carrier and rider.side != to
            if waits and (slot == NOBODY or rider.boarded < pos.units[slot].boarded):
                slot = other


@kernel
def _give_buildings(pos: Position, effect: Line) -> None:
    losers = 0
    for slot in range(len(pos.sites)):
        site = pos.sites[slot]
        former, standing = site.owner, pos.hexes[site.cell].unit
        owned = effect.owner == ANYONE or effect.owner == former
        if owned and former != effect.side and means_site(pos.lists, effect, site):
            hand_over(pos.sides, site, effect.side)
            pos.turn.built, site.used = pos.turn.built - site.used, 0
            if standing != NOBODY:
                pos.units[standing].progress = 0
            if site.headquarters and former != NOBODY and site.home == former:
                losers |= 1 << former
    for each in range(len(pos.sides) if pos.game.hq_decides else 0):
        if losers >> each & 1 and pos.sides[each].headquarters == 0:
            knock_out(pos, each, WinReason.HQ)

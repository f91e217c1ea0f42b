"""What a trigger does."""

from hexfront.rules.scripting.effects import MOST
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_stand
from hexfront.sim.position import (
    ABOARD,
    BY_HQ,
    BY_POINTS,
    BY_VIP,
    GONE,
    NOBODY,
    ON_BOARD,
    Position,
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
def apply(p: Position, effect: Line) -> None:
    what, side = effect.what, p.sides[max(0, effect.side)]
    if what == PAY:
        side.funds = _plus(side.funds, effect.amount)
    elif what in (SET, ADD):
        p.tallies[effect.tally] = _plus(int(p.tallies[effect.tally]) * (what == ADD), effect.amount)
    elif what in (SCORE, WIN):
        points = _plus(side.points, effect.amount)
        for each in range(len(p.sides)):
            member = p.sides[each]
            if member.playing and member.team == side.team and what == WIN:
                declare(p.turn, side.team, effect.amount)
            elif member.playing and member.team == side.team:
                member.points = points
                if 0 < p.game.points_to_win <= points:
                    declare(p.turn, side.team, BY_POINTS)
    elif what == LOSE:
        knock_out(p, effect.side, effect.amount)
    elif what != GIVE or effect.side == NOBODY or side.playing:
        if effect.buildings:
            _give_buildings(p, effect)
        else:
            _act_on_units(p, effect)


@kernel
def _plus(number: int, amount: int) -> int:
    return max(0, min(number + amount, max(number, MOST)))


@kernel
def _act_on_units(p: Position, effect: Line) -> None:
    """They are all chosen first, and then taken in the order of their ids."""
    what = effect.what
    for index in range(effect.first, effect.last if what == TERRAIN else effect.first):
        found = find_cell(p.lists, 0, p.game.changeable, int(p.lists[index]))
        if found != NOBODY:
            paint(p, found, effect.amount)
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if what == TERRAIN:
            there = unit.place == ON_BOARD and in_place(p.lists, effect, unit.cell)
            chosen = there and not can_stand(p.kinds[unit.kind], p.hexes[unit.cell])
        else:
            chosen = means_unit(p, effect, unit)
        unit.chosen = chosen * (1 + (unit.vip > 0))
    for slot in range(p.turn.slots):
        if p.units[slot].chosen and what == ORDER:
            p.units[slot].stance = effect.amount
        elif p.units[slot].chosen and what != GIVE:
            _take_off(p, slot)
    while what != ORDER and what != REMOVE:
        first = NOBODY
        for slot in range(p.turn.slots):
            if p.units[slot].chosen and (first == NOBODY or p.units[slot].id < p.units[first].id):
                first = slot
        if first == NOBODY:
            return
        unit = p.units[first]
        crowned, unit.chosen = unit.chosen > 1, 0
        if what != GIVE and crowned:
            knock_out(p, unit.side, BY_VIP)
        elif what == GIVE and unit.place == ON_BOARD and unit.side != effect.side:
            _change_sides(p, first, effect.side)


@kernel
def _take_off(p: Position, slot: int) -> None:
    unit = p.units[slot]
    if unit.place == ABOARD:
        p.units[unit.carrier].load -= 1
        p.units[unit.carrier].vip -= unit.vip
    elif unit.place == ON_BOARD:
        p.hexes[unit.cell].unit = NOBODY
    p.sides[unit.side].units -= (unit.place != GONE) * (1 + unit.load)
    unit.place = GONE
    for other in range(p.turn.slots if unit.load else 0):
        if p.units[other].place == ABOARD and p.units[other].carrier == slot:
            p.units[other].place = GONE


@kernel
def _change_sides(p: Position, carrier: int, to: int) -> None:
    """The carrier gets the first new id, and then its passengers in the order of boarding."""
    game, side, slot = p.game, p.sides[to], carrier
    while slot != NOBODY:
        unit = p.units[slot]
        p.sides[unit.side].units -= 1
        unit.kind = unit.kind % game.power_rows + (to - unit.side) * game.kinds_each
        unit.kind += side.powered * game.power_rows
        unit.id, unit.side, unit.team = side.next_serial * len(p.sides) + to, to, side.team
        unit.acted = unit.progress = unit.chosen = 0
        side.next_serial += 1
        side.units += 1
        slot = NOBODY
        for other in range(p.turn.slots):
            rider = p.units[other]
            waits = rider.place == ABOARD and rider.carrier == carrier and rider.side != to
            if waits and (slot == NOBODY or rider.boarded < p.units[slot].boarded):
                slot = other


@kernel
def _give_buildings(p: Position, effect: Line) -> None:
    losers = 0
    for slot in range(len(p.sites)):
        site = p.sites[slot]
        former, standing = site.owner, p.hexes[site.cell].unit
        owned = effect.owner == ANYONE or effect.owner == former
        if owned and former != effect.side and means_site(p.lists, effect, site):
            hand_over(p.sides, site, effect.side)
            p.turn.built, site.used = p.turn.built - site.used, 0
            if standing != NOBODY:
                p.units[standing].progress = 0
            if site.headquarters and former != NOBODY and site.home == former:
                losers |= 1 << former
    for each in range(len(p.sides) if p.game.hq_decides else 0):
        if losers >> each & 1 and p.sides[each].headquarters == 0:
            knock_out(p, each, BY_HQ)

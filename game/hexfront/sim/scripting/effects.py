"""What a trigger does."""

from typing import assert_never

from hexfront.rules.army import unit_id
from hexfront.rules.formulas import bounded_sum
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_stand, next_passenger
from hexfront.sim.position import NOBODY, Place, Position, WinReason, paint
from hexfront.sim.script import ANYONE, Clause, Verb
from hexfront.sim.scripting.facts import find_cell, in_place, means_site, means_unit
from hexfront.sim.victory import award, declare, hand_over, judge_headquarters, knock_out


@kernel
def apply(pos: Position, effect: Clause) -> None:
    """Carry out one effect."""
    side = pos.sides[max(0, effect.side)]
    match effect.verb:
        case Verb.FUNDS:
            side.funds = bounded_sum(side.funds, effect.amount)
        case Verb.POINTS:
            _score(pos, side.team, bounded_sum(side.points, effect.amount))
        case Verb.SET:
            pos.tallies[effect.flag] = bounded_sum(0, effect.amount)
        case Verb.ADD:
            pos.tallies[effect.flag] = bounded_sum(int(pos.tallies[effect.flag]), effect.amount)
        case Verb.WIN:
            award(pos, side.team, effect.reason)
        case Verb.LOSE:
            knock_out(pos, effect.side, effect.reason)
        case Verb.TERRAIN:
            _reshape(pos, effect)
        case Verb.GIVE:
            if effect.buildings and (effect.side == NOBODY or side.playing):
                _give_buildings(pos, effect)
            elif side.playing:
                _give_units(pos, effect)
        case Verb.REMOVE | Verb.DESTROY:
            _choose(pos, effect)
            _take_off_chosen(pos, effect.verb == Verb.DESTROY)
        case Verb.ORDER:
            for slot in range(pos.turn.slots):
                if means_unit(pos, effect, pos.units[slot]):
                    pos.units[slot].stance = effect.stance
        case _:
            assert_never(effect.verb)


@kernel
def _score(pos: Position, team: int, points: int) -> None:
    for each in range(len(pos.sides)):
        if pos.sides[each].playing and pos.sides[each].team == team:
            pos.sides[each].points = points
            if 0 < pos.game.points_to_win <= points:
                declare(pos.turn, team, WinReason.POINTS)


@kernel
def _reshape(pos: Position, effect: Clause) -> None:
    """Change the ground, and destroy whatever cannot stand on it."""
    for index in range(effect.first_cell, effect.end_cell):
        found = find_cell(pos.lists, 0, pos.game.changeable, int(pos.lists[index]))
        if found != NOBODY:
            paint(pos, found, effect.terrain)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        there = unit.place == Place.ON_BOARD and in_place(pos.lists, effect, unit.cell)
        unit.chosen = there and not can_stand(pos.kinds[unit.kind], pos.hexes[unit.cell])
    _take_off_chosen(pos, True)


@kernel
def _choose(pos: Position, effect: Clause) -> None:
    """Mark all the units that are meant, before acting on one can change which those are."""
    for slot in range(pos.turn.slots):
        pos.units[slot].chosen = means_unit(pos, effect, pos.units[slot])


@kernel
def _take_off_chosen(pos: Position, destroyed: bool) -> None:
    """A vip that is destroyed puts its side out; one that only leaves does not."""
    for side in range(len(pos.sides)):
        crowned = False
        for slot in range(pos.turn.slots):
            if pos.units[slot].chosen and pos.units[slot].side == side:
                crowned = crowned or pos.units[slot].vip > 0
                take_off(pos, slot)
        if crowned and destroyed:
            knock_out(pos, side, WinReason.VIP)


@kernel
def take_off(pos: Position, slot: int) -> None:
    """Take a unit out of the game, with its passengers, or from aboard its carrier."""
    unit = pos.units[slot]
    if unit.place == Place.GONE:
        return
    if unit.place == Place.ABOARD:
        pos.units[unit.carrier].load -= 1
        pos.units[unit.carrier].vip -= unit.vip
    else:
        pos.hexes[unit.cell].unit = NOBODY
    unit.place = Place.GONE
    pos.sides[unit.side].units -= 1 + unit.load
    for _ in range(unit.load):
        pos.units[next_passenger(pos, slot, NOBODY)].place = Place.GONE


@kernel
def _give_units(pos: Position, effect: Clause) -> None:
    """They get their new ids by side and hex. A passenger changes sides only with its carrier."""
    _choose(pos, effect)
    while True:
        first, least = NOBODY, (0, 0)
        for slot in range(pos.turn.slots):
            unit = pos.units[slot]
            due = unit.chosen and unit.place == Place.ON_BOARD and unit.side != effect.side
            if due and (first == NOBODY or (unit.side, unit.cell) < least):
                first, least = slot, (unit.side, unit.cell)
        if first == NOBODY:
            return
        _change_sides(pos, first, effect.side)


@kernel
def _change_sides(pos: Position, carrier: int, to: int) -> None:
    """The carrier gets the first new id, and then its passengers in the order of boarding."""
    game, side, slot = pos.game, pos.sides[to], carrier
    while slot != NOBODY:
        unit = pos.units[slot]
        pos.sides[unit.side].units -= 1
        unit.kind = unit.kind % game.power_rows + (to - unit.side) * game.kinds_each
        unit.kind += side.powered * game.power_rows
        unit.id, unit.side, unit.team = unit_id(to, side.next_serial), to, side.team
        unit.acted = unit.progress = 0
        side.next_serial += 1
        side.units += 1
        slot = NOBODY
        for other in range(pos.turn.slots):
            rider = pos.units[other]
            waits = rider.place == Place.ABOARD and rider.carrier == carrier and rider.side != to
            if waits and (slot == NOBODY or rider.boarded < pos.units[slot].boarded):
                slot = other


@kernel
def _give_buildings(pos: Position, effect: Clause) -> None:
    """One former owner at a time, beginning with NOBODY, since each may be put out by it."""
    for former in range(NOBODY, len(pos.sides)):
        if former == effect.side or (effect.owner != ANYONE and effect.owner != former):
            continue
        lost_home = False
        for slot in range(len(pos.sites)):
            site = pos.sites[slot]
            if site.owner == former and means_site(pos.lists, effect, site):
                hand_over(pos.sides, site, effect.side)
                pos.turn.built, site.used = pos.turn.built - site.used, 0
                if pos.hexes[site.cell].unit != NOBODY:
                    pos.units[pos.hexes[site.cell].unit].progress = 0
                lost_home = lost_home or (site.headquarters != 0 and site.home == former)
        if lost_home and former != NOBODY:
            judge_headquarters(pos, former)

"""What a trigger does."""

from hexfront.rules.army import unit_id
from hexfront.rules.formulas import bounded_sum
from hexfront.sim.circumstances import refresh
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.effects.enacting import enact, offer_unit
from hexfront.sim.effects.units import take_off_all
from hexfront.sim.position import NOBODY, STANCES, Place, Position, WinReason
from hexfront.sim.script import ANYONE, ActsOn, Clause, Verb
from hexfront.sim.scripting.facts import means_site, means_unit
from hexfront.sim.victory import award, declare, hand_over, judge_headquarters, knock_out

_STANCES = len(STANCES)


@kernel
def apply(pos: Position, effect: Clause) -> None:
    """Carry out one effect."""
    side = pos.sides[max(0, effect.side)]
    match effect.verb:
        case Verb.POINTS:
            _score(pos, side.team, bounded_sum(side.points, effect.amount))
        case Verb.STAMP:
            pos.tallies[effect.flag] = pos.turn.round_number
        case Verb.SET | Verb.ASK:
            pos.tallies[effect.flag] = bounded_sum(0, effect.amount)
        case Verb.ADD:
            pos.tallies[effect.flag] = bounded_sum(int(pos.tallies[effect.flag]), effect.amount)
        case Verb.WIN:
            award(pos, side.team, effect.reason)
        case Verb.LOSE:
            knock_out(pos, effect.side, effect.reason)
        case Verb.GIVE:
            if effect.buildings and (effect.side == NOBODY or side.playing):
                _give_buildings(pos, effect)
            elif side.playing:
                _give_units(pos, effect)
        case Verb.REMOVE:
            _aim(pos, effect)
            take_off_all(pos, False)
        case Verb.ORDER:
            for slot in range(pos.turn.slots):
                if means_unit(pos, effect, pos.units[slot]):
                    pos.units[slot].stance = effect.stance
        case _:
            first_new = pos.turn.slots
            _aim(pos, effect)
            enact(pos, effect)
            for slot in range(first_new, pos.turn.slots if effect.group else 0):
                pos.units[slot].group = effect.group
                pos.units[slot].stance = pos.tallies[effect.flag] % _STANCES


@kernel
def _score(pos: Position, team: int, points: int) -> None:
    for each in range(len(pos.sides)):
        if pos.sides[each].playing and pos.sides[each].team == team:
            pos.sides[each].points = points
            if 0 < pos.game.points_to_win <= points:
                declare(pos.turn, team, WinReason.POINTS)


@kernel
def _aim(pos: Position, effect: Clause) -> None:
    """Make the scope that of a trigger's effect. A passenger can only be taken off."""
    now, on_units = pos.scope.now, effect.acts_on == ActsOn.UNITS
    first, end = (
        (effect.first_place, effect.end_place) if on_units else (effect.first_cell, effect.end_cell)
    )
    now.side, now.user, now.units, now.cells = effect.side, NOBODY, 0, end - first
    for index in range(now.cells):
        pos.scope.cells[index] = pos.lists[first + index]
    now.origin = int(pos.scope.cells[0])
    takes_off = effect.verb == Verb.DESTROY or effect.verb == Verb.REMOVE
    for slot in range(pos.turn.slots if on_units else 0):
        unit = pos.units[slot]
        if means_unit(pos, effect, unit) and (takes_off or unit.place == Place.ON_BOARD):
            offer_unit(pos, effect, slot)


@kernel
def _choose(pos: Position, effect: Clause) -> None:
    """Mark all the units that are meant, before acting on one can change which those are."""
    for slot in range(pos.turn.slots):
        pos.units[slot].chosen = means_unit(pos, effect, pos.units[slot])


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
        unit.acted = unit.progress = unit.used = unit.waits = unit.is_it = 0
        refresh(pos, slot)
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

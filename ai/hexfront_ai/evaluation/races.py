"""Who will take each building, and when: each capturer runs for the best that is left to it."""

from hexfront.rules.formulas import MAX_HP, capture_gain
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_board
from hexfront.sim.position import FREE, NOBODY, Place, Position, Site, Unit, distance, is_in_play
from hexfront_ai.analysis.distances import TURN
from hexfront_ai.analysis.walks import walk_between
from hexfront_ai.evaluation.context import NEVER, TEAMS, Context, ferry_to, nearness, walk_to

HORIZON = 3.5
"""A capture that is this many turns away counts for a quarter."""
BLOCKING = 1.2
"""The turns that a sound enemy adds by standing on a place, and two thirds of a weak one's."""
_FRIEND_IN_THE_WAY = 0.3
_FROM_THE_ENEMY = 1.6
"""A building appeals this much more if taking it also costs a rival."""


@kernel
def run_races(pos: Position, ctx: Context) -> None:
    """Fill in `ctx.races`, by an auction of the buildings among each team's capturers."""
    for index in range(len(pos.sites)):
        race = ctx.races[index]
        for team in range(TEAMS):
            race.taker[team], race.gain[team] = NOBODY, 0.0
            race.turns[team] = race.soonest[team] = NEVER
    _find_lifts(pos, ctx)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        present = is_in_play(unit)
        if present and pos.kinds[unit.kind].captures:
            _time_captures(pos, ctx, slot)
            bidder = slot
            while bidder != NOBODY:
                bidder = _bid(pos, ctx, bidder)
    for index in range(len(pos.sites)):
        race, total = ctx.races[index], 1e-9
        for team in range(TEAMS):
            runs = race.taker[team] != NOBODY
            race.share[team] = nearness(race.turns[team], HORIZON) if runs else 0.0
            total += race.share[team]
        for team in range(TEAMS):
            race.share[team] *= race.share[team] / total


@kernel
def turns_to(pos: Position, ctx: Context, slot: int, place: int) -> float:
    """The turns until the unit can stand on `place`, a row of the routes."""
    unit, fighter = pos.units[slot], ctx.fighters[slot]
    if unit.place == Place.ABOARD:
        carrier = pos.units[unit.carrier]
        ride = int(ctx.fields[ferry_to(pos, ctx, place, carrier), carrier.cell])
        return ride * (1 / TURN) + _head_start(pos, carrier)
    walk = int(ctx.fields[walk_to(pos, ctx, place, unit), unit.cell])
    if walk and unit.stance != FREE:
        return NEVER
    # Between the whole turns that it takes and the distance, so that every step counts.
    turns = ((walk - 1) // TURN + 1.3 + walk * (1 / TURN)) * 0.5
    if walk <= TURN:
        turns = 1.0 + walk * (0.05 / TURN)
    if fighter.lift != NOBODY:
        carrier = pos.units[fighter.lift]
        ride = int(ctx.fields[ferry_to(pos, ctx, place, carrier), carrier.cell])
        turns = min(turns, fighter.meeting + ride * (1 / TURN))
    return turns + _head_start(pos, unit)


@kernel
def is_decisive(pos: Position, site: Site) -> bool:
    """Whether it is an HQ that its owner must keep."""
    owned = site.home == site.owner != NOBODY
    return site.headquarters != 0 and pos.game.hq_decides != 0 and owned


@kernel
def _head_start(pos: Position, unit: Unit) -> float:
    if unit.side != pos.turn.to_move:
        return 0.0
    return 0.5 if unit.acted else -0.5


@kernel
def _time_captures(pos: Position, ctx: Context, slot: int) -> None:
    """Fill in the capturer's row of `race_turns`."""
    unit, first = pos.units[slot], slot * len(pos.sites)
    pace = max(1, capture_gain(unit.hp, pos.kinds[unit.kind].capture))
    for index in range(len(pos.sites)):
        site, race = pos.sites[index], ctx.races[index]
        if site.owner != NOBODY and pos.sides[site.owner].team == unit.team:
            ctx.race_turns[first + index] = NEVER
            continue
        left, turns = site.capture, turns_to(pos, ctx, slot, index)
        standing = pos.hexes[site.cell].unit
        if standing == slot:
            left, turns = left - unit.progress, turns - 0.05
        elif standing != NOBODY and pos.units[standing].team == unit.team:
            turns += _FRIEND_IN_THE_WAY
        elif standing != NOBODY:
            turns += BLOCKING * (0.5 + pos.units[standing].hp * (1 / MAX_HP))
        turns += 0.8 * int((left - 1) / pace) + 0.2 * max(0.0, left / pace - 1)
        ctx.race_turns[first + index] = turns
        race.soonest[unit.team] = min(race.soonest[unit.team], turns)


@kernel
def _bid(pos: Position, ctx: Context, slot: int) -> int:
    """The capturer takes the site where it adds most. Gives the capturer that it displaces."""
    team, first = pos.units[slot].team, slot * len(pos.sites)
    best, most, best_gain = NOBODY, 1e-6, 0.0
    for index in range(len(pos.sites)):
        race, turns = ctx.races[index], float(ctx.race_turns[first + index])
        if turns < 40:
            gain = nearness(turns, HORIZON) * race.appeal
            gain *= 1.0 if pos.sites[index].owner == NOBODY else _FROM_THE_ENEMY
            if gain - race.gain[team] > most:
                best, most, best_gain = index, gain - race.gain[team], gain
    ctx.fighters[slot].race_gain = best_gain
    if best == NOBODY:
        return NOBODY
    race = ctx.races[best]
    displaced, race.taker[team] = race.taker[team], slot
    race.turns[team], race.gain[team] = ctx.race_turns[first + best], best_gain
    return displaced


@kernel
def _find_lifts(pos: Position, ctx: Context) -> None:
    """Each free seat goes to the nearest capturer or vip that has none."""
    for slot in range(pos.turn.slots):
        ctx.fighters[slot].lift, ctx.fighters[slot].race_gain = NOBODY, 0.0
    for slot in range(pos.turn.slots):
        carrier = pos.units[slot]
        if carrier.place == Place.ON_BOARD:
            for _ in range(pos.kinds[carrier.kind].capacity - carrier.load):
                _give_seat(pos, ctx, slot)


@kernel
def _give_seat(pos: Position, ctx: Context, slot: int) -> None:
    carrier, rider, soonest = pos.units[slot], NOBODY, NEVER
    hold = pos.kinds[carrier.kind]
    for other in range(pos.turn.slots):
        unit = pos.units[other]
        if unit.side != carrier.side or unit.place != Place.ON_BOARD or unit.progress:
            continue
        kind = pos.kinds[unit.kind]
        wants = (kind.captures or unit.vip) and ctx.fighters[other].lift == NOBODY
        if wants and can_board(unit, kind, carrier, hold):
            away = distance(pos.hexes[unit.cell], pos.hexes[carrier.cell])
            turns = 1 + away / (kind.move + hold.move + 1)
            if away <= kind.move:
                gait = ctx.hints.walks.gaits[unit.kind]
                walk = walk_between(pos.game, ctx.hints.walks, gait, carrier.cell, unit.cell)
                turns = 0.3 if walk <= kind.move else turns
            if turns < soonest:
                rider, soonest = other, turns
    if rider != NOBODY:
        ctx.fighters[rider].lift, ctx.fighters[rider].meeting = slot, soonest

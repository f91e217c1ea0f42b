"""Who will take each building, and when: each capturer runs for the best that is left to it."""

from hexfront.rules.formulas import MAX_HP, capture_gain
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_board
from hexfront.sim.position import FREE, NOBODY, Place, Position, Site, Unit, distance
from hexfront_ai.evaluation.context import (
    NEVER,
    TEAMS,
    Context,
    SiteRace,
    ferry_to,
    nearness,
    walk_to,
)
from hexfront_ai.evaluation.distances import TURN

_CONTESTED = 6.0
"""The force that is taken to stand near every building on nobody's side."""


@kernel
def run_races(pos: Position, ctx: Context) -> None:
    """Fill in the races."""
    for index in range(len(pos.sites)):
        race = ctx.races[index]
        for team in range(TEAMS):
            race.taker[team], race.turns[team], race.gain[team] = NOBODY, NEVER, 0.0
            race.force[team] = 0.0
    _find_lifts(pos, ctx)
    for slot in range(pos.turn.slots if len(pos.sites) else 0):
        unit = pos.units[slot]
        if pos.kinds[unit.kind].captures and (
            unit.place == Place.ON_BOARD or unit.place == Place.ABOARD
        ):
            bidder = slot
            while bidder != NOBODY:
                bidder = _bid(pos, ctx, bidder)
    for index in range(len(pos.sites)):
        race, site, total = ctx.races[index], pos.sites[index], 0.0
        for team in range(TEAMS):
            runs = race.taker[team] != NOBODY
            race.share[team] = nearness(race.turns[team], ctx.weights.race_horizon) if runs else 0.0
            total += race.share[team]
        for team in range(TEAMS if total else 0):
            race.share[team] *= race.share[team] / total
        if site.key or (site.headquarters and total):
            _weigh_force(pos, ctx, site, race)


@kernel
def turns_to(pos: Position, ctx: Context, slot: int, place: int) -> float:
    """Until the unit can stand on `place`, a row of the routes."""
    unit, goal = pos.units[slot], ctx.goals[slot]
    if unit.place == Place.ABOARD:
        carrier = pos.units[unit.carrier]
        ride = int(ctx.fields[ferry_to(pos, ctx, place, carrier), carrier.cell])
        return ride / TURN + _head_start(pos, carrier)
    walk = int(ctx.fields[walk_to(pos, ctx, place, unit), unit.cell])
    if walk and unit.stance != FREE:
        return NEVER
    # Between the whole turns that it takes and the distance, so that every step counts.
    turns = 1.0 if walk <= TURN else ((walk - 1) // TURN + 1.3 + walk / TURN) / 2
    if goal.lift != NOBODY:
        carrier = pos.units[goal.lift]
        ride = int(ctx.fields[ferry_to(pos, ctx, place, carrier), carrier.cell])
        turns = min(turns, goal.meeting + ride / TURN)
    return turns + _head_start(pos, unit)


@kernel
def is_decisive(pos: Position, site: Site) -> bool:
    return site.headquarters != 0 and pos.game.hq_decides != 0 and site.home == site.owner != NOBODY


@kernel
def headquarters_danger(ctx: Context, turns: float) -> float:
    """From 0 to 1. It falls steeply, since a raid that is seen coming can be met."""
    near = nearness(turns, ctx.weights.headquarters_horizon)
    return near * near * near


@kernel
def _head_start(pos: Position, unit: Unit) -> float:
    if unit.side != pos.turn.to_move:
        return 0.0
    return 0.5 if unit.acted else -0.5


@kernel
def _bid(pos: Position, ctx: Context, slot: int) -> int:
    """The capturer takes the site where it adds most. Gives the capturer that it displaces."""
    unit, weights = pos.units[slot], ctx.weights
    pace = max(1, capture_gain(unit.hp, pos.kinds[unit.kind].capture))
    team, best, most, best_turns, best_gain = unit.team, NOBODY, 1e-6, 0.0, 0.0
    for index in range(len(pos.sites)):
        site, race = pos.sites[index], ctx.races[index]
        if site.owner != NOBODY and pos.sides[site.owner].team == team:
            continue
        left, turns = site.capture, turns_to(pos, ctx, slot, index)
        standing = pos.hexes[site.cell].unit
        if standing == slot:
            left -= unit.progress
        elif standing != NOBODY:
            blocker = pos.units[standing]
            turns += 0.4 if blocker.team == team else weights.blocking * (0.5 + blocker.hp / MAX_HP)
        elif unit.place == Place.ON_BOARD:
            turns += 0.05
        turns += 0.8 * ((left - 1) // pace) + 0.2 * max(0.0, left / pace - 1)
        near = nearness(turns, weights.race_horizon)
        gain = near * (race.appeal + (race.worth if site.owner != NOBODY else 0.0))
        if is_decisive(pos, site):
            gain += weights.headquarters * headquarters_danger(ctx, turns)
        if gain - race.gain[team] > most:
            best, most, best_turns, best_gain = index, gain - race.gain[team], turns, gain
    if best == NOBODY:
        return NOBODY
    race = ctx.races[best]
    displaced = race.taker[team]
    race.taker[team], race.turns[team], race.gain[team] = slot, best_turns, best_gain
    return displaced


@kernel
def _find_lifts(pos: Position, ctx: Context) -> None:
    """Each free seat goes to the nearest capturer or vip that has none."""
    for slot in range(pos.turn.slots):
        ctx.goals[slot].lift = NOBODY
    for slot in range(pos.turn.slots):
        carrier = pos.units[slot]
        hold = pos.kinds[carrier.kind]
        for _ in range(hold.capacity - carrier.load if carrier.place == Place.ON_BOARD else 0):
            rider, soonest = NOBODY, NEVER
            for other in range(pos.turn.slots):
                unit = pos.units[other]
                if unit.side != carrier.side or unit.place != Place.ON_BOARD or unit.progress:
                    continue
                kind = pos.kinds[unit.kind]
                wants = (kind.captures or unit.vip) and ctx.goals[other].lift == NOBODY
                if wants and can_board(unit, kind, carrier, hold):
                    away = distance(pos.hexes[unit.cell], pos.hexes[carrier.cell])
                    turns = 0.3 if away <= kind.move else 1 + away / (kind.move + hold.move + 1)
                    if turns < soonest:
                        rider, soonest = other, turns
            if rider != NOBODY:
                ctx.goals[rider].lift, ctx.goals[rider].meeting = slot, soonest


@kernel
def _weigh_force(pos: Position, ctx: Context, site: Site, race: SiteRace) -> None:
    ground, total = pos.hexes[site.cell], _CONTESTED
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        kind = pos.kinds[unit.kind]
        if unit.place == Place.ON_BOARD and kind.armed:
            away, span = distance(ground, pos.hexes[unit.cell]), 0.4 * kind.move + kind.farthest + 1
            force = (
                ctx.hints.hp_worth[unit.kind] * unit.hp * span * span / (span * span + away * away)
            )
            race.force[unit.team] += force
            total += force
    for team in range(TEAMS):
        race.force[team] /= total

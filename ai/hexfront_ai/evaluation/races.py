"""Who will take each building, and when: each capturer runs for the best that is left to it."""

from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_board
from hexfront.sim.position import ABOARD, FREE, NOBODY, ON_BOARD, Position, Site, Unit, distance
from hexfront_ai.evaluation.context import NEVER, TEAMS, Outlook, Prize, ferry_to, nearness, walk_to
from hexfront_ai.evaluation.distances import TURN

_CONTESTED = 6.0
"""The force that is taken to stand near every building on nobody's side."""


@kernel
def run_races(p: Position, o: Outlook) -> None:
    """Fill in the prizes."""
    for index in range(len(p.sites)):
        prize = o.prizes[index]
        for team in range(TEAMS):
            prize.taker[team], prize.turns[team], prize.gain[team] = NOBODY, NEVER, 0.0
            prize.force[team] = 0.0
    _find_lifts(p, o)
    for slot in range(p.turn.slots if len(p.sites) else 0):
        unit = p.units[slot]
        if p.kinds[unit.kind].captures and (unit.place == ON_BOARD or unit.place == ABOARD):
            bidder = slot
            while bidder != NOBODY:
                bidder = _bid(p, o, bidder)
    for index in range(len(p.sites)):
        prize, site, total = o.prizes[index], p.sites[index], 0.0
        for team in range(TEAMS):
            runs = prize.taker[team] != NOBODY
            prize.share[team] = nearness(prize.turns[team], o.weights.race_horizon) if runs else 0.0
            total += prize.share[team]
        for team in range(TEAMS if total else 0):
            prize.share[team] *= prize.share[team] / total
        if site.key or (site.headquarters and total):
            _weigh_force(p, site, prize)


@kernel
def turns_to(p: Position, o: Outlook, slot: int, place: int) -> float:
    """Until the unit can stand on `place`, a row of the routes."""
    unit, member = p.units[slot], o.members[slot]
    if unit.place == ABOARD:
        carrier = p.units[unit.carrier]
        ride = int(o.fields[ferry_to(p, o, place, carrier), carrier.cell])
        return ride / TURN + _head_start(p, carrier)
    walk = int(o.fields[walk_to(p, o, place, unit), unit.cell])
    if walk and unit.stance != FREE:
        return NEVER
    # Between the whole turns that it takes and the distance, so that every step counts.
    turns = 1.0 if walk <= TURN else ((walk - 1) // TURN + 1.3 + walk / TURN) / 2
    if member.lift != NOBODY:
        carrier = p.units[member.lift]
        ride = int(o.fields[ferry_to(p, o, place, carrier), carrier.cell])
        turns = min(turns, member.meeting + ride / TURN)
    return turns + _head_start(p, unit)


@kernel
def is_decisive(p: Position, site: Site) -> bool:
    return site.headquarters != 0 and p.game.hq_decides != 0 and site.home == site.owner != NOBODY


@kernel
def headquarters_danger(o: Outlook, turns: float) -> float:
    """From 0 to 1. It falls steeply, since a raid that is seen coming can be met."""
    near = nearness(turns, o.weights.headquarters_horizon)
    return near * near * near


@kernel
def _head_start(p: Position, unit: Unit) -> float:
    if unit.side != p.turn.to_move:
        return 0.0
    return 0.5 if unit.acted else -0.5


@kernel
def _bid(p: Position, o: Outlook, slot: int) -> int:
    """The capturer takes the site where it adds most. Gives the capturer that it displaces."""
    unit, weights = p.units[slot], o.weights
    pace = max(1, unit.hp + p.kinds[unit.kind].capture)
    team, best, most, best_turns, best_gain = unit.team, NOBODY, 1e-6, 0.0, 0.0
    for index in range(len(p.sites)):
        site, prize = p.sites[index], o.prizes[index]
        if site.owner != NOBODY and p.sides[site.owner].team == team:
            continue
        left, turns = site.capture, turns_to(p, o, slot, index)
        standing = p.hexes[site.cell].unit
        if standing == slot:
            left -= unit.progress
        elif standing != NOBODY:
            blocker = p.units[standing]
            turns += 0.4 if blocker.team == team else weights.blocking * (0.5 + blocker.hp / MAX_HP)
        elif unit.place == ON_BOARD:
            turns += 0.05
        turns += 0.8 * ((left - 1) // pace) + 0.2 * max(0.0, left / pace - 1)
        near = nearness(turns, weights.race_horizon)
        gain = near * (prize.appeal + (prize.worth if site.owner != NOBODY else 0.0))
        if is_decisive(p, site):
            gain += weights.headquarters * headquarters_danger(o, turns)
        if gain - prize.gain[team] > most:
            best, most, best_turns, best_gain = index, gain - prize.gain[team], turns, gain
    if best == NOBODY:
        return NOBODY
    prize = o.prizes[best]
    displaced = prize.taker[team]
    prize.taker[team], prize.turns[team], prize.gain[team] = slot, best_turns, best_gain
    return displaced


@kernel
def _find_lifts(p: Position, o: Outlook) -> None:
    """Each free seat goes to the nearest capturer or vip that has none."""
    for slot in range(p.turn.slots):
        o.members[slot].lift = NOBODY
    for slot in range(p.turn.slots):
        carrier = p.units[slot]
        hold = p.kinds[carrier.kind]
        for _ in range(hold.capacity - carrier.load if carrier.place == ON_BOARD else 0):
            rider, soonest = NOBODY, NEVER
            for other in range(p.turn.slots):
                unit = p.units[other]
                if unit.side != carrier.side or unit.place != ON_BOARD or unit.progress:
                    continue
                kind = p.kinds[unit.kind]
                wants = (kind.captures or unit.vip) and o.members[other].lift == NOBODY
                if wants and can_board(unit, kind, carrier, hold):
                    away = distance(p.hexes[unit.cell], p.hexes[carrier.cell])
                    turns = 0.3 if away <= kind.move else 1 + away / (kind.move + hold.move + 1)
                    if turns < soonest:
                        rider, soonest = other, turns
            if rider != NOBODY:
                o.members[rider].lift, o.members[rider].meeting = slot, soonest


@kernel
def _weigh_force(p: Position, site: Site, prize: Prize) -> None:
    ground, total = p.hexes[site.cell], _CONTESTED
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        kind = p.kinds[unit.kind]
        if unit.place == ON_BOARD and kind.armed:
            away, span = distance(ground, p.hexes[unit.cell]), 0.4 * kind.move + kind.farthest + 1
            force = kind.worth * unit.hp * span * span / (span * span + away * away)
            prize.force[unit.team] += force
            total += force
    for team in range(TEAMS):
        prize.force[team] /= total

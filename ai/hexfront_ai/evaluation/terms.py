"""What a position is worth to a side, as a sum of named terms in units of cost."""

from math import sqrt

from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_stand
from hexfront.sim.position import ABOARD, GONE, NOBODY, ON_BOARD, Position
from hexfront_ai.evaluation.context import (
    APPROACH,
    ARMY,
    BUILDINGS,
    CAPTURES,
    COHESION,
    COVER,
    ENEMY_ARMY,
    FUNDS,
    ROOM,
    TEAMS,
    Outlook,
    note,
)
from hexfront_ai.evaluation.distances import TURN
from hexfront_ai.evaluation.objectives import weigh_objectives
from hexfront_ai.evaluation.races import run_races


@kernel
def evaluate(p: Position, o: Outlook, scale: float) -> None:
    """Note the terms that any position has, whoever is to move."""
    viewpoint, weights = o.viewpoint, o.weights
    viewpoint.scale, ours, theirs = scale, 0.0, 0.0
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.place != GONE:
            value = p.kinds[unit.kind].worth * (unit.hp + weights.alive * (MAX_HP - unit.hp))
            if unit.team == viewpoint.team:
                ours += value
            else:
                theirs += value * viewpoint.favour[unit.team]
    note(viewpoint, ARMY, viewpoint.caution * ours)
    note(viewpoint, ENEMY_ARMY, theirs)
    for each in range(TEAMS):
        side = p.sides[each]
        if side.playing and side.rallies:
            caution = viewpoint.caution if side.team == viewpoint.team else 1.0
            note(
                viewpoint, FUNDS, viewpoint.favour[side.team] * caution * weights.funds * side.funds
            )
    run_races(p, o)
    for index in range(len(p.sites)):
        owner, prize = p.sites[index].owner, o.prizes[index]
        favour = 0.0 if owner == NOBODY else viewpoint.favour[p.sides[owner].team]
        note(viewpoint, BUILDINGS, favour * prize.worth)
        for team in range(TEAMS):
            change = prize.share[team] * (viewpoint.favour[team] - favour)
            note(viewpoint, CAPTURES, change * prize.worth)
    weigh_objectives(p, o)


@kernel
def weigh_posture(p: Position, o: Outlook) -> None:
    """Note how well our units stand for the turns that the search does not see."""
    viewpoint, weights = o.viewpoint, o.weights
    viewpoint.scale, x, z, mass = 1.0, 0.0, 0.0, 1e-9
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.team == viewpoint.team and unit.place == ON_BOARD:
            value, ground = p.kinds[unit.kind].worth * unit.hp, p.hexes[unit.cell]
            value *= 1.0 if unit.side == viewpoint.side else weights.allied_cohesion
            x, z, mass = x + value * ground.x, z + value * ground.z, mass + value
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.side != viewpoint.side or (unit.place != ON_BOARD and unit.place != ABOARD):
            continue
        kind, ground = p.kinds[unit.kind], p.hexes[unit.cell]
        if not unit.load:
            note(
                viewpoint,
                APPROACH,
                -viewpoint.urge * o.members[slot].pull * turns_from_goal(p, o, slot),
            )
        if unit.place == ABOARD:
            continue
        value = kind.worth * unit.hp
        note(viewpoint, COVER, weights.cover * value * ground.cover[kind.unit_class])
        if kind.armed and not unit.load and slot < viewpoint.squad:
            across, down = ground.x - x / mass, ground.z - z / mass
            astray = sqrt(4 + across * across + down * down + across * down)
            share = weights.capturer_cohesion if kind.captures else 1.0
            note(viewpoint, COHESION, -weights.cohesion * share * value * min(astray, 8.0))
    _weigh_room(p, o)


@kernel
def turns_from_goal(p: Position, o: Outlook, slot: int) -> float:
    unit, member = p.units[slot], o.members[slot]
    if unit.place == ABOARD:
        cell = p.units[unit.carrier].cell
        ticks = min(int(o.fields[member.aboard, cell]), int(o.fields[member.goal, cell]) + TURN)
        return min(member.lost, ticks / TURN)
    by_carrier = int(o.fields[member.quay, unit.cell]) / TURN + member.beyond
    return min(member.lost, int(o.fields[member.goal, unit.cell]) / TURN, by_carrier)


@kernel
def _weigh_room(p: Position, o: Outlook) -> None:
    """A building that builds is worth less while an enemy stands on it or friends wall it in."""
    for index in range(len(p.sites)):
        site = p.sites[index]
        standing = p.hexes[site.cell].unit
        if not site.rallies or site.owner == NOBODY or standing == NOBODY:
            continue
        team, blocker, room = p.sides[site.owner].team, p.units[standing], False
        for direction in range(6 if blocker.team == team else 0):
            ground = p.hexes[site.cell + p.game.steps[direction]]
            room = room or (ground.unit == NOBODY and can_stand(p.kinds[blocker.kind], ground))
        if not room and not site.used:
            note(o.viewpoint, ROOM, -o.viewpoint.favour[team] * o.weights.room)

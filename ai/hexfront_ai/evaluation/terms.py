"""What a position is worth to a side, as a sum of named terms in units of cost."""

from math import sqrt

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_stand
from hexfront.sim.position import NOBODY, Place, Position
from hexfront_ai.evaluation.context import (
    TEAMS,
    Context,
    Term,
    note,
)
from hexfront_ai.evaluation.distances import TURN
from hexfront_ai.evaluation.objectives import weigh_objectives
from hexfront_ai.evaluation.races import run_races


@kernel
def evaluate(pos: Position, ctx: Context, scale: float) -> None:
    """Note the terms that any position has, whoever is to move."""
    viewpoint, weights = ctx.viewpoint, ctx.weights
    viewpoint.scale, ours, theirs = scale, 0.0, 0.0
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.place != Place.GONE:
            value = ctx.hints.hp_worth[unit.kind] * (unit.hp + weights.alive * (MAX_HP - unit.hp))
            if unit.team == viewpoint.team:
                ours += value
            else:
                theirs += value * viewpoint.favour[unit.team]
    note(viewpoint, Term.ARMY, viewpoint.caution * ours)
    note(viewpoint, Term.ENEMY_ARMY, theirs)
    for each in range(TEAMS):
        side = pos.sides[each]
        if side.playing and side.rallies:
            caution = viewpoint.caution if side.team == viewpoint.team else 1.0
            note(
                viewpoint,
                Term.FUNDS,
                viewpoint.favour[side.team] * caution * weights.funds * side.funds,
            )
    run_races(pos, ctx)
    for index in range(len(pos.sites)):
        owner, race = pos.sites[index].owner, ctx.races[index]
        favour = 0.0 if owner == NOBODY else viewpoint.favour[pos.sides[owner].team]
        note(viewpoint, Term.BUILDINGS, favour * race.worth)
        for team in range(TEAMS):
            change = race.share[team] * (viewpoint.favour[team] - favour)
            note(viewpoint, Term.CAPTURES, change * race.worth)
    weigh_objectives(pos, ctx)


@kernel
def weigh_posture(pos: Position, ctx: Context) -> None:
    """Note how well our units stand for the turns that the search does not see."""
    viewpoint, weights = ctx.viewpoint, ctx.weights
    viewpoint.scale, x, z, mass = 1.0, 0.0, 0.0, 1e-9
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.team == viewpoint.team and unit.place == Place.ON_BOARD:
            value, ground = ctx.hints.hp_worth[unit.kind] * unit.hp, pos.hexes[unit.cell]
            value *= 1.0 if unit.side == viewpoint.side else weights.allied_cohesion
            x, z, mass = x + value * ground.x, z + value * ground.z, mass + value
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.side != viewpoint.side or (
            unit.place != Place.ON_BOARD and unit.place != Place.ABOARD
        ):
            continue
        kind, ground = pos.kinds[unit.kind], pos.hexes[unit.cell]
        if not unit.load:
            note(
                viewpoint,
                Term.APPROACH,
                -viewpoint.urge * ctx.goals[slot].pull * turns_from_goal(pos, ctx, slot),
            )
        if unit.place == Place.ABOARD:
            continue
        value = ctx.hints.hp_worth[unit.kind] * unit.hp
        note(viewpoint, Term.COVER, weights.cover * value * ground.cover[kind.unit_class])
        if kind.armed and not unit.load and slot < viewpoint.squad:
            across, down = ground.x - x / mass, ground.z - z / mass
            astray = sqrt(4 + across * across + down * down + across * down)
            share = weights.capturer_cohesion if kind.captures else 1.0
            note(viewpoint, Term.COHESION, -weights.cohesion * share * value * min(astray, 8.0))
    _weigh_room(pos, ctx)


@kernel
def turns_from_goal(pos: Position, ctx: Context, slot: int) -> float:
    unit, goal = pos.units[slot], ctx.goals[slot]
    if unit.place == Place.ABOARD:
        cell = pos.units[unit.carrier].cell
        ticks = min(int(ctx.fields[goal.aboard, cell]), int(ctx.fields[goal.field, cell]) + TURN)
        return min(goal.lost, ticks / TURN)
    by_carrier = int(ctx.fields[goal.quay, unit.cell]) / TURN + goal.beyond
    return min(goal.lost, int(ctx.fields[goal.field, unit.cell]) / TURN, by_carrier)


@kernel
def _weigh_room(pos: Position, ctx: Context) -> None:
    """A building that builds is worth less while an enemy stands on it or friends wall it in."""
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        standing = pos.hexes[site.cell].unit
        if not site.rallies or site.owner == NOBODY or standing == NOBODY:
            continue
        team, blocker, room = pos.sides[site.owner].team, pos.units[standing], False
        for direction in range(6 if blocker.team == team else 0):
            ground = pos.hexes[site.cell + pos.game.steps[direction]]
            room = room or (ground.unit == NOBODY and can_stand(pos.kinds[blocker.kind], ground))
        if not room and not site.used:
            note(ctx.viewpoint, Term.ROOM, -ctx.viewpoint.favour[team] * ctx.weights.room)

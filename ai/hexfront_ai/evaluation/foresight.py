"""How soon each team would win if nobody interfered. It tells a level when to look harder."""

from hexfront.rules.formulas import damage
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import within_span
from hexfront.sim.position import NOBODY, Place, Position, Unit
from hexfront_ai.evaluation.context import NEXT_TURN, TEAMS, Context, Perspective
from hexfront_ai.evaluation.objectives import foresee
from hexfront_ai.evaluation.races import is_decisive


@kernel
def foresee_wins(pos: Position, ctx: Context) -> None:
    """After a standing evaluation, add the wins by an HQ, by points and by a kill to `soonest`."""
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        if is_decisive(pos, site) and pos.sides[site.owner].headquarters == 1:
            for team in range(TEAMS):
                foresee(ctx.viewpoint, team, ctx.races[index].soonest[team])
    if pos.game.keys_score and pos.game.points_to_win:
        _foresee_points(pos, ctx)
    for each in range(TEAMS):
        side, health, counted = pos.sides[each], 0, 0
        for slot in range(pos.turn.slots):
            unit = pos.units[slot]
            if unit.side == each and unit.place == Place.ON_BOARD:
                health, counted = health + unit.hp, counted + 1 + unit.load
                if unit.vip:
                    _foresee_kill(pos, ctx.viewpoint, slot, slot + 1, each, unit.hp)
        if pos.game.rout_decides and counted == side.units + side.reserves + side.rallies > 0:
            _foresee_kill(pos, ctx.viewpoint, 0, pos.turn.slots, each, health)


@kernel
def _foresee_points(pos: Position, ctx: Context) -> None:
    leader, most = NOBODY, 0
    for team in range(TEAMS):
        keys = _keys_next_turn(pos, ctx, team)
        if keys >= most:
            leader, most = team if keys > most else NOBODY, keys
    for each in range(TEAMS):
        side = pos.sides[each]
        if side.playing and side.team == leader:
            foresee(ctx.viewpoint, leader, float(max(0, pos.game.points_to_win - side.points)))


@kernel
def _keys_next_turn(pos: Position, ctx: Context, team: int) -> int:
    keys = 0
    for each in range(TEAMS):
        keys += pos.sides[each].keys * (pos.sides[each].team == team)
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        ours = site.owner != NOBODY and pos.sides[site.owner].team == team
        for taker in range(TEAMS):
            if site.key and ctx.races[index].turns[taker] <= NEXT_TURN:
                keys += int(taker == team) - int(ours)
    return keys


@kernel
def _foresee_kill(
    pos: Position, viewpoint: Perspective, first: int, last: int, side: int, health: int
) -> None:
    """Of all the side's units in these slots."""
    for team in range(TEAMS):
        harm = 0
        for slot in range(pos.turn.slots):
            unit = pos.units[slot]
            if unit.team == team and unit.place == Place.ON_BOARD:
                harm += _hardest_blow(pos, unit, first, last, side)
        if harm >= health:
            foresee(viewpoint, team, 0.5 if team == viewpoint.team else 1.0)


@kernel
def _hardest_blow(pos: Position, unit: Unit, first: int, last: int, side: int) -> int:
    most = 0
    for other in range(first, last):
        target = pos.units[other]
        if target.side == side and within_span(pos, unit, target):
            power = pos.kinds[unit.kind].power[pos.kinds[target.kind].unit_class]
            most = max(most, min(target.hp, damage(power, unit.hp, 0, pos.game.pincer_percent)))
    return most

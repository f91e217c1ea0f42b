"""The race between a raid on our HQ and the units that could come back to stop it."""

from math import sqrt

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import FREE, GUARD, NOBODY, Place, Position, Unit
from hexfront_ai.evaluation.context import TEAMS, Context, Term, nearness, note, walk_to
from hexfront_ai.evaluation.distances import TURN
from hexfront_ai.evaluation.races import is_decisive

_HORIZON = 8.0
"""Long, since an army must turn back several turns before the HQ falls."""
_TOO_LATE = 20.0
_WEAK_DELAY = 1.5
"""Turns by which a unit that can hardly hurt the raider counts as later."""


@kernel
def weigh_raids(pos: Position, ctx: Context) -> None:
    """After our turn, with the races run. A side that builds can buy its relief."""
    ctx.viewpoint.scale = 1.0
    for index in range(len(pos.sites) if ctx.weights.raid else 0):
        site, race = pos.sites[index], ctx.races[index]
        if not is_decisive(pos, site):
            continue
        owner = pos.sides[site.owner]
        for team in range(TEAMS if owner.team == ctx.viewpoint.team and not owner.rallies else 0):
            if race.taker[team] != NOBODY:
                turns = race.turns[team]
                late = _turns_to_relieve(pos, ctx, index, pos.units[race.taker[team]]) + 0.5 - turns
                falls = (0.5 + 0.5 * late / sqrt(1 + late * late)) * nearness(turns, _HORIZON)
                worth = ctx.weights.raid / max(1, owner.headquarters)
                note(ctx.viewpoint, Term.HEADQUARTERS, -worth * falls)


@kernel
def _turns_to_relieve(pos: Position, ctx: Context, place: int, raider: Unit) -> float:
    """Until one of our team could strike the raider there."""
    soonest = _TOO_LATE
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        kind = pos.kinds[unit.kind]
        power = kind.power[pos.kinds[raider.kind].unit_class]
        if unit.team == ctx.viewpoint.team and unit.place == Place.ON_BOARD and power:
            turns = int(ctx.fields[walk_to(pos, ctx, place, unit), unit.cell]) / TURN
            turns = max(0.0, turns + kind.moves_or_fires - kind.farthest / max(1, kind.move))
            if unit.stance != FREE and turns > (unit.stance == GUARD):
                continue
            weakness = max(0.0, 1 - power * unit.hp / (5 * raider.hp))
            soonest = min(soonest, turns + _WEAK_DELAY * weakness)
    return soonest

"""The terms that keep a side moving. Left to itself, a fitted value drifts into stand-offs."""

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import NOBODY, Place, Position, is_in_play
from hexfront_ai.analysis.distances import TURN
from hexfront_ai.evaluation.context import THEM, US, Context, SetTerm
from hexfront_ai.evaluation.unit_features import CUT_OFF, turns_to_target

_RACING = 0.5
"""A capturer that adds this much to the races is not urged toward the enemy."""


@kernel
def weigh_posture(pos: Position, ctx: Context) -> None:
    """Note how near our units are to their goals and to a fight, and any bought in vain."""
    viewpoint, turns, pull = ctx.viewpoint, 0.0, 0.0
    for slot in range(pos.turn.slots):
        unit, goal = pos.units[slot], ctx.goals[slot]
        present = is_in_play(unit)
        if unit.side != viewpoint.side or not present:
            continue
        if goal.pull and not unit.load:
            pull += goal.pull * _turns_from_goal(pos, ctx, slot)
        if ctx.fighters[slot].race_gain < _RACING and not unit.vip:
            turns += turns_to_target(pos, ctx, slot)
        if ctx.hints.units[slot].unborn and _is_stranded(pos, ctx, slot):
            viewpoint.terms[SetTerm.STRANDED] -= 2 * MAX_HP * ctx.hints.hp_worth[unit.kind]
    approach = pull + ctx.weights.urge * viewpoint.currency * turns
    viewpoint.terms[SetTerm.APPROACH] = -viewpoint.urge * approach


@kernel
def _turns_from_goal(pos: Position, ctx: Context, slot: int) -> float:
    unit, goal = pos.units[slot], ctx.goals[slot]
    if unit.place == Place.ABOARD:
        cell = pos.units[unit.carrier].cell
        ticks = min(int(ctx.fields[goal.aboard, cell]), int(ctx.fields[goal.field, cell]) + TURN)
        return min(goal.lost, ticks / TURN)
    by_carrier = int(ctx.fields[goal.quay, unit.cell]) / TURN + goal.beyond
    return min(goal.lost, int(ctx.fields[goal.field, unit.cell]) / TURN, by_carrier)


@kernel
def _is_stranded(pos: Position, ctx: Context, slot: int) -> bool:
    """Whether a new unit could get at nothing, with no carrier to fetch it and no enemy to fear."""
    unit, fighter = pos.units[slot], ctx.fighters[slot]
    kind = pos.kinds[unit.kind]
    if kind.capacity or fighter.race_gain or not ctx.camps[THEM].count:
        return False
    for place in range(ctx.camps[US].count):
        carrier = pos.units[ctx.on_board[US, place]]
        if carrier.side == unit.side and pos.kinds[carrier.kind].carries >> kind.unit_class & 1:
            return False
    return fighter.camp != NOBODY and fighter.nearest >= CUT_OFF and fighter.pressure < 0.5

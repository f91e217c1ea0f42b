"""The features of the camps as wholes: their economy, their exchanges and their size."""

from math import sqrt

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import CLASSES, Position
from hexfront_ai.evaluation.context import TEAMS, THEM, US, Camp, Context, squash
from hexfront_ai.profile.features import (
    FIRST_RACE,
    FIRST_SIDE,
    FIRST_SIZE,
    RaceFeature,
    SideFeature,
    SizeFeature,
)

_CLASSES = len(CLASSES)
_OUR_SPENDING, _THEIR_SPENDING = 2.0, 3.5
"""The funds, in tens, beyond which more are a hoard. Theirs include this turn's income."""
_BLOODY = 6.0
"""A turn that costs one part in this many of both armies is a bloody one, and counts as 1."""


@kernel
def describe_sides(pos: Position, ctx: Context) -> None:
    """Write the features of the economy and of the armies, as they stand."""
    viewpoint, row, size = ctx.viewpoint, ctx.features[FIRST_SIDE:], ctx.features[FIRST_SIZE:]
    ours, theirs, race = ctx.camps[US], ctx.camps[THEM], ctx.features[FIRST_RACE:]
    armies, money = ours.army + theirs.army, 0.1 / viewpoint.currency
    for each in range(TEAMS):
        side = pos.sides[each]
        if not side.playing:
            continue
        favour, funds = viewpoint.favour[side.team], side.funds * money
        own = favour > 0
        if side.rallies:
            usual, income = _OUR_SPENDING if own else _THEIR_SPENDING, side.income * money
            income *= pos.game.income_percent / 100
            hoard = sqrt(max(0.0, funds - usual) + 1) - 1
            row[SideFeature.OUR_FUNDS if own else SideFeature.THEIR_FUNDS] += favour * min(
                funds, usual
            )
            row[SideFeature.OUR_HOARD if own else SideFeature.THEIR_HOARD] += favour * hoard
            row[SideFeature.BOTH_INCOMES] += 0.5 * income
            row[SideFeature.BUILDERS] += favour * sqrt(side.rallies)
            size[SizeFeature.INCOMES] += 0.5 * income
            armies += min(funds, usual)
        else:
            row[SideFeature.REPAIR_FUNDS] += favour * min(funds, 1.0)
        if pos.game.power_charge[each]:
            charge = side.charge / pos.game.power_charge[each]
            row[SideFeature.OUR_CHARGE if own else SideFeature.THEIR_CHARGE] += favour * charge
    row[SideFeature.CAPTURERS] = sqrt(ours.capturers + 0.1) - sqrt(theirs.capturers + 0.1)
    row[SideFeature.HAVING_MOVED] = race[RaceFeature.TO_WAIT] = 1.0
    race[RaceFeature.WE_CANNOT_CAPTURE] = -1.0 * (ours.capturers == 0)
    race[RaceFeature.THEY_CANNOT_CAPTURE] = theirs.capturers == 0
    race[RaceFeature.WE_ARE_UNANSWERED] = _unanswered(ours, theirs)
    race[RaceFeature.THEY_ARE_UNANSWERED] = -_unanswered(theirs, ours)
    size[SizeFeature.ANY], size[SizeFeature.ARMIES] = 1.0, 0.1 * armies
    size[SizeFeature.LARGE_ARMIES] = 0.1 * armies * sqrt(min(0.1 * armies, 3.0))
    size[SizeFeature.AMID_KEYS] = viewpoint.scores


@kernel
def _unanswered(camp: Camp, enemy: Camp) -> float:
    safe = 0.0
    for unit_class in range(_CLASSES):
        safe += camp.by_class[unit_class] / (
            1 + 9 * enemy.fire[unit_class] * enemy.fire[unit_class]
        )
    return safe / (camp.army + 0.5)


@kernel
def describe_exchange(ctx: Context) -> None:
    """Write how the rollouts went on balance. A gain that rests on greedy play is not counted."""
    ours, theirs = ctx.camps[US], ctx.camps[THEM]
    lead = ours.army - theirs.army
    replied = ours.after_reply - theirs.after_reply - lead
    answered = ours.after_answer - theirs.after_answer - lead
    row, race = ctx.features[FIRST_SIDE:], ctx.features[FIRST_RACE:]
    row[SideFeature.BAD_EXCHANGE] = min(0.0, answered)
    row[SideFeature.BAD_REPLY] = min(0.0, 0.5 * (replied + answered))
    row[SideFeature.HEAVY_REPLY] = min(0.0, replied + 0.8)
    row[SideFeature.HEAVY_EXCHANGE] = min(0.0, answered + 0.5)
    row[SideFeature.UNANSWERED_THREAT] = min(0.0, theirs.at_risk - ours.at_risk)
    both = ours.army + theirs.army + 1
    row[SideFeature.BOTH_ARMIES], row[SideFeature.ARMY_LEAD] = (
        squash(0.05 * both),
        squash(4 * lead / both),
    )
    part = _BLOODY / both
    row[SideFeature.WE_LOSE_IN_REPLY] = part * (ours.army - ours.after_reply)
    row[SideFeature.THEY_LOSE_IN_REPLY] = part * (theirs.army - theirs.after_reply)
    row[SideFeature.WE_LOSE_IN_ANSWER] = part * (ours.after_reply - ours.after_answer)
    row[SideFeature.THEY_LOSE_IN_ANSWER] = part * (theirs.after_reply - theirs.after_answer)
    row[SideFeature.WE_RISK], row[SideFeature.THEY_RISK] = (
        part * ours.at_risk,
        part * theirs.at_risk,
    )
    if not ctx.viewpoint.spends:
        race[RaceFeature.SHARE_NOW] = _share(ours.army, theirs.army)
        race[RaceFeature.SHARE_AFTER_REPLY] = _share(ours.after_reply, theirs.after_reply)
        race[RaceFeature.SHARE_AFTER_ANSWER] = _share(ours.after_answer, theirs.after_answer)


@kernel
def _share(ours: float, theirs: float) -> float:
    return squash(6 * (ours - theirs) / (ours + theirs + 1))

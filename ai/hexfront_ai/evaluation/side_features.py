"""The features of the camps as wholes: their economy, the race for points, and their size."""

from math import sqrt

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import CLASSES, Position
from hexfront_ai.evaluation.context import TEAMS, THEM, US, Camp, Context, Perspective, squash
from hexfront_ai.profile.features import (
    FIRST_RACE,
    FIRST_SIDE,
    FIRST_SIZE,
    RaceFeature,
    SideFeature,
    SiteFeature,
    SizeFeature,
)

_CLASSES = len(CLASSES)
_OUR_SPENDING, _THEIR_SPENDING = 2.0, 3.5
"""The funds, in tens, beyond which more are a hoard. Theirs include this turn's income."""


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
    if not ctx.viewpoint.spends:
        race[RaceFeature.SHARE_NOW] = _share(ours.army, theirs.army)
        race[RaceFeature.SHARE_AFTER_REPLY] = _share(ours.after_reply, theirs.after_reply)
        race[RaceFeature.SHARE_AFTER_ANSWER] = _share(ours.after_answer, theirs.after_answer)


@kernel
def _share(ours: float, theirs: float) -> float:
    return squash(6 * (ours - theirs) / (ours + theirs + 1))


@kernel
def lead_in_keys(pos: Position, viewpoint: Perspective) -> int:
    """How many more key buildings our team holds than its best rival."""
    ours, most = 0, 0
    for team in range(TEAMS):
        keys = 0
        for each in range(TEAMS):
            keys += pos.sides[each].keys * (pos.sides[each].team == team)
        if team == viewpoint.team:
            ours = keys
        else:
            most = max(most, keys)
    return ours - most


@kernel
def describe_points(pos: Position, ctx: Context) -> None:
    """Write how the race for points stands."""
    viewpoint, row, ours, theirs, last = ctx.viewpoint, ctx.features[FIRST_RACE:], 0, 0, 0
    for each in range(TEAMS):
        side = pos.sides[each]
        if side.playing and side.team == viewpoint.team:
            ours, last = max(ours, side.points), 1
        elif side.playing:
            theirs, last = max(theirs, side.points), -1
    row[RaceFeature.TO_WAIT_AMID_KEYS], row[RaceFeature.WE_END_THE_ROUND] = 1.0, last
    row[RaceFeature.POINTS] = 0.2 * max(-10, min(10, ours - theirs))
    row[RaceFeature.OUR_NEARNESS] = _nearness_to_win(pos, ours, theirs)
    row[RaceFeature.THEIR_NEARNESS] = -_nearness_to_win(pos, theirs, ours)


@kernel
def _nearness_to_win(pos: Position, points: int, rival: int) -> float:
    """From 0 to 2: by the points that it needs, or that would put it out of reach by the end."""
    needed = pos.game.points_to_win - points if pos.game.points_to_win else 99
    if pos.game.round_limit:
        left = pos.game.round_limit - pos.turn.round_number + 1
        needed = min(needed, (left + rival - points) // 2 + 1)
    return 2 / (1 + 0.3 * max(0, needed))


@kernel
def describe_keys(pos: Position, ctx: Context, now: int, replied: int, answered: int) -> None:
    """Write who holds the key buildings, from our lead in them at three moments."""
    row, expected, force = ctx.features[FIRST_RACE:], float(now), 0.0
    for index in range(len(pos.sites)):
        if pos.sites[index].key:
            site = ctx.races[index].features
            expected += 0.7 * (site[SiteFeature.WE_RACE] + site[SiteFeature.THEY_RACE])
            expected += 1.4 * (site[SiteFeature.WE_RAID] + site[SiteFeature.THEY_RAID])
            force += site[SiteFeature.FORCE_AT_OURS] + site[SiteFeature.FORCE_AT_THEIRS]
            force += site[SiteFeature.FORCE_AT_NEUTRAL]
    ours, theirs = row[RaceFeature.OUR_NEARNESS], -row[RaceFeature.THEIR_NEARNESS]
    late = max(ours, theirs)
    row[RaceFeature.KEYS_NOW] = max(-1, min(1, now))
    row[RaceFeature.KEYS_AFTER_REPLY] = squash(3.0 * replied)
    row[RaceFeature.KEYS_AFTER_ANSWER] = squash(3.0 * answered)
    row[RaceFeature.KEYS_EXPECTED], row[RaceFeature.FORCE_AT_KEYS] = (
        squash(2 * expected),
        squash(force),
    )
    row[RaceFeature.LATE_KEYS_NOW] = late * row[RaceFeature.KEYS_NOW]
    row[RaceFeature.LATE_KEYS_AFTER_ANSWER] = late * row[RaceFeature.KEYS_AFTER_ANSWER]
    row[RaceFeature.LATE_KEYS_EXPECTED] = late * row[RaceFeature.KEYS_EXPECTED]
    row[RaceFeature.LATE_FORCE_AT_KEYS] = late * row[RaceFeature.FORCE_AT_KEYS]
    lead = expected + answered + 0.7 * force
    we_score, they_score = 1 + squash(1.5 * (lead - 1)), 1 + squash(-1.5 * (lead + 1))
    row[RaceFeature.WE_ARE_SCORING] = ours * we_score
    row[RaceFeature.THEY_ARE_SCORING] = -theirs * they_score
    row[RaceFeature.WE_ARE_FINISHING] = ours * ours * we_score
    row[RaceFeature.THEY_ARE_FINISHING] = -theirs * theirs * they_score
    size = ctx.features[FIRST_SIZE:]
    size[SizeFeature.LATE_AMID_KEYS] = late * late * (0.5 + size[SizeFeature.ARMIES])

"""The rules' ways to win and lose, as terms. Every level that plays to win reads them here.

An objective is a kernel that notes how near each team is to winning by it, and that tells
`foresee` how soon it would if nobody interfered. To add one, call it from `weigh_objectives`.
"""

from math import sqrt

from hexfront.rules.formulas import MAX_HP, damage
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import within_span
from hexfront.sim.position import (
    DRAW,
    NOBODY,
    PLAYING,
    Place,
    Position,
    Unit,
    distance,
)
from hexfront.sim.script import Clause, Measure
from hexfront.sim.scripting.facts import answers_to, means_site, means_unit
from hexfront.sim.victory import standing_of
from hexfront_ai.evaluation.context import (
    NEVER,
    NEXT_TURN,
    TEAMS,
    Context,
    Stake,
    Term,
    Viewpoint,
    nearness,
    note,
)
from hexfront_ai.evaluation.races import headquarters_danger, is_decisive, turns_to


@kernel
def weigh_objectives(pos: Position, ctx: Context) -> None:
    """The races must have been run."""
    for team in range(TEAMS):
        ctx.viewpoint.soonest[team] = NEVER
    _headquarters(pos, ctx)
    if pos.game.keys_score and (pos.game.points_to_win or pos.game.round_limit):
        _count_keys(pos, ctx)
        _points(pos, ctx)
    _script(pos, ctx)
    _vips(pos, ctx)
    _deadlines(pos, ctx)


@kernel
def foresee_kills(pos: Position, viewpoint: Viewpoint) -> None:
    """Wins by killing a vip, or a side's last units, that the enemies at hand might manage.

    A search finds these by playing, so only those who ask how soon need this.
    """
    for each in range(TEAMS):
        side, health, counted = pos.sides[each], 0, 0
        for slot in range(pos.turn.slots):
            unit = pos.units[slot]
            if unit.side == each and unit.place == Place.ON_BOARD:
                health, counted = health + unit.hp, counted + 1 + unit.load
                if unit.vip:
                    _foresee_kill(pos, viewpoint, slot, slot + 1, each, unit.hp)
        if pos.game.rout_decides and counted == side.units + side.reserves + side.rallies > 0:
            _foresee_kill(pos, viewpoint, 0, pos.turn.slots, each, health)


@kernel
def _foresee_kill(
    pos: Position, viewpoint: Viewpoint, first: int, last: int, side: int, health: int
) -> None:
    """Of all the side's units in these slots."""
    for team in range(TEAMS):
        harm = 0
        for slot in range(pos.turn.slots if team != pos.sides[side].team else 0):
            unit, most = pos.units[slot], 0
            for other in range(
                first, last if unit.team == team and unit.place == Place.ON_BOARD else first
            ):
                target = pos.units[other]
                if target.side == side and within_span(pos, unit, target):
                    power = pos.kinds[unit.kind].power[pos.kinds[target.kind].unit_class]
                    most = max(
                        most, min(target.hp, damage(power, unit.hp, 0, pos.game.pincer_percent))
                    )
            harm += most
        if harm >= health:
            foresee(viewpoint, team, 0.5 if team == viewpoint.team else 1.0)


@kernel
def result(pos: Position, viewpoint: Viewpoint) -> float:
    """1 for a win, -1 for a loss, and less than that if our team plays on without us."""
    if pos.turn.winner == PLAYING:
        return 0.0 if pos.sides[viewpoint.side].playing else -0.5
    return 0.0 if pos.turn.winner == DRAW else 1.0 if pos.turn.winner == viewpoint.team else -1.0


@kernel
def foresee(viewpoint: Viewpoint, team: int, turns: float) -> None:
    viewpoint.soonest[team] = min(viewpoint.soonest[team], turns)


@kernel
def _headquarters(pos: Position, ctx: Context) -> None:
    viewpoint = ctx.viewpoint
    for index in range(len(pos.sites)):
        site, race = pos.sites[index], ctx.races[index]
        if not is_decisive(pos, site):
            continue
        owner, worth = pos.sides[site.owner], ctx.weights.headquarters
        worth *= (1 - ctx.weights.garrison * race.force[owner.team]) / max(1, owner.headquarters)
        for team in range(TEAMS):
            danger = worth * headquarters_danger(ctx, race.turns[team])
            note(viewpoint, Term.HEADQUARTERS, -viewpoint.favour[owner.team] * danger)
            if owner.headquarters == 1:
                foresee(viewpoint, team, race.turns[team])


@kernel
def _count_keys(pos: Position, ctx: Context) -> None:
    held, sure, presence = ctx.viewpoint.held, ctx.viewpoint.held_next, ctx.weights.presence
    for team in range(TEAMS):
        held[team] = sure[team] = 0.0
    for each in range(TEAMS):
        held[pos.sides[each].team] += pos.sides[each].keys
        sure[pos.sides[each].team] += pos.sides[each].keys
    for index in range(len(pos.sites)):
        site, race = pos.sites[index], ctx.races[index]
        for team in range(TEAMS if site.key else 0):
            taken = (1 - presence) * race.share[team] + presence * race.force[team]
            falls = race.turns[team] <= NEXT_TURN
            held[team] += taken
            sure[team] += falls
            if site.owner != NOBODY:
                held[pos.sides[site.owner].team] -= taken
                sure[pos.sides[site.owner].team] -= falls


@kernel
def _points(pos: Position, ctx: Context) -> None:
    viewpoint, weights = ctx.viewpoint, ctx.weights
    for team in range(TEAMS):
        rival, most, points = 0.0, 0.0, 0
        for each in range(TEAMS):
            if each != team:
                rival, most = max(rival, viewpoint.held[each]), max(most, viewpoint.held_next[each])
            if pos.sides[each].playing and pos.sides[each].team == team:
                points = max(points, pos.sides[each].points)
        favour = viewpoint.favour[team]
        note(viewpoint, Term.KEYS, favour * weights.key * viewpoint.held[team])
        note(viewpoint, Term.POINTS, favour * weights.point * points)
        if pos.game.points_to_win:
            lead, needed = (
                viewpoint.held[team] - rival - 0.5,
                max(0, pos.game.points_to_win - points),
            )
            scoring = 0.5 + 0.5 * lead / sqrt(weights.key_doubt + lead * lead)
            near = nearness(needed / scoring, weights.points_horizon)
            note(viewpoint, Term.POINTS, favour * weights.points * near)
            if viewpoint.held_next[team] > most:
                foresee(viewpoint, team, float(needed))


@kernel
def _vips(pos: Position, ctx: Context) -> None:
    """Each one's health, its pursuers, and its run for an exit."""
    viewpoint, weights = ctx.viewpoint, ctx.weights
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.vip and not pos.sides[unit.side].playing:
            # Worse than any danger, or a threat would be worth more than the kill.
            lost = weights.vip * (1 + weights.vip_pursuit)
            note(viewpoint, Term.VIP, -viewpoint.favour[unit.team] * lost)
        if not unit.vip or (unit.place != Place.ON_BOARD and unit.place != Place.ABOARD):
            continue
        favour = viewpoint.favour[unit.team]
        safety = sqrt(unit.hp / MAX_HP) - 1 - weights.vip_pursuit * _pursuit(pos, unit)
        note(viewpoint, Term.VIP, favour * weights.vip * safety)
        if viewpoint.exits[unit.side]:
            turns = turns_to(pos, ctx, slot, len(pos.sites) + unit.side)
            for other in range(pos.turn.slots):
                blocker = pos.units[other]
                if (
                    blocker.place == Place.ON_BOARD
                    and pos.hexes[blocker.cell].exits >> unit.side & 1
                ):
                    delay = 0.4 if blocker.team == unit.team else 2 * weights.blocking
                    turns += delay / viewpoint.exits[unit.side]
            note(
                viewpoint, Term.EXIT, favour * weights.exit * nearness(turns, weights.race_horizon)
            )
            foresee(viewpoint, unit.team, turns)


@kernel
def _pursuit(pos: Position, vip: Unit) -> float:
    """From 0 to 1: how much of its health the enemies could take, the nearer the more."""
    harm = 0.0
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.team != vip.team and unit.place == Place.ON_BOARD:
            kind, away = pos.kinds[unit.kind], distance(pos.hexes[unit.cell], pos.hexes[vip.cell])
            blow = kind.power[pos.kinds[vip.kind].unit_class] * unit.hp / MAX_HP
            harm += blow * nearness(away, 1.0 + kind.move + kind.farthest)
    return harm / (harm + vip.hp)


@kernel
def _deadlines(pos: Position, ctx: Context) -> None:
    """A side that wins by lasting, and the leader at the round limit."""
    for each in range(TEAMS):
        side = pos.sides[each]
        if side.playing and side.survives:
            _deadline(pos, ctx, side.team, side.survives)
    if pos.game.round_limit:
        leader, best = DRAW, (-1, 0, 0)
        for team in range(TEAMS):
            standing = standing_of(pos, team) if ctx.viewpoint.favour[team] else (-1, 0, 0)
            if standing >= best:
                leader, best = team if standing > best else DRAW, standing
        if leader != DRAW:
            _deadline(pos, ctx, leader, pos.game.round_limit)


@kernel
def _deadline(pos: Position, ctx: Context, team: int, last_round: int) -> None:
    left = max(0.0, last_round - pos.turn.round_number + 1.0)
    near = nearness(left, ctx.weights.points_horizon)
    note(ctx.viewpoint, Term.DEADLINE, ctx.viewpoint.favour[team] * ctx.weights.deadline * near)
    foresee(ctx.viewpoint, team, left)


@kernel
def _script(pos: Position, ctx: Context) -> None:
    """Each fact that a map's own wins and losses ask for."""
    for index in range(len(ctx.stakes)):
        stake = ctx.stakes[index]
        fact, trigger = pos.clauses[stake.line], pos.triggers[stake.trigger]
        level, turns = 0.0, NEVER
        if fact.measure == Measure.ROUND:
            turns = max(0, fact.least - pos.turn.round_number)
        elif pos.tallies[stake.trigger] and not trigger.repeats:
            level = 1.0 - fact.negated
        elif fact.buildings:
            level, turns = _holding(pos, ctx, fact)
        else:
            level, turns = _presence(pos, ctx, stake, fact)
        note(ctx.viewpoint, Term.SCRIPT, ctx.weights.script * stake.worth * level)
        for team in range(TEAMS):
            if stake.winners >> team & 1 and not (fact.negated and fact.measure == Measure.ROUND):
                foresee(ctx.viewpoint, team, turns)


@kernel
def _holding(pos: Position, ctx: Context, fact: Clause) -> tuple[float, float]:
    """The share of the buildings that it can expect to count, and how soon that changes."""
    held, count, soonest = 0.0, 0, NEVER
    wanted = NOBODY if fact.owner < 0 else pos.sides[fact.owner].team
    for index in range(len(pos.sites)):
        site, race = pos.sites[index], ctx.races[index]
        if means_site(pos.lists, fact, site):
            owned = site.owner == fact.owner
            held, count = held + owned, count + owned
            for team in range(TEAMS):
                if owned != (team == wanted):
                    held += race.share[team] * (-0.6 if owned else 0.6)
                    if owned == (fact.negated != 0):
                        soonest = min(soonest, race.turns[team])
    tips = count + fact.left_out == fact.least - 1 + fact.negated
    return held / max(1, fact.least), soonest if tips else NEVER


@kernel
def _presence(pos: Position, ctx: Context, stake: Stake, fact: Clause) -> tuple[float, float]:
    """From 0 to 1: the units' health or, for a place, how nearly enough of them are there."""
    health, inside, first, second = 0.0, 0, NEVER, NEVER
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.place == Place.GONE or not answers_to(unit, fact, pos.game.kinds_each):
            continue
        if means_unit(pos, fact, unit):
            health, inside = (
                health + sqrt(unit.hp / MAX_HP),
                inside + (fact.measure != Measure.ENTERS),
            )
        elif stake.place != NOBODY and (unit.place == Place.ON_BOARD or unit.place == Place.ABOARD):
            turns = turns_to(pos, ctx, slot, stake.place)
            first, second = min(first, turns), min(second, max(first, turns))
    if stake.place == NOBODY:
        return health / max(1, stake.among), NEVER
    lacking = fact.least - inside
    if lacking <= 0:
        # Those who must be cleared out count for less as they weaken.
        return 0.7 + 0.3 * health / inside if fact.negated else 1.0, NEVER
    coming = nearness(first, ctx.weights.race_horizon)
    coming += (lacking > 1) * nearness(second, ctx.weights.race_horizon)
    turns = NEVER if fact.negated or lacking > 2 else first if lacking == 1 else second
    return (inside + 0.6 * coming) / fact.least, turns

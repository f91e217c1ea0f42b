"""The ways to win that self-play never sees, as terms: vips, exits, deadlines and scripts.

An objective is a kernel that notes how near each team is to winning by it, and that tells
`foresee` how soon it would if nobody interfered. To add one, call it from `weigh_objectives`.
"""

from math import sqrt

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import (
    DRAW,
    NOBODY,
    Place,
    Position,
    Unit,
    distance,
    is_in_play,
)
from hexfront.sim.script import Clause, Measure
from hexfront.sim.scripting.facts import means_site, means_unit
from hexfront.sim.subjects import answers_to
from hexfront.sim.victory import standing_of
from hexfront_ai.evaluation.context import (
    NEVER,
    TEAMS,
    Context,
    Perspective,
    SetTerm,
    Stake,
    nearness,
)
from hexfront_ai.evaluation.races import BLOCKING, turns_to

_LAST_ROUNDS = 12
"""Who leads at the round limit counts only this near to it."""
_HORIZON = 4.0
"""An exit, a place or a deadline that is this many turns away counts for a quarter."""


@kernel
def weigh_objectives(pos: Position, ctx: Context, share: float) -> None:
    """Add this share of each objective's worth to its term. The races must have been run."""
    ctx.viewpoint.share = share
    for team in range(TEAMS):
        ctx.viewpoint.soonest[team] = NEVER
    _script(pos, ctx)
    _vips(pos, ctx)
    _deadlines(pos, ctx)


@kernel
def note(viewpoint: Perspective, term: SetTerm, value: float) -> None:
    """Add to a term, at the share of the moment that is being weighed."""
    viewpoint.terms[term] += viewpoint.share * value


@kernel
def foresee(viewpoint: Perspective, team: int, turns: float) -> None:
    """Note that the team could win in this many turns."""
    viewpoint.soonest[team] = min(viewpoint.soonest[team], turns)


@kernel
def _vips(pos: Position, ctx: Context) -> None:
    """Each one's health, its pursuers, and its run for an exit."""
    viewpoint, weights = ctx.viewpoint, ctx.weights
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.vip and not pos.sides[unit.side].playing:
            # Worse than any danger, or a threat would be worth more than the kill.
            lost = weights.vip * (1 + weights.vip_pursuit)
            note(viewpoint, SetTerm.VIP, -viewpoint.favour[unit.team] * lost)
        if not unit.vip or (unit.place != Place.ON_BOARD and unit.place != Place.ABOARD):
            continue
        favour = viewpoint.favour[unit.team]
        safety = sqrt(unit.hp / MAX_HP) - 1 - weights.vip_pursuit * _pursuit(pos, unit)
        note(viewpoint, SetTerm.VIP, favour * weights.vip * safety)
        if viewpoint.exits[unit.side]:
            turns = turns_to(pos, ctx, slot, len(pos.sites) + unit.side)
            for other in range(pos.turn.slots):
                blocker = pos.units[other]
                if (
                    blocker.place == Place.ON_BOARD
                    and pos.hexes[blocker.cell].exits >> unit.side & 1
                ):
                    delay = 0.4 if blocker.team == unit.team else 2 * BLOCKING
                    turns += delay / viewpoint.exits[unit.side]
            note(viewpoint, SetTerm.EXIT, favour * weights.exit * nearness(turns, _HORIZON))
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
    if 0 < pos.game.round_limit < pos.turn.round_number + _LAST_ROUNDS:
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
    near = nearness(left, _HORIZON)
    note(ctx.viewpoint, SetTerm.DEADLINE, ctx.viewpoint.favour[team] * ctx.weights.deadline * near)
    foresee(ctx.viewpoint, team, left)


@kernel
def _script(pos: Position, ctx: Context) -> None:
    """Each fact that a map's own wins and losses ask for."""
    favour = ctx.viewpoint.favour[ctx.viewpoint.author]
    for index in range(len(ctx.stakes)):
        stake = ctx.stakes[index]
        fact, trigger = pos.clauses[stake.line], pos.triggers[stake.trigger]
        level, turns = 0.0, NEVER
        if fact.measure == Measure.ROUND:
            turns = max(0, fact.least - pos.turn.round_number)
        elif pos.tallies[stake.trigger] and not trigger.repeats:
            counts_losses = fact.measure == Measure.FLAG
            level = 1.0 if counts_losses == (fact.negated != 0) else 0.0
        elif fact.buildings:
            level, turns = _holding(pos, ctx, fact)
        else:
            level, turns = _presence(pos, ctx, stake, fact)
        note(ctx.viewpoint, SetTerm.SCRIPT, ctx.weights.script * stake.worth * level * favour)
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
        if unit.place == Place.GONE or not answers_to(unit, fact, pos.game.kinds_each, True):
            continue
        if means_unit(pos, fact, unit):
            health, inside = (
                health + sqrt(unit.hp / MAX_HP),
                inside + (fact.measure != Measure.ENTERS),
            )
        elif stake.place != NOBODY and (is_in_play(unit)):
            turns = turns_to(pos, ctx, slot, stake.place)
            first, second = min(first, turns), min(second, max(first, turns))
    if stake.place == NOBODY:
        return health / max(1, stake.among), NEVER
    lacking = fact.least - inside
    if lacking <= 0:
        # Those who must be cleared out count for less as they weaken.
        return 0.7 + 0.3 * health / inside if fact.negated else 1.0, NEVER
    coming = nearness(first, _HORIZON)
    coming += (lacking > 1) * nearness(second, _HORIZON)
    turns = NEVER if fact.negated or lacking > 2 else first if lacking == 1 else second
    return (inside + 0.6 * coming) / fact.least, turns

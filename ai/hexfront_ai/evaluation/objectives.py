"""The rules' ways to win and lose, as terms. Every level that plays to win reads them here.

An objective is a kernel that notes how near each team is to winning by it, and that tells
`foresee` how soon it would if nobody interfered. To add one, call it from `weigh_objectives`.
"""

from math import sqrt

from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.combat import damage
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import within_span
from hexfront.sim.position import (
    ABOARD,
    DRAW,
    GONE,
    NOBODY,
    ON_BOARD,
    PLAYING,
    Position,
    Unit,
    distance,
)
from hexfront.sim.script import ENTERS, ROUND, Line
from hexfront.sim.scripting.facts import answers_to, means_site, means_unit
from hexfront.sim.victory import standing_of
from hexfront_ai.evaluation.context import (
    DEADLINE,
    EXIT,
    HEADQUARTERS,
    KEYS,
    NEVER,
    NEXT_TURN,
    POINTS,
    SCRIPT,
    TEAMS,
    VIP,
    Outlook,
    Stake,
    Viewpoint,
    nearness,
    note,
)
from hexfront_ai.evaluation.races import headquarters_danger, is_decisive, turns_to


@kernel
def weigh_objectives(p: Position, o: Outlook) -> None:
    """The races must have been run."""
    for team in range(TEAMS):
        o.viewpoint.soonest[team] = NEVER
    _headquarters(p, o)
    if p.game.keys_score and (p.game.points_to_win or p.game.round_limit):
        _count_keys(p, o)
        _points(p, o)
    _script(p, o)
    _vips(p, o)
    _deadlines(p, o)


@kernel
def foresee_kills(p: Position, viewpoint: Viewpoint) -> None:
    """Wins by killing a vip, or a side's last units, that the enemies at hand might manage.

    A search finds these by playing, so only those who ask how soon need this.
    """
    for each in range(TEAMS):
        side, health, counted = p.sides[each], 0, 0
        for slot in range(p.turn.slots):
            unit = p.units[slot]
            if unit.side == each and unit.place == ON_BOARD:
                health, counted = health + unit.hp, counted + 1 + unit.load
                if unit.vip:
                    _foresee_kill(p, viewpoint, slot, slot + 1, each, unit.hp)
        if p.game.rout_decides and counted == side.units + side.reserves + side.rallies > 0:
            _foresee_kill(p, viewpoint, 0, p.turn.slots, each, health)


@kernel
def _foresee_kill(
    p: Position, viewpoint: Viewpoint, first: int, last: int, side: int, health: int
) -> None:
    """Of all the side's units in these slots."""
    for team in range(TEAMS):
        harm = 0
        for slot in range(p.turn.slots if team != p.sides[side].team else 0):
            unit, most = p.units[slot], 0
            for other in range(
                first, last if unit.team == team and unit.place == ON_BOARD else first
            ):
                target = p.units[other]
                if target.side == side and within_span(p, unit, target):
                    power = p.kinds[unit.kind].power[p.kinds[target.kind].unit_class]
                    most = max(
                        most, min(target.hp, damage(power, unit.hp, 0, p.game.pincer_percent))
                    )
            harm += most
        if harm >= health:
            foresee(viewpoint, team, 0.5 if team == viewpoint.team else 1.0)


@kernel
def result(p: Position, viewpoint: Viewpoint) -> float:
    """1 for a win, -1 for a loss, and less than that if our team plays on without us."""
    if p.turn.winner == PLAYING:
        return 0.0 if p.sides[viewpoint.side].playing else -0.5
    return 0.0 if p.turn.winner == DRAW else 1.0 if p.turn.winner == viewpoint.team else -1.0


@kernel
def foresee(viewpoint: Viewpoint, team: int, turns: float) -> None:
    viewpoint.soonest[team] = min(viewpoint.soonest[team], turns)


@kernel
def _headquarters(p: Position, o: Outlook) -> None:
    viewpoint = o.viewpoint
    for index in range(len(p.sites)):
        site, prize = p.sites[index], o.prizes[index]
        if not is_decisive(p, site):
            continue
        owner, worth = p.sides[site.owner], o.weights.headquarters
        worth *= (1 - o.weights.garrison * prize.force[owner.team]) / max(1, owner.headquarters)
        for team in range(TEAMS):
            danger = worth * headquarters_danger(o, prize.turns[team])
            note(viewpoint, HEADQUARTERS, -viewpoint.favour[owner.team] * danger)
            if owner.headquarters == 1:
                foresee(viewpoint, team, prize.turns[team])


@kernel
def _count_keys(p: Position, o: Outlook) -> None:
    held, sure, presence = o.viewpoint.held, o.viewpoint.held_next, o.weights.presence
    for team in range(TEAMS):
        held[team] = sure[team] = 0.0
    for each in range(TEAMS):
        held[p.sides[each].team] += p.sides[each].keys
        sure[p.sides[each].team] += p.sides[each].keys
    for index in range(len(p.sites)):
        site, prize = p.sites[index], o.prizes[index]
        for team in range(TEAMS if site.key else 0):
            taken = (1 - presence) * prize.share[team] + presence * prize.force[team]
            falls = prize.turns[team] <= NEXT_TURN
            held[team] += taken
            sure[team] += falls
            if site.owner != NOBODY:
                held[p.sides[site.owner].team] -= taken
                sure[p.sides[site.owner].team] -= falls


@kernel
def _points(p: Position, o: Outlook) -> None:
    viewpoint, weights = o.viewpoint, o.weights
    for team in range(TEAMS):
        rival, most, points = 0.0, 0.0, 0
        for each in range(TEAMS):
            if each != team:
                rival, most = max(rival, viewpoint.held[each]), max(most, viewpoint.held_next[each])
            if p.sides[each].playing and p.sides[each].team == team:
                points = max(points, p.sides[each].points)
        favour = viewpoint.favour[team]
        note(viewpoint, KEYS, favour * weights.key * viewpoint.held[team])
        note(viewpoint, POINTS, favour * weights.point * points)
        if p.game.points_to_win:
            lead, needed = viewpoint.held[team] - rival - 0.5, max(0, p.game.points_to_win - points)
            scoring = 0.5 + 0.5 * lead / sqrt(weights.key_doubt + lead * lead)
            near = nearness(needed / scoring, weights.points_horizon)
            note(viewpoint, POINTS, favour * weights.points * near)
            if viewpoint.held_next[team] > most:
                foresee(viewpoint, team, float(needed))


@kernel
def _vips(p: Position, o: Outlook) -> None:
    """Each one's health, its pursuers, and its run for an exit."""
    viewpoint, weights = o.viewpoint, o.weights
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.vip and not p.sides[unit.side].playing:
            # Worse than any danger, or a threat would be worth more than the kill.
            lost = weights.vip * (1 + weights.vip_pursuit)
            note(viewpoint, VIP, -viewpoint.favour[unit.team] * lost)
        if not unit.vip or (unit.place != ON_BOARD and unit.place != ABOARD):
            continue
        favour = viewpoint.favour[unit.team]
        safety = sqrt(unit.hp / MAX_HP) - 1 - weights.vip_pursuit * _pursuit(p, unit)
        note(viewpoint, VIP, favour * weights.vip * safety)
        if viewpoint.exits[unit.side]:
            turns = turns_to(p, o, slot, len(p.sites) + unit.side)
            for other in range(p.turn.slots):
                blocker = p.units[other]
                if blocker.place == ON_BOARD and p.hexes[blocker.cell].exits >> unit.side & 1:
                    delay = 0.4 if blocker.team == unit.team else 2 * weights.blocking
                    turns += delay / viewpoint.exits[unit.side]
            note(viewpoint, EXIT, favour * weights.exit * nearness(turns, weights.race_horizon))
            foresee(viewpoint, unit.team, turns)


@kernel
def _pursuit(p: Position, vip: Unit) -> float:
    """From 0 to 1: how much of its health the enemies could take, the nearer the more."""
    harm = 0.0
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.team != vip.team and unit.place == ON_BOARD:
            kind, away = p.kinds[unit.kind], distance(p.hexes[unit.cell], p.hexes[vip.cell])
            blow = kind.power[p.kinds[vip.kind].unit_class] * unit.hp / MAX_HP
            harm += blow * nearness(away, 1.0 + kind.move + kind.farthest)
    return harm / (harm + vip.hp)


@kernel
def _deadlines(p: Position, o: Outlook) -> None:
    """A side that wins by lasting, and the leader at the round limit."""
    for each in range(TEAMS):
        side = p.sides[each]
        if side.playing and side.survives:
            _deadline(p, o, side.team, side.survives)
    if p.game.round_limit:
        leader, best = DRAW, (-1, 0, 0)
        for team in range(TEAMS):
            standing = standing_of(p, team) if o.viewpoint.favour[team] else (-1, 0, 0)
            if standing >= best:
                leader, best = team if standing > best else DRAW, standing
        if leader != DRAW:
            _deadline(p, o, leader, p.game.round_limit)


@kernel
def _deadline(p: Position, o: Outlook, team: int, last_round: int) -> None:
    left = max(0.0, last_round - p.turn.round_number + 1.0)
    near = nearness(left, o.weights.points_horizon)
    note(o.viewpoint, DEADLINE, o.viewpoint.favour[team] * o.weights.deadline * near)
    foresee(o.viewpoint, team, left)


@kernel
def _script(p: Position, o: Outlook) -> None:
    """Each fact that a map's own wins and losses ask for."""
    for index in range(len(o.stakes)):
        stake = o.stakes[index]
        fact, trigger = p.script[stake.line], p.script[stake.trigger]
        level, turns = 0.0, NEVER
        if fact.what == ROUND:
            turns = max(0, fact.amount - p.turn.round_number)
        elif p.tallies[trigger.tally] and not trigger.repeats:
            level = 1.0 - fact.negated
        elif fact.buildings:
            level, turns = _holding(p, o, fact)
        else:
            level, turns = _presence(p, o, stake, fact)
        note(o.viewpoint, SCRIPT, o.weights.script * stake.worth * level)
        for team in range(TEAMS):
            if stake.winners >> team & 1 and not (fact.negated and fact.what == ROUND):
                foresee(o.viewpoint, team, turns)


@kernel
def _holding(p: Position, o: Outlook, fact: Line) -> tuple[float, float]:
    """The share of the buildings that it can expect to count, and how soon that changes."""
    held, count, soonest = 0.0, 0, NEVER
    wanted = NOBODY if fact.owner < 0 else p.sides[fact.owner].team
    for index in range(len(p.sites)):
        site, prize = p.sites[index], o.prizes[index]
        if means_site(p.lists, fact, site):
            owned = site.owner == fact.owner
            held, count = held + owned, count + owned
            for team in range(TEAMS):
                if owned != (team == wanted):
                    held += prize.share[team] * (-0.6 if owned else 0.6)
                    if owned == (fact.negated != 0):
                        soonest = min(soonest, prize.turns[team])
    tips = count + fact.left_out == fact.amount - 1 + fact.negated
    return held / max(1, fact.amount), soonest if tips else NEVER


@kernel
def _presence(p: Position, o: Outlook, stake: Stake, fact: Line) -> tuple[float, float]:
    """From 0 to 1: the units' health or, for a place, how nearly enough of them are there."""
    health, inside, first, second = 0.0, 0, NEVER, NEVER
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.place == GONE or not answers_to(unit, fact, p.game.kinds_each):
            continue
        if means_unit(p, fact, unit):
            health, inside = health + sqrt(unit.hp / MAX_HP), inside + (fact.what != ENTERS)
        elif stake.place != NOBODY and (unit.place == ON_BOARD or unit.place == ABOARD):
            turns = turns_to(p, o, slot, stake.place)
            first, second = min(first, turns), min(second, max(first, turns))
    if stake.place == NOBODY:
        return health / max(1, stake.among), NEVER
    lacking = fact.amount - inside
    if lacking <= 0:
        # Those who must be cleared out count for less as they weaken.
        return 0.7 + 0.3 * health / inside if fact.negated else 1.0, NEVER
    coming = nearness(first, o.weights.race_horizon)
    coming += (lacking > 1) * nearness(second, o.weights.race_horizon)
    turns = NEVER if fact.negated or lacking > 2 else first if lacking == 1 else second
    return (inside + 0.6 * coming) / fact.amount, turns

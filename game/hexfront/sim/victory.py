"""Who is out, and who has won."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Table
from hexfront.sim.position import (
    ABOARD,
    BY_POINTS,
    BY_ROUND_LIMIT,
    BY_ROUT,
    BY_SURVIVAL,
    DRAW,
    GONE,
    NOBODY,
    ON_BOARD,
    PLAYING,
    Position,
    Side,
    Site,
    Turn,
)


@kernel
def declare(turn: Turn, team: int, reason: int) -> None:
    if turn.winner == PLAYING:
        turn.winner, turn.reason = team, reason


@kernel
def hand_over(sides: Table[Side], site: Site, owner: int) -> None:
    for holder, change in ((site.owner, -1), (owner, 1)):
        if holder != NOBODY:
            side = sides[holder]
            side.buildings += change
            side.income += change * site.income
            side.keys += change * site.key
            side.rallies += change * site.rallies
            if site.home == holder:
                side.headquarters += change * site.headquarters
    site.owner = owner


@kernel
def knock_out(p: Position, loser: int, reason: int) -> None:
    """If the game goes on, the side's units leave and its buildings turn neutral."""
    side = p.sides[loser]
    if p.turn.winner != PLAYING or not side.playing:
        return
    side.playing, team, alone = 0, NOBODY, True
    for other in range(len(p.sides)):
        if p.sides[other].playing:
            alone = alone and (team == NOBODY or team == p.sides[other].team)
            team = p.sides[other].team
    if alone:
        declare(p.turn, team, reason)
        return
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.side == loser:
            if unit.place == ON_BOARD:
                p.hexes[unit.cell].unit = NOBODY
            unit.place = GONE
    for slot in range(len(p.sites)):
        if p.sites[slot].owner == loser:
            p.sites[slot].owner = NOBODY
    side.units = side.reserves = side.waiting = side.value_left_out = side.headquarters = 0
    side.buildings = side.income = side.keys = side.rallies = 0


@kernel
def judge_rout(p: Position) -> bool:
    """Whether it put any side out."""
    routed = False
    for each in range(len(p.sides) if p.game.rout_decides else 0):
        side = p.sides[each]
        spent = side.playing and side.units + side.reserves + side.rallies == 0
        if spent and not 0 < side.waiting == side.next_serial and p.turn.winner == PLAYING:
            knock_out(p, each, BY_ROUT)
            routed = True
    return routed


@kernel
def judge_round(p: Position) -> None:
    """Score the key buildings, then see whether the round that is ending was the last."""
    game, turn, sides = p.game, p.turn, p.sides
    if game.keys_score:
        _score_keys(p)
    first = NOBODY
    for each in range(len(sides)):
        side = sides[each]
        lasted = side.playing and 0 < side.survives <= turn.round_number
        if lasted and (first == NOBODY or side.survival_rank < sides[first].survival_rank):
            first = each
    if first != NOBODY:
        declare(turn, sides[first].team, BY_SURVIVAL)
    if 0 < game.round_limit <= turn.round_number:
        leader, best = DRAW, (-1, 0, 0)
        for team in range(len(sides)):
            standing = standing_of(p, team)
            if standing >= best:
                leader, best = team if standing > best else DRAW, standing
        declare(turn, leader, BY_ROUND_LIMIT)


@kernel
def standing_of(p: Position, team: int) -> tuple[int, int, int]:
    """Its points, buildings, and army in cost times hp. The points are -1 if it is out."""
    points, buildings, value = -1, 0, 0
    for each in range(len(p.sides)):
        side = p.sides[each]
        if side.playing and side.team == team:
            points = side.points
            buildings += side.buildings
            value += side.value_left_out
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.team == team and (unit.place == ON_BOARD or unit.place == ABOARD):
            value += p.kinds[unit.kind].list_price * unit.hp
    return points, buildings, value


@kernel
def _score_keys(p: Position) -> None:
    sides, leader, most, points = p.sides, NOBODY, 0, 0
    for team in range(len(sides)):
        keys, best = 0, 0
        for each in range(len(sides)):
            if sides[each].playing and sides[each].team == team:
                keys, best = keys + sides[each].keys, max(best, sides[each].points)
        if keys >= most:
            leader, most, points = team if keys > most else NOBODY, keys, best + 1
    for each in range(len(sides)):
        if sides[each].playing and sides[each].team == leader:
            sides[each].points = points
    if leader != NOBODY and 0 < p.game.points_to_win <= points:
        declare(p.turn, leader, BY_POINTS)

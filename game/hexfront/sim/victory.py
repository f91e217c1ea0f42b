"""Who is out, and who has won."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Table
from hexfront.sim.position import (
    DRAW,
    NOBODY,
    PLAYING,
    Place,
    Position,
    Side,
    Site,
    Turn,
    WinReason,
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
def knock_out(pos: Position, loser: int, reason: int) -> None:
    """If the game goes on, the side's units leave and its buildings turn neutral."""
    side = pos.sides[loser]
    if pos.turn.winner != PLAYING or not side.playing:
        return
    side.playing, team, alone = 0, NOBODY, True
    for other in range(len(pos.sides)):
        if pos.sides[other].playing:
            alone = alone and (team == NOBODY or team == pos.sides[other].team)
            team = pos.sides[other].team
    if alone:
        declare(pos.turn, team, reason)
        return
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.side == loser:
            if unit.place == Place.ON_BOARD:
                pos.hexes[unit.cell].unit = NOBODY
            unit.place = Place.GONE
    for slot in range(len(pos.sites)):
        if pos.sites[slot].owner == loser:
            pos.sites[slot].owner = NOBODY
    side.units = side.reserves = side.waiting = side.value_left_out = side.headquarters = 0
    side.buildings = side.income = side.keys = side.rallies = 0


@kernel
def judge_rout(pos: Position) -> bool:
    """Whether it put any side out."""
    routed = False
    for each in range(len(pos.sides) if pos.game.rout_decides else 0):
        side = pos.sides[each]
        spent = side.playing and side.units + side.reserves + side.rallies == 0
        if spent and not 0 < side.waiting == side.next_serial and pos.turn.winner == PLAYING:
            knock_out(pos, each, WinReason.ROUT)
            routed = True
    return routed


@kernel
def judge_round(pos: Position) -> None:
    """Score the key buildings, then see whether the round that is ending was the last."""
    game, turn, sides = pos.game, pos.turn, pos.sides
    if game.keys_score:
        _score_keys(pos)
    first = NOBODY
    for each in range(len(sides)):
        side = sides[each]
        lasted = side.playing and 0 < side.survives <= turn.round_number
        if lasted and (first == NOBODY or side.survival_rank < sides[first].survival_rank):
            first = each
    if first != NOBODY:
        declare(turn, sides[first].team, WinReason.SURVIVE)
    if 0 < game.round_limit <= turn.round_number:
        leader, best = DRAW, (-1, 0, 0)
        for team in range(len(sides)):
            standing = standing_of(pos, team)
            if standing >= best:
                leader, best = team if standing > best else DRAW, standing
        declare(turn, leader, WinReason.ROUND_LIMIT)


@kernel
def standing_of(pos: Position, team: int) -> tuple[int, int, int]:
    """Its points, buildings, and army in cost times hp. The points are -1 if it is out."""
    points, buildings, value = -1, 0, 0
    for each in range(len(pos.sides)):
        side = pos.sides[each]
        if side.playing and side.team == team:
            points = side.points
            buildings += side.buildings
            value += side.value_left_out
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.team == team and (unit.place == Place.ON_BOARD or unit.place == Place.ABOARD):
            value += pos.kinds[unit.kind].list_price * unit.hp
    return points, buildings, value


@kernel
def _score_keys(pos: Position) -> None:
    sides, leader, most, points = pos.sides, NOBODY, 0, 0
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
    if leader != NOBODY and 0 < pos.game.points_to_win <= points:
        declare(pos.turn, leader, WinReason.POINTS)

"""Who is out, and who has won, as `rules.victory` has it."""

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
    is_in_play,
)

_UNPLACED = (-1, 0, 0)
"""The standing of a team that cannot win at the round limit."""


@kernel
def declare(turn: Turn, team: int, reason: int) -> None:
    """End the game in favour of the team, or as a DRAW, unless it has ended."""
    if turn.winner == PLAYING:
        turn.winner, turn.reason = team, reason


@kernel
def award(pos: Position, team: int, reason: int) -> None:
    """Give a script's win. It overrules an exit, points or a deadline that went to another team."""
    if _is_in(pos.sides, team) and pos.turn.winner != team and not _is_final(pos):
        pos.turn.winner, pos.turn.reason = team, reason


@kernel
def _is_in(sides: Table[Side], team: int) -> bool:
    found = False
    for each in range(len(sides)):
        found = found or (sides[each].playing != 0 and sides[each].team == team)
    return found


@kernel
def _teams_in(sides: Table[Side]) -> tuple[int, int]:
    """How many teams are still in, and one of them or DRAW."""
    count, last = 0, DRAW
    for team in range(len(sides)):
        if _is_in(sides, team):
            count, last = count + 1, team
    return count, last


@kernel
def _is_final(pos: Position) -> bool:
    """Whether a script has named the winner, so that nothing later in the command counts."""
    scripted = pos.turn.reason == WinReason.STORY or pos.turn.reason == WinReason.OBJECTIVES
    return pos.turn.winner != PLAYING and scripted and _teams_in(pos.sides)[0] > 1


@kernel
def hand_over(sides: Table[Side], site: Site, owner: int) -> None:
    """Give a building to a side or to NOBODY, and keep both owners' counts."""
    for holder, change in ((site.owner, -1), (owner, 1)):
        if holder != NOBODY:
            side = sides[holder]
            side.buildings += change
            side.income += change * site.income
            side.keys += change * site.key
            if site.rallies:
                side.rallies += change * side.buys[site.builds]
            if site.home == holder:
                side.headquarters += change * site.headquarters
    site.owner = owner


@kernel
def knock_out(pos: Position, loser: int, reason: int) -> None:
    """Put a side out. That undoes a win which the same command gave it."""
    turn = pos.turn
    if not pos.sides[loser].playing or _is_final(pos):
        return
    pos.sides[loser].playing, ended = 0, turn.winner != PLAYING
    by_exit = ended and turn.reason == WinReason.EXIT
    if _is_in(pos.sides, turn.winner) and not (by_exit and loser == turn.to_move):
        return
    turn.winner = PLAYING
    teams, last = _teams_in(pos.sides)
    if teams <= 1:
        declare(turn, last, reason)
    elif ended and not by_exit:
        _judge_standings(pos)
    else:
        _disband(pos, loser)


@kernel
def _disband(pos: Position, loser: int) -> None:
    """Take the side's units away, and turn its buildings neutral."""
    side = pos.sides[loser]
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
def judge_headquarters(pos: Position, side: int) -> None:
    """Put out a side that has just lost an HQ of its own, unless it holds another."""
    if pos.game.hq_decides and pos.sides[side].headquarters == 0:
        knock_out(pos, side, WinReason.HQ)


@kernel
def judge_rout(pos: Position) -> bool:
    """Put out each side that has no army left, and tell whether there was any."""
    if not pos.game.rout_decides:
        return False
    # Only a win by outlasting the others is undone by a rout, and not if a script gave it.
    ended = pos.turn.winner != PLAYING
    if ended and (_teams_in(pos.sides)[0] > 1 or pos.turn.reason == WinReason.STORY):
        return False
    routed = False
    for each in range(len(pos.sides)):
        side = pos.sides[each]
        spent = side.playing and side.units + side.reserves + side.rallies == 0
        if spent and not 0 < side.waiting == side.next_serial:
            knock_out(pos, each, WinReason.ROUT)
            routed = True
    return routed


@kernel
def judge_round(pos: Position) -> None:
    """Score the key buildings, then see whether the round that is ending was the last."""
    game, turn, sides = pos.game, pos.turn, pos.sides
    if game.keys_score:
        _score_keys(pos)
    lasted = PLAYING
    for each in range(len(sides)):
        side = sides[each]
        if side.playing and 0 < side.survives <= turn.round_number:
            lasted = side.team if lasted == PLAYING or lasted == side.team else DRAW
    if lasted != PLAYING:
        declare(turn, lasted, WinReason.SURVIVE)
    if 0 < game.round_limit <= turn.round_number:
        _judge_standings(pos)


@kernel
def _judge_standings(pos: Position) -> None:
    leader, best = DRAW, _UNPLACED
    for team in range(len(pos.sides)):
        standing = standing_of(pos, team)
        if standing >= best:
            leader, best = team if standing > best else DRAW, standing
    declare(pos.turn, leader, WinReason.ROUND_LIMIT)


@kernel
def standing_of(pos: Position, team: int) -> tuple[int, int, int]:
    """The team's points, buildings, and army in cost times hp, which decide at the round limit.

    The points are -1 if it is out, or has an objective to meet.
    """
    points, buildings, value = _UNPLACED
    for each in range(len(pos.sides)):
        side = pos.sides[each]
        if side.playing and side.team == team:
            if pos.game.has_objective[each]:
                return _UNPLACED
            points = side.points
            buildings += side.buildings
            value += side.value_left_out
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.team == team and is_in_play(unit):
            value += pos.kinds[unit.kind].list_price * unit.hp
    return (points, buildings, value) if points >= 0 else _UNPLACED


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

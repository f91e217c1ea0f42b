"""The one way into the compiled environment: an action for each of a run of games."""

from hexfront.env.choices import choose, mark_legal
from hexfront.env.observing import draw_choice, draw_ground, draw_side
from hexfront.env.tables import (
    ENDED_TURN,
    NOTHING,
    TERMINATED,
    TRUNCATED,
    WHO,
    Bytes,
    Games,
    Stage,
)
from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.compiling.kernels import Entry, kernel
from hexfront.sim.fog import spring_ambush, unveil, veil
from hexfront.sim.orders import carry_out
from hexfront.sim.position import (
    ABOARD,
    ABOARD_IN_RESERVE,
    BUY,
    DRAW,
    GONE,
    NOBODY,
    ON_BOARD,
    PLAYING,
    Position,
    Snapshot,
    restore,
    save,
)
from hexfront.sim.turns import end_turn

_BUILDING, _POINT = 6.0, 4.0
"""What each counts for in a lead, in units of cost."""


@kernel
def step_games(p: Position, stage: Stage, games: Games, first: int, last: int, side: int) -> None:
    """Each is then seen by its side to move or, if that is not NOBODY, by `side`."""
    for number in range(first, last):
        cursor, action = games.cursors[number], games.actions[number]
        mask, planes = games.masks[number], games.planes[number]
        _exchange(p, stage, games, number, False)
        played = cursor.commands
        for each in range(4):
            games.rewards[4 * number + each] = 0.0
        cursor.ended *= action == NOTHING
        _veil(p, stage, p.turn.to_move)
        _advance(p, stage, games, number, action)
        if cursor.ended and stage.setup.restarts and action != NOTHING:
            _exchange(p, stage, games, len(games.turns) - 1, False)
            _note_leads(p, stage, games, number, 0.0)
            _veil(p, stage, p.turn.to_move)
            mark_legal(p, stage, cursor, games.steps[3 * number], mask)
        if action == NOTHING or p.game.changeable:
            draw_ground(p, stage, planes)
        viewer = p.turn.to_move if side == NOBODY else side
        if viewer != p.turn.to_move:
            unveil(p)
            _veil(p, stage, viewer)
        draw_side(p, stage, viewer, planes)
        if viewer == p.turn.to_move and not _is_over(p, stage):
            draw_choice(p, stage, cursor, games.steps[3 * number], mask, planes)
        unveil(p)
        if action == NOTHING:
            _note_leads(p, stage, games, number, 0.0)
        elif cursor.commands != played:
            _exchange(p, stage, games, number, True)


@kernel
def _advance(p: Position, stage: Stage, games: Games, number: int, action: int) -> None:
    """Take the action, and any that is then the only one that the command can go on with."""
    cursor, step, mask = games.cursors[number], games.steps[3 * number], games.masks[number]
    while True:
        if action != NOTHING and choose(p, stage, cursor, step, action):
            _play(p, stage, games, number)
        if _is_over(p, stage):
            for each in range(len(mask)):
                mask[each] = 0
            return
        mark_legal(p, stage, cursor, step, mask)
        action = NOTHING if cursor.phase == WHO else _only_choice(mask)
        if action == NOTHING:
            return


@kernel
def _play(p: Position, stage: Stage, games: Games, number: int) -> None:
    cursor = games.cursors[number]
    games.steps[3 * number + 1] = games.steps[3 * number + 2] = games.steps[3 * number]
    step, mover = games.steps[3 * number + 2], p.turn.to_move
    cursor.commands += 1
    if 0 <= step.action < BUY:
        cursor.unit_id = p.units[step.unit].id
        if stage.setup.fog:
            spring_ambush(p, step)
    unveil(p)
    if step.action != ENDED_TURN:
        carry_out(p, step)
    if p.turn.winner == PLAYING and (step.action == ENDED_TURN or not p.sides[mover].playing):
        end_turn(p)
        _close_ranks(p)
    if stage.setup.shaping:
        _note_leads(p, stage, games, number, stage.setup.shaping)
    if not _is_over(p, stage):
        _veil(p, stage, p.turn.to_move)
        return
    cursor.ended, cursor.winner = (
        TRUNCATED if p.turn.winner == PLAYING else TERMINATED,
        p.turn.winner,
    )
    for each in range(4 if p.turn.winner > DRAW else 0):
        games.rewards[4 * number + each] += 1.0 if p.sides[each].team == p.turn.winner else -1.0
    if not stage.setup.restarts:
        _veil(p, stage, p.turn.to_move)


@kernel
def _exchange(p: Position, stage: Stage, games: Games, number: int, stores: bool) -> None:
    """Store the position as that game, or else load that game into it."""
    units, sites, tallies = stage.setup.slots_each, len(p.sites), len(p.tallies)
    rows = Snapshot(
        games.turns[number],
        games.units[number * units : (number + 1) * units],
        games.sites[number * sites : (number + 1) * sites],
        games.sides[number * 4 : (number + 1) * 4],
        games.tallies[number * tallies : (number + 1) * tallies],
    )
    if stores:
        save(p, rows)
    else:
        restore(p, rows)


@kernel
def _veil(p: Position, stage: Stage, side: int) -> None:
    if stage.setup.fog:
        veil(p, stage.sight, p.sides[side].team)


@kernel
def _is_over(p: Position, stage: Stage) -> bool:
    return p.turn.winner != PLAYING or p.turn.round_number > stage.setup.last_round


@kernel
def _only_choice(mask: Bytes) -> int:
    count, found = 0, 0
    for action in range(len(mask)):
        count, found = count + int(mask[action]), found + action * int(mask[action])
    return found if count == 1 else NOTHING


@kernel
def _close_ranks(p: Position) -> None:
    """Free the slots of the fallen, so that a long game neither fills the table nor slows."""
    kept = 0
    for slot in range(p.turn.slots):
        if p.units[slot].place == GONE:
            continue
        if kept != slot:
            p.units[kept] = p.units[slot]
            if p.units[kept].place == ON_BOARD:
                p.hexes[p.units[kept].cell].unit = kept
            for other in range(p.turn.slots if p.units[kept].load else 0):
                rider = p.units[other]
                if rider.place in (ABOARD, ABOARD_IN_RESERVE) and rider.carrier == slot:
                    rider.carrier = kept
        kept += 1
    p.turn.slots = kept


@kernel
def _note_leads(p: Position, stage: Stage, games: Games, number: int, reward: float) -> None:
    """Reward each side for the change in its lead: its team's worth less its rivals'."""
    cursor = games.cursors[number]
    for each in range(4 if stage.setup.shaping else 0):
        lead, team = 0.0, p.sides[each].team
        for slot in range(p.turn.slots):
            unit = p.units[slot]
            worth = p.kinds[unit.kind].list_price * unit.hp / MAX_HP * (unit.place != GONE)
            lead += worth if unit.team == team else -worth
        for other in range(4):
            books = p.sides[other]
            worth = _BUILDING * books.buildings + _POINT * books.points
            lead += worth if books.team == team else -worth
        games.rewards[4 * number + each] += reward * (lead - cursor.leads[each])
        cursor.leads[each] = lead


STEP = Entry(step_games)

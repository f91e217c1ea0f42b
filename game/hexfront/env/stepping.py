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
from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import Entry, kernel
from hexfront.sim.fog import spring_ambush, unveil, veil
from hexfront.sim.orders import carry_out
from hexfront.sim.position import (
    DRAW,
    NOBODY,
    PLAYING,
    Place,
    Position,
    Snapshot,
    StepAction,
    restore,
    save,
)
from hexfront.sim.turns import end_turn

_BUILDING, _POINT = 6.0, 4.0
"""What each counts for in a lead, in units of cost."""


@kernel
def step_games(pos: Position, stage: Stage, games: Games, first: int, last: int, side: int) -> None:
    """Each is then seen by its side to move or, if that is not NOBODY, by `side`."""
    for number in range(first, last):
        cursor, action = games.cursors[number], games.actions[number]
        mask, planes = games.masks[number], games.planes[number]
        _exchange(pos, stage, games, number, False)
        played = cursor.commands
        for each in range(4):
            games.rewards[4 * number + each] = 0.0
        cursor.ended *= action == NOTHING
        _veil(pos, stage, pos.turn.to_move)
        _advance(pos, stage, games, number, action)
        if cursor.ended and stage.setup.restarts and action != NOTHING:
            _exchange(pos, stage, games, len(games.turns) - 1, False)
            _note_leads(pos, stage, games, number, 0.0)
            _veil(pos, stage, pos.turn.to_move)
            mark_legal(pos, stage, cursor, games.steps[3 * number], mask)
        if action == NOTHING or pos.game.changeable:
            draw_ground(pos, stage, planes)
        viewer = pos.turn.to_move if side == NOBODY else side
        if viewer != pos.turn.to_move:
            unveil(pos)
            _veil(pos, stage, viewer)
        draw_side(pos, stage, viewer, planes)
        if viewer == pos.turn.to_move and not _is_over(pos, stage):
            draw_choice(pos, stage, cursor, games.steps[3 * number], mask, planes)
        unveil(pos)
        if action == NOTHING:
            _note_leads(pos, stage, games, number, 0.0)
        elif cursor.commands != played:
            _exchange(pos, stage, games, number, True)


@kernel
def _advance(pos: Position, stage: Stage, games: Games, number: int, action: int) -> None:
    """Take the action, and any that is then the only one that the command can go on with."""
    cursor, step, mask = games.cursors[number], games.steps[3 * number], games.masks[number]
    while True:
        if action != NOTHING and choose(pos, stage, cursor, step, action):
            _play(pos, stage, games, number)
        if _is_over(pos, stage):
            for each in range(len(mask)):
                mask[each] = 0
            return
        mark_legal(pos, stage, cursor, step, mask)
        action = NOTHING if cursor.phase == WHO else _only_choice(mask)
        if action == NOTHING:
            return


@kernel
def _play(pos: Position, stage: Stage, games: Games, number: int) -> None:
    cursor = games.cursors[number]
    games.steps[3 * number + 1] = games.steps[3 * number + 2] = games.steps[3 * number]
    step, mover = games.steps[3 * number + 2], pos.turn.to_move
    cursor.commands += 1
    if 0 <= step.action < StepAction.BUY:
        cursor.unit_id = pos.units[step.unit].id
        if stage.setup.fog:
            spring_ambush(pos, step)
    unveil(pos)
    if step.action != ENDED_TURN:
        carry_out(pos, step)
    if pos.turn.winner == PLAYING and (step.action == ENDED_TURN or not pos.sides[mover].playing):
        end_turn(pos)
        _close_ranks(pos)
    if stage.setup.shaping:
        _note_leads(pos, stage, games, number, stage.setup.shaping)
    if not _is_over(pos, stage):
        _veil(pos, stage, pos.turn.to_move)
        return
    cursor.ended, cursor.winner = (
        TRUNCATED if pos.turn.winner == PLAYING else TERMINATED,
        pos.turn.winner,
    )
    for each in range(4 if pos.turn.winner > DRAW else 0):
        games.rewards[4 * number + each] += 1.0 if pos.sides[each].team == pos.turn.winner else -1.0
    if not stage.setup.restarts:
        _veil(pos, stage, pos.turn.to_move)


@kernel
def _exchange(pos: Position, stage: Stage, games: Games, number: int, stores: bool) -> None:
    """Store the position as that game, or else load that game into it."""
    units, sites, tallies = stage.setup.slots_each, len(pos.sites), len(pos.tallies)
    rows = Snapshot(
        games.turns[number],
        games.units[number * units : (number + 1) * units],
        games.sites[number * sites : (number + 1) * sites],
        games.sides[number * 4 : (number + 1) * 4],
        games.tallies[number * tallies : (number + 1) * tallies],
    )
    if stores:
        save(pos, rows)
    else:
        restore(pos, rows)


@kernel
def _veil(pos: Position, stage: Stage, side: int) -> None:
    if stage.setup.fog:
        veil(pos, stage.sight, pos.sides[side].team)


@kernel
def _is_over(pos: Position, stage: Stage) -> bool:
    return pos.turn.winner != PLAYING or pos.turn.round_number > stage.setup.last_round


@kernel
def _only_choice(mask: Bytes) -> int:
    count, found = 0, 0
    for action in range(len(mask)):
        count, found = count + int(mask[action]), found + action * int(mask[action])
    return found if count == 1 else NOTHING


@kernel
def _close_ranks(pos: Position) -> None:
    """Free the slots of the fallen, so that a long game neither fills the table nor slows."""
    kept = 0
    for slot in range(pos.turn.slots):
        if pos.units[slot].place == Place.GONE:
            continue
        if kept != slot:
            pos.units[kept] = pos.units[slot]
            if pos.units[kept].place == Place.ON_BOARD:
                pos.hexes[pos.units[kept].cell].unit = kept
            for other in range(pos.turn.slots if pos.units[kept].load else 0):
                rider = pos.units[other]
                if rider.place in (Place.ABOARD, Place.ABOARD_IN_RESERVE) and rider.carrier == slot:
                    rider.carrier = kept
        kept += 1
    pos.turn.slots = kept


@kernel
def _note_leads(pos: Position, stage: Stage, games: Games, number: int, reward: float) -> None:
    """Reward each side for the change in its lead: its team's worth less its rivals'."""
    cursor = games.cursors[number]
    for each in range(4 if stage.setup.shaping else 0):
        lead, team = 0.0, pos.sides[each].team
        for slot in range(pos.turn.slots):
            unit = pos.units[slot]
            worth = pos.kinds[unit.kind].list_price * unit.hp / MAX_HP * (unit.place != Place.GONE)
            lead += worth if unit.team == team else -worth
        for other in range(4):
            books = pos.sides[other]
            worth = _BUILDING * books.buildings + _POINT * books.points
            lead += worth if books.team == team else -worth
        games.rewards[4 * number + each] += reward * (lead - cursor.leads[each])
        cursor.leads[each] = lead


STEP = Entry(step_games)

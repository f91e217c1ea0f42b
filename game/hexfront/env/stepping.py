"""The one way into the compiled environment: an action for each of a run of games.

A thread loads each game in turn into its own `pos`, and has `orders` as scratch. Between commands
`pos` is veiled for the side to move.
"""

from typing import assert_never

from hexfront.env.choices import choose, mark_legal
from hexfront.env.circumstances import draw_circumstances
from hexfront.env.numbering import Phase, Plane
from hexfront.env.observing import draw_choice, draw_ground, draw_side, fill
from hexfront.env.rewards import pay_leads, pay_results
from hexfront.env.tables import ENDED_TURN, NOTHING, BoardTables, Bytes, Cursor, Ending, Games
from hexfront.sim.compiling.kernels import Entry, kernel
from hexfront.sim.compiling.records import Table
from hexfront.sim.fog import spring_ambush, unveil, veil
from hexfront.sim.orders import carry_out
from hexfront.sim.position import NOBODY, PLAYING, Position, Snapshot, Step, StepAction
from hexfront.sim.snapshots import compact_units, restore, save
from hexfront.sim.turns import end_turn


@kernel
def step_games(
    pos: Position,
    orders: Table[Step],
    stage: BoardTables,
    games: Games,
    first: int,
    end: int,
    side: int,
) -> None:
    """Play each game's action, and draw the game for `side` or, if NOBODY, for the side to move."""
    for number in range(first, end):
        cursor, looking = games.cursors[number], games.actions[number] == NOTHING
        commands = cursor.commands
        games.rewards[number, :] = 0.0
        _transfer(pos, stage, games, number, saving=False)
        if not looking:
            cursor.ended = Ending.NONE
        _advance(pos, orders, stage, games, number)
        if looking or len(pos.changeable):
            draw_ground(pos, stage, games.planes[number])
        _observe(pos, stage, games, number, pos.turn.to_move if side == NOBODY else side)
        unveil(pos)
        if looking and stage.setup.shaping:
            pay_leads(pos, cursor, 0.0, games.rewards[number])
        if cursor.commands != commands:
            _transfer(pos, stage, games, number, saving=True)


@kernel
def _advance(
    pos: Position, orders: Table[Step], stage: BoardTables, games: Games, number: int
) -> None:
    """Take the action, and any that is then the only one that the command can go on with."""
    cursor, step, mask = games.cursors[number], games.steps[number], games.masks[number]
    action = games.actions[number]
    _veil(pos, stage, pos.turn.to_move)
    while True:
        if action != NOTHING and choose(pos, stage, cursor, step, action):
            orders[0] = step  # an ambush changes the copy, and the command stays as it was given
            _play(pos, stage, cursor, orders[0])
            _settle(pos, stage, games, number)
            _veil(pos, stage, pos.turn.to_move)
        fill(mask, 0)
        if _is_over(pos, stage):
            return
        mark_legal(pos, orders, stage, cursor, step, mask)
        action = NOTHING if cursor.phase == Phase.WHO else _only_choice(mask)
        if action == NOTHING:
            return


@kernel
def _play(pos: Position, stage: BoardTables, cursor: Cursor, step: Step) -> None:
    """Unveil the position, and carry out a whole command on it."""
    mover = pos.turn.to_move
    cursor.commands += 1
    match step.action:
        case (
            StepAction.WAIT
            | StepAction.ATTACK
            | StepAction.CAPTURE
            | StepAction.UNLOAD
            | StepAction.USE
        ):
            cursor.unit_id = pos.units[step.unit].id
            if stage.setup.veils:
                spring_ambush(pos, step)
        case StepAction.BUY | StepAction.POWER | StepAction.SKIP | StepAction.ANSWER:
            unveil(pos)
        case _:
            assert_never(step.action)
    if step.action != ENDED_TURN:
        carry_out(pos, step)
    if pos.turn.winner == PLAYING and (step.action == ENDED_TURN or not pos.sides[mover].playing):
        end_turn(pos)
        compact_units(pos)


@kernel
def _settle(pos: Position, stage: BoardTables, games: Games, number: int) -> None:
    """Pay for a command and, if it ended the game, say how and perhaps begin again."""
    cursor, rewards, setup = games.cursors[number], games.rewards[number], stage.setup
    if setup.shaping:
        pay_leads(pos, cursor, setup.shaping, rewards)
    pay_results(pos, cursor, rewards)
    if not _is_over(pos, stage):
        return
    cursor.ended = Ending.TRUNCATED if pos.turn.winner == PLAYING else Ending.TERMINATED
    if setup.restarts:
        start = len(games.turns) - 1
        _transfer(pos, stage, games, start, saving=False)
        for side in range(len(pos.sides)):
            cursor.results[side], cursor.leads[side] = 0, games.cursors[start].leads[side]


@kernel
def _observe(pos: Position, stage: BoardTables, games: Games, number: int, side: int) -> None:
    planes, cursor = games.planes[number], games.cursors[number]
    if side != pos.turn.to_move:
        unveil(pos)
        _veil(pos, stage, side)
    draw_side(pos, stage, side, planes)
    if len(planes) > stage.setup.first_plane[Plane.CHOSEN_ABILITY]:
        draw_circumstances(pos, stage, side, planes)
    if side == pos.turn.to_move and not _is_over(pos, stage):
        draw_choice(pos, stage, cursor, games.steps[number], games.masks[number], planes)


@kernel
def _transfer(pos: Position, stage: BoardTables, games: Games, number: int, saving: bool) -> None:
    """Save the position as that game, or else load that game into it."""
    units, sites, tallies = stage.setup.slots_each, len(pos.sites), len(pos.tallies)
    rows = Snapshot(
        games.turns[number],
        games.units[number * units : (number + 1) * units],
        games.sites[number * sites : (number + 1) * sites],
        games.sides[number * len(pos.sides) : (number + 1) * len(pos.sides)],
        games.tallies[number * tallies : (number + 1) * tallies],
    )
    if saving:
        save(pos, rows)
    else:
        restore(pos, rows)


@kernel
def _veil(pos: Position, stage: BoardTables, side: int) -> None:
    if stage.setup.veils:
        veil(pos, pos.sides[side].team)


@kernel
def _is_over(pos: Position, stage: BoardTables) -> bool:
    return pos.turn.winner != PLAYING or pos.turn.round_number > stage.setup.last_round


@kernel
def _only_choice(mask: Bytes) -> int:
    """The one legal action, or NOTHING if there are more. Sums are quicker than branches."""
    count, found = 0, 0
    for action in range(len(mask)):
        count, found = count + int(mask[action]), found + action * int(mask[action])
    return found if count == 1 else NOTHING


STEP = Entry(step_games)

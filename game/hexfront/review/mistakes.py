"""Whether a turn threw something away, judged by what its side could see."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial
from math import inf, log

from msgspec.structs import replace

from hexfront.players.judge import CERTAIN, chance_of, log_odds, prospects_in
from hexfront.review import blame
from hexfront.review.playouts import loss_after_playouts
from hexfront.review.probing import LEAST_LOSS, WORTH_A_LOOK
from hexfront.review.rescues import prizes_lost, rescue
from hexfront.review.scoreboards import SUREST
from hexfront.review.tree import Analyst, Node
from hexfront.review.turns import PlayedTurn, as_far_as_legal, commands_of, fewest, whole_turn, wins
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command
from hexfront.rules.danger import harm_at
from hexfront.rules.events import Detonated, Struck
from hexfront.rules.fog.vision import view_of
from hexfront.rules.state import State
from hexfront.session.foresight import Move, Variation

_CLEAR_LOSS = 0.25
_AS_GOOD = 0.05
"""A sentence tells of the reply that was played, unless another was better by this much chance."""


@dataclass(frozen=True, slots=True)
class Mistake:
    """A turn that cost its side chances, a win or a prized unit, with a better one."""

    step: int
    """How many steps lead to the start of the turn."""
    round: int
    side: int
    loss: float
    """How much more chance of winning the better turn would have left."""
    chance: float
    """What the turn that was played left."""
    text: str
    hexes: tuple[Cell, ...]
    """Those that the text is about."""
    view: State
    """The side's, as the turn began."""
    played: tuple[Command, ...]
    better: tuple[Command, ...]
    punishment: tuple[Move, ...] = ()
    """The enemy's moves that the text tells of."""
    slight: bool = False
    """It cost only chances, and too few to be sure of, unless it is what the game was lost by."""


def mistake_in(
    analyst: Analyst, turn: PlayedTurn, path: Sequence[Node], chance: float
) -> Mistake | None:
    """`path` is the game from the turn's start, and `chance` what the turn left its side."""
    before, played, side = path[0], path[1], turn.before.to_move
    if not turn.whole or played.won_by(side):
        return None
    view = view_of(turn.before, side) if turn.before.intel or turn.before.mines else turn.before

    def found(better: Sequence[Move], loss: float, said: blame.Reproach) -> Mistake:
        turns = turn.commands, commands_of(better)
        told = said.text, said.hexes
        return Mistake(turn.step, view.round, side, loss, chance, *told, view, *turns, said.replies)

    sequel = _until_next_turn(path, side)
    if won := next((each for each in before.children if each.won_by(side)), None):
        needed = fewest(commands_of(won.moves), partial(wins, turn.before))
        moves = whole_turn(turn.before, needed)
        said = blame.missed_win(turn.moves, moves)
        for unit in () if played.lost_by(side) else prizes_lost(sequel)[:1]:
            if _foreseeable(turn, unit):
                lost = blame.thrown_away(turn.moves, sequel[len(turn.moves) :], moves, unit)
                said = lost._replace(text=f"{said.text} {lost.text}")
        return found(moves, 1 - chance, said)
    answered = [each for each in before.children if each.children or each.state.outcome]
    if played.lost_by(side):
        answered = [each for each in before.children if not each.lost_by(side)]
    better = max(answered, key=lambda each: each.odds(side), default=played)
    loss = _loss(analyst, view, played, better, chance)
    if analyst.games and loss > WORTH_A_LOOK and not (played.state.outcome or better.state.outcome):
        loss = min(1 - chance, loss_after_playouts(analyst.games, before, played, better, loss))
    fatal = played.lost_by(side) and better is not played
    for unit in () if fatal else prizes_lost(sequel):
        rival = better if loss >= LEAST_LOSS else played
        if _foreseeable(turn, unit) and (saved := rescue(analyst, before, rival, unit)):
            loss = _loss(analyst, view, played, saved, chance)
            said = blame.thrown_away(turn.moves, sequel[len(turn.moves) :], saved.moves, unit)
            return found(saved.moves, loss, said)
    if loss < LEAST_LOSS and not fatal:
        return None

    def worth(commands: Sequence[Command]) -> float:
        node = analyst.node(as_far_as_legal(turn.before, commands)[1])
        return node.odds(side)

    lines = _with_reply(played, path[2] if path[2:] else None), _with_reply(better)
    mistake = found(better.moves, loss, blame.costliest(*lines, worth))
    return changed(mistake, slight=loss < _CLEAR_LOSS and not fatal)


def _loss(analyst: Analyst, view: State, played: Node, better: Node, chance: float) -> float:
    """Under fog the two turns are also compared among the enemies that were in sight at first,
    and again with those that came into sight. With or without fog, that leaves out the enemy's
    mines. The kindest verdict stands, so none needs hindsight.
    """
    side = view.to_move
    if better is played:
        return 0.0
    if played.lost_by(side):
        return chance_of(better.odds(side))
    was, could_be = (max(-SUREST, each.odds(side)) for each in (played, better))
    gain = could_be - was
    for known in (view, _with_enemies_met(view, played.moves)) if view.viewer is not None else ():
        was, could_be = (_odds_on(analyst, known, each.moves) for each in (played, better))
        gain = min(gain, could_be - was)
    return max(0.0, chance_of(log(chance / (1 - chance)) + gain) - chance)


def _odds_on(analyst: Analyst, view: State, moves: Sequence[Move]) -> float:
    after, side = as_far_as_legal(view, commands_of(moves))[1], view.to_move
    if after.sides[side].out:
        return -CERTAIN
    return log_odds(prospects_in(analyst.on_views, after), view.scenario.teams[side])


def _with_enemies_met(view: State, moves: Sequence[Move]) -> State:
    """The view, with each enemy that the turn brought to light as it was first seen."""
    army = view.army
    for move in moves[:-1]:
        for unit in view_of(move.after, view.to_move).army:
            known = army.get(unit.id) or army.at(unit.cell)
            if not (known or view.allied(unit.side, view.to_move)):
                army = army.put(unit)
    return replace(view, army=army)


def _foreseeable(turn: PlayedTurn, unit: Unit) -> bool:
    """Not if it met a mine. Under fog, only if it fell in its own attack or to enemies in sight."""
    for move in turn.moves:
        mined = {event.cell for event in move.events if isinstance(event, Detonated)}
        hurt = (event.unit for event in move.events if isinstance(event, Struck))
        if any(each.id == unit.id and each.cell in mined for each in hurt):
            return False
    view = view_of(turn.moves[-1].before, unit.side) if turn.before.intel else None
    if not view or not (left := view.army.get(unit.id)):
        return True
    harm = harm_at(view, left, [left.cell]).get(left.cell)
    return harm is not None and harm.hp >= left.hp


def _until_next_turn(path: Sequence[Node], side: int) -> list[Move]:
    moves = list[Move]()
    for node in path[1:]:
        moves += node.moves
        if node.state.to_move == side or node.state.sides[side].out:
            break
    return moves


def _with_reply(node: Node, actual: Node | None = None) -> Variation:
    def appeal(reply: Node | None) -> float:
        return chance_of(reply.odds(node.state.to_move, reply.standing)) if reply else -inf

    told = actual in node.children and appeal(actual) > appeal(node.best) - _AS_GOOD
    reply = actual if told else node.best
    return Variation("", node.moves, reply.moves if reply else ())

"""Putting a situation to a player."""

from typing import NamedTuple

from hexfront.players.decision import Decision
from hexfront.players.protocol import Player, View
from hexfront.puzzles.answers import WINS, phrasings
from hexfront.puzzles.files import Situation
from hexfront.review.turns import as_far_as_legal
from hexfront.rules.commands import Build, EndTurn, Order
from hexfront.rules.victory import victors
from hexfront.session.foresight import Move, next_move, play_turn


class Mark(NamedTuple):
    """How a player did in a situation."""

    passed: bool
    answer: str
    """What the player did."""
    decision: Decision


def mark(situation: Situation, player: Player, seed: int = 0, *, explain: bool = False) -> Mark:
    """One unit is asked as if it moved first. Any other answer is looked for in the whole turn.

    Raises BotFault.
    """
    view = View(situation.view, seed=seed, unit=situation.unit, explain=explain)
    if view.unit is not None:
        moves = [next_move(view, player.decide)]
    else:
        moves = list(play_turn(view, player.decide))
    said = [phrasings(move.before, move.command) for move in moves]
    if view.unit is not None and isinstance(moves[0].command, EndTurn):
        unit = situation.view.army.get(view.unit)
        said = [phrasings(situation.view, Order(unit.id, unit.cell))] if unit else said
    # A view under fog cannot tell a rout, so the turn is played again in the true position.
    wins = WINS in (*situation.right, *situation.wrong) and _wins(situation, moves)
    for move, ways in zip(moves, said, strict=True):
        if not set(ways).isdisjoint(situation.wrong):
            return Mark(False, ways[-1], move.decision)
    if wins and WINS in situation.wrong:
        return Mark(False, WINS, moves[-1].decision)
    if not situation.right:
        return Mark(True, said[-1][-1], moves[-1].decision)
    for move, ways in zip(moves, said, strict=True):
        if not set(ways).isdisjoint(situation.right):
            return Mark(True, ways[-1], move.decision)
    if wins:
        return Mark(True, WINS, moves[-1].decision)
    if situation.right[0].startswith("buys"):
        bought = [w[0] for m, w in zip(moves, said, strict=True) if isinstance(m.command, Build)]
        return Mark(False, "; ".join(bought) or "buys nothing", moves[-1].decision)
    answer = "does not win" if WINS in situation.right else said[-1][-1]
    return Mark(False, answer, moves[-1].decision)


def _wins(situation: Situation, moves: list[Move]) -> bool:
    commands = [move.command for move in moves]
    return situation.state.to_move in victors(as_far_as_legal(situation.state, commands)[1])

"""Whether a turn threw chances away, judged by what its side could see."""

from dataclasses import dataclass
from math import log, tanh

from msgspec.structs import replace

from hexfront.players.judge import Judge
from hexfront.review.blame import blame
from hexfront.review.scoreboards import CERTAIN, log_odds
from hexfront.review.turns import PlayedTurn, as_far_as_legal, turn_by
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command
from hexfront.rules.fog.vision import view_of
from hexfront.rules.state import State
from hexfront.rules.victory import victors

LEAST_LOSS = 0.08
"""A smaller one is within the judge's own error."""
_LEAST_FALL = 0.04
"""Short of a missed win, a turning point must show on the graph."""


@dataclass(frozen=True, slots=True)
class Mistake:
    """A turn that cost its side chances, with a better one."""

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


def mistake_in(judge: Judge, turn: PlayedTurn, had: float, chance: float) -> Mistake | None:
    """The turn's side `had` one chance as it began, and was left with the other.

    Under fog the two turns are compared among the enemies that were in sight at first, and again
    with those that came into sight. The kinder verdict stands, so neither needs hindsight.
    """
    side = turn.before.to_move
    if not turn.whole or chance > 1 - LEAST_LOSS:
        return None
    view = view_of(turn.before, side) if turn.before.intel else turn.before
    better = turn_by(judge, view)
    gain = _gain(judge, view, turn.commands, better)
    if gain > 0 and (informed := _with_enemies_met(view, turn)) is not view:
        gain = min(gain, _gain(judge, informed, turn.commands, better))
    odds = log(chance / (1 - chance)) if chance else -CERTAIN
    could_be = 0.5 + 0.5 * tanh((odds + gain) / 2)
    if side not in victors(as_far_as_legal(view, better)[1]):
        # The judge chose its turn by much the same measure, so it thinks too well of it.
        could_be = min(could_be, (could_be + had) / 2) if had - chance > _LEAST_FALL else chance
    if (loss := could_be - chance) < LEAST_LOSS:
        return None
    text, hexes = blame(view, turn.commands, better)
    return Mistake(
        turn.step, view.round, side, loss, chance, text, hexes, view, turn.commands, better
    )


def _gain(
    judge: Judge, start: State, played: tuple[Command, ...], better: tuple[Command, ...]
) -> float:
    """In log odds."""
    was, could_be = (
        log_odds(judge, as_far_as_legal(start, commands)[1], start.to_move)
        for commands in (played, better)
    )
    return could_be - was


def _with_enemies_met(view: State, turn: PlayedTurn) -> State:
    """The view, with each enemy that the turn brought to light as it was first seen."""
    army = view.army
    for state in turn.states[1:-1] if view.intel else ():
        for unit in view_of(state, view.to_move).army:
            known = army.get(unit.id) or army.at(unit.cell)
            if not (known or view.allied(unit.side, view.to_move)):
                army = army.put(unit)
    return view if army is view.army else replace(view, army=army)

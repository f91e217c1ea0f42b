"""Finding the feats of a game that the obvious attack would miss, and judging how hard they are."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log2
from random import Random

from msgspec.structs import replace

from hexfront.players.protocol import Player
from hexfront.puzzles.answers import phrasings
from hexfront.puzzles.cutting import cropped, thinned, with_army
from hexfront.puzzles.obvious import obvious_order, wins_by_luck, yields_to_the_obvious
from hexfront.puzzles.staging import Feat, feats_in
from hexfront.review.turns import fewest, turn_by, turns_of, whole_turn, wins
from hexfront.rules.army import Army, Unit
from hexfront.rules.commands import Order
from hexfront.rules.execute import execute
from hexfront.rules.legal import ready_units
from hexfront.rules.state import State
from hexfront.session.record import MatchRecord

_LAST_TURNS = 6
"""In these, a feat that was missed is searched for too."""
_TRIES = 32
_LEAST_UNITS, _MOST_STEPS, _DECOYS_TRIED = 2, 6, 2


@dataclass(frozen=True)
class Puzzle:
    """A position that can be won in one turn, as it was mined from a game."""

    state: State
    solution: tuple[str, ...]
    aim: str
    """The reason for which the solution wins."""
    luck: float
    """The share of the turns of someone who strikes at random that win."""

    @property
    def difficulty(self) -> float:
        return len(self.solution) - log2(self.luck + 0.5 / _TRIES)


def puzzles_in(record: MatchRecord, searcher: Player) -> Iterator[Puzzle]:
    """The hardest of each turn. A game under fog has none: its answers could not be seen."""
    turns = [] if record.start.scenario.fog else list(turns_of(record))
    for number, turn in enumerate(turns, -len(turns)):
        ways = [turn.moves] if turn.moves else []
        if number >= -_LAST_TURNS:
            ways.append(whole_turn(turn.before, turn_by(searcher, turn.before)))
        found = (_made_of(feat, searcher) for moves in ways for feat in feats_in(moves))
        if hardest := max(filter(None, found), key=lambda each: each.difficulty, default=None):
            yield hardest


def _made_of(whole: Feat, searcher: Player) -> Puzzle | None:
    if not (whole.wins and (feat := _with_fewest_orders(whole))):
        return None
    actors = {each.unit for each in feat.commands if isinstance(each, Order)}
    spare = [unit for unit in ready_units(feat.state) if unit.id not in actors]
    army = Army.of(replace(u, acted=True) if u in spare else u for u in feat.state.army)
    if not _is_a_puzzle(feat := with_army(feat, army)):
        return None
    for choice in _with_decoys(thinned(feat, _is_a_puzzle), spare):
        cut = _with_fewest_orders(cropped(choice))
        if cut and _is_a_puzzle(cut) and _obvious_attack_loses(cut.state, searcher):
            dice = Random(0)
            luck = sum(wins_by_luck(cut.state, dice) for _ in range(_TRIES)) / _TRIES
            solution = tuple(phrasings(move.before, move.command)[-1] for move in cut.moves)
            return Puzzle(cut.state, solution, cut.reason, luck)
    return None


def _with_fewest_orders(feat: Feat) -> Feat | None:
    """None if one unit can do it alone, or if it takes more steps than are fun to work out."""
    legal = [move.command for move in feat.moves]
    needed = fewest(legal, lambda commands: feat._replace(commands=commands).wins)
    enough = len({each.unit for each in needed if isinstance(each, Order)}) >= _LEAST_UNITS
    return feat._replace(commands=needed) if enough and len(needed) <= _MOST_STEPS else None


def _is_a_puzzle(feat: Feat) -> bool:
    whole = len(feat.moves) == len(feat.commands)
    return whole and feat.wins and not yields_to_the_obvious(feat.state)


def _with_decoys(feat: Feat, spare: list[Unit]) -> Iterator[Feat]:
    """With one more ready unit, from among the nearest; and last, with none."""
    board, army = feat.state.board, feat.state.army
    places = [each.to for each in feat.commands if isinstance(each, Order)]
    spare = sorted(spare, key=lambda unit: min(board.distance(unit.cell, c) for c in places))
    yield from (with_army(feat, army.put(unit)) for unit in spare[:_DECOYS_TRIED])
    yield feat


def _obvious_attack_loses(state: State, searcher: Player) -> bool:
    """Whether there is one, and the searcher finds no win after it."""
    if not (order := obvious_order(state, Random(0))):
        return False
    after = execute(state, order)[0]
    return bool(after.outcome) or not wins(after, turn_by(searcher, after))

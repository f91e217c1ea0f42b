"""Spoiling one turn of a game, at a cost that is measured by playing the game out.

The review has no say in which turn is spoilt, or how.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import fmean

import numpy as np
from msgspec import Struct

from hexfront.arena.game import run_game
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.review.turns import PlayedTurn, turn_by, turns_of
from hexfront.rules.commands import Command, EndTurn, Order
from hexfront.rules.legal import orders_at
from hexfront.rules.movement import reach
from hexfront.rules.state import State
from hexfront.session.foresight import legal_moves
from hexfront.session.match import Match
from hexfront.session.record import MatchRecord, MatchStep
from hexfront.sim.position import DRAW, PLAYING
from hexfront_ai.levels.level import Level
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.forecast import chance_from
from hexfront_ai.planning.layout import search_for
from hexfront_ai.search.jobs import RUN, Job

from .kept_games import ROUNDS

LEAST_COST = 0.25
_WAYS = ("stray", "stray", "pass", "greedy", "wedge", "recruit")
"""Up to three units get a random order, or no unit moves, or a weaker player takes the turn."""
_TRIES, _SIFTING, _PLAYOUTS = 24, 8, 32
_SETTLED = 3.5
"""Playouts end early once they are this many wins above or below the least cost."""
_OPEN = 0.35, 0.9
"""A turn is tried only if the evaluation gives its side a chance between these."""
_LAST_ROUND = 20
"""Playouts stop after round 32, so a later turn would leave them too little."""
_BUDGET, _SPARE_UNITS, _CHOICES, _MOST_STEPS = 2, 40, 1200, 6000


class Plant(Struct, frozen=True):
    """A spoilt turn, and its side's score in the playouts after the true turn and after it."""

    step: int
    way: str
    was: float
    left: float


def plant_in(record: MatchRecord, seed: int) -> tuple[Plant, MatchRecord] | None:
    """The game with a costly turn in place of one of its own, and played on from there."""
    dice, level = Random(f"plant {seed}"), Level("marshal")
    level.prepare()
    cache, teams = SearchCache(record.start.scenario, level.profile), record.start.scenario.teams
    turns = []
    for turn in turns_of(record):
        if turn.whole and not turn.after.outcome and 1 < turn.before.round <= _LAST_ROUND:
            odds = level.prospects(turn.after)
            chance = chance_from(2 * odds[teams[turn.before.to_move]] - sum(odds.values()))
            turns += [(turn, chance)] * (_OPEN[0] < chance < _OPEN[1])
    for turn, chance in dice.choices(turns, k=_TRIES) if turns else ():
        way, team = dice.choice(_WAYS), teams[turn.before.to_move]
        moves = list(legal_moves(turn.before, _spoilt(turn, way, dice)))
        spoilt = _playouts(cache, moves[-1].after, team, dice)
        if moves[-1].after.outcome or not _seems_below(spoilt, chance - LEAST_COST):
            continue
        # These are new playouts, since those that sifted the turn would flatter its cost.
        was, left = _scores(_playouts(cache, turn.after, team, dice), spoilt)
        if was - left >= LEAST_COST:
            match = Match.from_record(record)
            match.rewind(turn.step)
            for move in moves:
                match.take(MatchStep((move.command,)))
            run_game(match, ROUNDS - match.state.round)
            return Plant(turn.step, way, was, left), match.record()
    return None


def _spoilt(turn: PlayedTurn, way: str, dice: Random) -> list[Command]:
    start, commands = turn.before, list(turn.commands)
    if way == "pass":
        return [each for each in commands if not isinstance(each, Order)]
    if way != "stray":
        return list(turn_by(make_player(Seat(way)), start))
    units = start.army.of_side(start.to_move)
    strays = dice.sample(units, min(len(units), dice.randint(1, 3)))
    orders = [
        dice.choice([each for to in sorted(reach(start, u)) for each in orders_at(start, u, to)])
        for u in strays
    ]
    return [*orders, *commands, EndTurn()]


def _seems_below(scores: Iterator[float], bar: float) -> bool:
    """Most spoilt turns cost little, and show it in a few playouts."""
    surplus = 0.0
    for score in islice(scores, _SIFTING):
        surplus += score - bar
        if surplus > 1:
            return False
    return surplus <= 0


def _scores(true: Iterator[float], spoilt: Iterator[float]) -> tuple[float, float]:
    """The mean of each, by Wald's sequential test."""
    was, left, surplus = list[float](), list[float](), 0.0
    while len(was) < _PLAYOUTS and abs(surplus) < _SETTLED:
        was.append(next(true))
        left.append(next(spoilt))
        surplus += was[-1] - left[-1] - LEAST_COST
    return fmean(was), fmean(left)


def _playouts(cache: SearchCache, start: State, team: int, dice: Random) -> Iterator[float]:
    """The team's scores in games of the compiled search. One that is given up scores its chance."""
    while True:
        pos, ctx = cache.lay_out(start, spare=_SPARE_UNITS)
        search, rival = search_for(pos, _CHOICES, True), search_for(pos, _MOST_STEPS, False)
        counters = search.counters
        counters.budget, counters.phases, counters.seed = _BUDGET, 1, dice.getrandbits(30)
        rival = rival._replace(output=np.concatenate([ctx.fitted, np.zeros_like(ctx.fitted)]))
        RUN(Job.PLAY_GAME, pos, ctx._replace(fitted=ctx.fitted.copy()), search, rival)
        if pos.turn.winner == PLAYING:
            chance = chance_from(float(ctx.viewpoint.log_odds))
            yield chance if ctx.viewpoint.team == team else 1 - chance
        else:
            yield 0.5 if pos.turn.winner == DRAW else float(pos.turn.winner == team)

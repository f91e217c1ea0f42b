"""Games of self-play in the compiled simulation, and the features of their turns."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfront.players.learner import TrainingGame
from hexfront.rules.state import State
from hexfront.sim.compiling.records import Floats, column, dtype_of
from hexfront.sim.position import Step, StepAction
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.layout import search_for
from hexfront_ai.profile.features import FIRST_PRICE, FIRST_RACE, FIRST_SIZE
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.jobs import RUN, Job
from hexfront_ai.search.self_play import LABELS, UNIT_COLUMNS

Turns = NDArray[np.float32]
"""Two rows for each turn of a game, of the plan passed over and the plan played: the features
of the position that it leaves, and its `Label`s."""


class GameFeatures(NamedTuple):
    """What one game has to teach."""

    turns: Turns
    units: NDArray[np.float16]
    """A row for each unit of each of those: its `UnitLabel`s, its features and its traits."""


_JITTER = 0.7
"""How far each weight strays in the search for one plan, in units of cost."""
_MOST_STEPS = 12_000
_SPARE_UNITS = 70
_CHOICES = 1200
_PLAYED_OUT = 0.1
"""The share of games that nobody resigns, so that a wrong certainty is found out."""
_BIASES = (0.0, 0.15, 0.4)
"""How far a game sways the price of each kind, as a share of it, lest a kind be forgotten."""


def play_games(
    profile: Profile,
    starts: Sequence[State],
    kinds: Sequence[str],
    budget: int,
    seed: int,
    known: Sequence[bytes] = (),
) -> list[TrainingGame]:
    """As `Learner.self_play`. It gives `GameFeatures`, with a price for each of the `kinds`."""
    cache, lessons = SearchCache(starts[0].scenario, profile), []
    prices = [FIRST_PRICE + kinds.index(name) for name in starts[0].rules.units]
    columns = [*range(FIRST_PRICE), *prices, *range(-LABELS, 0)]
    for number, start in enumerate(starts):
        chance = random.Random(f"self-play {seed} {number}")
        moves = known[number] if known else _play(cache, start, budget, chance)
        rows, units = _replay(cache, start, moves)
        turns = np.zeros((len(rows), FIRST_PRICE + len(kinds) + LABELS), np.float32)
        turns[:, columns] = rows
        lessons.append(TrainingGame(moves, GameFeatures(turns, units.astype(np.float16))))
    return lessons


def _play(cache: SearchCache, start: State, budget: int, chance: random.Random) -> bytes:
    pos, ctx = cache.lay_out(start, spare=_SPARE_UNITS)
    search, rival = search_for(pos, _CHOICES, True), search_for(pos, _MOST_STEPS, False)
    counters, sway = search.counters, chance.choice(_BIASES)
    counters.budget, counters.phases, counters.seed = budget, 1, chance.getrandbits(30)
    costs = column(pos.kinds, "list_price")[: pos.game.kinds_each]
    search.biases[:] = [sway * cost * chance.gauss(0, 1) for cost in costs]
    jitter = np.full(len(ctx.fitted), _JITTER * chance.choice((0.5, 1, 1.5)))
    jitter[FIRST_RACE:FIRST_SIZE] *= 0.1
    jitter[FIRST_SIZE:FIRST_PRICE] = 0
    rival = rival._replace(output=np.concatenate([ctx.fitted, jitter]))
    ctx = ctx._replace(fitted=ctx.fitted.copy())
    job = Job.PLAY_GAME_OUT if chance.random() < _PLAYED_OUT else Job.PLAY_GAME
    RUN(job, pos, ctx, search, rival)
    return np.asarray(rival.choices)[: rival.counters.choices].tobytes()


def _replay(cache: SearchCache, start: State, moves: bytes) -> tuple[Floats, Floats]:
    pos, ctx = cache.lay_out(start, spare=_SPARE_UNITS)
    steps: Any = np.frombuffer(moves, dtype_of(Step)).copy()
    rival = search_for(pos, 0, False)._replace(choices=steps)
    rival.counters.choices = len(steps)
    count = int((column(rival.choices, "action") == StepAction.SKIP).sum())
    output = np.zeros((count, len(ctx.features) + LABELS))
    units = np.empty((count * len(pos.units), UNIT_COLUMNS))
    rival = rival._replace(output=units.ravel())
    RUN(Job.REPLAY_GAME, pos, ctx, search_for(pos, 0, False)._replace(output=output.ravel()), rival)
    return output, units[: rival.counters.played]

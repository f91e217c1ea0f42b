"""What each turn of a game should have been judged as, by TD(lambda)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfront.sim.compiling.records import Floats
from hexfront_ai.profile.features import FIRST_PRICE, FIRST_RACE, FIRST_SIZE
from hexfront_ai.search.self_play import LABELS, Label
from hexfront_ai.training.games import Turns

PASSED, PLAYED = slice(0, None, 2), slice(1, None, 2)
RACE, SIZE = slice(FIRST_RACE, FIRST_SIZE), slice(FIRST_SIZE, FIRST_PRICE)
_LAMBDA = 0.7


class Targets(NamedTuple):
    """Each has a number for every turn, which is of the plan that was played."""

    chances: Floats
    errors: Floats
    """By how much later turns correct the chance, the nearer ones counting for more."""
    counts: Floats
    """0 for a turn that teaches nothing, since it is the last or its result is sure; else 1."""
    tossed: NDArray[np.bool_]
    """Whether neither of its two plans had a sure result."""


def parts_of(weights: Floats, turns: Turns) -> tuple[Turns, Turns, Turns]:
    """For each row: its lead, its size and its race. Its log-odds are `lead / size + race`."""
    short = weights.astype(np.float32)
    size, race = turns[:, SIZE] @ short[SIZE], turns[:, RACE] @ short[RACE]
    return turns[:, :-LABELS] @ short - size - race, size, race


def chances_of(odds: Floats) -> Floats:
    """From log-odds."""
    return 0.5 + 0.5 * np.tanh(odds / 2)


def targets_of(turns: Turns, odds: Floats) -> Targets:
    """Of one game, given the log-odds of its rows.

    A later turn counts by the mean of its two plans, which takes the luck of its coin out.
    """
    outcomes, movers = turns[:, Label.OUTCOME - LABELS], turns[PLAYED, Label.TEAM - LABELS].tolist()
    decided = outcomes != 0
    chances = np.where(decided, outcomes > 0, chances_of(odds))
    values, means = chances[PLAYED].tolist(), ((chances[PLAYED] + chances[PASSED]) / 2).tolist()
    errors = [0.0] * len(values)
    for turn in reversed(range(len(values) - 1)):
        later = means[turn + 1] + _LAMBDA * errors[turn + 1]
        errors[turn] = (later if movers[turn] == movers[turn + 1] else 1 - later) - values[turn]
    counts = 1.0 - decided[PLAYED]
    counts[-1:] = 0
    return Targets(chances[PLAYED], np.array(errors), counts, ~(decided[PLAYED] | decided[PASSED]))

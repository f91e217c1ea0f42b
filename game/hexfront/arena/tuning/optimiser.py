"""CMA-ES over a profile's weights, each measured in units of its own starting size."""

import math
import statistics
import warnings
from collections.abc import Sequence

import numpy as np

from hexfront.arena.tuning.weights import Weight
from hexfront.rules.chance import roll

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # it would like matplotlib
    import cma


class Optimiser:
    """CMA-ES over a player's weights.

    The same seed and scores give the same candidates, so a run resumes by telling them again.
    """

    def __init__(self, weights: Sequence[Weight], population: int, step: float, seed: int) -> None:
        self._weights = weights
        usual = statistics.median([abs(each.start) for each in weights if each.start] or [1])
        self._units = [_unit(each, usual, step) for each in weights]
        scaled = list(zip(weights, self._units, strict=True))
        # The library needs two dimensions, so a lone weight gets a partner that means nothing.
        spare = [math.inf] * (len(weights) == 1)
        lows = [(each.low - each.start) / unit for each, unit in scaled] + [-x for x in spare]
        highs = [(each.high - each.start) / unit for each, unit in scaled] + spare
        chance = np.random.default_rng(roll(seed, "tuning"))
        options = {
            "popsize": population,
            "bounds": [lows, highs],
            "randn": lambda *shape: chance.standard_normal(shape),
            "seed": math.nan,
            "CMA_mirrors": 0,
            "CMA_active": False,  # a few games say too little about the worst candidates
            # With full strides, the luck of so few games would make good weights worse.
            "CMA_cmean": 0.3,
            "maxstd": 2 * step,
            "verbose": -9,
            "signals_filename": "",
        }
        self._search = cma.CMAEvolutionStrategy([0.0] * len(lows), step, options)
        self._asked: list[np.ndarray] = []

    def ask(self) -> list[list[float]]:
        """The next generation's candidates."""
        self._asked = self._search.ask()
        return [self._values(point) for point in self._asked]

    def tell(self, scores: Sequence[float]) -> None:
        """One for each candidate that was last asked for. Higher is better."""
        self._search.tell(self._asked, [-score for score in scores])

    @property
    def centre(self) -> list[float]:
        """The best guess. The best single candidate is mostly the luckiest."""
        if not self._search.countiter:
            return [each.start for each in self._weights]
        return self._values(self._search.result.xfavorite)

    @property
    def step(self) -> float:
        return float(np.mean(self._search.stds[: len(self._weights)]))

    def _values(self, point: np.ndarray) -> list[float]:
        return [
            each.tidy(each.start + unit * float(x))
            for each, unit, x in zip(self._weights, self._units, point, strict=False)
        ]


def _unit(weight: Weight, usual: float, step: float) -> float:
    unit = min(abs(weight.start) or usual, weight.high - weight.low)
    # A smaller step than this would be rounded away.
    return max(unit, 1 / step) if isinstance(weight.start, int) else unit

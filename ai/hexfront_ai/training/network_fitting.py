"""Fitting the network to what the weighted sum leaves unexplained, by Adam and TD(lambda)."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hexfront.sim.compiling.records import Floats
from hexfront_ai.profile.features import (
    BATTLE_INPUTS,
    FIRST_BATTLE_INPUT,
    NEURONS,
    NetworkRow,
    Trait,
)
from hexfront_ai.search.self_play import UnitLabel
from hexfront_ai.training.games import GameFeatures
from hexfront_ai.training.targets import PASSED, PLAYED, chances_of, parts_of, targets_of

Singles = NDArray[np.float32]

_BATCH = 6
"""The games that one step learns from."""
_PASSES, _MOST_STEPS = 2, 1200
_RATE, _MOMENTUM, _MEMORY = 0.006, 0.9, 0.998
_TRUST = 0.7
"""The share of the fit that is played with. The coin shows the rest to be signs, and not causes."""
_DECAY = 0.02
"""How strongly the weights are drawn toward the prior's, or else toward 0."""
_CONTRAST = 1.5
"""How much more the contrast between a turn's two plans counts than the position itself."""
_LEAST_SPREAD = 0.1
"""Added to each input's, lest a rare one get a huge weight."""
_BIAS, _OUTPUTS = NetworkRow.BIAS, slice(NetworkRow.BY_COST, None)


def first_network() -> Floats:
    """One that adds nothing yet. Its neurons differ, or all would learn the same."""
    network = np.random.default_rng(0).normal(0, 0.35, (NetworkRow.FLAT + 1, NEURONS))
    network[_OUTPUTS] = 0
    return network


def leads_of(network: Floats, game: GameFeatures) -> Floats:
    """For each of the game's rows, what `weigh_together` gives."""
    return _Pass(network.astype(np.float32), game).leads


def refit_network(
    network: Floats, prior: Floats | None, weights: Floats, games: Sequence[GameFeatures]
) -> Floats:
    """Some steps from `network`, beside these weights. Gives the mean of the later half."""
    dice, scaling = np.random.default_rng(len(games)), _Scaling(games)
    whole = _scaled(network, 1 / _TRUST)
    lesson = cache(lambda number: _Lesson(games[number], weights, whole))
    current = scaling.applied(whole)
    anchor = (
        np.zeros_like(current) if prior is None else scaling.applied(_scaled(prior, 1 / _TRUST))
    )
    momentum, power, total = (np.zeros_like(current) for _ in range(3))
    steps = 1 + min(_MOST_STEPS, _PASSES * len(games) // _BATCH)
    for step in range(1, steps + 1):
        plain = scaling.undone(current).astype(np.float32)
        batch = map(lesson, dice.integers(len(games), size=_BATCH).tolist())
        slope = scaling.slope(np.sum([each.slope(plain) for each in batch], axis=0))
        momentum += (1 - _MOMENTUM) * (slope - momentum)
        power += max(1 - _MEMORY, 1 / step) * (slope * slope - power)
        current += _RATE * (momentum / (np.sqrt(power) + 1e-8) + _DECAY * (anchor - current))
        total += current * (step > steps // 2)
    return _scaled(scaling.undone(total / (steps - steps // 2)), _TRUST)


def _scaled(network: Floats, factor: float) -> Floats:
    scaled = network.copy()
    scaled[_OUTPUTS] *= factor
    return scaled


class _Pass:
    """The network's numbers for each unit of each row of a game."""

    def __init__(self, network: Singles, game: GameFeatures) -> None:
        self.rows, self.inputs = game.units[:, UnitLabel.ROW].astype(int), _inputs(game)
        sign = game.units[:, UnitLabel.SIGN].astype(np.float32)
        self.factors = np.stack([sign * self.inputs[:, NetworkRow.TRAITS + Trait.COST], sign], 1)
        self.neurons = np.maximum(0, self.inputs @ network[: _BIAS + 1])
        self.pulls = self.factors @ network[_OUTPUTS]
        worths = np.einsum("ij,ij->i", self.neurons, self.pulls)
        self.leads = np.bincount(self.rows, worths, len(game.turns)).astype(float)


def _inputs(game: GameFeatures) -> Singles:
    """A row for each unit, in the order of the network's rows."""
    inputs = np.ones((len(game.units), _BIAS + 1), np.float32)
    battle = game.turns[:, FIRST_BATTLE_INPUT : FIRST_BATTLE_INPUT + BATTLE_INPUTS]
    inputs[:, : NetworkRow.BATTLE] = game.units[:, len(UnitLabel) :]
    inputs[:, NetworkRow.BATTLE : _BIAS] = battle[game.units[:, UnitLabel.ROW].astype(int)]
    return inputs


class _Lesson:
    """One game, with the targets that a network sets. They stay while that network changes."""

    def __init__(self, game: GameFeatures, weights: Floats, network: Floats) -> None:
        self._game, (lead, self._size, race) = game, parts_of(weights, game.turns)
        self._odds = lead / self._size + race
        self._targets = targets_of(game.turns, self._odds + leads_of(network, game) / self._size)

    def slope(self, network: Singles) -> Singles:
        """The way in which the network would foretell this game better."""
        done, targets, size = _Pass(network, self._game), self._targets, self._size
        chances = chances_of(self._odds + done.leads / size)[PLAYED]
        errors = targets.counts * (targets.chances + targets.errors - chances)
        by_row = np.empty(len(size))
        by_row[PASSED] = -_CONTRAST * errors * targets.tossed / 2
        by_row[PLAYED] = errors - by_row[PASSED]
        by_unit = (by_row / size).astype(np.float32)[done.rows, None]
        hidden = done.inputs.T @ (by_unit * done.pulls * (done.neurons > 0))
        return np.vstack([hidden, (by_unit * done.factors).T @ done.neurons])


class _Scaling:
    """Adam likes inputs with a mean of 0 and a like spread. This suits weights to that."""

    def __init__(self, games: Sequence[GameFeatures]) -> None:
        sample = np.concatenate([_inputs(game) for game in games[:: 1 + len(games) // 200]])
        self._means = sample[:, :_BIAS].mean(axis=0, dtype=float)
        self._spreads = sample[:, :_BIAS].std(axis=0, dtype=float)[:, None] + _LEAST_SPREAD

    def applied(self, network: Floats) -> Floats:
        scaled = network.copy()
        scaled[_BIAS] += self._means @ network[:_BIAS]
        scaled[:_BIAS] *= self._spreads
        return scaled

    def undone(self, scaled: Floats) -> Floats:
        network = scaled.copy()
        network[:_BIAS] /= self._spreads
        network[_BIAS] -= self._means @ network[:_BIAS]
        return network

    def slope(self, slope: Singles) -> Floats:
        """For the scaled weights, from that for the plain ones."""
        scaled = slope.astype(float)
        scaled[:_BIAS] = (slope[:_BIAS] - np.outer(self._means, slope[_BIAS])) / self._spreads
        return scaled

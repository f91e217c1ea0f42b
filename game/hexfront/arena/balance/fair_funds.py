"""Finding the funds with which every team would win equally often.

A team's log-odds are taken to rise in a straight line with its funds. Each batch of games is played
where that line, fitted to all the games so far, says that the map is fair.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfront.arena.balance.games import NO_CHANGE, Series
from hexfront.players.chronicle import Chronicle
from hexfront.rules.state import State

PROBES = 4
"""The batches that search. One of twice the size then measures what they found."""
_SLOPE, _SLOPE_DOUBT = 1.0, 0.6
"""What the price of an average unit is expected to be worth, in log-odds."""
_LEAD_DOUBT = 3.0
_LEAST_SLOPE = 0.15
_LONGEST_STRIDE = 3.0
"""The most that one batch moves the funds, in such prices."""
_NEWTON_STEPS = 25

Vector = NDArray[np.float64]


class FundsFound(NamedTuple):
    """The fairest funds that were found, and the games that were played with them."""

    extra_funds: tuple[int, ...]
    """By side, what is added to the map's own. It may be negative."""
    games: list[Chronicle]


def teams_of(start: State) -> list[tuple[int, ...]]:
    """The sides of each."""
    scenario = start.scenario
    allies = (tuple(s for s in scenario.sides if scenario.allied(s, one)) for one in scenario.sides)
    return list(dict.fromkeys(allies))


def wins_of(teams: Sequence[tuple[int, ...]], games: Iterable[Chronicle]) -> list[int]:
    winners = [set(game.outcome.winners) for game in games if game.outcome]
    return [sum(team[0] in each for each in winners) for team in teams]


def can_spend(start: State, sides: Sequence[int] | None = None) -> bool:
    """Whether these sides, or any, hold a building that builds, or one is free for the taking."""
    holders, buildings = (None, *(sides or start.scenario.sides)), start.scenario.ground.buildings
    return any(each.builds and start.owners.get(at) in holders for at, each in buildings.items())


class FundsSearch:
    """The batches of games so far on one map, and the funds that they say would be fair."""

    def __init__(self, start: State, funds: Sequence[int]) -> None:
        """`funds` are the map's own, by side."""
        self.teams = teams_of(start)
        self._price = fmean(kind.cost for kind in start.rules.units.values()) or 1
        self._own = np.array([min(funds[side] for side in team) for team in self.teams])
        self._spends = np.array([can_spend(start, team) for team in self.teams])
        self._tried, self._wins = list[list[int]](), list[Sequence[float]]()

    def note(self, extra_funds: Sequence[int], wins: Sequence[float]) -> None:
        """A batch's funds by side, and its wins by team."""
        self._tried.append([extra_funds[team[0]] for team in self.teams])
        self._wins.append(wins)

    def fairest(self) -> tuple[int, ...]:
        """By side, what to add to the map's own funds."""
        own, price, last = self._own, self._price, np.array(self._tried[-1], float)
        leads, slope = _fit(np.array(self._tried) / price, np.array(self._wins, float))
        wanted = -leads / slope * price
        stride = wanted - wanted.mean() - (last - last.mean())
        stride *= min(1, _LONGEST_STRIDE * price / max(1e-9, float(np.ptp(stride))))
        totals = own + last + stride
        if self._spends.all():
            # The poorest team keeps what the poorest has now, so that a gift is taken back first.
            extra = np.round(totals - totals.min()) + own.min() - own
        else:
            # Funds are no help to some, so the others lose what those would have gained.
            totals -= (totals - own)[~self._spends].mean()
            extra = (np.round(totals).clip(0) - own) * self._spends
        pairs = zip(self.teams, extra, strict=True)
        by_side = {side: int(more) for team, more in pairs for side in team}
        return tuple(by_side.get(side, 0) for side in range(len(NO_CHANGE)))


def find_fair_funds(
    series: Series, funds: Sequence[int], played: Sequence[Chronicle], batch: int
) -> FundsFound:
    """`funds` are the map's own, by side, and `played` its games with those."""
    search, found = FundsSearch(series.start, funds), FundsFound(NO_CHANGE, list(played))
    for size in (*[batch] * PROBES, 2 * batch):
        search.note(found.extra_funds, wins_of(search.teams, found.games))
        extra_funds = search.fairest()
        found = FundsFound(extra_funds, list(series.play(size, extra_funds)))
    return found


def _fit(funds: Vector, wins: Vector) -> tuple[Vector, float]:
    """Each team's lead and the slope, by Newton's method. Both have a row for each batch."""
    teams = funds.shape[1]
    prior = np.array([0.0] * teams + [_SLOPE])
    firmness = np.diag(1 / np.array([_LEAD_DOUBT] * teams + [_SLOPE_DOUBT]) ** 2)
    weights = prior.copy()
    for _ in range(_NEWTON_STEPS):
        gradient, curvature = firmness @ (prior - weights), firmness.copy()
        for given, won in zip(funds, wins, strict=True):
            inputs = np.column_stack([np.eye(teams), given])
            odds = inputs @ weights
            shares = np.exp(odds - odds.max())
            shares /= shares.sum()
            gradient += inputs.T @ (won - won.sum() * shares)
            curvature += (
                won.sum() * inputs.T @ (np.diag(shares) - np.outer(shares, shares)) @ inputs
            )
        step = np.linalg.solve(curvature, gradient)
        weights += step / max(1.0, float(np.abs(step).max()))
    return weights[:teams], max(_LEAST_SLOPE, float(weights[teams]))

"""The player that says who will win, and what is best. Like any other, it is found by name."""

from collections.abc import Mapping
from math import exp, log, tanh
from typing import Protocol, cast

from hexfront.players.protocol import Player
from hexfront.players.quick import HasStandIn
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.state import State
from hexfront.rules.victory import sides_in, victors

JUDGE = "marshal"
QUICK, THOROUGH = 12, 80
"""Budgets for its search. It plays every turn of a game again, so both are less than its own."""
CERTAIN = 30.0
"""The log odds of what has happened."""

Prospects = Mapping[int, float]
"""For each team: the logarithm of its chance, plus any constant."""


class Judge(Player, HasStandIn, Protocol):
    """A player that can also estimate each side's chances, as a review needs."""

    def prospects(self, state: State) -> Prospects:
        """Of the teams that are still in a game that goes on."""

    def may_win(self, state: State) -> bool:
        """Whether a win in this turn is near enough to be worth a search."""


def make_judge(budget: int = QUICK) -> Judge:
    """It does not ease off in a game that is won, since a win can be missed there too."""
    return cast(Judge, make_player(Seat(JUDGE, {"search": {"budget": budget, "ease": 1.0}})))


def prospects_in(judge: Judge, state: State) -> Prospects:
    """Of every team in any position, with 0 for the best. A draw is shared."""
    teams = state.scenario.teams
    if state.outcome:
        known: Prospects = {teams[side]: 0.0 for side in victors(state) or sides_in(state)}
    else:
        known = judge.prospects(state)
    best = max(known.values(), default=0.0)
    return {teams[s]: known.get(teams[s], best - CERTAIN) - best for s in state.scenario.sides}


def log_odds(prospects: Prospects, team: int) -> float:
    """That the team wins. They tell positions apart even where its chance is all but 0 or 1."""
    rivals = sum(exp(each) for rival, each in prospects.items() if rival != team)
    return prospects[team] - log(rivals) if rivals else CERTAIN


def chance_of(odds: float) -> float:
    """From log odds."""
    return 0.5 + 0.5 * tanh(odds / 2)

"""How the sides stand after each turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, log

from hexfront.players.judge import Judge
from hexfront.rules.economy import army_value, income
from hexfront.rules.state import State
from hexfront.rules.victory import sides_in, victors

CERTAIN = 30.0
"""The log odds of what has happened."""
_SUREST = 6.0
"""A game that is not over is never called at more than these, which are 400 to 1."""


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """Each side's chance and strength after one turn. Allies have the same chance."""

    step: int
    round: int
    side: int
    """With `round`, the turn that led here. At step 0, the one that begins."""
    chances: Mapping[int, float]
    army_value: Mapping[int, float]
    income: Mapping[int, float]
    points: Mapping[int, float]


def scoreboard(judge: Judge, step: int, before: State, state: State) -> Scoreboard:
    sides = state.scenario.sides
    return Scoreboard(
        step,
        before.round,
        before.to_move,
        _chances(judge, state),
        {side: army_value(state, side) for side in sides},
        {side: income(state, side) for side in sides},
        {side: state.sides[side].points for side in sides},
    )


def log_odds(judge: Judge, state: State, side: int) -> float:
    """That the side wins. They tell positions apart even where its chance is all but 0 or 1."""
    if state.outcome or state.sides[side].out:
        drawn = state.outcome and not state.outcome.winners and not state.sides[side].out
        return 0.0 if drawn else CERTAIN if side in victors(state) else -CERTAIN
    prospects = judge.prospects(state)
    ours = prospects.pop(state.scenario.teams[side])
    best = max(prospects.values(), default=ours - CERTAIN)
    return ours - best - log(sum(exp(each - best) for each in prospects.values()) or 1)


def _chances(judge: Judge, state: State) -> dict[int, float]:
    """A draw is shared."""
    teams, playing = state.scenario.teams, victors(state) or sides_in(state)
    if state.outcome:
        weights = {teams[side]: 1.0 for side in playing}
    else:
        prospects = judge.prospects(state)
        best = max(prospects.values())
        weights = {team: exp(max(-_SUREST, each - best)) for team, each in prospects.items()}
    return {
        side: weights[teams[side]] / sum(weights.values()) if side in playing else 0.0
        for side in state.scenario.sides
    }

"""How the sides stand after each turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import exp

from hexfront.players.judge import Prospects, chance_of
from hexfront.review.tree import Node
from hexfront.review.turns import PlayedTurn
from hexfront.rules.economy import army_value, income
from hexfront.rules.state import State
from hexfront.rules.victory import sides_in, victors

SUREST = 6.0
"""A game that is not over is never called at more than these log odds, which are 400 to 1."""
_USUAL_SWING = 0.25
"""A turn that moves the chance by more is a blunder or a coup, and counts as only this much."""
_DOUBT = 0.4
"""What is measured on a few turns is shrunk, as if this much more play had shown nothing."""


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """Each side's chance and strength after one turn. Allies have the same chance."""

    step: int
    round: int
    side: int
    """With `round`, the turn that led here. At step 0, the one that begins."""
    chances: Mapping[int, float]
    standing: Mapping[int, float]
    """The chances by the evaluation alone, with no search and no allowance for the move."""
    army_value: Mapping[int, float]
    income: Mapping[int, float]
    points: Mapping[int, float]


def scoreboards_of(path: Sequence[Node], turns: Sequence[PlayedTurn]) -> list[Scoreboard]:
    """`path` has the start, and the position after each of the turns."""
    tempo, start = _worth_of_the_move(path), path[0].state
    led_there = [(0, start), *((turn.end, turn.before) for turn in turns)]
    return [
        Scoreboard(
            step,
            before.round,
            before.to_move,
            _chances(node.state, node.outlook, tempo),
            _chances(node.state, node.standing, 0.0),
            {side: army_value(node.state, side) for side in start.scenario.sides},
            {side: income(node.state, side) for side in start.scenario.sides},
            {side: node.state.sides[side].points for side in start.scenario.sides},
        )
        for node, (step, before) in zip(path, led_there, strict=True)
    ]


def _worth_of_the_move(path: Sequence[Node]) -> float:
    """In log odds: how much more the move was worth to this game's players than the judge thinks.

    Strong players make more of a turn than it expects, and weak ones less. Left in, that would
    make the chances see-saw. It is the mean over all sides, so a better player still gains.
    """
    gained, room = 0.0, _DOUBT
    for before, after in pairwise(path):
        side = before.state.to_move
        if not (after.state.outcome or after.state.sides[side].out):
            had, left = chance_of(before.odds(side)), chance_of(after.odds(side))
            gained += max(-_USUAL_SWING, min(_USUAL_SWING, left - had))
            room += had * (1 - had) + left * (1 - left)
    return gained / room


def _chances(state: State, prospects: Prospects, tempo: float) -> dict[int, float]:
    """A draw is shared."""
    teams, playing = state.scenario.teams, victors(state) or sides_in(state)
    logs = {teams[side]: prospects[teams[side]] for side in playing}
    if not state.outcome:
        logs[teams[state.to_move]] += tempo
    best = max(logs.values(), default=0.0)
    weights = {team: exp(max(-SUREST, each - best)) for team, each in logs.items()}
    return {
        side: weights[teams[side]] / sum(weights.values()) if side in playing else 0.0
        for side in state.scenario.sides
    }

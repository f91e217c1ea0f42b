"""When the AI's game is hopeless, and it offers to spare people the rest."""

from collections.abc import Collection

from hexfront.rules.economy import army_value, income
from hexfront.rules.state import State
from hexfront.rules.victory import keys_held, sides_in

_FIRST_ROUND = 6
_ODDS = 5
_TURNS_OF_INCOME = 3


def beaten_sides(state: State, people: Collection[int]) -> tuple[int, ...]:
    """All the enemies of the person to move, if they are bots and together have no hope.

    Never in a battle with a story or an aim of its own, which force may not decide.
    """
    scenario, aims = state.scenario, state.scenario.objectives
    special = scenario.script or scenario.story.par or aims.survive or aims.exits or aims.crowned
    if special or state.outcome or state.reserves or state.round < _FIRST_ROUND:
        return ()
    friends = [side for side in sides_in(state) if state.allied(side, state.to_move)]
    foes = [side for side in sides_in(state) if side not in friends]
    if state.to_move not in people or any(side in people for side in foes):
        return ()
    raiding = any(
        unit.capture_progress and unit.side in foes
        for unit in filter(None, map(state.army.at, scenario.ground.headquarters))
    )
    keys, points = keys_held(state), [books.points for books in state.sides]
    racing = any(
        points[foe] > max(points[side] for side in friends)
        or keys[scenario.teams[foe]] > keys[scenario.teams[state.to_move]]
        for foe in foes
    )
    hopeless = _ODDS * _strength(state, foes) < _strength(state, friends)
    return tuple(foes) if hopeless and not (raiding or racing) else ()


def _strength(state: State, sides: list[int]) -> float:
    return sum(
        army_value(state, side) + state.sides[side].funds + _TURNS_OF_INCOME * income(state, side)
        for side in sides
    )

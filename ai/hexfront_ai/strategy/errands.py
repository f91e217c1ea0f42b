"""The goals that abilities and ammunition give a unit: ground to change or sweep, or a depot."""

from dataclasses import replace

from hexfront.players.decision import Goal
from hexfront.rules.army import Unit
from hexfront.rules.economy import repairs_at
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.paths import Course
from hexfront_ai.profile.weights import AbilityWeights
from hexfront_ai.strategy.goals import course_to

_WORTH_A_TURN = 0.5
"""Works must be worth this much for each turn that they take, to be a goal."""
_MOST_PULL = 2.0


def to_works(battle: BattleIndex, unit: Unit, weights: AbilityWeights) -> Course | None:
    """The way into range of the best works of which this unit is the nearest worker."""
    state = battle.state
    found = battle.surveyor.works(state) if weights.enabled and not unit.capture_progress else []
    for works in found:
        if works.worker.id != unit.id or not works.ability:
            continue
        first, worth = works.cells[0], weights.ground * works.turns
        rivals = (each.worker for each in found if {*each.cells} == {*works.cells})
        if min(rivals, key=lambda u: (state.board.distance(u.cell, first), u.id)).id != unit.id:
            continue
        zone = battle.board_index.ring(first, *works.ability.range, 0)
        if course := course_to(battle, unit, Goal(first, works.name), zone):
            uses = len(works.cells) / (1 + 3 * works.ability.area)
            turns = uses + course.cost / max(1, state.kind(unit).move)
            if worth > _WORTH_A_TURN * turns:
                return replace(course, own_worth=min(_MOST_PULL, worth / (1 + turns)))
    return None


def to_depot(battle: BattleIndex, unit: Unit) -> Course | None:
    """For a unit that has no ammunition left: the way to a building that would refill it."""
    state = battle.state
    if not 0 < state.kind(unit).ammunition <= unit.shots:
        return None
    free = (c for c in state.buildings_of(unit.side) if state.army.at(c) in (None, unit))
    if not (depots := [cell for cell in free if repairs_at(state, unit, cell)]):
        return None
    nearest = min(depots, key=lambda cell: state.board.distance(cell, unit.cell))
    goal = Goal(nearest, state.board.sites[nearest].kind)
    course = course_to(battle, unit, goal, sum(1 << cell for cell in depots))
    return course and replace(course, own_worth=_WORTH_A_TURN)

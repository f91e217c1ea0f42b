"""The goals that a user's program gives a unit, weighed against the level's own."""

from dataclasses import replace

from hexfront.players.decision import Goal
from hexfront.rules.army import Unit
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.paths import Course
from hexfront_ai.strategy.goals import course_to

_TRIED = 6
"""The way is searched to this many of them, the best by straight-line distance."""


def with_own_goals(battle: BattleIndex, unit: Unit, usual: Course | None) -> Course | None:
    """They are scored as others are, by worth / (distance + move). The best of all is taken."""
    state, board_index, kind = battle.state, battle.board_index, battle.state.kind(unit)
    move = max(1, kind.move)
    inside, near = (
        board_index.surroundings(kind.movement, unit.cell, steps)[1] for steps in (0, 1)
    )
    offers = [
        (Goal(cell, name, worth / (state.board.distance(unit.cell, cell) + move)), worth)
        for name, cell, worth in battle.extension.goals_of(state, unit)
        if near[cell]
    ]
    offers.sort(key=lambda offer: (-offer[0].score, offer[0].cell))
    courses = [usual] if usual else []
    for goal, worth in offers[:_TRIED]:
        zone = board_index.ring(goal.cell, 0, int(not inside[goal.cell]), 0)
        if course := course_to(battle, unit, goal, zone):
            scored = replace(goal, score=worth / (course.cost + move))
            courses.append(replace(course, goal=scored, own_worth=worth))
    if not courses:
        return None
    best = max(courses, key=lambda course: course.goal.score)
    ranking = [*(usual.ranking if usual else ()), *(goal for goal, _ in offers[:_TRIED])]
    noted = [*(usual.noted if usual else ()), *(c.goal for c in courses if c is not best)]
    return replace(best, ranking=_by_score(ranking), noted=_by_score(noted))


def _by_score(goals: list[Goal]) -> tuple[Goal, ...]:
    return tuple(sorted(goals, key=lambda goal: -goal.score))

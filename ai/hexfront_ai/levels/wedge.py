"""The reference method: each unit in map order, by goal, path, waypoint, G, R and T."""

from dataclasses import replace

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.rules.commands import EndTurn
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.levels.reasons import explain_move
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.move_ratings import Attitude, MoveRatings
from hexfront_ai.strategy.courses import set_course
from hexfront_ai.strategy.purchases import next_purchase


def decide_by_wedge(profile: Profile, view: View, battle: BattleIndex) -> Decision:
    if not battle.ready:
        build, why = next_purchase(battle, {}, profile, view.seed)
        return Decision([build or EndTurn()], reasons=why)
    unit = battle.unit(min(battle.ready) if view.unit is None else view.unit)
    course = set_course(battle, unit, (), profile, view.seed, view.explain)
    ratings = MoveRatings(battle, unit, course, profile, view.seed, Attitude())
    column = ratings.choose()
    decision = Decision([ratings.order(column)], unit=unit)
    if not view.explain:
        return decision
    why_now = (
        None if view.unit is not None else Reason("Units move oldest first, whatever they do.")
    )
    return replace(explain_move(decision, ratings, column), why=why_now)

"""Who will win a battle, if its sides are equally well led from here."""

from math import tanh

from hexfront.rules.state import State
from hexfront.rules.victory import sides_in
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.evaluation.context import NEXT_TURN
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.evaluator import Evaluator
from hexfront_ai.profile.weights import Profile


def prospects(cache: SearchCache, battle: BattleIndex, profile: Profile) -> dict[int, float]:
    """For each team that is still in: the logarithm of its chance, plus a constant."""
    state: State = battle.state
    evaluator, teams = Evaluator(cache, battle, profile.search), state.scenario.teams
    leaders = {teams[side]: side for side in (*sides_in(state), state.to_move)}
    if len(leaders) <= 2:
        odds = evaluator.judge(state.to_move).log_odds
        return dict.fromkeys(leaders, 0.0) | {teams[state.to_move]: odds}
    return {team: evaluator.judge(side).log_odds / 2 for team, side in leaders.items()}


def may_win(cache: SearchCache, battle: BattleIndex, profile: Profile) -> bool:
    """Whether the side to move has the reach and the force to win in this turn."""
    return Evaluator(cache, battle, profile.search).soonest()[battle.team] <= NEXT_TURN


def chance_from(log_odds: float) -> float:
    """From 0 to 1."""
    return 0.5 + 0.5 * tanh(log_odds / 2)

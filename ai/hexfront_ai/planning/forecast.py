"""Who will win a battle, if its sides are equally well led from here."""

from msgspec.structs import replace

from hexfront.rules.state import State
from hexfront.rules.victory import sides_in
from hexfront_ai.analysis.battle_index import BattleIndexes
from hexfront_ai.evaluation.chances import FORECAST, log_odds
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.planner import Planner
from hexfront_ai.profile.loading import load_profile
from hexfront_ai.strategy.memory import Memory


class Forecaster:
    """It goes by the default weights, so tuning a level leaves its calibration alone."""

    def __init__(self) -> None:
        self._profile = load_profile("wedge")
        self._indexes = BattleIndexes(self._profile.goals)
        self._cache: SearchCache | None = None

    def planner(self, state: State) -> Planner:
        """Of the whole battle."""
        if not self._cache or self._cache.scenario is not state.scenario:
            self._cache = SearchCache(state.scenario, self._profile.evaluation)
        return Planner(self._cache, self._indexes.at(state), self._profile, Memory(), ())

    def prospects(self, state: State) -> dict[int, float]:
        """As `Judge.prospects`. Of three teams or more, each is weighed as if it were to move."""
        teams, mover = state.scenario.teams, state.to_move
        leaders = {teams[side]: side for side in (*sides_in(state), mover)}
        if len(leaders) <= 2:
            return dict.fromkeys(leaders, 0.0) | {teams[mover]: self._log_odds(state)}
        return {
            team: self._log_odds(replace(state, to_move=side)) / 2 for team, side in leaders.items()
        }

    def _log_odds(self, state: State) -> float:
        return log_odds(forecast_terms(self.planner(state)), FORECAST)


def forecast_terms(planner: Planner) -> dict[str, float]:
    """Half way between the position as it stands and as greedy play would leave it.

    Either alone jumps about more from turn to turn, and foretells less well.
    """
    now, later = planner.evaluate(), planner.trace(()).terms
    return {name: (now.get(name, 0.0) + later.get(name, 0.0)) / 2 for name in now | later}

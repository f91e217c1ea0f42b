"""Whether we want a short game or a long one. Judged once, as each turn begins."""

from math import exp

from hexfront.rules.economy import army_value, income
from hexfront.rules.state import State
from hexfront.rules.victory import keys_held, sides_in
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.prices import Strength
from hexfront_ai.profile.weights import TempoWeights


def judge_tempo(
    battle: BattleIndex, seen: Strength, quiet: int, weights: TempoWeights
) -> tuple[float, str]:
    """The caution for this turn, and the reason in words."""
    if not weights.enabled:
        return weights.caution, ""
    state, side = battle.state, battle.side
    allies = [each for each in sides_in(state) if state.scenario.allied(each, side)]
    rivals = {state.scenario.teams[each] for each in sides_in(state)} - {battle.team}
    ours = sum(army_value(state, each) for each in allies)
    theirs = sum(state.rules.units[kind].cost * count for kind, count in seen.items())
    theirs /= max(1, len(rivals))
    if state.scenario.fog:
        theirs = max(theirs, ours)  # what is not seen may still be there
    lead = (ours - theirs) / max(1, ours + theirs)
    deadline, we_outlast = _deadline(battle, allies)
    clock = (1 if we_outlast else -1) if deadline else _clock(state, allies, weights.richer)

    caution, tempo = weights.caution, "even: trade only at a profit"
    if clock < 0:
        caution, tempo = caution * weights.short_of_time, "short of time: attack and trade"
        caution *= _time_left(battle, deadline) ** weights.hurry
    elif clock > 0 and lead < 0:
        caution, tempo = caution * weights.holding, "behind in force, with time: hold cover"
    if lead > 0:
        caution *= exp(-weights.press * lead)
        tempo = "ahead in force: attack and trade" if lead > 0.1 else tempo
    caution *= weights.fade ** max(0, quiet - weights.patience)
    caution *= weights.late_fade ** max(0, state.round - weights.late_round)
    return round(max(caution, weights.least_caution), 4), tempo


def _deadline(battle: BattleIndex, allies: list[int]) -> tuple[int, bool]:
    """The round of the first win or loss that lacks only that, or 0; and whether it is our win."""
    due = [aim for aim in battle.stakes.aims if aim.fact.what == "round" and aim.last]
    due = [aim for aim in due if not aim.fact.negated and aim.fact.least > battle.state.round]
    rounds = [(int(aim.fact.least), aim.ours) for aim in due]
    rounds += [(last, side in allies) for side, last in battle.state.scenario.objectives.survive]
    return min(rounds, default=(0, False))


def _time_left(battle: BattleIndex, deadline: int) -> float:
    """The share that is left of the rounds before that deadline, or of a scoring rival's race."""
    state, teams = battle.state, battle.state.scenario.teams
    if deadline:
        return max(1, deadline - state.round + 1) / deadline
    goal, keys = state.scenario.objectives.points_to_win, keys_held(state)
    ahead = [each for each in sides_in(state) if keys[teams[each]] > keys[battle.team]]
    if not (state.rules.victory.points and goal and ahead):
        return 1.0
    return max(1, goal - max(state.sides[each].points for each in ahead)) / goal


def _clock(state: State, allies: list[int], richer: float) -> int:
    """1 if waiting favours us, -1 if it favours the enemy, else 0."""
    scenario = state.scenario
    enemies = [side for side in sides_in(state) if side not in allies]
    if state.rules.victory.points and (scenario.objectives.points_to_win or scenario.round_limit):
        keys = keys_held(state)
        ours, theirs = (
            max(((keys[scenario.teams[s]], state.sides[s].points) for s in sides), default=(0, 0))
            for sides in (allies, enemies)
        )
        if ours != theirs:
            return 1 if ours > theirs else -1
    if not any(building.builds for building in scenario.ground.buildings.values()):
        return 0
    earned, rival = (sum(income(state, side) for side in sides) for sides in (allies, enemies))
    return int(earned > richer * rival) - int(rival > richer * earned)

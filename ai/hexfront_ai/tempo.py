"""Whether we want a short game or a long one. Judged once, as each turn begins."""

from collections import Counter
from math import exp

from hexfront.rules.economy import army_value, income
from hexfront.rules.ruleset import MAX_HP
from hexfront.rules.state import State
from hexfront.rules.victory import keys_held, sides_in
from hexfront_ai.field import Field
from hexfront_ai.memory import Memory
from hexfront_ai.profile import TempoWeights
from hexfront_ai.squads import distance_to_contact

_KEPT_OF_UNSEEN = 0.85
_CONTACT = 10


def begin_turn(field: Field, memory: Memory, weights: TempoWeights) -> Memory:
    state, side = field.state, field.side
    seen = _enemy_strength(state, memory)
    quiet = memory.quiet
    if army_value(state, side) < memory.force:
        quiet = 0
    elif state.scenario.fog or distance_to_contact(field, field.ready_cells)[0] <= _CONTACT:
        quiet += 1
    if not weights.enabled:
        return Memory(state.round, quiet, caution=weights.caution, seen=seen)

    allies = [each for each in sides_in(state) if state.scenario.allied(each, side)]
    rivals = {state.scenario.teams[each] for each in sides_in(state)} - {field.team}
    ours = sum(army_value(state, each) for each in allies)
    theirs = sum(state.rules.units[kind].cost * count for kind, count in seen.items())
    theirs /= max(1, len(rivals))
    if state.scenario.fog:
        theirs = max(theirs, (theirs + ours) / 2)
    lead = (ours - theirs) / max(1, ours + theirs)
    clock = _clock(state, allies)

    caution, tempo = weights.caution, "even: trade only at a profit"
    if clock < 0:
        caution, tempo = caution * weights.short_of_time, "short of time: attack and trade"
    elif clock > 0 and lead < 0:
        caution, tempo = caution * weights.holding, "behind in force, with time: hold cover"
    if lead > 0:
        caution *= exp(-weights.press * lead)
        tempo = "ahead in force: attack and trade" if lead > 0.1 else tempo
    caution *= weights.fade ** max(0, quiet - weights.patience)
    caution *= weights.late_fade ** max(0, state.round - weights.late_round)
    return Memory(state.round, quiet, 0, round(max(caution, weights.least_caution), 4), tempo, seen)


def _enemy_strength(state: State, memory: Memory) -> dict[str, float]:
    hp: Counter[str] = Counter()
    for unit in state.army.by_id.values():
        if not state.scenario.allied(unit.side, state.to_move):
            hp[unit.kind] += unit.hp
    kept = _KEPT_OF_UNSEEN if state.scenario.fog else 0
    strength = {
        kind: round(max(hp[kind] / MAX_HP, kept * memory.seen.get(kind, 0)), 2)
        for kind in state.rules.units
    }
    return {kind: count for kind, count in strength.items() if count >= 0.1}


def _clock(state: State, allies: list[int]) -> int:
    """1 if waiting favours us, -1 if it favours the enemy, else 0."""
    scenario = state.scenario
    enemies = [side for side in sides_in(state) if side not in allies]
    if scenario.objectives.survive:
        first, _ = min(scenario.objectives.survive, key=lambda each: each[1])
        return 1 if first in allies else -1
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
    return int(earned > 1.25 * rival) - int(rival > 1.25 * earned)

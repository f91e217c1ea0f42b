"""Taking stock as a turn begins: the armies, what their units are worth, and the tempo."""

from collections import Counter

from hexfront.rules.economy import army_value, income
from hexfront.rules.ruleset import MAX_HP
from hexfront.rules.state import State
from hexfront_ai.field import Field
from hexfront_ai.memory import Memory
from hexfront_ai.prices import scarcity_prices
from hexfront_ai.profile import Profile
from hexfront_ai.squads import distance_to_contact
from hexfront_ai.tempo import judge_tempo

_KEPT_OF_UNSEEN = 0.85
_CONTACT = 10
_ROUNDS_TO_FIND = 10
_TURNS_TO_REARM = 4


def begin_turn(field: Field, memory: Memory, profile: Profile) -> Memory:
    state, kinds = field.state, field.state.rules.units
    force, quiet = army_value(state, field.side), memory.quiet
    searching = state.scenario.fog and state.round > _ROUNDS_TO_FIND
    if force < memory.force:
        quiet = 0
    elif searching or distance_to_contact(field, field.ready_cells)[0] <= _CONTACT:
        quiet += 1
    ours = _strength(state, True, {})
    seen = _strength(state, False, memory.seen if state.scenario.fog else {})

    # What can soon be bought again is not scarce, and neither is what fog may be hiding.
    buildings = state.scenario.ground.buildings
    builds = any(buildings[cell].builds for cell in state.buildings_of(field.side))
    spending = builds * _TURNS_TO_REARM * income(state, field.side)
    weight = profile.risk.scarcity * force / max(1, force + spending) / (1 + state.scenario.fog)
    prices = scarcity_prices(ours, seen, kinds, weight), scarcity_prices(seen, ours, kinds, weight)
    caution, tempo = judge_tempo(field, seen, quiet, profile.tempo)
    return Memory(state.round, quiet, 0, caution, tempo, seen, prices)


def _strength(state: State, friendly: bool, remembered: dict[str, float]) -> dict[str, float]:
    hp: Counter[str] = Counter()
    for unit in state.army.by_id.values():
        if state.scenario.allied(unit.side, state.to_move) == friendly:
            for each in (unit, *unit.cargo):
                hp[each.kind] += each.hp
    strength = {
        kind: round(max(hp[kind] / MAX_HP, _KEPT_OF_UNSEEN * remembered.get(kind, 0)), 2)
        for kind in state.rules.units
    }
    return {kind: count for kind, count in strength.items() if count >= 0.1}

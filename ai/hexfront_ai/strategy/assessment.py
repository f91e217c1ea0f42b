"""Taking stock as a turn begins: the armies, what their units are worth, and the tempo."""

from collections import Counter

from hexfront.rules.economy import army_value, income
from hexfront.rules.ruleset import MAX_HP
from hexfront.rules.state import State
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.prices import scarcity_prices
from hexfront_ai.profile.weights import Profile
from hexfront_ai.strategy.allies import allies_buildings
from hexfront_ai.strategy.memory import Memory
from hexfront_ai.strategy.squads import distance_to_contact
from hexfront_ai.strategy.tempo import judge_tempo


def assess_turn(battle: BattleIndex, memory: Memory, profile: Profile) -> Memory:
    state, kinds = battle.state, battle.state.rules.units
    force, quiet = army_value(state, battle.side), memory.quiet
    searching = state.scenario.fog and state.round > profile.tempo.rounds_to_find
    if force < memory.force:
        quiet = 0
    elif searching or distance_to_contact(battle, battle.ready_cells)[0] <= profile.tempo.contact:
        quiet += 1
    ours = _strength(state, True, {})
    faded = {kind: profile.purchases.remembered * count for kind, count in memory.seen.items()}
    seen = _strength(state, False, faded if state.scenario.fog else {})

    # What can soon be bought again is not scarce, and neither is what fog may be hiding.
    buildings = state.scenario.ground.buildings
    builds = any(buildings[cell].builds for cell in state.buildings_of(battle.side))
    spending = builds * profile.risk.turns_to_rearm * income(state, battle.side)
    weight = profile.risk.scarcity * force / max(1, force + spending) / (1 + state.scenario.fog)
    prices = scarcity_prices(ours, seen, kinds, weight), scarcity_prices(seen, ours, kinds, weight)
    caution, tempo = judge_tempo(battle, seen, quiet, profile.tempo)
    ceded = allies_buildings(battle)
    return Memory(state.round, quiet, 0, caution, tempo, seen, prices, allies_claims=ceded)


def close_turn(battle: BattleIndex, memory: Memory) -> Memory:
    """What is worth keeping for the next turn."""
    force = army_value(battle.state, battle.side)
    return Memory(memory.round, memory.quiet, force, seen=memory.seen)


def _strength(state: State, friendly: bool, remembered: dict[str, float]) -> dict[str, float]:
    hp: Counter[str] = Counter()
    for unit in state.army.by_id.values():
        if state.scenario.allied(unit.side, state.to_move) == friendly:
            for each in (unit, *unit.cargo):
                hp[each.kind] += each.hp
    strength = {
        kind: round(max(hp[kind] / MAX_HP, remembered.get(kind, 0)), 2)
        for kind in state.rules.units
    }
    return {kind: count for kind, count in strength.items() if count >= 0.1}

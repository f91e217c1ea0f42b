"""Taking stock as a turn begins: the armies, what their units are worth, and the tempo."""

from collections import Counter

import numpy as np
from msgspec.structs import replace

from hexfront.players.protocol import View
from hexfront.rules.economy import army_value, income
from hexfront.rules.fog.vision import sightings
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.state import State
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import indexes
from hexfront_ai.analysis.prices import scarcity_prices
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.hidden import Guess
from hexfront_ai.strategy.allies import allies_buildings
from hexfront_ai.strategy.estimate import Estimate, guess_units, revise
from hexfront_ai.strategy.memory import Memory, recall
from hexfront_ai.strategy.squads import distance_to_contact
from hexfront_ai.strategy.sweeping import looked_by_now
from hexfront_ai.strategy.tempo import judge_tempo

_DOUBT = 0.6
"""What is left of the enemy's estimated force after a round of searching in vain."""
_GUESSES_KEPT = 12
"""The memory is stored at every decision, so it must not grow with the army."""


def take_in(view: View, profile: Profile) -> Memory:
    """The memory, with what the view's events add to it."""
    memory = recall(view.memory)
    if not (profile.fog.estimate and view.state.scenario.fog):
        return memory
    estimate = revise(memory.estimate, view, profile.fog)
    return memory if estimate is memory.estimate else replace(memory, estimate=estimate)


def assess_turn(battle: BattleIndex, memory: Memory, profile: Profile) -> Memory:
    state, kinds = battle.state, battle.state.rules.units
    force, quiet = army_value(state, battle.side), memory.quiet
    estimate = memory.estimate
    guesses = nearest_guesses(battle, estimate, profile) if estimate else ()
    blind = state.scenario.fog and not (battle.foes or sightings(state))
    searching = state.scenario.fog and state.round > profile.tempo.rounds_to_find
    if blind and guesses:
        near = battle.board_index.grow(battle.ready_cells, 0, profile.tempo.contact)
        searching |= any(near >> guess.cell & 1 for guess in guesses)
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
    if state.scenario.fog:
        caution = round(caution * profile.fog.caution, 4)
    if blind and profile.goals.scouting and quiet > profile.tempo.patience + profile.fog.patience:
        # An enemy that was coming would have come, so guesses only keep us from looking.
        caution, tempo, guesses = profile.tempo.least_caution, "nobody comes: search the fog", ()
        if estimate:
            estimate = replace(estimate, forces=tuple(_DOUBT * each for each in estimate.forces))
    return Memory(
        state.round,
        quiet,
        caution=caution,
        tempo=tempo,
        seen=seen,
        prices=prices,
        allies_claims=allies_buildings(battle),
        estimate=estimate,
        looked=memory.looked,
        guesses=guesses,
        suspicions=memory.suspicions,
    )


def nearest_guesses(battle: BattleIndex, estimate: Estimate, profile: Profile) -> tuple[Guess, ...]:
    """The hidden enemies that are nearest to the units which have yet to move."""
    state, cubes = battle.state, battle.board_index.cubes
    units = guess_units(state, estimate, battle.board_index, profile.fog)
    if len(units) > _GUESSES_KEPT and battle.ready:
        ours = cubes[indexes(battle.ready_cells)]
        middle = ours.mean(axis=0)
        far = np.abs(cubes[[unit.cell for unit in units]] - middle).max(axis=1)
        units = [units[place] for place in far.argsort(kind="stable")]
    marked = {marker.unit.id for marker in sightings(state)}
    return tuple(Guess(u.kind, u.cell, u.id in marked) for u in units[:_GUESSES_KEPT])


def close_turn(battle: BattleIndex, memory: Memory) -> Memory:
    """What is worth keeping for the next turn."""
    force = army_value(battle.state, battle.side)
    sweeps = battle.state.scenario.fog and battle.suitability.weights.scouting
    looked = f"{looked_by_now(battle):x}" if sweeps else ""
    kept = Memory(memory.round, memory.quiet, force, seen=memory.seen, estimate=memory.estimate)
    return replace(kept, looked=looked, suspicions=memory.suspicions)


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

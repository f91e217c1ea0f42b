"""What an attack or a capture is worth."""

from typing import Literal

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.capturing import progress_after
from hexfront.rules.formulas import MAX_HP, capture_gain
from hexfront.rules.state import State
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.roles import holds_vip
from hexfront_ai.profile.weights import AttackWeights, CaptureWeights

Exchange = Literal["safe", "shield", "trade", "chump", "gang"]

DECISIVE = 100.0
"""The worth of what wins or loses the game: more than any other term can make up."""


def classify(kills: bool, dies: bool) -> Exchange:
    """`dies` covers both return fire and the enemy's next turn."""
    return ("trade" if dies else "safe") if kills else ("chump" if dies else "shield")


def stake(battle: BattleIndex, target: Unit, damage: int, weights: AttackWeights) -> float:
    """What hurting this target is worth beyond its hp."""
    state, scenario, value = battle.state, battle.state.scenario, 0.0
    on_headquarters = target.cell in scenario.ground.headquarters
    if target.capture_progress:
        value += weights.capturing_hq if on_headquarters else weights.capturing
    if not weights.objectives:
        return value
    ours = on_headquarters and scenario.allied(state.owners.get(target.cell), state.to_move)
    if ours and state.kind(target).captures:
        gain = capture_gain(target.hp, battle.board_index.kind(target).capture)
        falls = target.capture_progress + gain >= scenario.ground.buildings[target.cell].capture
        value += damage * (DECISIVE / MAX_HP if falls else 1)
    if (decides := battle.stakes.marked.get(target.id)) is not None:
        kill = DECISIVE if decides else 2 * battle.suitability.weights.objective
        value += kill if damage >= target.hp else damage * max(1, kill / (2 * MAX_HP))
    if holds_vip(target):
        value += DECISIVE if damage >= target.hp else damage
    return value


def kill_bonus(battle: BattleIndex, target: Unit, weights: AttackWeights) -> float:
    bonus = weights.kill + weights.kill_cost * battle.price(target)
    if weights.objectives:
        bonus += weights.dealt * sum(battle.hp_worth(each) * each.hp for each in target.cargo)
    return bonus


def attack_value(
    battle: BattleIndex,
    unit: Unit,
    target: Unit,
    damage: int,
    returned: int,
    weights: AttackWeights,
) -> float:
    value = weights.dealt * damage * battle.hp_worth(target)
    value -= weights.taken * returned * battle.hp_worth(unit)
    if damage >= target.hp:
        value += kill_bonus(battle, target, weights)
    if returned >= unit.hp:
        value -= weights.dying
    return value + stake(battle, target, damage, weights)


def capture_value(state: State, unit: Unit, cell: Cell, weights: CaptureWeights) -> float:
    scenario = state.scenario
    building = scenario.ground.buildings[cell]
    value = weights.headquarters if building.headquarters else weights.building
    if scenario.board.sites[cell].key:
        value += weights.key
    done = min(1, progress_after(state, unit, cell) / building.capture)
    if weights.progress and done == 1 and building.headquarters:
        return value + DECISIVE
    return value * (1 - weights.progress + weights.progress * weights.finishing * done)

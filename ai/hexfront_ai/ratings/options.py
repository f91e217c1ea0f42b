"""What a unit can do at each hex, beyond waiting."""

from collections.abc import Iterator
from dataclasses import dataclass

from hexfront.players.decision import Status
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.check import capture_refusal
from hexfront.rules.combat import Forecast, forecast
from hexfront.rules.commands import Order
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import cut, members
from hexfront_ai.analysis.occupancy import Reach
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.exchanges import attack_value, capture_value


@dataclass(slots=True)
class Option:
    order: Order
    terms: dict[str, float]
    target: Unit | None = None
    damage: int = 0
    returned: int = 0
    barred: Status | None = None
    why: str = ""
    """Why it is barred."""


def targets_of(battle: BattleIndex, unit: Unit, reach: Reach) -> list[Unit]:
    state = battle.state
    if not state.rules.first_turn.may_attack and state.opening_turn:
        return []
    if not reach.hits & cut(battle.foes, reach.base):
        return []
    prey = cut(battle.occupancy.prey(state.kind(unit), battle.team), reach.base)
    targets = map(battle.unit_on, members(reach.hits & prey, reach.base))
    return [target for target in targets if target.id not in battle.stakes.spared]


def origins_of(battle: BattleIndex, unit: Unit, reach: Reach, target: Unit) -> int:
    """The cells, counted from the reach's base, from which the unit can attack this target."""
    kind = battle.state.kind(unit)
    stands = 1 << unit.cell - reach.base if kind.moves_or_fires else reach.stands
    farthest = 1 if target.cell in battle.state.smoke else kind.range[1]
    return stands & battle.board_index.ring(target.cell, kind.range[0], farthest, reach.base)


def attacks(battle: BattleIndex, unit: Unit, reach: Reach) -> Iterator[tuple[Cell, Unit, Forecast]]:
    for target in targets_of(battle, unit, reach):
        for origin in members(origins_of(battle, unit, reach, target), reach.base):
            yield origin, target, forecast(battle.state, unit, origin, target)


def sites_in(battle: BattleIndex, reach: Reach) -> Iterator[Cell]:
    return members(reach.stands & cut(battle.board_index.sites, reach.base), reach.base)


def captures(battle: BattleIndex, unit: Unit, reach: Reach) -> list[Cell]:
    if not battle.state.kind(unit).captures:
        return []
    return [
        cell for cell in sites_in(battle, reach) if not capture_refusal(battle.state, unit, cell)
    ]


def list_options(battle: BattleIndex, unit: Unit, reach: Reach, profile: Profile) -> list[Option]:
    state = battle.state
    options = [
        Option(
            Order(unit.id, origin, "attack", target.cell),
            {
                "attack": attack_value(
                    battle, unit, target, result.damage, result.return_damage, profile.attack
                )
            },
            target,
            result.damage,
            result.return_damage,
        )
        for origin, target, result in attacks(battle, unit, reach)
    ]
    for cell in captures(battle, unit, reach):
        value = capture_value(state, unit, cell, profile.capture)
        options.append(Option(Order(unit.id, cell, "capture"), {"capture": value}))
    return options

"""What a unit can do at each hex, beyond waiting."""

from collections.abc import Iterator
from dataclasses import dataclass

from hexfront.players.decision import Status
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.check import capture_refusal
from hexfront.rules.combat import Forecast, forecast
from hexfront.rules.commands import Order
from hexfront_ai.bits import cut, members
from hexfront_ai.exchanges import attack_value, capture_value
from hexfront_ai.field import Field
from hexfront_ai.profile import Profile
from hexfront_ai.reach import Reach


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


def targets_of(field: Field, unit: Unit, reach: Reach) -> list[Unit]:
    state = field.state
    if not state.rules.first_turn.may_attack and state.opening_turn:
        return []
    if not reach.hits & cut(field.foes, reach.base):
        return []
    prey = cut(field.presence.prey(state.kind(unit), field.team), reach.base)
    return [field.unit_on(cell) for cell in members(reach.hits & prey, reach.base)]


def origins_of(field: Field, unit: Unit, reach: Reach, target: Unit) -> int:
    """The cells, counted from the reach's base, from which the unit can attack this target."""
    kind = field.state.kind(unit)
    stands = 1 << unit.cell - reach.base if kind.moves_or_fires else reach.stands
    return stands & field.atlas.ring(target.cell, kind.range[0], kind.range[1], reach.base)


def attacks(field: Field, unit: Unit, reach: Reach) -> Iterator[tuple[Cell, Unit, Forecast]]:
    for target in targets_of(field, unit, reach):
        for origin in members(origins_of(field, unit, reach, target), reach.base):
            yield origin, target, forecast(field.state, unit, origin, target)


def sites_in(field: Field, reach: Reach) -> Iterator[Cell]:
    return members(reach.stands & cut(field.atlas.sites, reach.base), reach.base)


def captures(field: Field, unit: Unit, reach: Reach) -> list[Cell]:
    if not field.state.kind(unit).captures:
        return []
    return [cell for cell in sites_in(field, reach) if not capture_refusal(field.state, unit, cell)]


def list_options(field: Field, unit: Unit, reach: Reach, profile: Profile) -> list[Option]:
    state = field.state
    options = [
        Option(
            Order(unit.id, origin, "attack", target.cell),
            {
                "attack": attack_value(
                    field, unit, target, result.damage, result.return_damage, profile.attack
                )
            },
            target,
            result.damage,
            result.return_damage,
        )
        for origin, target, result in attacks(field, unit, reach)
    ]
    for cell in captures(field, unit, reach):
        value = capture_value(state, unit, cell, profile.capture)
        options.append(Option(Order(unit.id, cell, "capture"), {"capture": value}))
    return options

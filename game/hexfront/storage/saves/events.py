"""Refusing events, from a save or another machine, that no game of a scenario could give."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from hexfront.errors import BadFile
from hexfront.rules.army import Unit
from hexfront.rules.events import Event
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ruleset import GROUPS, TOP_RANK
from hexfront.rules.scenario import Scenario
from hexfront.rules.script import ANY_SIDE, Duty, Portrait, Subject
from hexfront.rules.state import Outcome
from hexfront.storage.pictures import is_picture
from hexfront.storage.saves import schema as saved


def checked_events(events: Sequence[Event], scenario: Scenario, key: str) -> tuple[Event, ...]:
    """Raises BadFile, naming the key."""
    for index, event in enumerate(events):
        _check_fields(event, scenario, f"{key}[{index}]")
    return tuple(events)


def _check_fields(part: Struct, scenario: Scenario, key: str) -> None:
    for name, value in asdict(part).items():
        here = f"{key}.{name}"
        unnarrowed = isinstance(part, Subject) and (name, value) in (
            ("side", ANY_SIDE),
            ("kind", ""),
        )
        unnarrowed |= isinstance(part, Subject) and name == "kind" and value in GROUPS
        if not (value is None or unnarrowed or _possible(name, value, scenario)):
            raise BadFile(f"{here}: no game gives this value")
        for each in value if isinstance(value, tuple) else (value,):
            if isinstance(each, Unit | Outcome | Portrait | Duty | Subject):
                _check_fields(each, scenario, here)


def _possible(name: str, value: Any, scenario: Scenario) -> bool:
    """A field's name means the same in every event."""
    match name:
        case "cell":
            return scenario.board.holds(value)
        case "path" | "cells":
            return bool(value) and all(map(scenario.board.holds, value))
        case "places":
            return all(map(scenario.board.holds, (cell for place in value for cell in place)))
        case "terrain":
            return value in scenario.rules.terrain
        case "png":
            return not value or is_picture(value)
        case "side" | "former":
            return value in scenario.sides
        case "winners":
            return set(value) <= set(scenario.sides)
        case "kind":
            return value in scenario.rules.units
        case "hp" | "damage":
            return bool(0 <= value <= MAX_HP)
        case "officer":
            return value in scenario.rules.officers
        case "status":
            return value in scenario.rules.statuses
        case "statuses":
            return scenario.rules.statuses.keys() >= dict(value).keys()
        case "perk":
            return value in scenario.rules.perks
        case "perks":
            return scenario.rules.perks.keys() >= set(value)
        case "weather":
            return value in scenario.rules.names_in("weather")
        case "ability":
            return any(value in each for side in scenario.repertoires for each in side.values())
        case "rank":
            return bool(0 <= value <= TOP_RANK)
        case "cargo":
            return not any(passenger.cargo for passenger in value)
        case "amount":
            return bool(abs(value) <= saved.MOST)
    return not isinstance(value, int) or 0 <= value <= saved.MOST

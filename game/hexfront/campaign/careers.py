"""What each unit did in a battle, and what became of those with a name.

Neither its name nor its id can tell: several units may share a name, and a unit gets a new id
whenever it changes sides. So the battle is played again with a mark on each.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import asdict, replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.commands import IllegalCommand
from hexfront.rules.events import (
    Attacked,
    Defected,
    Destroyed,
    Event,
    Merged,
    Struck,
    TurnBegan,
    Used,
)
from hexfront.rules.state import State
from hexfront.session.moment import acts_of
from hexfront.session.record import MatchRecord, NamedUnit, everyone, named_units


class Death(NamedTuple):
    """When a unit was destroyed, and by which enemy if by any."""

    round: int
    killer: Unit | None
    rank: int
    """That which it had by then."""


@dataclass(frozen=True)
class Career:
    """One named unit, as the battle began and as it ended."""

    first: NamedUnit
    last_side: int
    survivor: Unit | None
    """One that merged into another survives, as it then was."""
    death: Death | None


class Careers(NamedTuple):
    """What a battle's history tells of its units."""

    named: list[Career]
    kills: Counter[int]
    """By a named unit's first id, or any other's own."""


class _Marked(Unit, frozen=True):
    """The rules change a unit only by copying it, so the mark stays on."""

    first_id: int | None = None


def careers(record: MatchRecord) -> Careers:
    units = (record.campaign and record.campaign.first_units) or named_units(record.start)
    places = _found(units, {each.id: (each.id, each.side) for each in units}, record.start)
    kills, deaths, round = Counter[int](), dict[int, Death](), record.start.round
    merged: dict[int, Unit] = {}
    for events in _replayed(record, {now: first for first, (now, _) in places.items()}):
        killers = _killers(events, record.start)
        for event in events:
            if isinstance(event, TurnBegan):
                round = event.round
            elif isinstance(event, Defected):
                units_given = (event.unit, *event.unit.cargo)
                places |= {_known_as(unit): (unit.id, unit.side) for unit in units_given}
            elif isinstance(event, Merged):
                merged[event.unit.id] = event.unit
            elif isinstance(event, Destroyed):
                lost, killer = (event.unit, *event.unit.cargo), killers.get(event.unit.id)
                deaths |= {_known_as(unit): Death(round, killer, unit.rank) for unit in lost}
                kills.update([_known_as(killer)] * len(lost) if killer else [])
    places = _found(units, {each.id: places[each.id] for each in units}, record.present)
    alive = merged | {unit.id: unit for unit in everyone(record.present)}
    named = [
        Career(each, places[each.id][1], alive.get(places[each.id][0]), deaths.get(each.id))
        for each in units
    ]
    return Careers(named, kills)


def _known_as(unit: Unit) -> int:
    return unit.first_id if isinstance(unit, _Marked) and unit.first_id is not None else unit.id


def _killers(events: Sequence[Event], state: State) -> dict[int, Unit]:
    """By the id of each unit that one command hurt, the enemy that did so last."""
    killers, user = {}, None
    for event in events:
        if isinstance(event, Attacked) and event.attacker and event.target:
            killers[event.target.id] = event.attacker
        elif isinstance(event, Used | TurnBegan):
            user = event.unit if isinstance(event, Used) else None
        elif isinstance(event, Struck) and user and not state.allied(user.side, event.unit.side):
            killers[event.unit.id] = user
    return killers


def _replayed(record: MatchRecord, first_ids: Mapping[int, int]) -> Iterator[Sequence[Event]]:
    """The events of each command, with the units marked."""

    def marked(unit: Unit) -> Unit:
        fields = asdict(replace(unit, cargo=tuple(map(marked, unit.cargo))))
        return _Marked(**fields, first_id=first_ids.get(unit.id))

    state = record.start
    reserves = tuple(replace(each, unit=marked(each.unit)) for each in state.reserves)
    state = replace(state, army=Army.of(map(marked, state.army)), reserves=reserves)
    with suppress(IllegalCommand):  # a long save's history is taken on trust when it is opened
        for act in (act for step in record.steps for act in acts_of(step)):
            state, events = act(state)
            yield events


def _found(
    units: Sequence[NamedUnit], places: Mapping[int, tuple[int, int]], later: State
) -> dict[int, tuple[int, int]]:
    """By first id, each unit's id and side, brought over a gap in the history to a later state.

    A save has such a gap if this version would play it differently. A unit that is missing after
    it has changed sides if one of its name and kind has a new id.
    """
    found, present = dict(places), named_units(later)
    known, alive = {now for now, _ in places.values()}, {each.id for each in present}
    strangers = [each for each in present if each.id not in known]
    for unit in (each for each in units if places[each.id][0] not in alive):
        if same := next((s for s in strangers if (s.name, s.kind) == (unit.name, unit.kind)), None):
            found[unit.id] = same.id, same.side
            strangers.remove(same)
    return found

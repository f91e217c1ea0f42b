"""What became of each named unit in a battle.

Neither its name nor its id can tell: several units may share a name, and a unit gets a new id
whenever it changes sides. So the battle is played again with a mark on each.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.commands import IllegalCommand
from hexfront.rules.events import Defected
from hexfront.rules.state import State
from hexfront.session.moment import Moment
from hexfront.session.record import MatchRecord, NamedUnit, everyone, named_units


@dataclass(frozen=True)
class Career:
    """One named unit, as the battle began and as it ended."""

    first: NamedUnit
    last_side: int
    survivor: Unit | None


class _Marked(Unit, frozen=True):
    """The rules change a unit only by copying it, so the mark stays on."""

    first_id: int | None = None


def careers(record: MatchRecord) -> list[Career]:
    units = (record.campaign and record.campaign.first_units) or named_units(record.start)
    places = _found(units, {each.id: (each.id, each.side) for each in units}, record.start)
    for unit in _defectors(record, {now: first for first, (now, _) in places.items()}):
        if isinstance(unit, _Marked) and unit.first_id is not None:
            places[unit.first_id] = unit.id, unit.side
    places = _found(units, places, record.present)
    alive = {unit.id: unit for unit in everyone(record.present)}
    return [Career(each, places[each.id][1], alive.get(places[each.id][0])) for each in units]


def _defectors(record: MatchRecord, first_ids: Mapping[int, int]) -> Iterator[Unit]:
    """Each unit that changed sides, marked, and as it was just after."""
    start = record.start
    if all(effect.what != "give" for effect in start.scenario.script.effects):
        return

    def marked(unit: Unit) -> Unit:
        fields = asdict(replace(unit, cargo=tuple(map(marked, unit.cargo))))
        return _Marked(**fields, first_id=first_ids.get(unit.id))

    reserves = tuple(replace(each, unit=marked(each.unit)) for each in start.reserves)
    start = replace(start, army=Army.of(map(marked, start.army)), reserves=reserves)
    moment = Moment(start, record.start_memories)
    with suppress(IllegalCommand):  # a long save's history is taken on trust when it is opened
        for step in record.steps:
            moment, _ = moment.after(step)
            for event in moment.events:
                if isinstance(event, Defected):
                    yield from (event.unit, *event.unit.cargo)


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

"""What a battle takes over from an earlier one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as changed

from msgspec.structs import replace

from hexfront.authoring.battlefield.pieces import Posting
from hexfront.rules.army import Unit
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.script import name_key

VETERANS = "veterans"
"""The group of a map's units whose places those from an earlier battle may take."""


@dataclass(frozen=True)
class Carried:
    flags: Mapping[str, int] = field(default_factory=dict)
    """Laid over the map's own."""
    funds: Mapping[int, int] = field(default_factory=dict)
    """By side, on top of the map's own."""
    units: Sequence[Unit] = ()


def with_veterans(
    postings: Sequence[Posting], veterans: Sequence[Unit], rules: RuleSet
) -> list[Posting]:
    """Each takes the place of its namesake, or else of the next unit in the group VETERANS.

    The place must be of its side and its way of moving. One that finds none stays behind.
    """
    posted, free = list(postings), dict(enumerate(postings))
    for by_name in (True, False):
        waiting = []
        for unit in (each for each in veterans if each.kind in rules.units):
            places = (n for n, each in free.items() if _suits(each, unit, by_name, rules))
            if (place := next(places, None)) is None:
                waiting.append(unit)
            else:
                posted[place] = _taken_by(free.pop(place), unit)
        veterans = waiting
    return posted


def _suits(posting: Posting, veteran: Unit, by_name: bool, rules: RuleSet) -> bool:
    held = posting.unit
    theirs, ours = rules.units[held.kind], rules.units[veteran.kind]
    fits = (theirs.movement, theirs.carries) == (ours.movement, ours.carries)
    if not fits or held.side != veteran.side:
        return False
    if by_name:
        return bool(held.name) and name_key(held.name) == name_key(veteran.name)
    return name_key(held.group) == VETERANS


def _taken_by(posting: Posting, veteran: Unit) -> Posting:
    """The map says what the unit is there to do. The veteran brings what it has earned."""
    held = posting.unit
    unit = replace(
        veteran,
        hp=held.hp,
        acted=held.acted,
        capture_progress=0,
        stance=held.stance,
        vip=held.vip,
        cargo=(),
        name=veteran.name or held.name,
        group=held.group,
        duty=held.duty,
    )
    return changed(posting, unit=unit)

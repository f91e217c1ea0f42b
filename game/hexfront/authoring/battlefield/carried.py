"""What a battle takes over from an earlier one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as changed

from msgspec.structs import replace

from hexfront.authoring.battlefield.pieces import Posting
from hexfront.rules.army import Unit
from hexfront.rules.map_script import Script
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.script import IMPLIED, name_key

VETERANS = "veterans"
"""The group of a map's units whose places those from an earlier battle may take."""


@dataclass(frozen=True)
class Carried:
    """The flags, funds and units that are brought to a battle."""

    flags: Mapping[str, int] = field(default_factory=dict)
    """Laid over the map's own."""
    funds: Mapping[int, int] = field(default_factory=dict)
    """By side, on top of the map's own."""
    units: Sequence[Unit] = ()

    def flags_for(self, script: Script, own: Mapping[str, int]) -> dict[str, int]:
        """A flag that the script sets starts afresh, unless it is among the map's `own` too.

        Else an objective would be done at once if an earlier map had one of the same name.
        """
        fresh = flags_set_by(script) - own.keys()
        given = {name_key(name): count for name, count in self.flags.items()}
        return {**own, **{name: count for name, count in given.items() if name not in fresh}}


def flags_set_by(script: Script) -> set[str]:
    effects = (effect for trigger in script.with_goals for effect in trigger.then)
    changed_by_effects = {each.flag for each in effects if each.flag[:1] not in ("", IMPLIED)}
    return changed_by_effects | {f for goal in script.goals for f in (goal.flag, goal.failure_flag)}


def with_veterans(
    postings: Sequence[Posting], veterans: Sequence[Unit], rules: RuleSet
) -> list[Posting]:
    """Each takes the place of its namesake, or else of a unit in the group VETERANS.

    The place must be of its side and its way of moving, and one of its own kind comes first.
    One that finds none stays behind.
    """
    posted, free = list(postings), dict(enumerate(postings))
    for likeness in ("name", "kind", "movement"):
        waiting = []
        for unit in (each for each in veterans if each.kind in rules.units):
            places = (n for n, each in free.items() if _suits(each, unit, likeness, rules))
            if (place := next(places, None)) is None:
                waiting.append(unit)
            else:
                posted[place] = _taken_by(free.pop(place), unit, len(rules.ranks))
        veterans = waiting
    return posted


def fielded(rank: int, experience: int, top_rank: int) -> tuple[int, int]:
    """The rank and experience that a veteran fights with, under rules that may have fewer ranks."""
    return min(rank, top_rank), experience * (rank < top_rank)


def _suits(posting: Posting, veteran: Unit, likeness: str, rules: RuleSet) -> bool:
    held = posting.unit
    theirs, ours = rules.units[held.kind], rules.units[veteran.kind]
    fits = (theirs.movement, theirs.carries) == (ours.movement, ours.carries)
    if posting.aboard and theirs.unit_class != ours.unit_class:
        return False
    if not fits or held.side != veteran.side:
        return False
    if likeness == "name":
        return bool(held.name) and name_key(held.name) == name_key(veteran.name)
    return name_key(held.group) == VETERANS and (likeness != "kind" or held.kind == veteran.kind)


def _taken_by(posting: Posting, veteran: Unit, top_rank: int) -> Posting:
    """The map says what the unit is there to do. The veteran brings what it has earned."""
    held, (rank, experience) = posting.unit, fielded(veteran.rank, veteran.experience, top_rank)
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
        rank=rank,
        experience=experience,
    )
    return changed(posting, unit=unit)

"""What a battle takes over from an earlier one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as changed
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.authoring.battlefield.pieces import Posting
from hexfront.rules.army import Unit
from hexfront.rules.hexes import Offset
from hexfront.rules.map_script import Script
from hexfront.rules.roster import is_among
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.script import IMPLIED, name_key

VETERANS = "veterans"
"""The group of a map's units whose places those from an earlier battle may take."""


class Post(NamedTuple):
    """A veteran that takes over from one of a map's units, and where it stands."""

    unit: Unit
    at: Offset


@dataclass(frozen=True)
class Carried:
    """The flags, funds and units that are brought to a battle."""

    flags: Mapping[str, int] = field(default_factory=dict)
    """Laid over the map's own."""
    funds: Mapping[int, int] = field(default_factory=dict)
    """By side, on top of the map's own."""
    posts: Mapping[int, Post | None] = field(default_factory=dict)
    """By the number of a posting, who takes over from it. None leaves it out."""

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
    postings: Sequence[Posting], posts: Mapping[int, Post | None], rules: RuleSet
) -> list[Posting]:
    return [
        taken_by(each, post, rules) if (post := posts.get(number)) else each
        for number, each in enumerate(postings)
        if posts.get(number, each)
    ]


def fielded(rank: int, experience: int, top_rank: int) -> tuple[int, int]:
    """The rank and experience that a veteran fights with, under rules that may have fewer ranks."""
    return min(rank, top_rank), experience * (rank < top_rank)


def usable_perks(unit: Unit, rules: RuleSet) -> tuple[str, ...]:
    """Those of its perks that these rules offer to its kind and rank."""
    offered = (each for rank in rules.ranks[: unit.rank] for each in rank.perks.items())
    kind = rules.units[unit.kind]
    usable = {name for name, perk in offered if is_among(unit.kind, kind, perk.units)}
    return tuple(each for each in unit.perks if each in usable)


def taken_by(posting: Posting, post: Post, rules: RuleSet) -> Posting:
    """The map says what the unit is there to do. The veteran brings what it has earned."""
    veteran = post.unit
    rank, experience = fielded(veteran.rank, veteran.experience, len(rules.ranks))
    unit = replace(
        posting.unit,
        kind=veteran.kind,
        name=veteran.name,
        capture_progress=0,
        rank=rank,
        experience=experience,
        perks=usable_perks(veteran, rules),
    )
    return changed(posting, unit=unit, piece=changed(posting.piece, at=post.at))

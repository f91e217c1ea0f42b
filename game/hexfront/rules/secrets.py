"""Which flags and triggers of a script would tell a team something that fog hides from it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, assert_never

from hexfront.rules.army import Unit
from hexfront.rules.map_script import Script
from hexfront.rules.script import Fact, Subject, name_key
from hexfront.rules.script_index import ScriptIndex


class Role(NamedTuple):
    """A name or a group, and the side and kind of a unit that goes by it."""

    name: str
    side: int
    kind: str


class Secrets(NamedTuple):
    """The flags, and the numbers of the triggers, that are kept out of a team's views."""

    flags: Collection[str] = ()
    triggers: Collection[int] = ()


def cast_of(units: Iterable[Unit]) -> tuple[Role, ...]:
    """The roles of these units and their passengers, each once."""
    everyone = (each for unit in units for each in (unit, *unit.cargo))
    names = ((name, each) for each in everyone for name in (each.name, each.group) if name)
    return tuple(dict.fromkeys(Role(name_key(name), each.side, each.kind) for name, each in names))


def secrets_from(
    team: Collection[int], script: Script, index: ScriptIndex, cast: Iterable[Role]
) -> Secrets:
    """What depends on facts that the team of these sides cannot always judge for itself.

    The script alone decides this, since a secret that came and went would itself be news.
    How the team's own objectives stand is no secret.
    """
    triggers = script.with_goals
    gifts = (each for each in script.effects if each.what == "give" and not each.subject.buildings)
    may_defect = any(gift.side not in team for gift in gifts)
    cast = [*cast, *(Role(e.group, e.side or 0, e.name) for e in script.effects if e.group)]
    foreign = {role.name for role in cast if may_defect or role.side not in team}
    goals = [goal for goal in script.goals if goal.side in team]
    told = {"", *(flag for goal in goals for flag in goal.flags)}
    told |= {fact.flag for goal in goals for fact in goal.when.facts if shows_progress(fact)}
    losses = script.losses.items()
    flags = {flag for flag, whose in losses if not _is_ours(team, whose, foreign)} - told
    waiting = [
        number
        for number, trigger in enumerate(triggers)
        if any(f.flag in flags or not _can_judge(team, f, foreign) for f in trigger.when.facts)
    ]
    numbers = set[int]()
    while waiting:
        numbers.add(number := waiting.pop())
        for flag in {effect.flag for effect in triggers[number].then} - told - flags:
            flags.add(flag)
            waiting += index.askers(("flag", flag))
    return Secrets(flags, numbers)


def shows_progress(fact: Fact) -> bool:
    """Whether an objective that asks for it says how far the count has come."""
    return fact.what in ("flag", "count", "funds", "points") and fact.least > 1 and not fact.negated


def _is_ours(team: Collection[int], subject: Subject, foreign_names: Collection[str]) -> bool:
    return subject.name not in foreign_names if subject.name else subject.side in team


def _can_judge(team: Collection[int], fact: Fact, foreign_names: Collection[str]) -> bool:
    subject = fact.subject
    match fact.what:
        case "round" | "turn" | "begins" | "points" | "flag" | "since":
            return True
        case "funds":
            return fact.side in team
        case "count" | "left" | "enters" | "attacked":
            whom = filter(None, (subject, subject.near))
            ours = all(_is_ours(team, each, foreign_names) for each in whom)
            return subject.buildings or (ours and "safe" not in subject.traits)
        case _:
            assert_never(fact.what)

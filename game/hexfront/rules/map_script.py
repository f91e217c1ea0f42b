"""A map's whole script, and the part of it that every side knows."""

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules.implied_triggers import goal_triggers, housekeeping, with_records
from hexfront.rules.script import (
    SINCE,
    Condition,
    Duty,
    Effect,
    Fact,
    Question,
    Region,
    ScriptGoal,
    Subject,
    Trigger,
    name_key,
)


class Script(Struct, frozen=True, dict=True):
    """A map's regions, triggers and objectives."""

    LARGEST: ClassVar[int] = 2000
    """The limit on `size`, since every command looks at every condition."""

    regions: tuple[Region, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    goals: tuple[ScriptGoal, ...] = ()
    pictures: tuple[tuple[str, bytes], ...] = ()
    """Each portrait's file name, as written, and its PNG."""

    def __bool__(self) -> bool:
        return bool(self.regions or self.triggers or self.goals)

    @property
    def effects(self) -> Iterator[Effect]:
        return (effect for trigger in self.triggers for effect in trigger.then)

    @property
    def conditions(self) -> Iterator[Condition]:
        yield from (each.when for each in self.triggers)
        yield from (each for goal in self.goals for each in goal.conditions.values())

    @property
    def facts(self) -> Iterator[Fact]:
        return (fact for each in self.conditions for fact in each.facts)

    @property
    def subjects(self) -> Iterator[Subject]:
        """Every one that its facts and effects have."""
        orders = [each.duty for each in self.effects if each.duty]
        parts: list[Fact | Effect | Duty] = [*self.facts, *self.effects, *orders]
        return (each for part in parts for each in (part.subject, part.subject.near) if each)

    @property
    def size(self) -> int:
        """How many facts and effects it has. A trigger with none counts as one."""
        return len(list(self.facts)) + sum(len(each.then) or 1 for each in self.triggers)

    @cached_property
    def with_goals(self) -> tuple[Trigger, ...]:
        """The map's own triggers, then those that its objectives, timers and questions come to."""
        timed = {fact.flag for fact in self.facts if fact.what == "since"}
        own = with_records(self.triggers, timed, self.orders)
        return (*own, *goal_triggers(self.goals), *housekeeping(own, timed, self.questions))

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(dict.fromkeys(each.question for each in self.effects if each.question))

    @cached_property
    def orders(self) -> tuple[Effect, ...]:
        """Those to a whole group that may yet gain members by `spawn`."""
        groups = {each.group for each in self.effects if each.group}
        given = (each for each in self.effects if each.what == "order")
        return tuple(each for each in given if each.subject.whole_group in groups)

    @cached_property
    def losses(self) -> dict[str, Subject]:
        """The flags that count destroyed units, with whom each counts."""
        return {fact.flag: fact.subject for fact in self.facts if fact.counts_losses}

    @cached_property
    def brings_fog(self) -> bool:
        return any(each.what == "fog" and each.amount for each in self.effects)

    @cached_property
    def tasked_sides(self) -> frozenset[int]:
        """The sides that have a required objective."""
        return frozenset(goal.side for goal in self.goals if goal.required)

    @cached_property
    def public_flags(self) -> frozenset[str]:
        """The flags on which an objective, or anything else that is no secret, depends."""
        needs: dict[str, list[str]] = {}  # by flag; under "", what the open effects need
        for trigger in (each for each in self.with_goals if not each.secret):
            changed = {each.flag for each in trigger.then if each.flag}
            for flag in changed | ({""} if _open_effects(trigger, frozenset()) else set()):
                needs.setdefault(flag, []).extend(fact.flag for fact in trigger.when.facts)
        flags = set[str]()
        waiting = ["", *(flag for goal in self.goals for flag in goal.flags)]
        while waiting:
            flags.add(flag := waiting.pop())
            waiting += needs.pop(flag, ())
            waiting += [flag.removeprefix(SINCE)] * flag.startswith(SINCE)
        return frozenset(flags - {""})

    @cached_property
    def public_numbers(self) -> dict[int, int]:
        """The place in `public.with_goals` of each trigger that is there, by its place here."""
        triggers = enumerate(self.with_goals)
        kept = (number for number, each in triggers if _open_effects(each, self.public_flags))
        return {number: place for place, number in enumerate(kept)}

    @cached_property
    def public(self) -> "Script":
        """What every side knows: how the battle is won and lost, and what the map makes known."""
        triggers = tuple(
            replace(each, then=tuple(effect for effect in effects if effect in each.then))
            for each, whole in zip(self.triggers, self.with_goals, strict=False)
            if (effects := _open_effects(whole, self.public_flags))
        )
        bare = Script((), triggers, self.goals)
        named = {each.region for each in bare.subjects}
        named |= {each.onto for each in bare.effects}
        return replace(bare, regions=tuple(r for r in self.regions if name_key(r.name) in named))


def _open_effects(trigger: Trigger, flags: frozenset[str]) -> tuple[Effect, ...]:
    def is_open(effect: Effect) -> bool:
        told = trigger.known and effect.what not in ("say", "ask", "order", "reveal")
        return told or effect.decides or effect.eases or effect.flag in flags

    return () if trigger.secret else tuple(filter(is_open, trigger.then))

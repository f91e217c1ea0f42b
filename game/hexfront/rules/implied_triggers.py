"""The triggers and effects that a script implies. With them, both engines need only keep flags."""

from collections.abc import Collection, Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from hexfront.rules.army import Stance
from hexfront.rules.script import (
    ORDERED,
    SINCE,
    Condition,
    Effect,
    Fact,
    Question,
    ScriptGoal,
    Trigger,
    name_key,
)

STANCES: tuple[Stance, ...] = get_args(Stance)
NEW_OBJECTIVE = "New objective"
"""The speaker who tells of one."""


def with_records(
    triggers: Sequence[Trigger], timed: Collection[str], orders: Sequence[Effect]
) -> tuple[Trigger, ...]:
    """Each also notes the round in which it fires, and its orders to groups, where those matter.

    An order is noted as one number: its place in `orders`, counted from 1, and its stance.
    """
    places = {order: place for place, order in enumerate(orders, 1)}

    def effects(trigger: Trigger) -> Iterator[Effect]:
        if (timer := SINCE + name_key(trigger.name)) in timed:
            yield Effect("stamp", amount=1, name=timer)
        for effect in trigger.then:
            yield effect
            if effect in places:
                code = places[effect] * len(STANCES) + STANCES.index(effect.name)
                yield Effect("set", amount=code, name=ORDERED + effect.subject.name)

    return tuple(replace(each, then=tuple(effects(each))) for each in triggers)


def goal_triggers(goals: Sequence[ScriptGoal]) -> Iterator[Trigger]:
    for goal in (each for each in goals if each.appears.alternatives):
        news = Effect("say", goal.side, name=NEW_OBJECTIVE, speech=goal.text)
        yield Trigger("", goal.appears, (Effect("set", amount=1, name=goal.shown_flag), news))
    for number, goal in enumerate(goals):
        still_open = [Fact("flag", 1, True, flag=f) for f in (goal.flag, goal.failure_flag)]
        still_open += [Fact("flag", flag=goal.shown_flag)] * bool(goal.appears.alternatives)
        for condition, flag in ((goal.fails, goal.failure_flag), (goal.when, goal.flag)):
            effects = [Effect("set", amount=1, name=flag), Effect("settle", goal.side, number)]
            if flag == goal.failure_flag and not goal.bonus:
                effects.append(Effect("lose", goal.side, name="failed"))
            if condition.alternatives:
                when = Condition(tuple((*still_open, *each) for each in condition.alternatives))
                yield Trigger("", when, tuple(effects))
    needed = [goal for goal in goals if goal.required]
    for side in sorted({goal.side for goal in needed}):
        done = tuple(Fact("flag", flag=goal.flag) for goal in needed if goal.side == side)
        yield Trigger("", Condition((done,)), (Effect("win", side, name="objectives"),))


def housekeeping(
    triggers: Sequence[Trigger], timed: Collection[str], questions: Sequence[Question]
) -> Iterator[Trigger]:
    """Those that time a flag, and that give a question its first answer as its side's turn ends."""
    for timer in sorted({*timed} - {SINCE + name_key(each.name) for each in triggers}):
        is_set, runs = Fact("flag", flag=timer.removeprefix(SINCE)), Fact("flag", flag=timer)
        yield _whenever([is_set, _not(runs)], Effect("stamp", amount=1, name=timer))
        yield _whenever([_not(is_set), runs], Effect("set", name=timer))
    for question in questions:
        asked, seen = (Fact("flag", count, flag=question.flag) for count in (1, 2))
        turn = Fact("turn", side=question.side)
        yield _whenever([asked, _not(seen), turn], Effect("set", amount=2, name=question.flag))
        yield _whenever([seen, _not(turn)], *question.effects_of(0))


def _whenever(facts: Sequence[Fact], *effects: Effect) -> Trigger:
    return Trigger("", Condition((tuple(facts),)), effects, repeat=True, secret=True)


def _not(fact: Fact) -> Fact:
    return replace(fact, negated=True)

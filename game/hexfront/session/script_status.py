"""How each trigger and objective of a map stands at one moment, fact by fact."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from hexfront.rules.events import Event
from hexfront.rules.script import ANY_SIDE, IMPLIED, Condition, Fact, ScriptGoal, Trigger
from hexfront.rules.scripting.facts import (
    Cue,
    fact_holds,
    goal_status,
    has_appeared,
    measure,
    sites_of,
    walks_in,
)
from hexfront.rules.state import State


class FactStatus(NamedTuple):
    """A fact as it was written, and whether it is true."""

    fact: Fact
    text: str
    holds: bool
    value: int | None
    """The number that it is about, such as the round or how many units there are, if it has one."""


class TriggerStatus(NamedTuple):
    """One of the map's triggers."""

    number: int
    trigger: Trigger
    name: str
    fired: bool
    facts: list[FactStatus]


class GoalStatus(NamedTuple):
    """One of the map's objectives."""

    goal: ScriptGoal
    state: Literal["open", "done", "failed"]
    facts: list[FactStatus]
    fails: list[FactStatus]
    appears: list[FactStatus]
    """None once it has appeared."""


class ScriptStatus(NamedTuple):
    """A whole script. A fact that holds only at a moment counts if the last step made it true."""

    triggers: list[TriggerStatus]
    goals: list[GoalStatus]
    flags: dict[str, int]
    """Every flag that is set or that the script names, with its count."""


def script_status(state: State, events: Sequence[Event] = ()) -> ScriptStatus:
    """`state` is the true one, and `events` those that led to it."""
    script, cues = state.scenario.script, [*walks_in(events)]
    triggers = [
        TriggerStatus(
            number,
            each,
            trigger_name(state, number),
            number in state.fired,
            facts_of(each.when, state, cues),
        )
        for number, each in enumerate(script.triggers)
    ]
    goals = [
        GoalStatus(
            goal,
            goal_status(state, goal),
            facts_of(goal.when, state, cues),
            facts_of(goal.fails, state, cues),
            [] if has_appeared(state, goal) else facts_of(goal.appears, state, cues),
        )
        for goal in script.goals
    ]
    names = {*state.flags, *(f.flag for f in script.facts), *(e.flag for e in script.effects)}
    names |= {option.flag for each in script.questions for option in each.options}
    written = sorted(name for name in names if name[:1] not in ("", IMPLIED))
    return ScriptStatus(triggers, goals, {name: state.flags.get(name, 0) for name in written})


def trigger_name(state: State, number: int) -> str:
    """One without a Name goes by its hex."""
    trigger = state.scenario.script.triggers[number]
    return trigger.name or f"trigger at {state.board.name(trigger.cell)}"


def facts_of(condition: Condition, state: State, cues: Sequence[Cue]) -> list[FactStatus]:
    """Each of its facts once, in the order in which they were written."""
    found = []
    for fact, text in dict(zip(condition.facts, condition.wordings, strict=True)).items():
        cue = next((c for c in cues if fact.momentary and measure(fact, state, c)), None)
        value = _value(fact, text, state, cue)
        found.append(FactStatus(fact, text, fact_holds(fact, state, cue), value))
    return found


def _value(fact: Fact, text: str, state: State, cue: Cue) -> int | None:
    """What its words count, which for buildings that were captured is not what it measures."""
    count = int(measure(fact, state, cue))
    if fact.subject.buildings and text.casefold().endswith(("captured", "destroyed")):
        return len(sites_of(state, replace(fact.subject, side=ANY_SIDE))) - count
    return count if count >= 0 else None

"""How each trigger and objective of a map stands at one moment, fact by fact."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from hexfront.rules.events import Event
from hexfront.rules.script import Condition, Fact, ScriptGoal, Trigger
from hexfront.rules.scripting.facts import Cue, fact_holds, goal_status, measure, walks_in
from hexfront.rules.state import State


class FactStatus(NamedTuple):
    """A fact as it was written, and whether it is true."""

    fact: Fact
    text: str
    holds: bool
    value: int
    """The number that it is about, such as the round or how many units there are."""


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
        )
        for goal in script.goals
    ]
    conditions = [each.when for each in script.triggers]
    conditions += [each for goal in script.goals for each in (goal.when, goal.fails)]
    names = {fact.flag for each in conditions for fact in each.facts}
    names |= {*state.flags, *(effect.flag for effect in script.effects)}
    return ScriptStatus(triggers, goals, {n: state.flags.get(n, 0) for n in sorted(names) if n})


def trigger_name(state: State, number: int) -> str:
    """One without a Name goes by its hex."""
    trigger = state.scenario.script.triggers[number]
    return trigger.name or f"trigger at {state.board.name(trigger.cell)}"


def facts_of(condition: Condition, state: State, cues: Sequence[Cue]) -> list[FactStatus]:
    """Each of its facts once, in the order in which they were written."""
    found = []
    for fact, text in dict(zip(condition.facts, condition.wordings, strict=True)).items():
        cue = next((c for c in cues if fact.momentary and measure(fact, state, c)), None)
        found.append(
            FactStatus(fact, text, fact_holds(fact, state, cue), int(measure(fact, state, cue)))
        )
    return found

"""What a map's script has done in a game so far, and what it only nearly did."""

from collections.abc import Iterator
from operator import is_
from typing import Literal, NamedTuple

from hexfront.rules.commands import IllegalCommand
from hexfront.rules.events import Fired, GoalSettled
from hexfront.rules.interventions import FireTrigger, SetFlag
from hexfront.rules.scripting.facts import goal_status, measure, walks_in
from hexfront.rules.state import State
from hexfront.session.debug import History
from hexfront.session.moment import Moment
from hexfront.session.record import MatchStep
from hexfront.session.script_status import facts_of, trigger_name


class LogEntry(NamedTuple):
    """One thing that the script did."""

    step: int
    """How many steps lead to the moment after it."""
    round: int
    what: Literal["fired", "missed", "done", "failed", "set"]
    """A trigger has `missed` if something that it waits for has happened, and it has not fired."""
    name: str
    remark: str = ""


class ScriptLog:
    """The entries of one game. Only steps that are new to it are played again."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._begin()

    def _begin(self) -> None:
        self._steps: list[MatchStep] = []
        self._moment = self._history.moment(0)
        self._entries = list(_opening(self._moment.state))

    def entries(self) -> list[LogEntry]:
        """As far as this version can play the history."""
        steps = self._history.steps
        if len(steps) < len(self._steps) or not all(map(is_, steps, self._steps)):
            self._begin()
        for step in steps[len(self._steps) :]:
            try:
                self._moment, _ = self._moment.after(step)
            except IllegalCommand:
                break
            self._steps.append(step)
            self._entries += _entries_of(len(self._steps), step, self._moment)
        return self._entries


def _opening(start: State) -> Iterator[LogEntry]:
    script, remark = start.scenario.script, "at the start" if start.opening_turn else "earlier"
    for number in (each for each in start.fired if each < len(script.triggers)):
        yield LogEntry(0, start.round, "fired", trigger_name(start, number), remark)
    for goal in script.goals:
        if (status := goal_status(start, goal)) != "open":
            yield LogEntry(0, start.round, status, goal.text, remark)


def _entries_of(index: int, step: MatchStep, after: Moment) -> Iterator[LogEntry]:
    state, fired = after.state, set()
    if isinstance(flag := step.intervention, SetFlag):
        yield LogEntry(index, state.round, "set", flag.name, f"to {flag.amount}, by hand")
    for event in after.events:
        if isinstance(event, Fired):
            fired.add(event.number)
            remark = "by hand" * (step.intervention == FireTrigger(event.number))
            yield LogEntry(index, state.round, "fired", trigger_name(state, event.number), remark)
        elif isinstance(event, GoalSettled):
            yield LogEntry(index, state.round, "done" if event.done else "failed", event.text)
    cues, triggers = [*walks_in(after.events)], state.scenario.script.triggers
    index_of = state.scenario.script_index
    happened = {
        number
        for number, fact in (*index_of.entrances, *index_of.attacks)
        if number < len(triggers) and not fact.negated
        if any(measure(fact, state, cue) for cue in cues)
    }
    for number in sorted(happened - fired):
        if triggers[number].repeat or number not in state.fired:
            facts = facts_of(triggers[number].when, state, cues)
            if lacking := ", ".join(f'"{each.text}"' for each in facts if not each.holds):
                name = trigger_name(state, number)
                yield LogEntry(index, state.round, "missed", name, f"for lack of {lacking}")

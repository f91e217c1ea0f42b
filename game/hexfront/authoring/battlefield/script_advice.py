"""Warnings about a script that can be run, though perhaps not as its author hopes."""

from collections.abc import Collection, Iterator, Mapping

import networkx as nx

from hexfront.authoring.battlefield.draft import Piece
from hexfront.rules.script import (
    ANY_SIDE,
    IMPLIED,
    SINCE,
    Effect,
    Fact,
    ScriptGoal,
    Subject,
    Trigger,
    name_key,
)
from hexfront.rules.state import State
from hexfront.spelling import meant_by

Sources = Mapping[Trigger | ScriptGoal, Piece]


def advise_on_script(state: State, sources: Sources, declared: Collection[str]) -> Iterator[str]:
    """`declared` are the flags that the map says it may be given."""
    yield from _unset_flags(state, sources, declared)
    yield from _circles(state.scenario.script.triggers, sources)
    if state.outcome and state.opening_turn and sources:
        yield (
            "A trigger or an objective ends the battle before its first move. Look for a "
            "condition that holds from the start."
        )


def _unset_flags(state: State, sources: Sources, declared: Collection[str]) -> Iterator[str]:
    script = state.scenario.script
    effects = (effect for each in script.with_goals for effect in each.then)
    given = {each.flag for each in effects if each.amount > 0}
    given |= {*declared, *state.flags, *script.losses}
    given |= {option.flag for each in script.questions for option in each.options}
    written = sorted(flag for flag in given if not flag.startswith(IMPLIED))
    timers = [*written, *(name_key(each.name) for each in script.triggers if each.name)]
    for part, piece in sources.items():
        conditions = part.conditions.values() if isinstance(part, ScriptGoal) else [part.when]
        facts = [fact for each in conditions for fact in each.facts]
        for name in sorted({f.flag.removeprefix(SINCE) for f in facts if f.what == "since"}):
            if name not in timers:
                remedy = f' Did you mean "{meant}"?' if (meant := meant_by(name, timers)) else ""
                yield f'The {piece} times "{name}", which is no trigger or flag.{remedy}'
        for flag in sorted({fact.flag for fact in facts if fact.what == "flag"} - given):
            meant = meant_by(flag, written)
            remedy = (
                f'Did you mean "{meant}"?'
                if meant
                else f'Add "set {flag}" to a trigger. If it comes from an earlier mission, add '
                f'"{flag}=0" to the map\'s "flags".'
            )
            yield f'The {piece} asks for the flag "{flag}", which nothing sets. {remedy}'


def _circles(triggers: tuple[Trigger, ...], sources: Sources) -> Iterator[str]:
    """Only triggers that repeat can be part of one."""
    repeating = [each for each in triggers if each.repeat]
    askers: dict[tuple[str, object], set[int]] = {}
    for number, trigger in enumerate(repeating):
        for fact in trigger.when.facts:
            askers.setdefault((fact.what, fact.flag or fact.side), set()).add(number)
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_edges_from(
        (a, b)
        for a, first in enumerate(repeating)
        for b in {b for each in first.then for b in askers.get(_topic_of(each), ())}
        if _sets_off(first, repeating[b])
    )
    for circle in sorted(map(sorted, nx.strongly_connected_components(graph))):
        first, *others = (f"the {sources[repeating[number]]}" for number in circle)
        if others:
            listed = "; ".join([first, *others])
            yield (
                f"These would set each other off for ever, in a loop: {listed}. "
                'The game lets each fire only once in a move. Clear "repeat" on one of them.'
            )
        elif graph.has_edge(circle[0], circle[0]) and _sticks(repeating[circle[0]]):
            yield (
                f"T{first[1:]} would set itself off for ever, in a loop. The game fires it again "
                'only after its "when" has stopped holding. Clear "repeat", or change "then".'
            )


def _topic_of(effect: Effect) -> tuple[str, object]:
    """The sort of fact that it bears on, and whose or which."""
    match effect.what:
        case "set" | "add":
            return "flag", effect.name
        case "funds" | "points":
            return effect.what, effect.side
        case "give":
            return "count", None
        case _:
            return "", None  # no other keeps a loop going


def _sets_off(first: Trigger, second: Trigger) -> bool:
    """Whether the second may follow from the first, with nothing done by a player in between."""
    turns = {_turn_of(facts) for facts in first.when.alternatives}
    return any(
        any(_bearing(effect, fact) > 0 for effect in first.then for fact in facts)
        for facts in second.when.alternatives
        if not turns.isdisjoint({None, _turn_of(facts)}) or _turn_of(facts) is None
        if all(not fact.momentary or fact.negated for fact in facts)
    )


def _sticks(trigger: Trigger) -> bool:
    """Whether it does nothing against its condition, and no change of turn undoes that."""
    facts = list(trigger.when.facts)
    return all(fact.what != "turn" for fact in facts) and all(
        _bearing(effect, fact) >= 0 for effect in trigger.then for fact in facts
    )


def _turn_of(facts: tuple[Fact, ...]) -> int | None:
    return next((fact.side for fact in facts if fact.what == "turn" and not fact.negated), None)


def _bearing(effect: Effect, fact: Fact) -> int:
    """Above 0 if the effect may make the fact true, and below if it may make it false.

    It needs a case for each verb that `_topic_of` gives a topic.
    """
    rise, subject = 0, fact.subject
    match effect.what:
        case "set" if fact.flag == effect.name:
            rise = 1 if effect.amount >= fact.least else -1
        case "add" if fact.flag == effect.name:
            rise = effect.amount
        case "funds" | "points" if (fact.what, fact.side) == (effect.what, effect.side):
            rise = effect.amount
        case "give" if fact.what == "count" and _overlap(effect.subject, subject):
            leaves = subject.side != ANY_SIDE and effect.subject.side in (ANY_SIDE, subject.side)
            rise = 1 if subject.side == effect.side else -leaves
    return -rise if fact.negated else rise


def _overlap(a: Subject, b: Subject) -> bool:
    """Whether they may mean the same thing, whoever has it."""
    apart = a.cells is not None and b.cells is not None and a.cells.isdisjoint(b.cells)
    return a.buildings == b.buildings and not apart and len({a.kind, b.kind} - {""}) < 2

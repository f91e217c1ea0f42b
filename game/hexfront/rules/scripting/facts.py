"""Whether a condition holds in a state."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.legal import attackers_at
from hexfront.rules.script import (
    ANY_SIDE,
    Condition,
    Fact,
    Goal,
    Subject,
    Trait,
    name_key,
)
from hexfront.rules.state import State

_TRAITS: dict[Trait, Callable[[State, Unit], object]] = {
    "acted": lambda _, unit: unit.acted,
    "hurt": lambda _, unit: unit.hp < MAX_HP,
    "capturing": lambda _, unit: unit.capture_progress,
    "loaded": lambda _, unit: unit.cargo,
    "safe": lambda state, unit: not attackers_at(state, unit, unit.cell),
}


class Walk(NamedTuple):
    """A move, or a landing, which has no `start`."""

    unit: Unit
    start: Cell | None
    cells: tuple[Cell, ...]


class TurnStart(NamedTuple):
    side: int
    round: int
    opens_round: bool


Cue = Walk | TurnStart | None
"""What has just happened, for the facts that hold only at a moment."""


def holds(condition: Condition, state: State, cue: Cue = None) -> bool:
    return any(
        all(fact_holds(fact, state, cue) for fact in facts) for facts in condition.alternatives
    )


def fact_holds(fact: Fact, state: State, cue: Cue = None) -> bool:
    if state.viewer is not None and hidden_from(state, fact):
        return False
    return (measure(fact, state, cue) >= fact.least) != fact.negated


def hidden_from(view: State, fact: Fact) -> bool:
    """Whether fog keeps the viewer from knowing that it holds: an army may only seem to be gone."""
    if not view.intel or view.viewer is None:
        return False
    if fact.what == "funds":
        return not view.allied(fact.side, view.viewer)
    subject = fact.subject
    if fact.what != "count" or not fact.negated or subject.buildings or subject.name:
        return False
    return subject.side == ANY_SIDE or not view.allied(subject.side, view.viewer)


def measure(fact: Fact, state: State, cue: Cue = None) -> int:
    """The number that the fact is about."""
    subject = fact.subject
    match fact.what:
        case "round":
            return state.round
        case "turn":
            return state.to_move == fact.side
        case "flag":
            return state.flags.get(fact.flag, 0)
        case "funds":
            return state.sides[fact.side or 0].funds
        case "points":
            return state.sides[fact.side or 0].points
        case "count":
            return len(sites_of(state, subject) if subject.buildings else units_of(state, subject))
        case "left":
            units = (*state.army.by_id.values(), *(each.unit for each in state.reserves))
            return sum(1 for _ in _matching(state, subject, units))
        case "enters":
            cells = subject.cells or frozenset()
            if not isinstance(cue, Walk) or cue.start in cells or cells.isdisjoint(cue.cells):
                return 0
            return sum(1 for _ in _matching(state, subject, (cue.unit,)))
        case "begins":
            if not isinstance(cue, TurnStart) or cue.round != fact.least:
                return 0
            return fact.least * (cue.opens_round if fact.side is None else cue.side == fact.side)


def sites_of(state: State, subject: Subject) -> list[Cell]:
    return [
        cell
        for cell, site in state.board.sites.items()
        if subject.kind in ("", site.kind)
        and subject.side in (ANY_SIDE, state.owners.get(cell))
        and (subject.cells is None or cell in subject.cells)
    ]


def units_of(state: State, subject: Subject) -> list[Unit]:
    """In no particular order."""
    cells, army = subject.cells, state.army
    units: Iterable[Unit] = army.by_id.values()
    if cells is not None:
        few = len(cells) < sum(army.counts)
        units = filter(None, map(army.at, cells)) if few else (u for u in units if u.cell in cells)
    return list(_matching(state, subject, units))


def answers_to(unit: Unit, subject: Subject) -> bool:
    """Whether it has the subject's side, kind and name, wherever and however it is."""
    return (
        subject.side in (ANY_SIDE, unit.side)
        and subject.kind in ("", unit.kind)
        and (not subject.name or subject.name in (name_key(unit.name), name_key(unit.group)))
    )


def _matching(state: State, subject: Subject, units: Iterable[Unit]) -> Iterator[Unit]:
    for unit in units:
        for each in (unit, *unit.cargo) if subject.name else (unit,):
            if answers_to(each, subject) and all(
                _TRAITS[trait](state, unit if trait == "safe" else each) for trait in subject.traits
            ):
                yield each


def goal_status(state: State, goal: Goal) -> Literal["open", "done", "failed"]:
    """One that can only fail is done when its side wins."""
    if goal.failure_flag in state.flags:
        return "failed"
    won = state.outcome is not None and goal.side in state.outcome.winners
    return "done" if goal.flag in state.flags or (won and not goal.when.alternatives) else "open"

"""Whether a condition holds in a state."""

from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from typing import Literal, NamedTuple, assert_never

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.events import Attacked, Dropped, Event, Moved, Pushed, Unloaded
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.script import ANY_SIDE, Condition, Fact, ScriptGoal, Subject, Trait, name_key
from hexfront.rules.scripting.safety import Safety
from hexfront.rules.state import State


class Walk(NamedTuple):
    """A move, which may be of no hexes or an effect's doing, or a landing, with no `start`."""

    unit: Unit
    start: Cell | None
    cells: tuple[Cell, ...]
    landings: tuple[Unit, ...] = ()
    """The passengers that step off afterwards. Where they land, they enter by themselves."""
    victim: Unit | None = None
    """The unit that it then attacks, as the blow leaves it."""


class TurnStart(NamedTuple):
    """The beginning of a side's turn."""

    side: int
    round: int
    opens_round: bool


Cue = Walk | TurnStart | None
"""What has just happened, for the facts that hold only at a moment."""


def walks_in(events: Iterable[Event]) -> Iterator[Walk]:
    for event in events:
        if isinstance(event, Moved | Pushed | Dropped):
            yield Walk(event.unit, event.path[0], event.path[1:])
        elif isinstance(event, Unloaded):
            yield Walk(event.unit, None, (event.unit.cell,))
        elif isinstance(event, Attacked) and event.attacker and not event.return_fire:
            yield Walk(event.attacker, event.attacker.cell, (), victim=event.target)


def culprits(condition: Condition, state: State, cue: Cue) -> frozenset[int]:
    """The ids of the units that `it` stands for: those that make the condition true.

    The first alternative that holds says which: by its first momentary fact, or else its first
    fact that finds units.
    """
    true = (each for each in condition.alternatives if all(fact_holds(f, state, cue) for f in each))
    facts = [fact for fact in next(true, ()) if fact.finds_units]
    fact = min(facts, key=lambda fact: not fact.momentary, default=None)
    if fact and isinstance(cue, Walk) and fact.momentary:
        return frozenset([(cue.victim if fact.what == "attacked" and cue.victim else cue.unit).id])
    return frozenset(unit.id for unit in units_of(state, fact.subject)) if fact else frozenset()


def holds(condition: Condition, state: State, cue: Cue = None) -> bool:
    return any(
        all(fact_holds(fact, state, cue) for fact in facts) for facts in condition.alternatives
    )


def fact_holds(fact: Fact, state: State, cue: Cue = None) -> bool:
    if state.viewer is not None and hidden_from(state, fact):
        return False
    return (measure(fact, state, cue, most=fact.least) >= fact.least) != fact.negated


def hidden_from(view: State, fact: Fact) -> bool:
    """Whether fog keeps the viewer from knowing that it holds: an army may only seem to be gone."""
    if not view.intel or view.viewer is None:
        return False
    subject = fact.subject
    match fact.what:
        case "round" | "turn" | "flag" | "since" | "points" | "left":
            return False
        case "enters" | "attacked" | "begins":
            return False
        case "funds":
            return not view.allied(fact.side, view.viewer)
        case "count":
            if not fact.negated or subject.buildings:
                return False
            sides = (each.side for each in (subject, subject.near) if each and not each.name)
            return any(side == ANY_SIDE or not view.allied(side, view.viewer) for side in sides)
        case _:
            assert_never(fact.what)


def measure(fact: Fact, state: State, cue: Cue = None, most: int | None = None) -> int:
    """The number that the fact is about. Units are counted no further than `most`."""
    subject = fact.subject
    match fact.what:
        case "round":
            return state.round
        case "turn":
            return state.to_move == fact.side
        case "flag":
            return state.flags.get(fact.flag, 0)
        case "since":
            return state.round - state.flags[fact.flag] if fact.flag in state.flags else -1
        case "funds":
            return state.sides[fact.side or 0].funds
        case "points":
            return state.sides[fact.side or 0].points
        case "count" if subject.buildings:
            return len(sites_of(state, subject))
        case "count":
            return len(list(islice(_matching(state, subject, _placed(state, subject)), most)))
        case "left":
            units = (*state.army.by_id.values(), *(each.unit for each in state.reserves))
            return len(list(islice(_matching(state, subject, units), most)))
        case "enters":
            return _entering(state, subject, cue) if isinstance(cue, Walk) else 0
        case "attacked":
            victim = cue.victim if isinstance(cue, Walk) else None
            there = victim and (subject.cells is None or victim.cell in subject.cells)
            return any(_matching(state, subject, [victim])) if victim and there else 0
        case "begins":
            if not isinstance(cue, TurnStart) or cue.round != fact.least:
                return 0
            return fact.least * (cue.opens_round if fact.side is None else cue.side == fact.side)
        case _:
            assert_never(fact.what)


def _entering(state: State, subject: Subject, walk: Walk) -> int:
    cells = subject.cells or frozenset()
    if walk.start in cells or cells.isdisjoint(walk.cells):
        return 0
    landing = {unit.id for unit in walk.landings if unit.cell in cells}
    return sum(unit.id not in landing for unit in _matching(state, subject, (walk.unit,)))


def sites_of(state: State, subject: Subject) -> list[Cell]:
    """The hexes of the buildings that the subject means."""
    return [
        cell
        for cell, site in state.board.sites.items()
        if subject.kind in ("", site.kind)
        and subject.side in (ANY_SIDE, state.owners.get(cell))
        and (subject.cells is None or cell in subject.cells)
    ]


def units_of(state: State, subject: Subject) -> list[Unit]:
    """The units that the subject means, in no particular order."""
    return list(_matching(state, subject, _placed(state, subject)))


def _placed(state: State, subject: Subject) -> Iterable[Unit]:
    cells, army = subject.cells, state.army
    if cells is None:
        return army.by_id.values()
    if len(cells) < sum(army.counts):
        return filter(None, map(army.at, cells))
    return (unit for unit in army.by_id.values() if unit.cell in cells)


def answers_to(unit: Unit, subject: Subject) -> bool:
    """Whether it has the subject's side, kind and name, wherever and however it is."""
    return (
        subject.side in (ANY_SIDE, unit.side)
        and (subject.kind in ("", unit.kind) or unit.kind in subject.kinds)
        and (subject.ids is None or unit.id in subject.ids)
        and (not subject.name or subject.name in (name_key(unit.name), name_key(unit.group)))
    )


def _matching(state: State, subject: Subject, units: Iterable[Unit]) -> Iterator[Unit]:
    if subject.near:
        others = {host.cell for _, host in _answering(subject.near, _placed(state, subject.near))}
        within = state.board.within
        units = (u for u in units if not others.isdisjoint(within(u.cell, 1, subject.reach)))
    if "safe" not in subject.traits:
        return (each for each, _ in _answering(subject, units))
    safety = Safety.of(state)
    return safety.safe_ones(_answering(subject, safety.less_the_threatened(units)))


def _answering(subject: Subject, units: Iterable[Unit]) -> Iterator[tuple[Unit, Unit]]:
    """Each that fits the subject but for its safety, with itself or the carrier that it is in."""
    side, traits, (least, most) = subject.side, subject.traits, subject.health
    finds_passengers = subject.name or subject.ids
    for unit in units:
        if side in (ANY_SIDE, unit.side):
            for each in (unit, *unit.cargo) if finds_passengers else (unit,):
                fits = answers_to(each, subject) and least <= each.hp <= most
                if fits and all(map(_has, repeat(each), traits)):
                    yield each, unit


def _has(unit: Unit, trait: Trait) -> bool:
    match trait:
        case "acted":
            return unit.acted
        case "hurt":
            return unit.hp < MAX_HP
        case "capturing":
            return unit.capture_progress > 0
        case "loaded":
            return bool(unit.cargo)
        case "safe":
            return True  # it takes the whole board to tell, so `_matching` asks it last
        case _:
            assert_never(trait)


def has_appeared(state: State, goal: ScriptGoal) -> bool:
    return not goal.appears.alternatives or goal.shown_flag in state.flags


def goal_status(state: State, goal: ScriptGoal) -> Literal["open", "done", "failed"]:
    """How an objective stands. One that can only fail is done when its side wins."""
    if goal.failure_flag in state.flags:
        return "failed"
    won = state.outcome is not None and goal.side in state.outcome.winners
    won = won and has_appeared(state, goal)
    return "done" if goal.flag in state.flags or (won and not goal.when.alternatives) else "open"

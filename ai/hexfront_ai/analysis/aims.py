"""The facts on which a script's wins and losses turn, and which way a team wants each to go."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hexfront.rules.army import Unit, holds_vip
from hexfront.rules.board import Cell
from hexfront.rules.ruleset import Movement
from hexfront.rules.script import SINCE, Fact, Subject, Trigger
from hexfront.rules.scripting.facts import answers_to, fact_holds
from hexfront.rules.state import State
from hexfront.rules.victory import sides_in
from hexfront.rules.vocabulary import harms
from hexfront_ai.analysis.passages import Cells, eased_by, has_a_way_round, journeys_of, opens_a_way

Ending = tuple[str, int]
"""Such as ("win", side)."""


class Aim(NamedTuple):
    """A fact about units or buildings, or a round, that leads to a win or a loss."""

    fact: Fact
    ours: bool
    """Whether it would be good for us if it held."""
    last: bool
    """Whether nothing else is lacking."""
    trigger: int
    """The place in `Script.with_goals` of the trigger that asks for it."""
    ending: Ending

    @property
    def more(self) -> bool:
        """Whether we want there to be many of its subject, or its round to come."""
        return self.ours != (self.fact.negated != self.fact.counts_losses)


def aims_in(state: State, side: int) -> list[Aim]:
    """Those that end the battle, and then those that open a way which a side needs."""
    live = _live_triggers(state)
    endings = [(number, ending, True) for number, ending in _endings(state) if number in live]
    aims = list(_aims_of(state, side, live, endings))
    if openers := {number: eased for number, each in live.items() if (eased := eased_by(each))}:
        needed = [
            (number, ("win", each), False)
            for each in sides_in(state)
            for number in _needed_by(state, each, openers, aims)
        ]
        aims += _aims_of(state, side, live, needed)
    return aims


def _live_triggers(state: State) -> dict[int, Trigger]:
    triggers = enumerate(state.scenario.script.with_goals)
    return {n: each for n, each in triggers if each.repeat or n not in state.fired}


def _aims_of(
    state: State, side: int, live: Mapping[int, Trigger], roots: Iterable[tuple[int, Ending, bool]]
) -> Iterator[Aim]:
    """A flag that is not yet set leads on to the triggers that would set it."""
    setters: dict[str, list[int]] = {}
    for number, trigger in live.items():
        for effect in trigger.then:
            if effect.flag and effect.amount > 0:
                setters.setdefault(effect.name, []).append(number)
    followed = set()
    for first, ending, ends in roots:
        ours = state.allied(ending[1], side) == (ending[0] == "win")
        waiting = [(first, ends)]
        for number, last in waiting:
            if (number, ending) in followed:
                continue
            followed.add((number, ending))
            for facts in live[number].when.alternatives:
                lacking = [fact for fact in facts if not fact_holds(fact, state)]
                if any(each.negated and each.what in ("round", "flag") for each in lacking):
                    continue
                for fact in facts:
                    alone = last and all(each is fact for each in lacking)
                    if fact.counts_losses or fact.what in ("count", "left", "enters", "round"):
                        if not (
                            fact.subject.is_fickle or (fact.counts_losses and fact not in lacking)
                        ):
                            yield Aim(fact, ours, alone, number, ending)
                    elif fact.what == "flag" and fact in lacking:
                        alone = alone and state.flags.get(fact.flag, 0) + 1 >= fact.least
                        waiting += [(each, alone) for each in setters.get(fact.flag, ())]
                    elif fact.what == "since" and fact.flag not in state.flags and not fact.negated:
                        timed = (fact.flag, fact.flag.removeprefix(SINCE))
                        waiting += [(each, False) for f in timed for each in setters.get(f, ())]


def _needed_by(
    state: State, side: int, openers: Mapping[int, Cells], aims: Sequence[Aim]
) -> list[int]:
    """The triggers that the side could fire to reach what it must: those that do alone, or all."""
    ours, triggers = state.army.of_side(side), state.scenario.script.with_goals
    usable = {
        number: eased
        for number, eased in openers.items()
        if any(
            all(any(is_meant(unit, f.subject) for unit in ours) for f in facts if f.finds_units)
            for facts in triggers[number].when.alternatives
        )
    }
    wanted = _journeys(state, side, ours, aims) if usable else {}
    if not opens_a_way(state, frozenset[Cell]().union(*usable.values()), wanted):
        return []
    return [n for n, eased in usable.items() if opens_a_way(state, eased, wanted)] or list(usable)


def _journeys(
    state: State, side: int, ours: Sequence[Unit], aims: Sequence[Aim]
) -> dict[Movement, set[tuple[Cell, Cells]]]:
    """Where its units have to get: to an exit, to what is at stake, or else to the enemy."""
    scenario = state.scenario
    exits = frozenset(cell for owner, cell in scenario.objectives.exits if owner == side)
    found = list(journeys_of(state, filter(holds_vip, ours), [exits] * bool(exits)))
    won = (a for a in aims if state.allied(a.ending[1], side) == (a.ending[0] == "win"))
    for subject in (aim.fact.subject for aim in won if aim.fact.what != "round"):
        meant = [unit for unit in state.army if not subject.buildings and is_meant(unit, subject)]
        foes = [frozenset([unit.cell]) for unit in meant if not state.allied(unit.side, side)]
        goers = [unit for unit in meant if unit.side == side] or ours
        found += journeys_of(state, goers, [subject.cells] if subject.cells else foes)
    if not (found or any(each == side for each, _ in scenario.objectives.survive)):
        homes = (
            c for c in scenario.ground.headquarters if not state.allied(state.owners.get(c), side)
        )
        enemies = (unit.cell for unit in state.army if not state.allied(unit.side, side))
        places = [frozenset(each) for each in (homes, enemies)]
        found += journeys_of(state, ours, filter(None, places))
    wanted: dict[Movement, set[tuple[Cell, Cells]]] = {}
    for movement, journey in found:
        wanted.setdefault(movement, set()).add(journey)
    return wanted


def dangers_in(state: State) -> list[Subject]:
    """The places, each with its units, that a known trigger would harm a unit for entering."""
    script, dangers = state.scenario.script, []
    if not any(each.known for each in script.triggers):
        return []
    for trigger in (each for each in _live_triggers(state).values() if each.known):
        struck = [each.subject for each in trigger.then if harms(each)]
        for facts in trigger.when.alternatives:
            for fact in (each for each in facts if each.finds_units and each.subject.cells):
                place = fact.subject.cells or frozenset()
                hits = any(s.ids is not None or place.intersection(s.cells or ()) for s in struck)
                if hits and all(fact_holds(each, state) for each in facts if each is not fact):
                    dangers.append(fact.subject)
    return dangers


def barred_to(state: State, aims: Sequence[Aim], dangers: Iterable[Subject], unit: Unit) -> int:
    """The set of cells that the unit keeps out of.

    Those would lose its side the battle, or else they would harm it and there is a way round.
    """
    barred = 0
    for aim in aims:
        fact, (what, side) = aim.fact, aim.ending
        if fact.what == "enters" and aim.last and not fact.negated:
            cells, loses = (
                fact.subject.cells or (),
                state.allied(side, unit.side) != (what == "win"),
            )
            if loses and unit.cell not in cells and is_meant(unit, fact.subject):
                barred |= sum(1 << cell for cell in cells)
    harmful = [
        s.cells for s in dangers if s.cells and unit.cell not in s.cells and is_meant(unit, s)
    ]
    kind, avoided = state.rules.units[unit.kind], frozenset[Cell]()
    for place in harmful:
        wanted = any(
            a.more and a.fact.subject.cells and a.fact.subject.cells <= place for a in aims
        )
        if not wanted and has_a_way_round(state, kind.movement, avoided | place):
            avoided |= place
    return barred | sum(1 << cell for cell in avoided)


def spared_by(state: State, aims: Iterable[Aim]) -> set[int]:
    """The ids of the enemies that the side to move needs alive."""
    spared: set[int] = set()
    for aim in aims:
        fact, subject = aim.fact, aim.fact.subject
        alive = fact.what in ("count", "left", "flag") and not (subject.cells or subject.buildings)
        if alive and aim.more and (aim.last or aim.ours):
            meant = [unit for unit in state.army if is_meant(unit, subject)]
            if len(meant) <= fewest(state, fact, len(meant)):
                spared.update(u.id for u in meant if not state.allied(u.side, state.to_move))
    return spared


def fewest(state: State, fact: Fact, present: int) -> int:
    """How many of its units there are when one more loss would turn the fact."""
    to_lose = fact.least - state.flags.get(fact.flag, 0)
    return present + 1 - to_lose if fact.counts_losses else fact.least


def is_meant(unit: Unit, subject: Subject) -> bool:
    """A carrier stands in for a passenger that is called by name."""
    return answers_to(unit, subject) or (
        bool(subject.name) and any(answers_to(each, subject) for each in unit.cargo)
    )


def _endings(state: State) -> Iterator[tuple[int, Ending]]:
    for number, trigger in enumerate(state.scenario.script.with_goals):
        for effect in trigger.then:
            if effect.what in ("win", "lose") and not state.sides[effect.side or 0].out:
                yield number, (effect.what, effect.side or 0)

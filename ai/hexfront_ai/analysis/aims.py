"""The facts on which a script's wins and losses turn, and which way a team wants each to go."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexfront.rules.army import Unit
from hexfront.rules.script import Fact, Subject
from hexfront.rules.scripting.facts import answers_to, fact_holds
from hexfront.rules.state import State


class Aim(NamedTuple):
    """A fact about units or buildings, or a round, that leads to a win or a loss."""

    fact: Fact
    ours: bool
    """Whether it would be good for us if it held."""
    last: bool
    """Whether nothing else is lacking."""
    trigger: int
    """The place in `Script.with_goals` of the trigger that asks for it."""
    ending: tuple[str, int]
    """Such as ("win", side)."""

    @property
    def more(self) -> bool:
        """Whether we want the number that it is about to be high."""
        return self.ours != self.fact.negated


def aims_in(state: State, side: int) -> list[Aim]:
    """A flag that is not yet set leads on to the triggers that would set it."""
    triggers, aims = state.scenario.script.with_goals, []
    live = {n: each for n, each in enumerate(triggers) if each.repeat or n not in state.fired}
    setters: dict[str, list[int]] = {}
    for number, trigger in live.items():
        for effect in trigger.then:
            if effect.what in ("set", "add") and effect.amount > 0:
                setters.setdefault(effect.name, []).append(number)
    followed = set()
    for first, ending in _endings(state):
        ours = state.allied(ending[1], side) == (ending[0] == "win")
        waiting = [(first, True)] if first in live else []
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
                    if fact.what == "flag" and fact in lacking:
                        alone = alone and state.flags.get(fact.flag, 0) + 1 >= fact.least
                        waiting += [(each, alone) for each in setters.get(fact.flag, ())]
                    elif fact.what in ("count", "left", "enters", "round"):
                        aims += [Aim(fact, ours, alone, number, ending)] * (not fact.subject.traits)
    return aims


def barred_to(state: State, aims: Iterable[Aim], unit: Unit) -> int:
    """The set of cells that would lose the unit's side the battle if it only passed through."""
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
    return barred


def spared_by(state: State, aims: Iterable[Aim]) -> set[int]:
    """The ids of the enemies that the side to move needs alive."""
    spared: set[int] = set()
    for aim in aims:
        fact, subject = aim.fact, aim.fact.subject
        alive = fact.what in ("count", "left") and subject.cells is None and not subject.buildings
        if alive and aim.more and (aim.last or aim.ours):
            meant = [unit for unit in state.army if is_meant(unit, subject)]
            if len(meant) <= fact.least:
                spared.update(u.id for u in meant if not state.allied(u.side, state.to_move))
    return spared


def is_meant(unit: Unit, subject: Subject) -> bool:
    """A carrier stands in for a passenger that is called by name."""
    return answers_to(unit, subject) or (
        bool(subject.name) and any(answers_to(each, subject) for each in unit.cargo)
    )


def _endings(state: State) -> Iterator[tuple[int, tuple[str, int]]]:
    for number, trigger in enumerate(state.scenario.script.with_goals):
        for effect in trigger.then:
            if effect.what in ("win", "lose") and not state.sides[effect.side or 0].out:
                yield number, (effect.what, effect.side or 0)

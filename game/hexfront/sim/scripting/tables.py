"""Laying out a scenario's script, and how far a state has come in it."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any

import numpy as np

from hexfront.rules import army, script
from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.scenario import Scenario
from hexfront.rules.script import (
    ANY_SIDE,
    ORDERED,
    SINCE,
    Effect,
    Fact,
    Question,
    Subject,
    name_key,
)
from hexfront.rules.script_index import Topic
from hexfront.rules.scripting.facts import hidden_from, sites_of, units_of
from hexfront.rules.scripting.safety import Safety
from hexfront.rules.state import State
from hexfront.sim.ability_tables import AbilityTables, shared_effect_row
from hexfront.sim.compiling.records import Ints, column, table_of
from hexfront.sim.position import NOBODY, REASONS, STANCES, Position
from hexfront.sim.script import (
    ANYONE,
    KINDS_IN_A_WORD,
    NOT_SIMULATED,
    Clause,
    Measure,
    Trait,
    Trigger,
    Verb,
)

_Row = dict[str, Any]


class ScriptTables:
    """A scenario's script as tables, and the numbers that stand for its names and flags.

    The tallies are each trigger's, then each flag's. The abilities share its clauses and lists.
    """

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, triggers = scenario, scenario.script.with_goals
        effects = [each for trigger in triggers for each in trigger.then]
        self._lists: list[int] = []
        self._places: dict[frozenset[Cell], tuple[int, int]] = {}
        self._names: dict[str, int] = {"": 0}
        self.flags: dict[str, int] = {}
        """The tally of each."""
        self.rows: dict[tuple[int, Fact], int] = {}
        """The row of each fact among the clauses, by its trigger's number."""
        self._facts: list[tuple[int, Fact]] = []
        self._effects: list[tuple[int, Effect]] = []
        clauses: list[_Row] = [{}]
        self.triggers = table_of(
            Trigger, [self._trigger(*each, clauses) for each in enumerate(triggers)]
        )
        self._link_the_loose()
        self._list_askers(clauses)
        self.losses = range(len(clauses), len(clauses) + len(scenario.script.losses))
        """The rows that count the destroyed."""
        for flag, whom in scenario.script.losses.items():
            clauses.append(self._subject(whom) | {"flag": self._tally(flag)})
        parts: list[tuple[int, Fact | Effect]] = [*self._facts, *self._effects]
        for row, part in parts:
            if part.subject.near:
                clauses[row] |= {"near": len(clauses), "reach": part.subject.reach}
                clauses.append(self._subject(part.subject.near))
        self._questions: dict[Question, int] = {}
        for question in scenario.script.questions:
            self._questions[question] = len(clauses)
            clauses.append({"flag": self._tally(question.flag), "amount": len(question.options)})
            clauses += ({"flag": self._tally(each.flag)} for each in question.options)
        self.abilities = AbilityTables(scenario, clauses, self._lists)
        self.clauses = table_of(Clause, clauses)
        self.lists: Ints = np.array(self._lists, np.int64)
        subjects = [each.subject for each in effects] + [fact.subject for _, fact in self._facts]
        self.asks_safety = any("safe" in each.traits for each in subjects)
        self.asks_entering = any(fact.what in ("enters", "attacked") for _, fact in self._facts)
        places = (fact.subject.cells or () for _, fact in self._facts if _is_tied(fact))
        self.watched = sorted(set(chain(*places)))

    def tallies(self, state: State) -> Ints:
        """The tallies of this state."""
        triggers = range(len(self._scenario.script.with_goals))
        flags = (state.flags.get(name, 0) for name in self.flags)
        counts = [*map(set(state.fired).__contains__, triggers), *flags]
        return np.array(counts, np.int64)

    def open_question(self, pos: Position) -> int:
        """The row of the one that the side to move has been asked, or 0, which has no answer."""
        ours = (row for each, row in self._questions.items() if each.side == pos.turn.to_move)
        return next((row for row in ours if pos.tallies[pos.clauses[row].flag]), 0)

    def number_of(self, name: str) -> int:
        """The number of a name, or 0 for one that the script does not use."""
        return self._names.get(name_key(name), 0)

    def fill_in(self, state: State, pos: Position, units: Sequence[army.Unit]) -> None:
        """Give a new position the names and counts of this state. `units` are by slot."""
        if not len(pos.triggers):
            return
        column(pos.units, "name")[: len(units)] = [self.number_of(unit.name) for unit in units]
        column(pos.units, "group")[: len(units)] = [self.number_of(unit.group) for unit in units]
        if self.asks_safety:
            safety, hosts = Safety.of(state), column(pos.units, "carrier")
            for slot, unit in enumerate(units):
                pos.units[slot].safe = safety.is_safe(
                    unit if hosts[slot] == NOBODY else units[hosts[slot]]
                )
        ids, cells = {unit.id for unit in units}, set(column(pos.sites, "cell").tolist())
        for row, fact in self._facts:
            pos.clauses[row].hidden = hidden_from(state, fact)
            if fact.what in ("count", "left"):
                pos.clauses[row].left_out = _left_out(state, fact.subject, ids, cells)

    def _number(self, name: str) -> int:
        return self._names.setdefault(name_key(name), len(self._names))

    def _tally(self, flag: str) -> int:
        return self.flags.setdefault(flag, len(self._scenario.script.with_goals) + len(self.flags))

    def _trigger(self, number: int, trigger: script.Trigger, clauses: list[_Row]) -> _Row:
        """The trigger's row. Its facts and effects are added to the clauses."""
        first_fact, index = len(clauses), self._scenario.script_index
        for facts in trigger.when.alternatives:
            shared = {"trigger": number, "end_alternative": len(clauses) + len(facts)}
            for fact in facts:
                self.rows[number, fact] = len(clauses)
                self._facts.append((len(clauses), fact))
                clauses.append(self._fact(fact) | shared)
        first_effect = len(clauses)
        effects = [each for each in trigger.then if each.what not in NOT_SIMULATED]
        self._effects += enumerate(effects, first_effect)
        clauses += map(self._effect, effects)
        return {
            "first_fact": first_fact,
            "first_effect": first_effect,
            "end": len(clauses),
            "name": self._number(trigger.name),
            "repeats": trigger.repeat,
            "uses_it": trigger.uses_it,
            "moves_units": number in index.movers,
            "wins": number in index.wins,
            "fails": number in index.failures,
            "tied": not trigger.repeat and all(map(_is_tied, chain(*trigger.when.alternatives))),
        }

    def _link_the_loose(self) -> None:
        count = len(self.triggers)
        loose = np.append(np.flatnonzero(column(self.triggers, "tied") == 0), count)
        following = loose[np.searchsorted(loose, np.arange(count), side="right")]
        column(self.triggers, "next_loose")[:] = following

    def _list_askers(self, clauses: list[_Row]) -> None:
        """Lead from each effect on a flag or on funds to the facts that ask about that number."""
        askers: dict[Topic, list[int]] = {}
        for row, fact in sorted(self._facts, key=lambda each: each[1].least):
            askers.setdefault((fact.what, fact.flag or fact.side), []).append(row)
        stretches = {}
        for topic, rows in askers.items():
            stretches[topic] = len(self._lists), len(self._lists) + len(rows)
            self._lists += rows
        for row, effect in self._effects:
            topic = ("flag", effect.flag) if effect.flag else (effect.what, effect.side)
            first, end = stretches.get(topic, (0, 0))
            narrow = (effect.flag or effect.what == "funds") and not effect.flag.startswith(SINCE)
            clauses[row] |= {"first_asker": first if narrow else NOBODY, "end_asker": end}

    def _fact(self, fact: Fact) -> _Row:
        row = {"measure": Measure[fact.what.upper()], "side": fact.side or 0, "least": fact.least}
        row |= {"negated": fact.negated, "flag": self._tally(fact.flag) if fact.flag else 0}
        return row | {"finds_units": fact.finds_units} | self._subject(fact.subject)

    def _effect(self, effect: Effect) -> _Row:
        verb, side = Verb[effect.what.upper()], NOBODY if effect.side is None else effect.side
        row = {"verb": verb, "side": side, "amount": effect.amount} | self._subject(effect.subject)
        if effect.group:
            row |= {
                "group": self._number(effect.group),
                "flag": self._tally(ORDERED + effect.group),
            }
        match verb:
            case Verb.SET | Verb.ADD | Verb.STAMP | Verb.ASK:
                return row | {"flag": self._tally(effect.name)}
            case Verb.WIN | Verb.LOSE:
                return row | {"reason": REASONS.index(effect.name)}
            case Verb.ORDER:
                reaches = Measure.LEFT if effect.subject.whole_group else Measure.COUNT
                return row | {"stance": STANCES.index(effect.name), "measure": reaches}
            case Verb.POINTS | Verb.GIVE | Verb.REMOVE:
                return row
            case _:
                first, end = len(self._lists), len(self._lists) + len(effect.place)
                self._lists += effect.place
                place = {"first_place": first, "end_place": end}
                return row | place | shared_effect_row(effect, self._scenario.rules)

    def _subject(self, subject: Subject) -> _Row:
        rules, cells = self._scenario.rules, subject.cells
        if cells is not None and cells not in self._places:
            self._places[cells] = len(self._lists), len(self._lists) + len(cells)
            self._lists += sorted(cells)
        first, end = (NOBODY, NOBODY) if cells is None else self._places[cells]
        kinds = list(rules.buildings if subject.buildings else rules.units)
        traits = sorted({Trait[each.upper()] for each in subject.traits})
        other_kinds = [0, 0]
        for number in (n for n, kind in enumerate(kinds) if kind not in (subject.kinds or kinds)):
            other_kinds[number // KINDS_IN_A_WORD] |= 1 << number % KINDS_IN_A_WORD
        return {
            "first_cell": first,
            "end_cell": end,
            "owner": {ANY_SIDE: ANYONE, None: NOBODY}.get(subject.side, subject.side or 0),
            "kind": kinds.index(subject.kind) if subject.kind and not subject.kinds else NOBODY,
            "other_kinds": other_kinds,
            "is_it": subject.ids is not None,
            "least_hp": subject.health[0],
            "least_lost": MAX_HP - subject.health[1],
            "name": self._number(subject.name),
            "buildings": subject.buildings,
            "trait_count": len(traits),
            "traits": traits + [0] * (len(Trait) - len(traits)),
        }


def _is_tied(fact: Fact) -> bool:
    """Whether an order changes it only by a trigger, or by who stands on one of its hexes."""
    if fact.what == "flag":
        return not fact.counts_losses
    subject = fact.subject
    plain = not (subject.buildings or subject.traits or subject.near or subject.name)
    whole = subject.ids is None and subject.health == Subject().health
    return fact.what == "count" and subject.cells is not None and plain and whole


def _left_out(state: State, subject: Subject, ids: Collection[int], cells: Collection[Cell]) -> int:
    if subject.buildings:
        return sum(cell not in cells for cell in sites_of(state, subject))
    return sum(unit.id not in ids for unit in units_of(state, subject))

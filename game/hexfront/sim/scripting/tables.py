"""Laying out a scenario's script, and how far a state has come in it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, get_args

import numpy as np

from hexfront.rules import army
from hexfront.rules.board import Board, Cell
from hexfront.rules.ground import Ground
from hexfront.rules.legal import attackers_at
from hexfront.rules.scenario import Scenario
from hexfront.rules.script import ANY_SIDE, Effect, Fact, Subject, Trait, name_key
from hexfront.rules.scripting.facts import hidden_from, sites_of, units_of
from hexfront.rules.state import State
from hexfront.sim.compiling.records import Ints, Table, column, table
from hexfront.sim.position import CLASSES, MOVEMENTS, NOBODY, REASONS, STANCES, Position, paint
from hexfront.sim.script import ANYONE, EFFECTS, FACTS, Line


class ScriptTables:
    """The tallies are each trigger's, then each flag's, then each changeable hex's."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, triggers = scenario, scenario.script.with_goals
        effects = [each for trigger in triggers for each in trigger.then]
        painted = [each for each in effects if each.what == "terrain"]
        self.changeable = sorted(
            {cell for each in painted for cell in each.subject.cells or ()}
            - {*scenario.board.sites}
        )
        """The hexes whose ground a trigger can change. They come first in the lists."""
        self._lists = list(self.changeable)
        self._grounds = self._list_grounds(scenario.rules.terrain if painted else ())
        self._places: dict[frozenset[Cell], tuple[int, int]] = {}
        self._names: dict[str, int] = {"": 0}
        self.flags: dict[str, int] = {}
        """The tally of each."""
        self.rows: dict[tuple[int, Fact], int] = {}
        """The line of each fact, by its trigger's number."""
        self._facts: list[tuple[int, Fact]] = []
        lines: list[dict[str, int]] = [{} for _ in triggers]
        for number, trigger in enumerate(triggers):
            first = len(lines)
            for facts in trigger.when.alternatives:
                for place, fact in enumerate(facts):
                    self.rows[number, fact] = len(lines)
                    self._facts.append((len(lines), fact))
                    lines.append(self._fact(fact) | {"opens": not place})
            last = len(lines)
            lines += [self._effect(each) for each in trigger.then if each.what in EFFECTS]
            lines[number] = {"first": first, "last": last, "end": len(lines), "tally": number}
            lines[number] |= {"name": self._number(trigger.name), "repeats": trigger.repeat}
        fields = {name for line in lines for name in line}
        self._lines = table(Line, len(lines), **{f: [e.get(f, 0) for e in lines] for f in fields})
        self.lists: Ints = np.array(self._lists, np.int64)
        subjects = [each.subject for each in effects] + [fact.subject for _, fact in self._facts]
        self._asks_safety = any("safe" in each.traits for each in subjects)

    def lines(self) -> Table[Line]:
        return self._lines.copy()

    def tallies(self, state: State) -> Ints:
        triggers = range(len(self._scenario.script.with_goals))
        flags = (state.flags.get(name, 0) for name in self.flags)
        counts = [*(number in state.fired for number in triggers), *flags]
        return np.array(counts + [0] * len(self.changeable), np.int64)

    def number_of(self, name: str) -> int:
        """0 for one that the script does not use."""
        return self._names.get(name_key(name), 0)

    def fill_in(self, state: State, pos: Position, units: Sequence[army.Unit]) -> None:
        """All that a new position lacks. `units` are by slot."""
        if not len(pos.script):
            return
        for index, cell in enumerate(self.changeable):
            paint(pos, index, self._grounds[str(state.board.terrain[cell])])
        column(pos.units, "name")[: len(units)] = [self.number_of(unit.name) for unit in units]
        column(pos.units, "group")[: len(units)] = [self.number_of(unit.group) for unit in units]
        for slot, unit in enumerate(units if self._asks_safety else ()):
            # Too dear to follow, so it stays as it is now.
            host = unit if pos.units[slot].carrier == NOBODY else units[pos.units[slot].carrier]
            pos.units[slot].safe = not attackers_at(state, host, host.cell)
        ids, cells = {unit.id for unit in units}, set(column(pos.sites, "cell").tolist())
        for row, fact in self._facts:
            pos.script[row].hidden = hidden_from(state, fact)
            if fact.what in ("count", "left"):
                pos.script[row].left_out = _left_out(state, fact.subject, ids, cells)

    def _list_grounds(self, names: Iterable[str]) -> dict[str, int]:
        """For each terrain, its costs and then its covers."""
        starts = {}
        for name in names:
            board = Board(self._scenario.board.layout, {(0, 0): name})
            ground, (cell,) = Ground(board, self._scenario.rules), board.cells
            starts[name] = len(self._lists)
            self._lists += [ground.costs[movement][cell] for movement in MOVEMENTS]
            self._lists += [ground.cover[unit_class][cell] for unit_class in CLASSES]
        return starts

    def _number(self, name: str) -> int:
        return self._names.setdefault(name_key(name), len(self._names))

    def _tally(self, flag: str) -> int:
        return self.flags.setdefault(flag, len(self._scenario.script.with_goals) + len(self.flags))

    def _fact(self, fact: Fact) -> dict[str, Any]:
        line = {"what": FACTS.index(fact.what), "side": fact.side or 0, "amount": fact.least}
        line |= {"negated": fact.negated, "tally": self._tally(fact.flag) if fact.flag else 0}
        return line | self._subject(fact.subject)

    def _effect(self, effect: Effect) -> dict[str, int]:
        line = {"what": len(FACTS) + EFFECTS.index(effect.what), "amount": effect.amount}
        line["side"] = NOBODY if effect.side is None else effect.side
        match effect.what:
            case "set" | "add":
                line["tally"] = self._tally(effect.name)
            case "win" | "lose":
                line["amount"] = REASONS.index(effect.name)
            case "terrain":
                line["amount"] = self._grounds[effect.name]
            case "order":
                line["amount"] = STANCES.index(effect.name)
        return line | self._subject(effect.subject)

    def _subject(self, subject: Subject) -> dict[str, int]:
        rules, cells = self._scenario.rules, subject.cells
        if cells is not None and cells not in self._places:
            self._places[cells] = len(self._lists), len(self._lists) + len(cells)
            self._lists += sorted(cells)
        first, last = (NOBODY, NOBODY) if cells is None else self._places[cells]
        kinds = list(rules.buildings if subject.buildings else rules.units)
        return {
            "first": first,
            "last": last,
            "owner": {ANY_SIDE: ANYONE, None: NOBODY}.get(subject.side, subject.side or 0),
            "kind": kinds.index(subject.kind) if subject.kind else NOBODY,
            "name": self._number(subject.name),
            "buildings": subject.buildings,
            "traits": sum(1 << get_args(Trait).index(each) for each in set(subject.traits)),
        }


def _left_out(state: State, subject: Subject, ids: Collection[int], cells: Collection[Cell]) -> int:
    if subject.buildings:
        return sum(cell not in cells for cell in sites_of(state, subject))
    return sum(unit.id not in ids for unit in units_of(state, subject))

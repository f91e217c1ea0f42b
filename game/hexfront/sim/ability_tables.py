"""Laying out a rule set's abilities, powers and bonuses, and what they have left on a state."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from hexfront.rules import army
from hexfront.rules.repertoire import MERGE, Grant
from hexfront.rules.roster import is_among
from hexfront.rules.ruleset import Bonus, RuleSet
from hexfront.rules.scenario import Scenario
from hexfront.rules.script import Effect
from hexfront.rules.state import State
from hexfront.rules.vocabulary import form_of
from hexfront.sim.circumstances import FIRST_PERK, FIRST_WEATHER, circumstances_of, vary
from hexfront.sim.compiling.records import Table, column, table_of
from hexfront.sim.position import NOBODY, Position, Unit
from hexfront.sim.repertoire import DIGITS, AbilityRow, BonusRow, Occasion, Target, digit_of
from hexfront.sim.script import ActsOn, Verb, Whom

Row = dict[str, Any]


def ability_names(rules: RuleSet) -> list[str]:
    """Those of all that can be used, the choices of perks included. Their places number them."""
    written = (key.rpartition(".")[2] for key, _ in rules.written_abilities())
    return list(dict.fromkeys([*written, *[MERGE] * rules.army.merge, *rules.perks]))


def shared_effect_row(effect: Effect, rules: RuleSet) -> Row:
    """The fields of a clause that a shared effect has, whoever's it is."""
    form = form_of(effect)
    return {
        "verb": Verb[effect.what.upper()],
        "amount": effect.amount,
        "acts_on": ActsOn[form.acts_on.upper()],
        "named": rules.names_in(form.names).index(effect.name) if form.names else 0,
    }


class AbilityTables:
    """A scenario's abilities and bonuses as tables. Their effects and lists are added to those
    of its script."""

    def __init__(self, scenario: Scenario, clauses: list[Row], lists: list[int]) -> None:
        self._scenario, self._rules = scenario, scenario.rules
        self._clauses, self._lists = clauses, lists
        self._stretches: dict[tuple[Effect, ...], tuple[int, int]] = {}
        self._flags: dict[tuple[bool, ...], int] = {}
        self._variants: dict[tuple[int, int], Any] = {}
        self.names = ability_names(self._rules)
        self.rows: dict[tuple[int, str], dict[str, int]] = {}
        """By side and kind, the row of each ability."""
        rows: list[Row] = []
        for side, repertoire in enumerate(scenario.repertoires):
            for kind, grants in repertoire.items():
                self.rows[side, kind] = {name: row for row, name in enumerate(grants, len(rows))}
                rows += (self._ability(*each) for each in enumerate(grants.items()))
        self.abilities: Table[AbilityRow] = table_of(AbilityRow, rows)
        self.bonuses: Table[BonusRow] = table_of(BonusRow, list(self._bonuses()))
        officers = map(scenario.officer, range(len(scenario.officers)))
        self.powers = [self._effects(each.power.effects if each else ()) for each in officers]
        """By side, the stretch of the clauses that its power's effects are."""

    @cached_property
    def verbs(self) -> set[str]:
        """Those of every effect that an ability or a power has."""
        return {effect.what for effects in self._stretches for effect in effects}

    def _ability(self, place: int, named: tuple[str, Grant]) -> Row:
        name, (ability, perk, rank) = named
        first, end = self._effects(ability.effects)
        nearest, farthest = (0, 0) if ability.target == "self" else ability.range
        rules = self._rules
        grounds = (
            each in ability.on or not ability.on for each in (*rules.terrain, *rules.buildings)
        )
        same = ("area", "cost", "uses", "recharge", "stationary", "hostile")
        return {key: getattr(ability, key) for key in same} | {
            "number": self.names.index(name),
            "occasion": Occasion[ability.when.upper()],
            "target": Target[ability.target.upper()],
            "nearest": nearest,
            "farthest": farthest,
            "affects": self._kinds(ability.affects),
            "grounds": self._listed(grounds),
            "digit": 0 if rank else place,
            "perk": self._perk_bits([perk] if perk else []),
            "rank": rank,
            "rivals": self._perk_bits(rules.ranks[rank - 1].perks if rank else []),
            "first_effect": first,
            "end": end,
        }

    def _effects(self, effects: tuple[Effect, ...]) -> tuple[int, int]:
        if effects not in self._stretches:
            self._stretches[effects] = len(self._clauses), len(self._clauses) + len(effects)
            self._clauses += (
                shared_effect_row(each, self._rules)
                | {
                    "whom": Whom[each.whom.upper() or "ALL"],
                    "among": self._kinds(each.among or ["all"]),
                }
                for each in effects
            )
        return self._stretches[effects]

    def _bonuses(self) -> Iterable[Row]:
        rules = self._rules
        held: list[tuple[int, Bonus]] = [*enumerate(rules.statuses.values())]
        held += enumerate(rules.perks.values(), FIRST_PERK)
        for bit, weather in enumerate(rules.weather.values(), FIRST_WEATHER):
            held += ((bit, bonus) for bonus in weather.bonuses)
        for bit, bonus in held:
            same = {key: getattr(bonus, key, 0) for key in BonusRow.__annotations__}
            yield same | {
                "needs": 1 << bit,
                "among": self._kinds(bonus.units),
                "reach": bonus.range,
            }

    def _perk_bits(self, perks: Iterable[str]) -> int:
        return sum(1 << list(self._rules.perks).index(each) for each in perks)

    def _kinds(self, words: Sequence[str]) -> int:
        return self._listed(is_among(name, kind, words) for name, kind in self._rules.units.items())

    def _listed(self, flags: Iterable[bool]) -> int:
        """Where the lists have these flags; NOBODY if all are set."""
        if all(listed := tuple(flags)):
            return NOBODY
        if listed not in self._flags:
            self._flags[listed] = len(self._lists)
            self._lists += listed
        return self._flags[listed]

    def fill_in(self, state: State, pos: Position, units: Sequence[army.Unit]) -> None:
        """Give a new position's units their statuses, perks and the like. `units` are by slot."""
        rules = self._rules
        column(pos.units, "numbers")[:] = column(pos.units, "kind")
        if not (rules.has_abilities or rules.varies or rules.has_upkeep):
            return
        column(pos.units, "shots")[: len(units)] = [unit.shots for unit in units]
        column(pos.units, "dug")[: len(units)] = [unit.dug for unit in units]
        for slot, unit in enumerate(units):
            row = pos.units[slot]
            if unit.perks or unit.statuses or unit.used or unit.waits:
                self._write(state, unit, row)
            plain = not (unit.perks or unit.statuses or unit.shots or pos.turn.weather)
            if not plain and (bits := int(circumstances_of(pos, row))):
                # As `refresh`, which is slow in plain Python.
                row.numbers, key = pos.game.roster_rows + slot, (int(row.kind), bits)
                if key not in self._variants:
                    vary(pos, *key, row.numbers)
                    self._variants[key] = pos.kinds[row.numbers :][:1].copy()[0]
                pos.kinds[row.numbers] = self._variants[key]

    def _write(self, state: State, unit: army.Unit, row: Unit) -> None:
        digits = {name: 6 * place for place, name in enumerate(self.rows[unit.side, unit.kind])}
        row.perks = self._perk_bits(unit.perks)
        row.used = sum(count << digits[name] for name, count in unit.used)
        row.waits = sum(max(0, ready - state.round) << digits[name] for name, ready in unit.waits)
        for name, until in unit.statuses:
            field, place = divmod(list(self._rules.statuses).index(name), DIGITS)
            row.statuses[field] += max(0, until - state.clock) << 6 * place

    def read(self, row: Unit, kind: str, round_number: int, clock: int) -> Row:
        """The fields of the rules' unit that `fill_in` writes."""
        rules, names = self._rules, [*self.rows[row.side, kind]][:DIGITS]

        def unpacked(names: Iterable[str], fields: Sequence[int], since: int) -> object:
            digits = (digit_of(int(each), place) for each in fields for place in range(DIGITS))
            return tuple(sorted((n, since + d) for n, d in zip(names, digits, strict=False) if d))

        return {
            "perks": tuple(sorted(n for bit, n in enumerate(rules.perks) if row.perks >> bit & 1)),
            "statuses": unpacked(rules.statuses, row.statuses, clock),
            "used": unpacked(names, [row.used], 0),
            "waits": unpacked(names, [row.waits], round_number),
            "shots": int(row.shots),
            "dug": int(row.dug),
        }

"""Warnings of conditions that can never hold. Where there is any doubt, there is no warning."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from math import inf

from msgspec.structs import replace

from hexfront.authoring.battlefield.access import Access
from hexfront.authoring.battlefield.script_advice import Sources
from hexfront.rules.army import Unit
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.script import ANY_SIDE, Condition, Fact, ScriptGoal, Subject
from hexfront.rules.scripting.facts import answers_to, sites_of
from hexfront.rules.state import State

Bound = tuple[float, str]
"""The most that a number can ever be, and why."""
_UNBOUNDED: Bound = inf, ""
_MOST_PAIRED = 40


def never_true(state: State, sources: Sources, declared: Collection[str]) -> Iterator[str]:
    """`declared` are the flags that the map says it may be given."""
    if not sources or not state.opening_turn:
        return
    bounds = _Bounds(state, declared)
    for part, piece in sources.items():
        conditions = part.conditions if isinstance(part, ScriptGoal) else {"when": part.when}
        for name, condition in conditions.items():
            reasons = [bounds.why_never(facts, condition) for facts in condition.alternatives]
            if reasons and all(reasons):
                yield (
                    f'The "{name}" of the {piece} can never hold: '
                    f"{'; '.join(dict.fromkeys(reasons))}."
                )


class _Bounds:
    """How high the numbers that facts are about could ever get."""

    def __init__(self, state: State, declared: Collection[str]) -> None:
        self._state, self._declared = state, declared
        self._script, self._access = state.scenario.script, Access(state)
        self._effects = list(self._script.effects)
        self._everyone = [each for unit in self._access.units for each in (unit, *unit.cargo)]
        self._known: dict[Fact, Bound] = {}

    def why_never(self, facts: Sequence[Fact], condition: Condition) -> str:
        """Empty if these facts might all hold at once."""
        words = dict(zip(condition.facts, condition.wordings, strict=True))
        for a, b in combinations(facts[:_MOST_PAIRED], 2):
            if _exclusive(a, b) or _exclusive(b, a):
                return f'"{words[a]}" and "{words[b]}" are never true together'
        for fact in facts:
            if fact.negated and fact.what != "since" and fact.least <= (fact.what == "round"):
                return f'"{words[fact]}" asks for less than there can be'
            if not fact.negated:
                if fact not in self._known:
                    self._known[fact] = self._most(fact)
                most, why = self._known[fact]
                if most < fact.least:
                    return f'"{words[fact]}" is never true, since {why}'
        return ""

    def _most(self, fact: Fact) -> Bound:
        if fact.what == "round" and (last := self._state.scenario.round_limit):
            return last, f"the battle ends with round {last}"
        if fact.counts_losses or fact.what == "attacked":
            return self._most_units(replace(fact, subject=replace(fact.subject, cells=None)))
        if fact.what == "flag":
            return self._highest_flag(fact.flag)
        if fact.what == "points" and not any(site.key for site in self._state.board.sites.values()):
            scored = any(each.what == "points" for each in self._effects)
            most = inf if scored else self._state.sides[fact.side or 0].points
            return most, "nothing on the map scores points"
        if fact.what in ("count", "enters"):
            subject = fact.subject
            return self._most_sites(subject) if subject.buildings else self._most_units(fact)
        return _UNBOUNDED

    def _highest_flag(self, flag: str) -> Bound:
        """A flag that nothing sets has a warning of its own."""
        changes = [
            (effect, trigger.repeat)
            for trigger in self._script.with_goals
            for effect in trigger.then
            if effect.flag == flag and effect.amount > 0
        ]
        if flag in self._declared or not changes:
            return _UNBOUNDED
        most: float = max((each.amount for each, _ in changes if each.what == "set"), default=0)
        most += sum(inf if again else each.amount for each, again in changes if each.what == "add")
        counts = any(each.what == "add" for each, _ in changes)
        remedy = "" if counts else f'. "set" does not count up, and "add {flag} 1" does'
        return most, f"the triggers raise that flag to {most} at most{remedy}"

    def _most_sites(self, subject: Subject) -> Bound:
        count = len(sites_of(self._state, replace(subject, side=ANY_SIDE)))
        return count, f"the map has only {count} such building{'s' * (count != 1)}"

    def _most_units(self, fact: Fact) -> Bound:
        state, subject = self._state, fact.subject
        least, most = subject.health
        if least > most or (most < 1 and fact.what != "attacked"):
            return 0, "no unit has such hp"
        spawns = (e for e in self._effects if e.what == "spawn")
        made = (Unit(0, e.name, e.side or 0, 0, group=e.group) for e in spawns)
        if state.rules.has_abilities or any(answers_to(unit, subject) for unit in made):
            return _UNBOUNDED
        gifts = [e.side for e in self._effects if e.what == "give" and not e.subject.buildings]
        if subject.side in gifts or (gifts and subject.side == ANY_SIDE):
            return _UNBOUNDED
        units = [unit for unit in self._everyone if answers_to(unit, subject)]
        bought = [] if subject.name else list(self._for_sale(subject))
        if not bought and len(units) < fact.least:
            return len(units), _how_many(subject, len(units))
        kinds = {(unit.side, unit.kind) for unit in (*units, *bought)}
        stats = [state.rules.units[kind] for _, kind in kinds]
        if "capturing" in subject.traits and not any(kind.captures for kind in stats):
            return 0, "no such unit can capture"
        if "loaded" in subject.traits and not any(kind.capacity for kind in stats):
            return 0, "no such unit can carry another"
        rides = subject.name and any(self._access.has_carrier(side) for side, _ in kinds)
        shifted = any(each.what in ("drop", "push", "pull") for each in self._effects)
        if subject.cells is None or rides or shifted:  # a name finds a passenger in its carrier
            return _UNBOUNDED
        room = sum(
            any(self._access.gets_to(side, kind, cell) for side, kind in kinds)
            or any(unit.cell == cell for unit in units)
            for cell in subject.cells
        )
        if room:
            return room, f"there is room there for only {room}"
        return 0, "no such unit can get there"

    def _for_sale(self, subject: Subject) -> Iterator[Unit]:
        for side, kinds in self._access.for_sale.items():
            for kind in kinds:
                if answers_to(unit := Unit(0, kind, side, 0), subject):
                    yield unit


def _how_many(subject: Subject, count: int) -> str:
    have = f"only {count}" if count else "none"
    if subject.name:
        return f"the map has {have} of that name"
    owner = "the map" if subject.side in (None, ANY_SIDE) else SIDE_NAMES[subject.side or 0]
    return f"{owner} has {have}, and no more can be built or arrive"


def _exclusive(a: Fact, b: Fact) -> bool:
    """Whether the second cannot hold while the first does."""
    if a.negated:
        return False
    if a.what == b.what == "turn" and not b.negated:
        return a.side != b.side
    # What is on the board is also left.
    same = a.what == b.what or (a.what, b.what) == ("count", "left")
    alike = (a.side, a.flag, a.subject) == (b.side, b.flag, b.subject)
    return same and alike and b.negated and b.least <= a.least

"""A map's script as flat data: facts that are read from a state, and effects that change it.

docs/triggers.md has the language, `hexfront.script_parser` reads it and `scripting/` runs it.
Names of units, regions and flags are kept folded, and every part keeps the words that it was
read from.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules.board import Cell
from hexfront.spelling import fold

ANY_SIDE = -1
QUOTES = '"“”„«»'
_FIRST_STOP = re.compile(f"^patrol ((?:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|[^{QUOTES}])+?), (.*)")
Trait = Literal["acted", "hurt", "capturing", "loaded", "safe"]
Measure = Literal["round", "turn", "flag", "funds", "points", "count", "left", "enters", "begins"]


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A script's name as it is stored: folded, and with ß as ss, so that either spelling fits.

    `fold` itself must keep the ß, since a kind or a mission is stored and shown by its folded name.
    """
    return fold(name).casefold()


class Region(Struct, frozen=True):
    """A named set of hexes."""

    name: str
    cells: frozenset[Cell]


class Subject(Struct, frozen=True):
    """Which units, or buildings, are meant. What is left empty narrows nothing."""

    side: int | None = ANY_SIDE
    """None is neutral."""
    kind: str = ""
    name: str = ""
    """A unit's own or its group's. Only this finds passengers, who are where their carrier is."""
    buildings: bool = False
    cells: frozenset[Cell] | None = None
    region: str = ""
    traits: tuple[Trait, ...] = ()


class Fact(Struct, frozen=True):
    """The claim that some number is at least `least` or, if `negated`, that it is not."""

    what: Measure
    """`count` is of the subject on the board; `left` adds those yet to arrive. The last two hold
    only at a moment: as the subject moves into its cells, and as round `least` (for `side`) begins.
    """
    least: int = 1
    negated: bool = False
    side: int | None = None
    flag: str = ""
    subject: Subject = Subject()

    @property
    def momentary(self) -> bool:
        """Whether it is about something that happens, and not about how things stand."""
        return self.what in ("enters", "begins")


class Condition(Struct, frozen=True):
    """Alternatives, each a list of facts. It holds if all the facts of any one of them do."""

    alternatives: tuple[tuple[Fact, ...], ...] = ()
    text: str = ""
    wordings: tuple[str, ...] = ()
    """Each of `facts` as it was written, if it was."""

    @property
    def facts(self) -> Iterator[Fact]:
        return (fact for facts in self.alternatives for fact in facts)


class Duty(Struct, frozen=True):
    """Orders for the AI. The rules keep a patrol's place in its round, and enforce nothing."""

    what: Literal["go", "defend", "protect", "hunt", "patrol"]
    places: tuple[frozenset[Cell], ...] = ()
    """One, or for a patrol each stop in turn."""
    subject: Subject = Subject()
    """Whom to protect or hunt."""
    text: str = ""

    def onward(self) -> "Duty":
        """A patrol whose first stop has become its last."""
        text = _FIRST_STOP.sub(r"patrol \2, \1", self.text)
        return replace(self, places=(*self.places[1:], self.places[0]), text=text)


class Portrait(Struct, frozen=True):
    """A kind of unit in a side's colours, a picture, or an officer."""

    kind: str | None = None
    side: int | None = None
    png: bytes = b""
    officer: str | None = None


SharedVerb = Literal[
    "heal", "damage", "strike", "destroy", "push", "pull", "drop", "ready", "resupply", "status",
    "merge", "learn", "terrain", "smoke", "mine", "sweep", "wreck", "spawn", "funds", "weather",
]  # fmt: skip
"""The effects that abilities and powers have too. `vocabulary.py` says how each is written."""
Verb = Literal[
    SharedVerb, "points", "set", "add", "win", "lose", "reveal", "say", "give", "remove", "order",
    "settle",
]  # fmt: skip
Whom = Literal["", "self", "friends", "enemies", "all"]


class Effect(Struct, frozen=True):
    """One thing that a trigger, an ability or a power does."""

    what: Verb
    side: int | None = None
    amount: int = 0
    """What is added or set. For `settle`, the number of the objective."""
    name: str = ""
    """The flag, terrain, kind, status, weather, speaker or stance, or why a side wins or loses."""
    subject: Subject = Subject()
    """Whom a trigger acts on. For an effect on hexes and for a message, only its cells count."""
    speech: str = ""
    portrait: Portrait | None = None
    duty: Duty | None = None
    text: str = ""
    place: tuple[Cell, ...] = ()
    """The hexes onto which a trigger drops units, or the one from which it pushes them."""
    whom: Whom = ""
    """Whom an ability or a power acts on, of the units that it reaches."""
    among: tuple[str, ...] = ()
    """If there are any, only these kinds and groups of them."""

    @property
    def flag(self) -> str:
        """The flag that it changes, if any."""
        return self.name if self.what in ("set", "add") else ""

    @property
    def decides(self) -> bool:
        """Whether it is part of how the battle is won and lost, which every side may know."""
        return self.what in ("win", "lose", "settle")


class Trigger(Struct, frozen=True):
    """A condition, and the effects that follow when it holds."""

    name: str
    when: Condition
    then: tuple[Effect, ...]
    cell: Cell = 0
    repeat: bool = False
    secret: bool = False
    told: tuple[int, int] | None = None
    """For a message that is set off by entering: its (side, number)."""


class ScriptGoal(Struct, frozen=True):
    """An objective. Whether it is done or has failed is kept in two flags."""

    name: str
    text: str
    side: int
    when: Condition
    fails: Condition = Condition()
    bonus: bool = False
    cell: Cell = 0

    @property
    def flag(self) -> str:
        return name_key(self.name)

    @property
    def failure_flag(self) -> str:
        return f"{self.flag}_failed"

    @property
    def required(self) -> bool:
        """Whether its side must bring something about, and not merely avoid it."""
        return bool(self.when.alternatives) and not self.bonus


class Script(Struct, frozen=True, dict=True):
    """A map's regions, triggers and objectives."""

    LARGEST: ClassVar[int] = 2000
    """The limit on `size`, since every command looks at every condition."""

    regions: tuple[Region, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    goals: tuple[ScriptGoal, ...] = ()
    pictures: tuple[tuple[str, bytes], ...] = ()
    """Each portrait's file name, as written, and its PNG."""

    def __bool__(self) -> bool:
        return bool(self.regions or self.triggers or self.goals)

    @property
    def effects(self) -> Iterator[Effect]:
        return (effect for trigger in self.triggers for effect in trigger.then)

    @property
    def size(self) -> int:
        """How many facts and effects it has. A trigger with none counts as one."""
        conditions = [each.when for each in self.triggers]
        conditions += [each for goal in self.goals for each in (goal.when, goal.fails)]
        facts = sum(len(facts) for each in conditions for facts in each.alternatives)
        return facts + sum(len(each.then) or 1 for each in self.triggers)

    @cached_property
    def with_goals(self) -> tuple[Trigger, ...]:
        """The map's own triggers, then those that its objectives come to."""
        return (*self.triggers, *_goal_triggers(self.goals))

    @cached_property
    def tasked_sides(self) -> frozenset[int]:
        """The sides that have a required objective."""
        return frozenset(goal.side for goal in self.goals if goal.required)

    @cached_property
    def public_flags(self) -> frozenset[str]:
        """The flags on which an objective or an open way to win or lose depends."""
        needs: dict[str, list[str]] = {}  # by flag; under "", what the deciding effects need
        for trigger in (each for each in self.with_goals if not each.secret):
            for effect in (each for each in trigger.then if each.decides or each.flag):
                needs.setdefault(effect.flag, []).extend(f.flag for f in trigger.when.facts)
        flags = set[str]()
        waiting = ["", *(flag for goal in self.goals for flag in (goal.flag, goal.failure_flag))]
        while waiting:
            flags.add(flag := waiting.pop())
            waiting += needs.pop(flag, ())
        return frozenset(flags - {""})

    @cached_property
    def public_numbers(self) -> dict[int, int]:
        """The place in `public.with_goals` of each trigger that is there, by its place here."""
        triggers = enumerate(self.with_goals)
        kept = (number for number, each in triggers if _open_effects(each, self.public_flags))
        return {number: place for place, number in enumerate(kept)}

    @cached_property
    def public(self) -> "Script":
        """What every side knows: how the battle is won and lost, and no more."""
        triggers = tuple(
            replace(each, then=effects)
            for each in self.triggers
            if (effects := _open_effects(each, self.public_flags))
        )
        conditions = [each.when for each in triggers]
        conditions += [each for goal in self.goals for each in (goal.when, goal.fails)]
        named = {fact.subject.region for each in conditions for fact in each.facts}
        regions = tuple(each for each in self.regions if name_key(each.name) in named)
        return Script(regions, triggers, self.goals)


def _open_effects(trigger: Trigger, flags: frozenset[str]) -> tuple[Effect, ...]:
    effects = () if trigger.secret else trigger.then
    return tuple(effect for effect in effects if effect.decides or effect.flag in flags)


def _goal_triggers(goals: tuple[ScriptGoal, ...]) -> Iterator[Trigger]:
    for number, goal in enumerate(goals):
        still_open = tuple(Fact("flag", 1, True, flag=f) for f in (goal.flag, goal.failure_flag))
        for condition, flag in ((goal.fails, goal.failure_flag), (goal.when, goal.flag)):
            effects = [Effect("set", amount=1, name=flag), Effect("settle", goal.side, number)]
            if flag == goal.failure_flag and not goal.bonus:
                effects.append(Effect("lose", goal.side, name="failed"))
            if condition.alternatives:
                when = Condition(tuple((*still_open, *each) for each in condition.alternatives))
                yield Trigger("", when, tuple(effects))
    needed = [goal for goal in goals if goal.required]
    for side in sorted({goal.side for goal in needed}):
        done = tuple(Fact("flag", flag=goal.flag) for goal in needed if goal.side == side)
        yield Trigger("", Condition((done,)), (Effect("win", side, name="objectives"),))

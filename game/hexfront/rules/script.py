"""A map's script as flat data: facts that are read from a state, and effects that change it.

docs/triggers.md has the language, `hexfront.script_parser` reads it and `scripting/` runs it.
Names of units, regions and flags are kept folded, and every part keeps the words that it was
read from.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP
from hexfront.spelling import fold

ANY_SIDE = -1
QUOTES = '"“”„«»'
_FIRST_STOP = re.compile(f"^patrol ((?:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|[^{QUOTES}])+?), (.*)")
Trait = Literal["acted", "hurt", "capturing", "loaded", "safe"]
Measure = Literal[
    "round", "turn", "flag", "since", "funds", "points", "count", "left", "enters", "attacked",
    "begins",
]  # fmt: skip
MOST_OPTIONS = 4

IMPLIED = "@"
"""Begins the name of each flag that the game keeps for a script, unasked."""
SINCE, LOST, ORDERED = "@since_", "@lost_", "@order_"
"""Those for the round of a firing, a count of destroyed units, and a group's last order."""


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
    kinds: tuple[str, ...] = ()
    """If `kind` is a class, such as foot, its members."""
    health: tuple[int, int] = (0, MAX_HP)
    """The least and the most hp."""
    near: "Subject | None" = None
    """Other units, of which one must be within `reach`."""
    reach: int = 0
    """Without `near`, it only says how far `cells` spread round the place that was named."""
    ids: frozenset[int] | None = None
    """For `it`. It is empty until the trigger fires, and finds passengers as a name does."""

    @property
    def whole_group(self) -> str:
        """Its name, if nothing narrows that."""
        return self.name if self == Subject(name=self.name) else ""

    @property
    def is_fickle(self) -> bool:
        """Whether it turns on how a unit is just now, beyond where it is, or how safely."""
        traits = set(self.traits) - ({"safe"} if self.cells else set())
        return bool(traits or self.near) or self.health != (0, MAX_HP)


class Fact(Struct, frozen=True):
    """The claim that some number is at least `least` or, if `negated`, that it is not."""

    what: Measure
    """`count` is of the subject on the board; `left` adds those yet to arrive. `since` is the
    rounds since the one that `flag` holds. The last three hold only at a moment: as the subject
    moves into its cells or is attacked, and as round `least` (for `side`) begins.
    """
    least: int = 1
    negated: bool = False
    side: int | None = None
    flag: str = ""
    subject: Subject = Subject()

    @property
    def momentary(self) -> bool:
        """Whether it is about something that happens, and not about how things stand."""
        return self.what in ("enters", "attacked", "begins")

    @property
    def counts_losses(self) -> bool:
        """Whether its flag counts those of its subject that have been destroyed."""
        return self.flag.startswith(LOST)

    @property
    def finds_units(self) -> bool:
        """Whether units make it true, which `it` can then stand for."""
        about_units = self.what in ("count", "enters", "attacked") and not self.subject.buildings
        return about_units and not self.negated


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
    "fog", "ask", "settle", "stamp",
]  # fmt: skip
Whom = Literal["", "self", "friends", "enemies", "all"]


class Choice(NamedTuple):
    """One answer to a question."""

    flag: str
    text: str


class Question(Struct, frozen=True):
    """A choice in dialogue, which one side makes in its turn."""

    side: int
    speaker: str
    text: str
    options: tuple[Choice, ...]
    portrait: Portrait | None = None

    @property
    def flag(self) -> str:
        """The one that is set while it waits for its answer."""
        words = "|".join([self.text, *(word for option in self.options for word in option)])
        return f"{IMPLIED}asked_{self.side}_{crc32(words.encode()):08x}"

    def effects_of(self, option: int) -> tuple["Effect", ...]:
        """Its flag is set, and those of the other answers are cleared."""
        flags = enumerate(each.flag for each in self.options)
        chosen = (Effect("set", amount=int(place == option), name=flag) for place, flag in flags)
        return (Effect("set", name=self.flag), *chosen)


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
    onto: str = ""
    """The region that `place` is, if any."""
    group: str = ""
    """That of the units which a trigger spawns."""
    eases: bool = False
    """Whether a trigger makes ground that all land units can cross, which every side may know."""
    question: Question | None = None

    @property
    def flag(self) -> str:
        """The flag that it changes, if any."""
        return self.name if self.what in ("set", "add", "stamp", "ask") else ""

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
    known: bool = False
    """Whether every side knows what it does to the battle."""

    @property
    def uses_it(self) -> bool:
        subjects = (each for effect in self.then for each in (effect.subject, effect.subject.near))
        return any(each and each.ids is not None for each in subjects)


class ScriptGoal(Struct, frozen=True):
    """An objective. Whether it is done or has failed is kept in two flags."""

    name: str
    text: str
    side: int
    when: Condition
    fails: Condition = Condition()
    bonus: bool = False
    cell: Cell = 0
    appears: Condition = Condition()
    """If there is one, the objective is hidden and cannot be settled until this has held."""

    @property
    def conditions(self) -> dict[str, Condition]:
        """By the names of their properties."""
        return {"when": self.when, "fails": self.fails, "appears": self.appears}

    @property
    def flags(self) -> tuple[str, ...]:
        return self.flag, self.failure_flag, self.shown_flag

    @property
    def shown_flag(self) -> str:
        return f"{IMPLIED}shown_{self.flag}"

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

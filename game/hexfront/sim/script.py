"""A script as two tables: its triggers, and the clauses that are their facts and effects."""

from enum import IntEnum
from typing import Annotated, get_args

from hexfront.rules import script
from hexfront.sim.compiling.records import Record

MOST_CARGO = 4
SHIFT = 1 + MOST_CARGO
"""The cue of a unit that an effect has moved. A command's move is 0, and its landings follow."""
ANYONE = -2
"""As an owner, for whom NOBODY is neutral."""
KINDS_IN_A_WORD = 50
NOT_SIMULATED = frozenset({"say", "reveal", "fog", "settle", "begins"})
"""The rules' verbs and facts that bear only on what players are told, and so have no case here."""


class Measure(IntEnum):
    """What a fact is about. Each has the name of one of the rules' facts."""

    ROUND = 0
    TURN = 1
    FLAG = 2
    FUNDS = 3
    POINTS = 4
    COUNT = 5
    LEFT = 6
    ENTERS = 7
    ATTACKED = 8
    SINCE = 9


class Verb(IntEnum):
    """What an effect does. Each has the name of one of the rules' verbs."""

    FUNDS = 0
    POINTS = 1
    SET = 2
    ADD = 3
    WIN = 4
    LOSE = 5
    TERRAIN = 6
    GIVE = 7
    REMOVE = 8
    DESTROY = 9
    ORDER = 10
    HEAL = 11
    DAMAGE = 12
    STRIKE = 13
    PUSH = 14
    PULL = 15
    DROP = 16
    READY = 17
    RESUPPLY = 18
    STATUS = 19
    MERGE = 20
    LEARN = 21
    SMOKE = 22
    MINE = 23
    SWEEP = 24
    WRECK = 25
    SPAWN = 26
    WEATHER = 27
    STAMP = 28
    ASK = 29


class ActsOn(IntEnum):
    """What a shared effect acts on, as its `Form` says."""

    UNITS = 0
    HEXES = 1
    BATTLE = 2


class Whom(IntEnum):
    """Whom an effect of an ability or a power is for, of the units that it reaches."""

    ALL = 0
    SELF = 1
    FRIENDS = 2
    ENEMIES = 3


class Trait(IntEnum):
    """A word that narrows a subject. Each has the name of one of the rules' traits."""

    ACTED = 0
    HURT = 1
    CAPTURING = 2
    LOADED = 3
    SAFE = 4


class Trigger(Record):
    """One trigger. Whether it has ever fired is in the position's tally of the same number."""

    first_fact: int
    first_effect: int
    end: int
    """Its clauses are the rows up to this one: first its facts, and then its effects."""
    name: int
    """Names are numbered from 1."""
    repeats: int
    wins: int
    fails: int
    """Whether it puts a side out for a failed objective."""
    uses_it: int
    moves_units: int
    tied: int
    """Whether its condition turns only on flags, and on who stands on the `watched` hexes."""
    next_loose: int
    """The number of the next trigger that is not tied."""
    spent: int
    held: int
    """Whether its condition held when it was last asked."""


class Clause(Record):
    """A fact or an effect, of a trigger or an ability. Row 0 is blank, and stands for none."""

    side: int
    flag: int
    """Which of the position's tallies has the flag."""

    # The subject.
    owner: int
    kind: int
    other_kinds: Annotated[list[int], 2]
    """A bit for each kind that is not in its class."""
    name: int
    is_it: int
    least_hp: int
    least_lost: int
    """In hp."""
    near: int
    reach: int
    """If `near` is not 0, a unit of the clause in that row must be within this distance."""
    buildings: int
    first_cell: int
    end_cell: int
    """Its cells are this stretch of the position's `lists`, or all if the first is NOBODY."""
    trait_count: int
    traits: Annotated[list[Trait], len(get_args(script.Trait))]

    # A fact.
    trigger: int
    measure: Measure
    least: int
    negated: int
    end_alternative: int
    """The row after the last of its alternative."""
    hidden: int
    """Whether fog keeps it from being known to hold."""
    left_out: int
    """How many of those that it counts are not in the position's tables."""
    entered: Annotated[list[int], 1 + SHIFT]
    """How many entered its cells, for each cue.

    For ATTACKED, the first is how many its attack has hit."""
    finds_units: int

    # An effect.
    verb: Verb
    amount: int
    """What is added or set."""
    first_asker: int
    end_asker: int
    """If it changes only a flag or funds, this stretch of `lists` has the rows of the facts about
    them, by their least number. Otherwise the first is NOBODY."""
    reason: int
    stance: int
    group: int
    """That of spawned units. Its last order is in the tally `flag`."""

    # A shared effect.
    acts_on: ActsOn
    named: int
    """The number of its terrain, kind, status, weather or perk."""
    first_place: int
    end_place: int
    """The stretch of `lists` onto which a trigger drops units, or from which it pushes them."""
    whom: Whom
    among: int
    """As `AbilityRow.affects`."""

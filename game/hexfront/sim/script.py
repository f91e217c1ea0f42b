"""A script as a table: a line for each trigger, then one for each of their facts and effects."""

from hexfront.sim.compiling.records import Record

FACTS = ("round", "turn", "flag", "funds", "points", "count", "left", "enters")
ROUND, TURN, FLAG, FUNDS, POINTS, COUNT, LEFT, ENTERS = range(len(FACTS))
EFFECTS = (
    *("funds", "points", "set", "add", "win", "lose", "terrain"),
    *("give", "remove", "destroy", "order"),
)
"""The others change only what players are told."""
PAY, SCORE, SET, ADD, WIN, LOSE, TERRAIN, GIVE, REMOVE, DESTROY, ORDER = range(
    len(FACTS), len(FACTS) + len(EFFECTS)
)
ANYONE = -2
"""As an owner, for whom NOBODY is neutral."""


class Line(Record):
    first: int
    last: int
    """A trigger's facts are these lines. A subject's cells are this stretch of the position's
    `lists`, or anywhere if `first` is NOBODY."""
    tally: int
    """Which of the position's tallies has the flag, or whether the trigger has fired."""
    name: int
    """Of a trigger, or of its subject. Names are numbered from 1."""

    # A trigger.
    end: int
    """Its effects are the lines from `last` up to this."""
    repeats: int
    spent: int
    held: int
    """Whether its condition held when last asked; NOBODY if it fires whenever that holds."""

    # A fact or an effect.
    what: int
    side: int
    amount: int
    """Also a fact's least number, a win's reason, a stance, or a terrain's place in `lists`."""
    owner: int
    kind: int
    buildings: int
    traits: int
    """A bit for each."""

    # A fact.
    opens: int
    """Whether it is the first of an alternative."""
    negated: int
    hidden: int
    """Whether fog keeps it from being known to hold."""
    left_out: int
    """How many that it counts are not in the position's tables."""
    moments: int
    """A bit for each of this command's moves and landings that entered its cells."""

"""What greedy play knows beyond the position: prices, a script's aims, and its own notes."""

from typing import Annotated, NamedTuple

import numpy as np

from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ranks import WORTH_OF_A_RANK
from hexfront.sim.compiling.records import Floats, Record, Table, column, record, table
from hexfront.sim.position import Position

OVERRIDES = 31
"""A unit's override is found by what is left of its id after dividing by this."""
_SITE_WORTH = 6.0


class Style(Record):
    """One way of being greedy. The same style meets the same position in the same way."""

    seed: int
    noise: float
    """How far the seed sways the order of the units and the appeal of each target."""
    kill: float
    """The share of a victim's full worth that is added for finishing it."""
    threshold: float
    """An action that gains no more than this is not made."""
    advances: int
    """Whether a unit with nothing to do closes in."""
    powers: int
    """Whether a charged power is used: before the moves, or after them if it readies units."""
    priority: Annotated[list[int], OVERRIDES]
    """This and the next two override the style for single units. Each is 0 for no override."""
    victim: Annotated[list[int], OVERRIDES]
    """The `victim_code` of an enemy to prefer."""
    jitter: Annotated[list[int], OVERRIDES]
    """A seed that sways the choice of a hex to attack from."""


class UnitHint(Record):
    """How greedy play treats the unit in the same slot."""

    heads_for: int
    """The row of a script's fact whose cells it enters if it can; else 0."""
    prized: int
    """Whether its life is valued as a vip's."""
    idle: int
    """Whether it is left alone."""
    tempted: int
    """Whether anything was near that a second look could take up."""
    urgency: float
    next_to_act: int


class Survey(Record):
    """What the unit that is choosing has found so far."""

    best: float
    """The worth of its best action."""
    stops: int
    """How many hexes it can end on; 0 until it has been flooded."""
    quarry: int
    """The cell of the nearest thing that it could attack or capture."""
    nearest: int
    """The distance to that."""
    beside: int
    """The cell of an enemy next to it, or NOWHERE."""


class Hints(NamedTuple):
    """All of these, for one position."""

    hp_worth: Floats
    """By row of the kinds."""
    site_worth: Floats
    units: Table[UnitHint]
    survey: Survey


def plain_hints(pos: Position) -> Hints:
    """Hints that price each unit by its cost and rank, and all buildings alike."""
    rank = np.arange(len(pos.kinds)) % pos.game.power_rows // pos.game.rank_rows
    hp_worth = column(pos.kinds, "list_price") * (1 + WORTH_OF_A_RANK * rank) / MAX_HP
    site_worth = np.full(len(pos.sites), _SITE_WORTH)
    return Hints(hp_worth, site_worth, table(UnitHint, len(pos.units)), record(Survey))

"""What greedy play knows beyond the position: prices, a script's aims, and its own notes."""

from typing import NamedTuple

import numpy as np

from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ranks import WORTH_OF_A_RANK
from hexfront.sim.compiling.records import Floats, Record, Table, column, record, table
from hexfront.sim.position import Position, Step
from hexfront_ai.analysis.walks import Walks, holds_all

_SITE_WORTH = 6.0
_KILL = 0.4


class Style(Record):
    """One way of being greedy. The same style meets the same position in the same way."""

    seed: int
    noise: float
    """How far the seed sways the order of the units and the appeal of each target."""
    kill: float
    """The share of a victim's full worth that is added for finishing it."""
    advances: int
    """Whether a unit with nothing to do closes in."""
    powers: int
    """Whether a charged power is used: before the moves, or after them if it readies units."""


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
    unborn: int
    """Whether the slot was empty as the search began, and so is a purchase's."""
    threat: int
    """This and the rest are tallied in play. The sum of the blows that it could be dealt."""
    attackers: int
    targets: int
    best_blow: float
    """The most value that it could take off one enemy."""
    dealt: float


class Findings(Record):
    """What the unit that is choosing has found so far, and how far the log has come."""

    best: float
    """The worth of its best action."""
    dealt: float
    """The value that this takes off an enemy."""
    first_look: int
    """Whether what it finds is still to be tallied."""
    stops: int
    """How many hexes it can end on; 0 until it has been flooded."""
    quarry: int
    """The cell of the nearest thing that it could attack or capture."""
    nearest: int
    """The distance to that."""
    beside: int
    """The cell of an enemy next to it, or NOWHERE."""
    trusts_walks: int
    """Whether the walks are cheap to ask, and their ground cannot change."""
    logged: int
    """How many rows of the log are in use."""
    replied: int
    """How many of those hold a reply."""


class Work(Record):
    """What it is worth to a team if a hex comes to have this ground. See `analysis/works.py`."""

    cell: int
    ground: int
    """Or NOBODY, if it may hold a mine, and is worth sweeping."""
    team: int
    worth: float


class Hints(NamedTuple):
    """All of these, for one position."""

    hp_worth: Floats
    """By row of the kinds."""
    site_worth: Floats
    units: Table[UnitHint]
    survey: Findings
    styles: Table[Style]
    """Our team's, and the enemy's."""
    log: Table[Step]
    """The steps that greedy play has made."""
    works: Table[Work]
    walks: Walks


def plain_hints(pos: Position, walks: Walks) -> Hints:
    """Hints that price each unit by its cost and rank, and all buildings alike."""
    rank = np.arange(len(pos.kinds)) % pos.game.power_rows // pos.game.rank_rows
    hp_worth = column(pos.kinds, "list_price") * (1 + WORTH_OF_A_RANK * rank) / MAX_HP
    site_worth = np.full(len(pos.sites), _SITE_WORTH)
    units = table(UnitHint, len(pos.units), unborn=np.arange(len(pos.units)) >= pos.turn.slots)
    styles, log = table(Style, 2, kill=_KILL, powers=[0, 1]), table(Step, 4 * len(pos.units) + 8)
    survey = record(Findings, trusts_walks=holds_all(walks) and not len(pos.changeable))
    return Hints(hp_worth, site_worth, units, survey, styles, log, table(Work, 0), walks)

"""The tables that the compiled environment works on."""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfront.env.numbering import Choice, Phase, Plane
from hexfront.sim.compiling.records import Floats, Ints, Record, Table
from hexfront.sim.position import MOST_CARGO, Side, Site, Step, StepAction, Turn, Unit

Bytes = NDArray[np.uint8]

NOTHING = -1
"""In place of an action: only look."""
ENDED_TURN = StepAction.SKIP
"""Stands for the end of a turn, for which the simulation has no step."""


class Ending(IntEnum):
    """How the last action ended a game."""

    NONE = 0
    TERMINATED = 1
    TRUNCATED = 2


class Setup(Record):
    """The options of the games, and where each run of actions and of planes begins."""

    fog: int
    veils: int
    """Whether there is anything to hide. A bot's view under fog has nothing."""
    slots_each: int
    last_round: int
    restarts: int
    """Whether a game that ends begins again at once, as a copy of the last of the games."""
    shaping: float
    first_action: Annotated[list[int], len(Choice) + 1]
    first_plane: Annotated[list[int], len(Plane) + 1]


class Cursor(Record):
    """How far one game has come with its next command, and what its last action did."""

    phase: Phase
    passenger: int
    """While unloading: the slot of the passenger whose hex is being chosen."""
    drops: int
    """While unloading: how many passengers came before that one."""
    commands: int
    """How many commands the game has had."""
    unit_id: int
    """The unit of the latest command. Its slot, and those of the next two, may have changed."""
    target_cell: int
    passenger_ids: Annotated[list[int], MOST_CARGO]
    ended: Ending
    results: Annotated[list[int], 4]
    """By side: 1 once its team has won, and -1 once it has lost."""
    leads: Annotated[list[float], 4]


class Look(Record):
    """What the planes show for one row of the simulation's table of kinds."""

    kind: int
    """Its number among the rule set's kinds."""
    rank: int


class BoardTables(NamedTuple):
    """What all the games share. A hex's place is its index in a plane, and its action."""

    setup: Setup
    looks: Table[Look]
    choices: Ints
    """The `Choice` of each action."""
    cells: Ints
    """The cell at each place; NOWHERE for a hole."""
    places: Ints
    """The place of each cell."""
    exits: Ints


class Games(NamedTuple):
    """The state of every game. Each table has a row, or a run of rows, for each."""

    turns: Table[Turn]
    units: Table[Unit]
    sites: Table[Site]
    sides: Table[Side]
    tallies: Ints
    cursors: Table[Cursor]
    steps: Table[Step]
    """The command that is being put together or, until the next action, the one just played."""
    actions: Ints
    rewards: Annotated[Floats, 2]
    masks: Annotated[Bytes, 2]
    planes: Annotated[Bytes, 3]

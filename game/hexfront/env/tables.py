"""The numbering of actions and planes, and the tables that the compiled environment works on."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats, Ints, Record, Table
from hexfront.sim.fog import Sight
from hexfront.sim.position import MOST_CARGO, MOVEMENTS, Side, Site, Step, StepAction, Turn, Unit

Bytes = NDArray[np.uint8]
Rows = Annotated[NDArray[np.uint8], 2]

WORDS = ("end turn", "use power", "wait", "capture", "unload")
"""The actions after those of the hexes. Then comes one to buy each kind."""
END_TURN, USE_POWER, DO_WAIT, DO_CAPTURE, DO_UNLOAD, FIRST_KIND = range(len(WORDS) + 1)

PHASES = ("who", "where", "what", "drop", "site", "place")
WHO, WHERE, WHAT, DROP, SITE, PLACE = range(len(PHASES))

PLANES = (
    *("our hp", "allied hp", "enemy hp", "ready", "capture progress", "passengers", "vip", "rank"),
    *("our building", "allied building", "enemy building", "our exit", "in sight"),
    *("legal", "chosen unit", "chosen hex", "damage", "return damage", "kill"),
    *("enemy distance", "building distance", "funds", "round", "points", "enemy points", "charge"),
    *(f"phase {name}" for name in PHASES),
)
"""Then come two for each kind of unit, the ground's, and one for each kind of building."""
OUR_HP, ALLIED_HP, ENEMY_HP, READY, PROGRESS, PASSENGERS, VIP, RANK = range(8)
OUR_BUILDING, ALLIED_BUILDING, ENEMY_BUILDING, OUR_EXIT, IN_SIGHT = range(8, 13)
LEGAL, CHOSEN_UNIT, CHOSEN_HEX, DAMAGE, RETURN_DAMAGE, KILL = range(13, 19)
ENEMY_DISTANCE, BUILDING_DISTANCE, FUNDS, ROUND, POINTS, ENEMY_POINTS, CHARGE = range(19, 26)
FIRST_PHASE, FIRST_UNIT = 26, len(PLANES)
GROUND = ("board", "cover", "key", *(f"cost {name}" for name in MOVEMENTS))

NOTHING = -1
"""In place of an action: only look."""
ENDED_TURN = StepAction.SKIP
"""In place of the action of a step."""


class Setup(Record):
    hexes: int
    """How many actions name a hex, which is also the size of a plane."""
    fog: int
    slots_each: int
    last_round: int
    restarts: int
    """Whether a game that ends begins again at once, as a copy of the last of the games."""
    shaping: float


class Cursor(Record):
    """How far one game has come with its next command, and what its last action did."""

    phase: int
    passenger: int
    """While unloading: the slot of the one that is being decided for."""
    drops: int
    """How many have been decided for."""
    commands: int
    """How many the game has had."""
    unit_id: int
    """Of the latest command, as are the next two, since slots do not last."""
    target_cell: int
    passenger_ids: Annotated[list[int], MOST_CARGO]
    ended: int
    """0, or how the last action ended the game."""
    winner: int
    leads: Annotated[list[float], 4]


TERMINATED, TRUNCATED = 1, 2


class Stage(NamedTuple):
    """What all the games share."""

    setup: Setup
    sight: Sight
    cells: Ints
    """By place in a plane; NOWHERE for a hole."""
    places: Ints
    """By cell."""
    exits: Ints


class Games(NamedTuple):
    """Each table has a run of rows for each game."""

    turns: Table[Turn]
    units: Table[Unit]
    sites: Table[Site]
    sides: Table[Side]
    tallies: Ints
    cursors: Table[Cursor]
    steps: Table[Step]
    """Three each: the command that is being put together, the latest, and what came of that."""
    actions: Ints
    rewards: Floats
    masks: Rows
    planes: Rows


@kernel
def byte(value: int) -> int:
    return min(255, value)

"""The working space of floods, routes and triggers. Nothing in it outlasts a command."""

from typing import Annotated

from hexfront.rules.ruleset import MOST_HEXES
from hexfront.sim.compiling.records import Record
from hexfront.sim.script import SHIFT

_MOST_REACHED = 3 * MOST_HEXES * (MOST_HEXES + 1) + 1
MOST_SHIFTS = 1024


class Scratch(Record):
    """Room for kernels to work in, since they allocate nothing."""

    flood: int
    """Counts the floods. A hex's marks are good while they equal it."""
    seek: int
    """Counts the searches for one hex, in the same way."""
    routed: int
    """If not 0, the next move takes this much of `path`, which an ambush has cut short."""
    moved: int
    landings: int
    """What the command in hand has done, for the triggers that ask what has entered a place."""
    quiet: int
    """Whether the command in hand can change no tied trigger, so that those are passed over."""
    walkers: Annotated[list[int], 1 + SHIFT]
    victim: int
    """The ids of the unit of each cue, and of the one that the command attacked."""
    shifts: int
    """How often its effects have moved a unit. The next five say whom, and which way."""
    shift_slot: Annotated[list[int], MOST_SHIFTS]
    shift_id: Annotated[list[int], MOST_SHIFTS]
    shift_from: Annotated[list[int], MOST_SHIFTS]
    shift_step: Annotated[list[int], MOST_SHIFTS]
    shift_to: Annotated[list[int], MOST_SHIFTS]
    due: Annotated[list[int], MOST_HEXES + 1]
    path: Annotated[list[int], MOST_HEXES + 1]
    """The hexes of the latest route, from its start."""
    reached: Annotated[list[int], _MOST_REACHED]
    """The hexes on which the latest flood lets its unit stop."""
    way_cell: Annotated[list[int], _MOST_REACHED]
    way_cost: Annotated[list[int], _MOST_REACHED]
    way_guess: Annotated[list[int], _MOST_REACHED]
    way_from: Annotated[list[int], _MOST_REACHED]

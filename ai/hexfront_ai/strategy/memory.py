"""What a player carries from one decision to the next. It is stored in saves."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Order
from hexfront.rules.fog.minefields import Suspicion
from hexfront_ai.ratings.hidden import Guess
from hexfront_ai.strategy.estimate import Estimate

CLAIMS_KEPT = 24
"""Units act a neighbourhood at a time, so only the latest claims matter."""


class Destination(Struct, frozen=True, array_like=True):
    """Where a unit is headed: any hex from `near` to `far` hexes from `cell`."""

    unit: int
    cell: Cell
    near: int = 0
    far: int = 0
    carrier: int | None = None
    """The id of the carrier that it wants for the way..."""
    quay: Cell = 0
    """...and where it waits for that."""
    pull: float = 0.0
    """For a goal that a user's program gave: what it is worth to be a turn nearer."""


class Memory(Struct, frozen=True, omit_defaults=True):
    """All that a level remembers between two decisions."""

    round: int = 0
    """The round whose turn the rest was worked out for."""
    quiet: int = 0
    """Rounds in sight of the enemy since the last shot; -1 in the turn of a shot."""
    force: float = 0.0
    """The value of our army as our last turn ended."""
    caution: float = 1.0
    tempo: str = ""
    seen: dict[str, float] = {}
    """The enemy's strength by kind, in whole units, fading for those that are out of sight."""
    prices: tuple[dict[str, float], dict[str, float]] = field(default_factory=lambda: ({}, {}))
    """What our kinds and the enemy's are worth in this turn, where not their cost."""
    claims: tuple[Cell, ...] = ()
    allies_claims: tuple[Cell, ...] = ()
    """The buildings that are left to allies in this turn."""
    estimate: Estimate | None = None
    looked: Annotated[str, Meta(pattern="^[0-9a-f]*$")] = ""
    """Under fog, the set of cells that the present sweep has covered, in hexadecimal."""
    guesses: tuple[Guess, ...] = ()
    """The hidden enemies nearest to us, less those on hexes that we have looked at in this turn."""
    suspicions: tuple[Suspicion, ...] = ()
    freely_used: int = 0
    """The id of this turn's latest unit to use a free ability. Lower ones have been weighed."""
    squad: tuple[int, ...] = ()
    plan: tuple[Order, ...] = ()
    plan_caution: float = 1.0
    racing: bool = False
    """Whether the objectives bear on this squad's moves."""
    destinations: tuple[Destination, ...] = ()
    searched: bool = False
    """Whether the plan is a search's, to be played as it stands."""
    known_replies: bytes = b""
    """Those that the search found, as `planning.known_replies` stores them."""
    size: float = 0.0
    """The size that the search weighed log-odds by."""
    power_due: bool = False
    """Whether the officer's power follows the plan's orders."""
    builders: tuple[Cell, ...] = ()
    """The buildings whose purchases were searched with the plan."""
    builds: tuple[Build, ...] = ()
    """The purchases that end the plan."""
    passed: tuple[Cell, ...] = ()
    """The buildings that will build nothing in this turn."""
    met: tuple[int, ...] = ()
    """Under fog, the enemies that the plan knew of."""


def recall(stored: Any) -> Memory:
    """Another player's memory, met when taking over a saved game, counts as none."""
    try:
        return msgspec.convert(stored or {}, Memory)
    except msgspec.ValidationError:
        return Memory()


def store(memory: Memory, previous: Any = None) -> Any:
    """As plain data. History keeps every one, so what has not changed is shared with `previous`."""
    plain = msgspec.json.decode(msgspec.json.encode(memory))
    old = previous if isinstance(previous, dict) else {}
    return {key: _shared(value, old.get(key)) for key, value in plain.items()} or None


def _shared(value: Any, old: Any) -> Any:
    if isinstance(value, list) and isinstance(old, list) and value != old:
        return [old[old.index(item)] if item in old else item for item in value]
    return old if value == old else value

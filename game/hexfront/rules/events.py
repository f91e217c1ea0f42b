"""What happened. Units in an event are as they were just after it."""

from msgspec import Struct

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import Outcome


class _Event(Struct, frozen=True, tag=True):
    pass


class Moved(_Event, frozen=True):
    """Under fog an onlooker gets one of these for each stretch of the path that it saw."""

    unit: Unit
    path: tuple[Cell, ...]


class Ambushed(_Event, frozen=True):
    """The unit met a hidden enemy, and lost the rest of its move and its action."""

    unit: Unit


class Boarded(_Event, frozen=True):
    unit: Unit
    carrier: Unit


class Unloaded(_Event, frozen=True):
    unit: Unit
    carrier: Unit | None
    """None to an onlooker who cannot see it."""


class Attacked(_Event, frozen=True):
    """One shot. Either unit is None to an onlooker who cannot see it."""

    attacker: Unit | None
    target: Unit | None
    damage: int
    return_fire: bool = False


class Destroyed(_Event, frozen=True):
    unit: Unit


class CaptureAdvanced(_Event, frozen=True):
    unit: Unit
    needed: int


class Captured(_Event, frozen=True):
    """Everyone learns of this, fog or not."""

    cell: Cell
    side: int
    former: int | None


class Built(_Event, frozen=True):
    unit: Unit


class Arrived(_Event, frozen=True):
    unit: Unit


class Repaired(_Event, frozen=True):
    unit: Unit
    hp: int
    cost: int


class Paid(_Event, frozen=True):
    """Income, or a drain if negative."""

    side: int
    amount: int


class Scored(_Event, frozen=True):
    side: int
    points: int


class TurnBegan(_Event, frozen=True):
    side: int
    round: int


class Told(_Event, frozen=True):
    """A map's message, for one side or (None) for all."""

    text: str
    cell: Cell
    side: int | None


class SideOut(_Event, frozen=True):
    side: int
    reason: str


class GameEnded(_Event, frozen=True):
    outcome: Outcome


Event = (
    Moved
    | Ambushed
    | Boarded
    | Unloaded
    | Attacked
    | Destroyed
    | CaptureAdvanced
    | Captured
    | Built
    | Arrived
    | Repaired
    | Paid
    | Scored
    | TurnBegan
    | Told
    | SideOut
    | GameEnded
)

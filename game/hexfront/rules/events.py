"""What happened. Units in an event are as they were just after it."""

from msgspec import Struct

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.script import Portrait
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


class Promoted(_Event, frozen=True):
    unit: Unit


class PowerUsed(_Event, frozen=True):
    """Everyone learns of this, fog or not."""

    side: int


class Struck(_Event, frozen=True):
    """Hurt by an officer's power."""

    unit: Unit
    damage: int


class Readied(_Event, frozen=True):
    """An officer's power lets the unit act again."""

    unit: Unit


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
    """A map's message or a line of dialogue, for one side or (None) for all."""

    text: str
    cell: Cell | None
    """None for dialogue."""
    side: int | None
    speaker: str = ""
    portrait: Portrait | None = None


class Fired(_Event, frozen=True):
    """One of the map's triggers. No side witnesses this, only what it does."""

    name: str


class Reshaped(_Event, frozen=True):
    """These hexes have a new terrain. Everyone learns of it, fog or not."""

    cells: tuple[Cell, ...]
    terrain: str


class Revealed(_Event, frozen=True):
    cells: tuple[Cell, ...]
    side: int


class Left(_Event, frozen=True):
    """Taken off the board by a trigger, unharmed."""

    unit: Unit


class Defected(_Event, frozen=True):
    """The unit has changed sides, and with that its id. An id that was never known stays hidden."""

    unit: Unit
    former_id: int


class Ceded(_Event, frozen=True):
    """A trigger has given a building to a side, or to nobody. Everyone learns of it."""

    cell: Cell
    side: int | None


class GoalSettled(_Event, frozen=True):
    """One of a side's objectives is done, or has failed."""

    text: str
    side: int
    done: bool
    bonus: bool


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
    | Promoted
    | PowerUsed
    | Struck
    | Readied
    | Paid
    | Scored
    | TurnBegan
    | Told
    | Fired
    | Reshaped
    | Revealed
    | Left
    | Defected
    | Ceded
    | GoalSettled
    | SideOut
    | GameEnded
)

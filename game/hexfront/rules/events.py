"""What happened. Units in an event are as they were just after it."""

from msgspec import Struct

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.script import Portrait
from hexfront.rules.state import Outcome


class _Event(Struct, frozen=True, tag=True):
    pass


class Moved(_Event, frozen=True):
    """A unit has moved. Under fog an onlooker gets one for each stretch that it saw."""

    unit: Unit
    path: tuple[Cell, ...]


class Ambushed(_Event, frozen=True):
    """A hidden enemy or a trap barred the way: the unit lost the rest of its move and action."""

    unit: Unit


class Boarded(_Event, frozen=True):
    """A unit has gone aboard a carrier."""

    unit: Unit
    carrier: Unit


class Unloaded(_Event, frozen=True):
    """A passenger has stepped off its carrier."""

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
    """A unit is lost, with its passengers."""

    unit: Unit


class CaptureAdvanced(_Event, frozen=True):
    """A capture has made progress, and is not yet complete."""

    unit: Unit
    needed: int


class Captured(_Event, frozen=True):
    """A building has been captured. Everyone learns of it, fog or not."""

    cell: Cell
    side: int
    former: int | None


class Built(_Event, frozen=True):
    """A unit has been bought."""

    unit: Unit


class Arrived(_Event, frozen=True):
    """A reserve, or a unit that an effect has made, has come onto the board."""

    unit: Unit


class Repaired(_Event, frozen=True):
    """A unit has regained hp, at a building or by an effect."""

    unit: Unit
    hp: int
    cost: int


class Promoted(_Event, frozen=True):
    """A unit has earned a rank."""

    unit: Unit


class PowerUsed(_Event, frozen=True):
    """A side has used its officer's power. Everyone learns of it, fog or not."""

    side: int


class Struck(_Event, frozen=True):
    """A unit has been hurt by an effect, a mine or its terrain."""

    unit: Unit
    damage: int


class Readied(_Event, frozen=True):
    """An effect lets the unit act again."""

    unit: Unit


class Used(_Event, frozen=True):
    """A unit has used an ability, by an order or passively. Its effects follow."""

    unit: Unit
    ability: str
    cell: Cell | None
    """What it was aimed at, if anything. Enemies are not told where mines are laid."""


class Pushed(_Event, frozen=True):
    """A unit has been pushed or pulled. Under fog the path has only the hexes that were seen."""

    unit: Unit
    path: tuple[Cell, ...]


class Dropped(_Event, frozen=True):
    """A unit has been put on another hex. The path has both ends, or the one that was seen."""

    unit: Unit
    path: tuple[Cell, ...]


class StatusChanged(_Event, frozen=True):
    """An effect has given a unit a status, or ended it. The unit's `statuses` tell which."""

    unit: Unit
    status: str


class PerkChosen(_Event, frozen=True):
    """A unit has taken a perk."""

    unit: Unit
    perk: str


class Resupplied(_Event, frozen=True):
    """A unit has all its ammunition again."""

    unit: Unit


class Merged(_Event, frozen=True):
    """A unit has left the board to join another, which is then repaired."""

    unit: Unit


class Smoked(_Event, frozen=True):
    """Smoke covers these hexes. Everyone learns of it, fog or not."""

    cells: tuple[Cell, ...]


class Mined(_Event, frozen=True):
    """A side has mines on these hexes. Only its team learns of it."""

    cells: tuple[Cell, ...]
    side: int


class Swept(_Event, frozen=True):
    """Mines have been cleared from these hexes."""

    cells: tuple[Cell, ...]


class Detonated(_Event, frozen=True):
    """One of this side's mines has gone off. Whoever is there is struck, and stops."""

    cell: Cell
    side: int


class Wrecked(_Event, frozen=True):
    """A building is out of use for some rounds. Everyone learns of it, fog or not."""

    cell: Cell


class WeatherChanged(_Event, frozen=True):
    """This is now the weather."""

    weather: str


class Paid(_Event, frozen=True):
    """Income or, if negative, a drain or the cost of an ability."""

    side: int
    amount: int


class Scored(_Event, frozen=True):
    """A side's points have changed to this number."""

    side: int
    points: int


class TurnBegan(_Event, frozen=True):
    """A side's turn has begun."""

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


class Answered(_Event, frozen=True):
    """A side has chosen this answer to a question. Only its team learns of it."""

    side: int
    text: str


class Fired(_Event, frozen=True):
    """One of the map's triggers. No side witnesses this, only what it does."""

    name: str
    number: int
    """Its place among the script's triggers."""


class Reshaped(_Event, frozen=True):
    """These hexes have a new terrain. Everyone learns of it, fog or not."""

    cells: tuple[Cell, ...]
    terrain: str


class Revealed(_Event, frozen=True):
    """A trigger has lifted the fog from these hexes for a side's team."""

    cells: tuple[Cell, ...]
    side: int


class Left(_Event, frozen=True):
    """A trigger has taken a unit off the board, unharmed."""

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
    """A side has been put out of the game."""

    side: int
    reason: str


class GameEnded(_Event, frozen=True):
    """The game is over. This is the last event of its command."""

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
    | Used
    | Pushed
    | Dropped
    | StatusChanged
    | PerkChosen
    | Resupplied
    | Merged
    | Smoked
    | Mined
    | Swept
    | Detonated
    | Wrecked
    | WeatherChanged
    | Paid
    | Scored
    | TurnBegan
    | Told
    | Answered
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

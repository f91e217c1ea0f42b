"""What a player may ask for, and the names under which it is refused."""

from enum import Enum
from typing import Literal

from msgspec import Struct

from hexfront.errors import HexfrontError
from hexfront.rules.board import Cell

Action = Literal["wait", "attack", "capture", "unload"]


class Order(Struct, frozen=True, tag="order", omit_defaults=True):
    """Move the unit with this id to `to` (its own hex to stay), then act.

    Waiting on a friendly carrier's hex boards it.
    """

    unit: int
    to: Cell
    action: Action = "wait"
    target: Cell | None = None
    """The hex to attack."""
    drops: tuple[tuple[int, Cell], ...] = ()
    """What to unload: (passenger's id, hex)."""


class Build(Struct, frozen=True, tag="build"):
    """Buy a unit at the building on `site`, and place it on `at`: the site or a neighbour."""

    site: Cell
    kind: str
    at: Cell


class EndTurn(Struct, frozen=True, tag="end_turn"):
    pass


Command = Order | Build | EndTurn


class Refusal(Enum):
    """Each value is the reason as a player reads it."""

    MALFORMED = "that is not a well-formed command"
    GAME_OVER = "the game is over"
    NO_SUCH_UNIT = "you have no such unit on the board"
    ALREADY_ACTED = "that unit has acted this turn"
    OUT_OF_REACH = "the unit cannot reach that hex"
    OCCUPIED = "another unit stands there"
    CANNOT_STAND = "the unit cannot stand there"
    NO_TARGET = "there is no enemy in sight there"
    OUT_OF_RANGE = "the target is out of range"
    CANNOT_HIT = "the unit has no weapon against that target"
    MOVES_OR_FIRES = "the unit cannot fire after moving"
    CANNOT_CAPTURE = "the unit cannot capture"
    NOTHING_TO_CAPTURE = "there is no enemy or neutral building there"
    NOT_ABOARD = "there is no such passenger to unload"
    NOT_ADJACENT = "that hex is too far away to place a unit on"
    FIRST_TURN = "the rules forbid that in the opening turn"
    NOT_YOUR_SITE = "you have no building there that builds"
    WRONG_SITE = "that kind is not built there"
    NOT_OFFERED = "that kind is not on offer"
    SITE_USED = "that building has built this turn"
    SITE_BLOCKED = "an enemy stands on that building"
    BUILD_LIMIT = "you have built all that you may this turn"
    ARMY_CAP = "your army is at its cap"
    KIND_CAP = "you have as many of that kind as the rules allow"
    TOO_DEAR = "you cannot afford that"


class IllegalCommand(HexfrontError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.place = 0
        """Which of a decision's commands it was."""

    def __str__(self) -> str:
        return f"{self.refusal.name}: {self.refusal.value}"

"""What a player may ask for, and the names under which it is refused."""

from collections.abc import Callable
from enum import Enum
from typing import ClassVar, Literal, get_args

from msgspec import Struct

from hexfront.errors import HexfrontError
from hexfront.rules.board import Cell

Action = Literal["wait", "attack", "capture", "unload", "use"]
ACTIONS: tuple[Action, ...] = get_args(Action)


class Order(Struct, frozen=True, tag="order", omit_defaults=True):
    """Move the unit with this id to `to` (its own hex to stay), then act.

    Waiting on a friendly carrier's hex boards it.
    """

    unit: int
    to: Cell
    action: Action = "wait"
    target: Cell | None = None
    """The hex to attack, or to aim the ability at. None for one that targets the unit itself."""
    drops: tuple[tuple[int, Cell], ...] = ()
    """What to unload: (passenger's id, hex)."""
    via: tuple[Cell, ...] = ()
    """Every hex on the way, less both ends. With none, the unit takes a cheapest way."""
    ability: str = ""
    """The name of the one to use."""


class Build(Struct, frozen=True, tag="build"):
    """Buy a unit at the building on `site`, and place it on `at`: the site or a neighbour."""

    site: Cell
    kind: str
    at: Cell


class EndTurn(Struct, frozen=True, tag="end_turn"):
    """Hand the turn to the next side."""


class UsePower(Struct, frozen=True, tag="use_power"):
    """Spend the full charge of the side's officer."""


class Answer(Struct, frozen=True, tag="answer"):
    """Answer the question that a map has put. If the turn ends without one, the first is taken."""

    option: int
    """Its place among the question's options, from 0."""


Command = Order | Build | EndTurn | UsePower | Answer


class Refusal(Enum):
    """Why a command is illegal. Each value is a code, and `text.refusals` has the words."""

    MALFORMED = "malformed"
    GAME_OVER = "game_over"
    NO_SUCH_UNIT = "no_such_unit"
    ALREADY_ACTED = "already_acted"
    OUT_OF_REACH = "out_of_reach"
    OCCUPIED = "occupied"
    CANNOT_STAND = "cannot_stand"
    NO_TARGET = "no_target"
    OUT_OF_RANGE = "out_of_range"
    CANNOT_HIT = "cannot_hit"
    MOVES_OR_FIRES = "moves_or_fires"
    CANNOT_CAPTURE = "cannot_capture"
    NOTHING_TO_CAPTURE = "nothing_to_capture"
    NOT_ABOARD = "not_aboard"
    NOT_ADJACENT = "not_adjacent"
    FIRST_TURN = "first_turn"
    NOT_YOUR_SITE = "not_your_site"
    WRONG_SITE = "wrong_site"
    NOT_OFFERED = "not_offered"
    SITE_USED = "site_used"
    SITE_BLOCKED = "site_blocked"
    BUILD_LIMIT = "build_limit"
    ARMY_CAP = "army_cap"
    KIND_CAP = "kind_cap"
    TOO_DEAR = "too_dear"
    NO_OFFICER = "no_officer"
    NOT_CHARGED = "not_charged"
    NO_SUCH_ABILITY = "no_such_ability"
    USED_UP = "used_up"
    RECHARGING = "recharging"
    MUST_STAY = "must_stay"
    WRONG_TARGET = "wrong_target"
    USELESS = "useless"
    IN_SMOKE = "in_smoke"
    NO_AMMUNITION = "no_ammunition"
    WRECKED = "wrecked"
    NOT_ASKED = "not_asked"


class IllegalCommand(HexfrontError):
    """The error for a command that the rules refuse."""

    wording: ClassVar[Callable[[Refusal], str]]
    """Set by `hexfront/__init__.py`, since the rules cannot import the text that describes them."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.place = 0
        """Which of a decision's commands it was."""

    def __str__(self) -> str:
        return f"{self.refusal.name}: {IllegalCommand.wording(self.refusal)}"

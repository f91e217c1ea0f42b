"""Why a command is refused."""

from hexfront.rules.commands import Refusal
from hexfront.text.translation import later, tr

_REASONS = {
    Refusal.MALFORMED: later("that is not a well-formed command"),
    Refusal.GAME_OVER: later("the game is over"),
    Refusal.NO_SUCH_UNIT: later("you have no such unit on the board"),
    Refusal.ALREADY_ACTED: later("that unit has acted this turn"),
    Refusal.OUT_OF_REACH: later("the unit cannot reach that hex"),
    Refusal.OCCUPIED: later("another unit stands there"),
    Refusal.CANNOT_STAND: later("the unit cannot stand there"),
    Refusal.NO_TARGET: later("there is no enemy in sight there"),
    Refusal.OUT_OF_RANGE: later("the target is out of range"),
    Refusal.CANNOT_HIT: later("the unit has no weapon against that target"),
    Refusal.MOVES_OR_FIRES: later("the unit cannot fire after moving"),
    Refusal.CANNOT_CAPTURE: later("the unit cannot capture"),
    Refusal.NOTHING_TO_CAPTURE: later("there is no enemy or neutral building there"),
    Refusal.NOT_ABOARD: later("there is no such passenger to unload"),
    Refusal.NOT_ADJACENT: later("that hex is too far away to place a unit on"),
    Refusal.FIRST_TURN: later("the rules forbid that in the opening turn"),
    Refusal.NOT_YOUR_SITE: later("you have no building there that builds"),
    Refusal.WRONG_SITE: later("that kind is not built there"),
    Refusal.NOT_OFFERED: later("that kind is not on offer"),
    Refusal.SITE_USED: later("that building has built this turn"),
    Refusal.SITE_BLOCKED: later("an enemy stands on that building"),
    Refusal.BUILD_LIMIT: later("you have built all that you may this turn"),
    Refusal.ARMY_CAP: later("your army is at its cap"),
    Refusal.KIND_CAP: later("you have as many of that kind as the rules allow"),
    Refusal.TOO_DEAR: later("you cannot afford that"),
    Refusal.NO_OFFICER: later("you have no officer"),
    Refusal.NOT_CHARGED: later("your officer's power is not charged yet"),
}


def refusal_text(refusal: Refusal) -> str:
    return tr(_REASONS[refusal])

"""Why a command is refused."""

from hexfront.rules.commands import Refusal

_REASONS = {
    Refusal.MALFORMED: "that is not a well-formed command",
    Refusal.GAME_OVER: "the game is over",
    Refusal.NO_SUCH_UNIT: "you have no such unit on the board",
    Refusal.ALREADY_ACTED: "that unit has acted this turn",
    Refusal.OUT_OF_REACH: "the unit cannot reach that hex",
    Refusal.OCCUPIED: "another unit stands there",
    Refusal.CANNOT_STAND: "the unit cannot stand there",
    Refusal.NO_TARGET: "there is no enemy in sight there",
    Refusal.OUT_OF_RANGE: "the target is out of range",
    Refusal.CANNOT_HIT: "the unit has no weapon against that target",
    Refusal.MOVES_OR_FIRES: "the unit cannot fire after moving",
    Refusal.CANNOT_CAPTURE: "the unit cannot capture",
    Refusal.NOTHING_TO_CAPTURE: "there is no enemy or neutral building there",
    Refusal.NOT_ABOARD: "there is no such passenger to unload",
    Refusal.NOT_ADJACENT: "that hex is too far away to place a unit on",
    Refusal.FIRST_TURN: "the rules forbid that in the opening turn",
    Refusal.NOT_YOUR_SITE: "you have no building there that builds",
    Refusal.WRONG_SITE: "that kind is not built there",
    Refusal.NOT_OFFERED: "that kind is not on offer",
    Refusal.SITE_USED: "that building has built this turn",
    Refusal.SITE_BLOCKED: "an enemy stands on that building",
    Refusal.BUILD_LIMIT: "you have built all that you may this turn",
    Refusal.ARMY_CAP: "your army is at its cap",
    Refusal.KIND_CAP: "you have as many of that kind as the rules allow",
    Refusal.TOO_DEAR: "you cannot afford that",
    Refusal.NO_OFFICER: "you have no officer",
    Refusal.NOT_CHARGED: "your officer's power is not charged yet",
}


def refusal_text(refusal: Refusal) -> str:
    return _REASONS[refusal]

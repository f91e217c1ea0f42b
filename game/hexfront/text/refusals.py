"""Why a command is refused."""

from hexfront.rules.commands import Refusal
from hexfront.text.translation import tr, tr_noop

_REASONS = {
    Refusal.MALFORMED: tr_noop("that is not a well-formed command"),
    Refusal.GAME_OVER: tr_noop("the game is over"),
    Refusal.NO_SUCH_UNIT: tr_noop("you have no such unit on the board"),
    Refusal.ALREADY_ACTED: tr_noop("that unit has acted this turn"),
    Refusal.OUT_OF_REACH: tr_noop("the unit cannot reach that hex"),
    Refusal.OCCUPIED: tr_noop("another unit stands there"),
    Refusal.CANNOT_STAND: tr_noop("the unit cannot stand there"),
    Refusal.NO_TARGET: tr_noop("there is no enemy in sight there"),
    Refusal.OUT_OF_RANGE: tr_noop("the target is out of range"),
    Refusal.CANNOT_HIT: tr_noop("the unit has no weapon against that target"),
    Refusal.MOVES_OR_FIRES: tr_noop("the unit cannot fire after moving"),
    Refusal.CANNOT_CAPTURE: tr_noop("the unit cannot capture"),
    Refusal.NOTHING_TO_CAPTURE: tr_noop("there is no enemy or neutral building there"),
    Refusal.NOT_ABOARD: tr_noop("there is no such passenger to unload"),
    Refusal.NOT_ADJACENT: tr_noop("that hex is too far away to place a unit on"),
    Refusal.FIRST_TURN: tr_noop("the rules forbid that in the opening turn"),
    Refusal.NOT_YOUR_SITE: tr_noop("you have no building there that builds"),
    Refusal.WRONG_SITE: tr_noop("that kind is not built there"),
    Refusal.NOT_OFFERED: tr_noop("that kind is not on offer"),
    Refusal.SITE_USED: tr_noop("that building has built this turn"),
    Refusal.SITE_BLOCKED: tr_noop("an enemy stands on that building"),
    Refusal.BUILD_LIMIT: tr_noop("you have built all that you may this turn"),
    Refusal.ARMY_CAP: tr_noop("your army is at its cap"),
    Refusal.KIND_CAP: tr_noop("you have as many of that kind as the rules allow"),
    Refusal.TOO_DEAR: tr_noop("you cannot afford that"),
    Refusal.NO_OFFICER: tr_noop("you have no officer"),
    Refusal.NOT_CHARGED: tr_noop("your officer's power is not charged yet"),
    Refusal.NO_SUCH_ABILITY: tr_noop("the unit has no such ability to use"),
    Refusal.USED_UP: tr_noop("that ability has no uses left"),
    Refusal.RECHARGING: tr_noop("that ability is not ready yet"),
    Refusal.MUST_STAY: tr_noop("the unit cannot do that after moving"),
    Refusal.WRONG_TARGET: tr_noop("that ability cannot be aimed there"),
    Refusal.USELESS: tr_noop("that would do nothing there"),
    Refusal.IN_SMOKE: tr_noop("smoke hides the target from all but its neighbours"),
    Refusal.NO_AMMUNITION: tr_noop("the unit is out of ammunition"),
    Refusal.NOT_ASKED: tr_noop("no question with such an answer is waiting"),
    Refusal.WRECKED: tr_noop("that building is out of use"),
}


def refusal_text(refusal: Refusal) -> str:
    return tr(_REASONS[refusal])

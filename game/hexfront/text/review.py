"""What a review says of a game and of its mistakes. `at` is a hex's name."""

from collections.abc import Sequence

from hexfront.rules.army import Unit
from hexfront.text.grammar import plural, several
from hexfront.text.names import noun, side_title, sides_title
from hexfront.text.translation import ENGLISH, SPEECH, tr, tr_noop, trn


def _about(side: int, line: str, kind: str = "", building: str = "", **values: object) -> str:
    return tr(line, side=side_title(side), kind=noun(kind), building=noun(building), **values)


def took_the_lead(sides: Sequence[int], round_number: int | None, over: bool) -> str:
    """A round of None is the start."""
    who, count = sides_title(sides), len(sides)
    if round_number is None and over:
        line = tr_noop("{who} led from the start.")
    elif round_number is None:
        one = tr_noop("{who} has led from the start.")
        line = plural(count, one, tr_noop("{who} have led from the start."))
    elif over:
        line = tr_noop("{who} took the lead for good in round {round_number}.")
    else:
        one = tr_noop("{who} has led since round {round_number}.")
        line = plural(count, one, tr_noop("{who} have led since round {round_number}."))
    return tr(line, who=who, round_number=round_number)


def nobody_ahead(over: bool) -> str:
    return tr("The battle was drawn.") if over else tr("Nobody is the favourite yet.")


def cut_short(round_number: int) -> str:
    return tr(
        "This version would play differently after round {round_number}, so the review ends.",
        round_number=round_number,
    )


def missed_win(side: int) -> str:
    return tr("{side} could have won in this turn.", side=side_title(side))


def gave_no_orders(side: int) -> str:
    return tr("{side} ended the turn without moving a unit.", side=side_title(side))


def stood_worse(side: int) -> str:
    return tr("{side} left its army badly placed for the fight to come.", side=side_title(side))


def threw_away(side: int, kind: str, at: str) -> str:
    return _about(
        side, tr_noop("{side} threw away the {kind} from {at} in an attack."), kind, at=at
    )


def attacked_at_a_loss(side: int, kind: str, at: str, hp: int) -> str:
    line = tr_noop("{side} attacked with the {kind} at {at}, which cost it {hp} hp.")
    return _about(side, line, kind, at=at, hp=hp)


def left_in_reach(side: int, unit: Unit, at: str, enemies: Sequence[str]) -> str:
    who, kind = side_title(side), noun(unit.kind)
    if len(enemies) == 1:
        threat = tr("the enemy {enemies}", enemies=noun(enemies[0]))
    elif SPEECH.language != ENGLISH:
        threat = trn("{number} enemy", "{number} enemies", len(enemies))
    else:
        threat = several(len(enemies), noun(enemies[0]) if len(set(enemies)) == 1 else "enemy")
    line = tr_noop("{who} left the {kind} at {at} in reach of {threat}.")
    if unit.vip:
        line = tr_noop("{who} left the crowned {kind} at {at} in reach of {threat}.")
    return tr(line, who=who, kind=kind, at=at, threat=threat)


def let_capture(side: int, kind: str, building: str, at: str) -> str:
    line = tr_noop("{side} let the {kind} go on capturing the {building} at {at}.")
    return _about(side, line, kind, building, at=at)


def missed_kill(side: int, kind: str, at: str) -> str:
    return _about(side, tr_noop("{side} could have destroyed the {kind} at {at}."), kind, at=at)


def missed_attack(side: int, kind: str, at: str, hp: int) -> str:
    line = tr_noop("{side} could have taken {hp} more hp from the {kind} at {at}.")
    return _about(side, line, kind, at=at, hp=hp)


def missed_capture(side: int, building: str, at: str) -> str:
    line = tr_noop("{side} passed up capturing the {building} at {at}.")
    return _about(side, line, building=building, at=at)


def left_funds(side: int, funds: int) -> str:
    return tr("{side} left {funds} funds unspent.", side=side_title(side), funds=funds)

"""What a review says of a game and of its mistakes. `at` is a hex's name."""

from collections.abc import Sequence

from hexfront.rules.army import Unit
from hexfront.text.grammar import plural, several
from hexfront.text.names import noun, side_title


def took_the_lead(sides: Sequence[int], round_number: int | None, over: bool) -> str:
    """A round of None is the start."""
    who, count = " and ".join(map(side_title, sides)), len(sides)
    if round_number is None:
        if over:
            return f"{who} led from the start."
        return plural(count, f"{who} has led from the start.", f"{who} have led from the start.")
    if over:
        return f"{who} took the lead for good in round {round_number}."
    since = (
        f"{who} has led since round {round_number}.",
        f"{who} have led since round {round_number}.",
    )
    return plural(count, *since)


def nobody_ahead(over: bool) -> str:
    return "The battle was drawn." if over else "Nobody is the favourite yet."


def cut_short(round_number: int) -> str:
    return f"This version would play differently after round {round_number}, so the review ends."


def missed_win(side: int) -> str:
    return f"{side_title(side)} could have won in this turn."


def gave_no_orders(side: int) -> str:
    return f"{side_title(side)} ended the turn without moving a unit."


def stood_worse(side: int) -> str:
    return f"{side_title(side)} left its army badly placed for the fight to come."


def threw_away(side: int, kind: str, at: str) -> str:
    return f"{side_title(side)} threw away the {noun(kind)} from {at} in an attack."


def attacked_at_a_loss(side: int, kind: str, at: str, hp: int) -> str:
    return f"{side_title(side)} attacked with the {noun(kind)} at {at}, which cost it {hp} hp."


def left_in_reach(side: int, unit: Unit, at: str, enemies: Sequence[str]) -> str:
    who, kind = side_title(side), noun(unit.kind)
    if len(enemies) == 1:
        threat = f"the enemy {noun(enemies[0])}"
    else:
        threat = several(len(enemies), noun(enemies[0]) if len(set(enemies)) == 1 else "enemy")
    if unit.vip:
        return f"{who} left the crowned {kind} at {at} in reach of {threat}."
    return f"{who} left the {kind} at {at} in reach of {threat}."


def let_capture(side: int, kind: str, building: str, at: str) -> str:
    return f"{side_title(side)} let the {noun(kind)} go on capturing the {noun(building)} at {at}."


def missed_kill(side: int, kind: str, at: str) -> str:
    return f"{side_title(side)} could have destroyed the {noun(kind)} at {at}."


def missed_attack(side: int, kind: str, at: str, hp: int) -> str:
    return f"{side_title(side)} could have taken {hp} more hp from the {noun(kind)} at {at}."


def missed_capture(side: int, building: str, at: str) -> str:
    return f"{side_title(side)} passed up capturing the {noun(building)} at {at}."


def left_funds(side: int, funds: int) -> str:
    return f"{side_title(side)} left {funds} funds unspent."

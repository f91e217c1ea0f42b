"""Bonuses in words, made from their numbers so that the two cannot differ."""

from collections.abc import Sequence

from hexfront.rules.ruleset import Bonus
from hexfront.text.names import capital, noun
from hexfront.text.translation import tr, tr_noop

_GROUPS = {
    "all": tr_noop("all units"),
    "foot": tr_noop("foot"),
    "light": tr_noop("light vehicles"),
    "armour": tr_noop("armour"),
    "air": tr_noop("aircraft"),
    "ship": tr_noop("ships"),
    "vehicles": tr_noop("vehicles"),
    "direct": tr_noop("direct fire"),
    "ranged": tr_noop("ranged units"),
}
_NUMBERS = {
    "power": tr_noop("{amount} power"),
    "defence": tr_noop("{amount} defence"),
    "move": tr_noop("{amount} move"),
    "range": tr_noop("{amount} range"),
    "sight": tr_noop("{amount} sight"),
    "capture": tr_noop("{amount} capture"),
    "flank_percent": tr_noop("{amount}% on flanks"),
    "cost_percent": tr_noop("{amount}% cost"),
    "moves_and_fires": tr_noop("may move and fire"),
    "ignores_zones": tr_noop("pass zones of control"),
    "dig_in": tr_noop("digs in for up to {amount} cover"),
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def changes(bonus: Bonus) -> str:
    """Such as `+1 power, −1 move`."""
    amounts = ((words, getattr(bonus, name)) for name, words in _NUMBERS.items())
    return ", ".join(tr(words, amount=signed(amount)) for words, amount in amounts if amount)


def bonus_text(bonus: Bonus) -> str:
    return f"{capital(group_names(bonus.units))}: {changes(bonus)}."


def group_names(words: Sequence[str]) -> str:
    """Of kinds and groups."""
    return ", ".join(tr(_GROUPS[word]) if word in _GROUPS else noun(word) for word in words)

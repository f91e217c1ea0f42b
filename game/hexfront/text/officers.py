"""Ranks, traits and powers in words, made from their numbers so that the two cannot differ."""

from collections.abc import Sequence

from hexfront.rules.army import Unit
from hexfront.rules.ruleset import Bonus, Officer, Power, RuleSet
from hexfront.text.names import title

_GROUPS = {
    "all": "All units",
    "foot": "Foot",
    "light": "Light vehicles",
    "armour": "Armour",
    "air": "Aircraft",
    "ship": "Ships",
    "vehicles": "Vehicles",
    "direct": "Direct fire",
    "ranged": "Ranged units",
}
_NUMBERS = {
    "power": "{} power",
    "defence": "{} defence",
    "move": "{} move",
    "range": "{} range",
    "sight": "{} sight",
    "capture": "{} capture",
    "flank_percent": "{}% on flanks",
    "cost_percent": "{}% cost",
    "moves_and_fires": "may move and fire",
    "ignores_zones": "pass zones of control",
}


def rank_title(unit: Unit, rules: RuleSet) -> str:
    """Empty for a unit without one."""
    earned = rules.ranks[: unit.rank]
    return earned[-1].title if earned else ""


def rank_progress(unit: Unit, rules: RuleSet) -> str:
    held = rank_title(unit, rules) or "No rank"
    if unit.rank >= len(rules.ranks):
        return held
    following = rules.ranks[unit.rank]
    return f"{held} · {unit.experience}/{following.experience} to {following.title}"


def ranks_text(rules: RuleSet) -> str:
    """Empty if the rules have none."""
    steps = [f"{rank.title} after {rank.experience}: {changes(rank)}." for rank in rules.ranks]
    return " ".join(
        ["Each hp that a unit deals counts toward its next rank.", *steps] * bool(steps)
    )


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def changes(bonus: Bonus) -> str:
    """Such as `+1 power, −1 move`."""
    amounts = ((words, getattr(bonus, name)) for name, words in _NUMBERS.items())
    return ", ".join(words.format(signed(amount)) for words, amount in amounts if amount)


def trait_text(officer: Officer) -> str:
    return " ".join(map(_bonus, officer.trait))


def power_text(power: Power) -> str:
    sentences = [
        power.strike and f"Every enemy loses {power.strike} hp, but never its last.",
        power.heal and f"Every unit regains {power.heal} hp.",
        power.funds and f"Funds rise by {power.funds}.",
        power.readies and f"{_who(power.readies)}: may act again.",
        *map(_bonus, power.bonuses),
    ]
    return " ".join(str(sentence) for sentence in sentences if sentence)


def _bonus(bonus: Bonus) -> str:
    return f"{_who(bonus.units)}: {changes(bonus)}."


def _who(words: Sequence[str]) -> str:
    return ", ".join(_GROUPS.get(word) or title(word) for word in words).capitalize()

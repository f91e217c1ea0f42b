"""Ranks, traits and powers in words, made from their numbers so that the two cannot differ."""

from collections.abc import Sequence

from hexfront.rules.army import Unit
from hexfront.rules.ruleset import Bonus, Officer, Power, RuleSet
from hexfront.text.names import capital, noun
from hexfront.text.translation import later, tr, written

_GROUPS = {
    "all": later("all units"),
    "foot": later("foot"),
    "light": later("light vehicles"),
    "armour": later("armour"),
    "air": later("aircraft"),
    "ship": later("ships"),
    "vehicles": later("vehicles"),
    "direct": later("direct fire"),
    "ranged": later("ranged units"),
}
_NUMBERS = {
    "power": later("{amount} power"),
    "defence": later("{amount} defence"),
    "move": later("{amount} move"),
    "range": later("{amount} range"),
    "sight": later("{amount} sight"),
    "capture": later("{amount} capture"),
    "flank_percent": later("{amount}% on flanks"),
    "cost_percent": later("{amount}% cost"),
    "moves_and_fires": later("may move and fire"),
    "ignores_zones": later("pass zones of control"),
}


def rank_title(unit: Unit, rules: RuleSet) -> str:
    """Empty for a unit without one."""
    earned = rules.ranks[: unit.rank]
    return written(earned[-1].title) if earned else ""


def rank_progress(unit: Unit, rules: RuleSet) -> str:
    held = rank_title(unit, rules) or tr("No rank")
    if unit.rank >= len(rules.ranks):
        return held
    following = rules.ranks[unit.rank]
    return tr(
        "{held} · {experience}/{other_experience} to {following}",
        held=held,
        experience=unit.experience,
        other_experience=following.experience,
        following=written(following.title),
    )


def ranks_text(rules: RuleSet) -> str:
    """Empty if the rules have none."""
    steps = [
        tr(
            "{rank} after {experience}: {changes}.",
            rank=written(rank.title),
            experience=rank.experience,
            changes=changes(rank),
        )
        for rank in rules.ranks
    ]
    return " ".join(
        [tr("Each hp that a unit deals counts toward its next rank."), *steps] * bool(steps)
    )


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def changes(bonus: Bonus) -> str:
    """Such as `+1 power, −1 move`."""
    amounts = ((words, getattr(bonus, name)) for name, words in _NUMBERS.items())
    return ", ".join(tr(words, amount=signed(amount)) for words, amount in amounts if amount)


def trait_text(officer: Officer) -> str:
    return " ".join(map(_bonus, officer.trait))


def power_text(power: Power) -> str:
    sentences = [
        power.strike
        and tr("Every enemy loses {strike} hp, but never its last.", strike=power.strike),
        power.heal and tr("Every unit regains {heal} hp.", heal=power.heal),
        power.funds and tr("Funds rise by {funds}.", funds=power.funds),
        power.readies and tr("{who}: may act again.", who=_who(power.readies)),
        *map(_bonus, power.bonuses),
    ]
    return " ".join(str(sentence) for sentence in sentences if sentence)


def _bonus(bonus: Bonus) -> str:
    return f"{_who(bonus.units)}: {changes(bonus)}."


def _who(words: Sequence[str]) -> str:
    return capital(", ".join(_group(word) for word in words))


def _group(word: str) -> str:
    return tr(_GROUPS[word]) if word in _GROUPS else noun(word)

"""Ranks, traits and powers in words, made from their numbers so that the two cannot differ."""

from collections.abc import Sequence

from hexfront.rules.army import Unit
from hexfront.rules.ruleset import Bonus, Officer, Power, RuleSet
from hexfront.text.names import capital, noun
from hexfront.text.translation import tr, tr_data, tr_noop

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
}


def rank_title(unit: Unit, rules: RuleSet) -> str:
    """Empty for a unit without one."""
    earned = rules.ranks[: unit.rank]
    return tr_data(earned[-1].title) if earned else ""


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
        following=tr_data(following.title),
    )


def ranks_text(rules: RuleSet) -> str:
    """Empty if the rules have none."""
    line = tr_noop("{rank} after {experience}: {changes}.")
    steps = [
        tr(line, rank=tr_data(rank.title), experience=rank.experience, changes=changes(rank))
        for rank in rules.ranks
    ]
    opening = tr("Each hp that a unit deals counts toward its next rank.")
    return " ".join([opening, *steps]) if steps else ""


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

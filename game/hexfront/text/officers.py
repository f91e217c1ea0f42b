"""Ranks, traits and powers in words, made from their numbers so that the two cannot differ."""

from hexfront.rules.army import Unit
from hexfront.rules.ruleset import Officer, Power, Rank, RuleSet
from hexfront.text.abilities import effect_text, titled
from hexfront.text.bonuses import bonus_text, changes, group_names
from hexfront.text.grammar import either
from hexfront.text.names import capital
from hexfront.text.translation import tr, tr_data, tr_noop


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
        tr(line, rank=tr_data(rank.title), experience=rank.experience, changes=_gains(rank))
        for rank in rules.ranks
    ]
    opening = tr("Each hp that a unit deals counts toward its next rank.")
    return " ".join([opening, *steps]) if steps else ""


def _gains(rank: Rank) -> str:
    perks = either([titled(*each) for each in rank.perks.items()]) if rank.perks else ""
    return ", ".join(filter(None, (changes(rank), perks)))


def trait_text(officer: Officer) -> str:
    return " ".join(map(bonus_text, officer.trait))


def power_text(power: Power, rules: RuleSet) -> str:
    sentences = [
        power.strike
        and tr("Every enemy loses {strike} hp, but never its last.", strike=power.strike),
        power.heal and tr("Every unit regains {heal} hp.", heal=power.heal),
        power.funds and tr("Funds rise by {funds}.", funds=power.funds),
        power.readies and tr("{who}: may act again.", who=capital(group_names(power.readies))),
        *(f"{capital(effect_text(each, rules))}." for each in power.written),
        *map(bonus_text, power.bonuses),
    ]
    return " ".join(str(sentence) for sentence in sentences if sentence)

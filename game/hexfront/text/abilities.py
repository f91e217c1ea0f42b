"""Abilities, statuses, perks, weather and armies in words, made from their data."""

from collections.abc import Iterator
from typing import assert_never, cast

from hexfront.rules.abilities import ability_named, rounds_to_wait, uses_left
from hexfront.rules.aiming import readies_user
from hexfront.rules.army import Unit
from hexfront.rules.ruleset import Ability, Faction, Perk, RuleSet, Status, Weather
from hexfront.rules.script import Effect, SharedVerb
from hexfront.rules.state import State
from hexfront.rules.vocabulary import form_of
from hexfront.text.bonuses import bonus_text, changes, group_names, signed
from hexfront.text.grammar import counted
from hexfront.text.names import capital, noun, title
from hexfront.text.translation import tr, tr_data, tr_noop

_OCCASIONS = {
    "turn": tr_noop("As its turn begins"),
    "attack": tr_noop("After it attacks"),
    "attacked": tr_noop("When it is attacked"),
    "kill": tr_noop("When its attack destroys an enemy"),
    "beside_friend": tr_noop("If it ends the turn next to a friend"),
}
_TARGETS = {"friend": tr_noop("A friend"), "enemy": tr_noop("An enemy"), "hex": tr_noop("A hex")}
_ALL_TARGETS = {
    "friend": tr_noop("Each friend"),
    "enemy": tr_noop("Each enemy"),
    "hex": tr_noop("Each hex"),
}
_WHOM = {
    "self": tr_noop("this unit"),
    "friends": tr_noop("each friend"),
    "enemies": tr_noop("each enemy"),
    "all": tr_noop("each unit"),
}


def titled(name: str, entry: Ability | Status | Perk | Weather | None) -> str:
    """Its title or, if it has none, its name."""
    return tr_data(entry.title) if entry and entry.title else title(name)


def ability_title(state: State, unit: Unit, name: str) -> str:
    return titled(name, ability_named(state, unit, name))


def weather_title(name: str, rules: RuleSet) -> str:
    return titled(name, rules.weather.get(name))


def ability_text(ability: Ability, rules: RuleSet) -> str:
    """Such as `A friend at range 1 regains 3 hp. Uses: 2.` For a perk's choice, what it gives."""
    if (first := ability.effects[0]).what == "learn":
        return perk_text(rules.perks[first.name], rules)
    later = [e for e in ability.effects[1:] if not (ability.is_free and readies_user([e]))]
    does = "; ".join(_part(ability, each, rules) for each in (first, *later))
    setting = list(_setting(ability))
    if ability.target != "self" and not _needs_whom(ability, first) and _acts_on_one(ability):
        does = tr("{who} {does}", who=setting.pop(), does=does)
    opening = ", ".join(setting)
    limits = [
        ability.is_free and tr("Before it moves, at no cost to its turn."),
        ability.stationary and not ability.is_free and tr("Not after moving."),
        ability.cost and tr("Costs {cost}.", cost=ability.cost),
        ability.uses and tr("Uses: {uses}.", uses=ability.uses),
        ability.recharge and tr("Recharge: {rounds}.", rounds=counted(ability.recharge, "round")),
    ]
    sentence = capital(f"{opening}: {does}." if opening else f"{does}.")
    return " ".join([sentence, *(each for each in limits if isinstance(each, str))])


def _part(ability: Ability, effect: Effect, rules: RuleSet) -> str:
    if effect.what == "drop" and ability.area:
        return tr("this unit lands there, or as near as there is room")
    if effect.what == "drop" and ability.target == "enemy":
        return tr("this unit takes its hex, if that is free")
    return effect_text(effect, rules, _needs_whom(ability, effect))


def _setting(ability: Ability) -> Iterator[str]:
    """When it is used, and on what."""
    near, far = ability.range
    in_fight = ability.when in ("attack", "attacked", "kill") and ability.target != "friend"
    aimed = ability.when == "ordered" or in_fight
    if ability.when != "ordered":
        yield tr(_OCCASIONS[ability.when])
    only_itself = all(each.whom == "self" for each in ability.effects)
    if ability.target != "self" and not (in_fight and only_itself):
        whom = (
            tr("The other unit")
            if in_fight
            else tr((_TARGETS if aimed else _ALL_TARGETS)[ability.target])
        )
        whom = whom if ability.when == "ordered" else whom[:1].lower() + whom[1:]
        whom += "" if "all" in ability.affects else f" ({group_names(ability.affects)})"
        reach = str(near) if near == far else f"{near}-{far}"
        yield tr("{whom} at range {range}", whom=whom, range=reach)
    if ability.on:
        yield tr("on {ground}", ground="/".join(map(noun, ability.on)))
    if ability.area and (aimed or ability.target == "self"):
        yield tr("radius {area}", area=ability.area)


def _needs_whom(ability: Ability, effect: Effect) -> bool:
    """Whether the target does not already say whom the effect is for."""
    plain = {"friend": "friends", "enemy": "enemies"}.get(ability.target)
    narrowed = effect.among not in ((), ability.affects)
    return effect.whom != plain or narrowed or not _acts_on_one(ability)


def _acts_on_one(ability: Ability) -> bool:
    """Whether its target can be the subject of its sentence."""
    return not (ability.area or ability.on) and form_of(ability.effects[0]).acts_on == "units"


def effect_text(effect: Effect, rules: RuleSet, with_whom: bool = True) -> str:
    """One effect of an ability or a power, as part of a sentence."""
    does = _does(effect, rules)
    if not with_whom or form_of(effect).acts_on != "units":
        return does
    kinds = f" ({group_names(effect.among)})" if effect.among else ""
    return tr("{who} {does}", who=tr(_WHOM[effect.whom]) + kinds, does=does)


def _does(effect: Effect, rules: RuleSet) -> str:
    amount, name, rounds = effect.amount, effect.name, counted(effect.amount, "round")
    match verb := cast(SharedVerb, effect.what):
        case "heal":
            return tr("regains {hp} hp", hp=amount)
        case "damage":
            return tr("loses {hp} hp", hp=amount)
        case "strike":
            return tr("loses {hp} hp, but never its last", hp=amount)
        case "destroy":
            return tr("is destroyed")
        case "push":
            return tr("is pushed back {hexes}", hexes=counted(amount, "hex"))
        case "pull":
            return tr("is pulled in {hexes}", hexes=counted(amount, "hex"))
        case "drop":
            return tr("goes to that hex")
        case "ready":
            return tr("may act again")
        case "resupply":
            return tr("is resupplied")
        case "status":
            status = titled(name, rules.statuses[name])
            gives = f"{status} ({status_text(rules.statuses[name])})"
            lasts = tr("is {status} for {rounds}", status=gives, rounds=rounds)
            return lasts if amount else tr("is no longer {status}", status=status)
        case "merge":
            return tr("gains this unit's hp, if both are hurt and of one kind")
        case "learn":
            return titled(name, rules.perks[name])
        case "terrain":
            return tr("becomes {terrain}", terrain=noun(name))
        case "smoke":
            return tr("smoke for {rounds}", rounds=rounds)
        case "mine":
            return tr("a hidden mine that takes {hp} hp", hp=amount)
        case "sweep":
            return tr("enemy mines are cleared")
        case "wreck":
            return tr("the building is out of use for {rounds}", rounds=rounds)
        case "spawn" if amount == 1:
            return tr("a new {kind}", kind=noun(name))
        case "spawn":
            return tr("new units: {count} {kind}", count=amount, kind=noun(name))
        case "funds":
            return tr("funds {amount}", amount=signed(amount))
        case "weather":
            return tr("{status} for {rounds}", status=weather_title(name, rules), rounds=rounds)
        case _:
            assert_never(verb)


def readiness_text(state: State, unit: Unit, name: str, ability: Ability) -> str:
    """How far the unit is from using it, or how often it still can. Empty if there is no limit."""
    left, wait = uses_left(unit, name, ability), rounds_to_wait(state, unit, name)
    if wait and left != 0:
        return tr("Ready in round {round}", round=state.round + wait)
    return "" if left is None else tr("{left} of {uses} left", left=left, uses=ability.uses)


def status_text(status: Status) -> str:
    bars = [status.immobile and tr("cannot move"), status.disarmed and tr("cannot attack")]
    return ", ".join(each for each in (changes(status), *bars) if each)


def perk_text(perk: Perk, rules: RuleSet) -> str:
    numbers = [f"{capital(changes(perk))}."] * bool(changes(perk))
    return " ".join([*numbers, *_listed(perk.abilities, rules)])


def weather_text(name: str, rules: RuleSet) -> str:
    """Empty for clear weather."""
    return " ".join(map(bonus_text, rules.weather[name].bonuses)) if name in rules.weather else ""


def army_text(army: Faction, rules: RuleSet) -> list[str]:
    """A line for each of its rules, but for its own kinds."""
    lacks = [tr("Cannot buy: {kinds}.", kinds=group_names(army.excluded))] * bool(army.excluded)
    return [*map(bonus_text, army.trait), *_listed(army.abilities, rules), *lacks]


def _listed(abilities: dict[str, Ability], rules: RuleSet) -> Iterator[str]:
    for name, ability in abilities.items():
        whose = "" if "all" in ability.units else f" ({group_names(ability.units)})"
        yield f"{titled(name, ability)}{whose}. {ability_text(ability, rules)}"

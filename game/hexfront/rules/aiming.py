"""Whom each effect of an ability or a power is for, where its words do not say."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from hexfront.rules.script import Effect, Whom
from hexfront.rules.vocabulary import clauses_of, form_of, read_effect

Target = Literal["self", "friend", "enemy", "hex"]


def ability_effects(
    then: str, target: Target, area: int, affects: tuple[str, ...]
) -> tuple[Effect, ...]:
    """Each with its `whom` and `among` filled in. Raises BadEffect."""
    aimed = []
    for effect in map(read_effect, clauses_of(then)):
        whom = effect.whom or _usual_whom(effect, target, area)
        narrowed = whom != "self" and "all" not in affects
        aimed.append(replace(effect, whom=whom, among=effect.among or affects * narrowed))
    return tuple(aimed)


def _usual_whom(effect: Effect, target: Target, area: int) -> Whom:
    if effect.what == "drop" or (target == "self" and not area):
        return "self"
    harms = target == "enemy" or (target == "self" and form_of(effect).harms)
    return "all" if target == "hex" else "enemies" if harms else "friends"


def power_effects(then: str) -> tuple[Effect, ...]:
    """Each with its `whom` filled in. Raises BadEffect."""
    return tuple(
        replace(each, whom=each.whom or ("enemies" if form_of(each).harms else "friends"))
        for each in map(read_effect, clauses_of(then))
    )


def short_effects(funds: int, heal: int, strike: int, readies: tuple[str, ...]) -> list[Effect]:
    """Those that the keys of a power stand for."""
    effects = (
        Effect("funds", amount=funds),
        Effect("heal", amount=heal, whom="friends"),
        Effect("strike", amount=strike, whom="enemies"),
        Effect("ready", whom="friends", among=readies),
    )
    return [each for each in effects if each.amount or each.among]


def readies_user(effects: Iterable[Effect]) -> bool:
    return any((each.what, each.whom) == ("ready", "self") for each in effects)


def harms_enemies(effects: Iterable[Effect]) -> bool:
    return any(form_of(each).harms for each in effects if each.whom in ("enemies", "all"))

"""The effects that abilities, officers' powers and triggers share, and how each is written.

An ability or a power writes `VERB [NAME] [WHOM] [NUMBER]`, which is read here. A trigger puts its
own words for units and places where WHOM is. `rules/effects/` carries them all out.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast, get_args

from hexfront.errors import HexfrontError
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.script import Effect, SharedVerb, Whom
from hexfront.spelling import fold, likely

LONGEST_ROUNDS = 9
"""The most rounds that a status, smoke or a wreck lasts, or that an ability recharges."""
MOST_EFFECTS = 6
"""In one ability or power."""
CLEAR = "clear"
"""The weather that changes nothing."""

Source = Literal["ability", "power", "trigger"]
_ANY: tuple[Source, ...] = get_args(Source)
_AIMED: tuple[Source, ...] = ("ability", "trigger")
_WHOM = tuple(filter(None, get_args(Whom)))


class Form(NamedTuple):
    """How an effect is written, and what it acts on."""

    example: str
    acts_on: Literal["units", "hexes", "battle"]
    numbers: range = range(0)
    usual: int | None = 0
    """The number if none is written. None if one must be."""
    names: Literal["", "units", "terrain", "statuses", "weather", "perks"] = ""
    """The table of the rule set from which it takes a name."""
    harms: bool = False
    sources: tuple[Source, ...] = _ANY


_HP, _ROUNDS = range(1, MAX_HP + 1), range(1, LONGEST_ROUNDS + 1)

FORMS: dict[SharedVerb, Form] = {
    "heal": Form("heal 3", "units", _HP, None),
    "damage": Form("damage 3", "units", _HP, None, harms=True),
    "strike": Form("strike 1", "units", _HP, None, harms=True),
    "destroy": Form("destroy", "units", harms=True),
    "push": Form("push 1", "units", range(1, 6), 1, harms=True, sources=_AIMED),
    "pull": Form("pull 1", "units", range(1, 6), 1, harms=True, sources=_AIMED),
    "drop": Form("drop", "units", sources=_AIMED),
    "ready": Form("ready", "units"),
    "resupply": Form("resupply", "units"),
    "status": Form("status pinned 1", "units", range(LONGEST_ROUNDS + 1), 1, "statuses"),
    "merge": Form("merge", "units", sources=("ability",)),
    "learn": Form("learn scout", "units", names="perks", sources=()),
    "terrain": Form("terrain bridge", "hexes", names="terrain", sources=_AIMED),
    "smoke": Form("smoke 1", "hexes", _ROUNDS, 1, sources=_AIMED),
    "mine": Form("mine 4", "hexes", _HP, None, sources=_AIMED),
    "sweep": Form("sweep", "hexes", sources=_AIMED),
    "wreck": Form("wreck 2", "hexes", _ROUNDS, 1, harms=True, sources=_AIMED),
    "spawn": Form("spawn infantry", "hexes", range(1, 20), 1, "units", sources=_AIMED),
    "funds": Form("funds 5", "battle", range(-100_000, 100_001), None),
    "weather": Form("weather rain 2", "battle", _ROUNDS, 1, "weather"),
}


class BadEffect(HexfrontError):
    """A faulty effect of an ability or a power. Its message says how to mend it."""


def form_of(effect: Effect) -> Form:
    """For one of the shared effects."""
    return FORMS[cast(SharedVerb, effect.what)]


def harms(effect: Effect) -> bool:
    """Whether it is bad for the units that it acts on."""
    shared = effect.what in FORMS and form_of(effect).harms and form_of(effect).acts_on == "units"
    return shared or effect.what == "remove"


def clauses_of(then: str) -> Iterator[str]:
    """The text of each effect, split at semicolons and line ends."""
    return filter(None, map(str.strip, re.split(r"[;\n]", then)))


def read_effect(text: str) -> Effect:
    """One effect of an ability or a power. Its names are checked later. Raises BadEffect."""
    word, *words = re.sub(r"(?<=[+-]) ", "", text.lower().replace("−", "-")).split()
    if word not in FORMS:
        known = (verb for verb, form in FORMS.items() if form.sources)
        raise BadEffect(f"{word!r} is not an effect; {likely(word, known)}")
    verb: SharedVerb = word
    form, words = FORMS[verb], [each for word in words for each in word.split(",") if each]
    numbers = [each for each in words if re.fullmatch(r"[+-]?[0-9]{1,9}", each)]
    words = [fold(each) for each in words if each not in numbers]
    name = words.pop(0) if form.names and words else ""
    amount = int(numbers[0]) if numbers else form.usual
    stray = len(numbers) > bool(form.numbers) or (words and form.acts_on != "units")
    if amount is None or stray or (form.names and not name):
        raise BadEffect(f"write {verb!r} as in {form.example!r}, not {text!r}")
    if numbers and amount not in form.numbers:
        raise BadEffect(f"{verb!r} takes a number from {form.numbers[0]} to {form.numbers[-1]}")
    whom = cast(Whom, words.pop(0) if words and words[0] in _WHOM else "")
    return Effect(verb, amount=amount, name=name, whom=whom, among=tuple(words), text=text)

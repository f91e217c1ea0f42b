"""The names of things as they are shown."""

import re
from collections.abc import Iterable

from hexfront.rules.army import Unit
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.text.grammar import both
from hexfront.text.translation import tr, tr_data

_DUEL = re.compile(r"Duel with (\w+)")
_RANDOM = re.compile(r"Random battlefield (-?[0-9]+)")
_NUMBERED = re.compile(r"([0-9]{1,4})(?:st|nd|rd|th) (.+)")


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def english(name: str) -> str:
    """A kind, terrain or player within an English sentence, which is how catalogues list it."""
    return "HQ" if name == "hq" else name.replace("_", " ")


def noun(name: str) -> str:
    """The same in the player's language."""
    return tr_data(english(name))


def title(name: str) -> str:
    """The same on its own."""
    return capital(noun(name))


def duel_title(rival: str) -> str:
    """In English, as it is stored."""
    return f"Duel with {capital(rival)}"


def map_title(text: str) -> str:
    if (found := _DUEL.fullmatch(text)) and tr_data(text) == text:
        return tr("Duel with {name}", name=tr_data(found[1]))
    found = _RANDOM.fullmatch(text)
    return tr("Random battlefield {seed}", seed=found[1]) if found else tr_data(text)


def own_name(name: str) -> str:
    """A unit's or a speaker's, which may be one that a campaign gave, such as 2nd Tank."""
    found = _NUMBERED.fullmatch(name)
    if found and (kind := found[2].lower()) != tr_data(kind):
        return tr("{kind} no. {number}", kind=title(kind), number=found[1])
    if found and found[2] != tr_data(found[2]):
        return tr("{kind} no. {number}", kind=tr_data(found[2]), number=found[1])
    return tr_data(name)


def unit_noun(unit: Unit) -> str:
    return own_name(unit.name) or noun(unit.kind)


def unit_title(unit: Unit) -> str:
    return own_name(unit.name) or title(unit.kind)


def side_title(side: int | None) -> str:
    return title("neutral" if side is None else SIDE_NAMES[side])


def sides_title(sides: Iterable[int]) -> str:
    return both([side_title(side) for side in sides])

"""The units or buildings that a fact, an effect or an order is about.

red foot in ford; Long Meg hp < 5; engineers beside blue tank; blue Depot; it
"""

from collections.abc import Collection, Sequence
from typing import cast, get_args

from msgspec.structs import replace

from hexfront.rules.board import Board, Cell
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ruleset import GROUPS
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.script import ANY_SIDE, Subject, Trait
from hexfront.script_parser.words import (
    COMPARISONS,
    OWNERS,
    BadScript,
    Vocabulary,
    hint,
    is_hex,
    name_of,
    number_of,
    read_place,
    read_side,
)
from hexfront.spelling import fold, meant_by

PLACINGS = ("here", "at", "in")
TRAITS: tuple[str, ...] = get_args(Trait)
FARTHEST = 30
"""For `within`."""

_ANY_UNIT, _ANY_BUILDING = "unit", "building"
_NEARNESS = ("beside", "within")
_NEVER_IN_A_NAME = (*PLACINGS, *TRAITS, "enters", "destroyed")
_AFTER_A_NAME = (*_NEVER_IN_A_NAME, *_NEARNESS, "hp")
_CLASSES = tuple(each for each in GROUPS if each != "all")


def read_subject(words: Sequence[str], known: Vocabulary, here: Cell) -> Subject:
    """A side and a kind, or a name; then the words that narrow it."""
    subject, rest = _head(words, known)
    allowed = [*PLACINGS, *(() if subject.buildings else (*TRAITS, "hp", *_NEARNESS))]
    while rest:
        word, length = rest[0], 1
        if word not in allowed:
            noun = _ANY_BUILDING if subject.buildings else _ANY_UNIT
            what = subject.name or subject.kind or subject.region or noun
            meant = hint(word, allowed if subject.buildings else _AFTER_A_NAME)
            raise BadScript(f'"{word}" cannot follow "{what}". {meant}')
        if word in TRAITS:
            subject = replace(subject, traits=(*subject.traits, cast(Trait, word)))
        elif word == "hp":
            subject, length = _with_health(subject, rest)
        elif word in _NEARNESS:
            subject, length = _near(subject, rest, known, here), len(rest)
        else:
            length = {"here": 1, "at": 2}.get(word) or 1 + _name_length(rest[1:], known.regions)
            subject = _placed(subject, read_place(rest[:length], known, here))
        rest = rest[length:]
    if subject.buildings:
        _require_building(subject, known.board)
    return subject


def names_buildings(words: Sequence[str], subject: Subject) -> bool:
    """Whether the words call buildings by their name alone, and say nothing of who holds them."""
    return subject.buildings and bool(subject.region) and name_of(words) == subject.region


def _placed(subject: Subject, place: Subject) -> Subject:
    if subject.cells is not None:
        raise BadScript('Name one hex or region in a fact, and join facts with "and" or "or".')
    return replace(subject, cells=place.cells, region=place.region, reach=place.reach)


def _with_health(subject: Subject, words: Sequence[str]) -> tuple[Subject, int]:
    """Also how many of the words that took."""
    signed = len(words) > 1 and words[1] in COMPARISONS
    extra, below = COMPARISONS[words[1]] if signed else (0, False)
    number = number_of(words[1 + signed]) if len(words) > 1 + signed else None
    if number is None or not 0 <= number <= MAX_HP:
        raise BadScript(f'Follow "hp" with a number up to {MAX_HP}, as in "Holt hp < 5".')
    least, most = subject.health
    health = (least, min(most, number + extra - 1)) if below else (max(least, number + extra), most)
    return replace(subject, health=health), 2 + signed


def _near(subject: Subject, words: Sequence[str], known: Vocabulary, here: Cell) -> Subject:
    """All the rest of the words say what it is near to."""
    reach, other = 1, words[1:]
    if words[0] == "within":
        number = number_of(words[1]) if words[3:] and words[2] == "of" else None
        if number is None or not 1 <= number <= FARTHEST:
            raise BadScript(f'Write it as in "within 3 of Holt", with a number up to {FARTHEST}.')
        reach, other = number, words[3:]
    name = name_of(other)
    is_region = name in known.regions and not known.is_name(name)
    if is_region or list(other) == ["here"] or (len(other) == 1 and is_hex(other[0])):
        place = read_place(other, known, here)
        around = (known.board.within(cell, 0, reach) for cell in place.cells or ())
        cells = frozenset(cell for each in around for cell in each)
        return _placed(subject, replace(place, cells=cells, reach=reach))
    if any(word in _NEARNESS for word in other) and not known.is_name(name):
        raise BadScript('Use "beside" or "within" once in a fact, and join facts with "and".')
    near = read_subject(other, known, here)
    if near.buildings or "safe" in near.traits or subject.reach:
        raise BadScript(f'"{words[0]}" takes units, a region, a hex or the Name of a building.')
    return replace(subject, near=near, reach=reach)


def _name_length(
    words: Sequence[str], names: Collection[str], keywords: Collection[str] = _AFTER_A_NAME
) -> int:
    """As many words as make a known name, or else all before the next keyword."""
    fits = (n for n in range(min(len(words), 12), 0, -1) if name_of(words[:n]) in names)
    ends = (n for n, word in enumerate(words) if n and word in keywords)
    return next(fits, None) or next(ends, len(words))


def _head(words: Sequence[str], known: Vocabulary) -> tuple[Subject, Sequence[str]]:
    """The name of a unit comes before a class, a building's name and `it`."""
    rules = known.rules
    kinds = [*rules.units, *rules.buildings, _ANY_UNIT, _ANY_BUILDING]
    owner, kind = (*words, "", "")[0], fold((*words, "", "")[1])
    if owner in OWNERS and kind in kinds:
        return _of_kind(owner, kind, known), words[2:]
    for keywords in (_NEVER_IN_A_NAME, _AFTER_A_NAME):
        length = _name_length(words, (), keywords)
        if (name := name_of(words[:length])) and known.is_name(name):
            return Subject(name=name), words[length:]
    if list(words[:length]) == ["it"]:
        return Subject(ids=frozenset()), words[1:]
    meant = next(
        (k for k in (kind, kind.removesuffix("s"), f"{kind}s") if k in (*kinds, *_CLASSES)), ""
    )
    if owner in OWNERS and meant and length == 2:
        return _of_kind(owner, meant, known), words[2:]
    for first in (0, 1) if owner in OWNERS else (0,):
        end = first + _name_length(words[first:], known.regions)
        if name_of(words[first:end]) in known.regions:
            place = read_place(words[first:end], known, 0)
            side = _owner(owner, known) if first else ANY_SIDE
            return replace(place, side=side, buildings=True), words[end:]
    if name and known.names is None:
        return Subject(name=name), words[length:]
    return _misnamed(words, length, [*kinds, *_CLASSES], known)


def _owner(word: str, known: Vocabulary) -> int | None:
    return read_side(word, known) if word in SIDE_NAMES else OWNERS[word]


def _of_kind(owner: str, kind: str, known: Vocabulary) -> Subject:
    units = known.rules.units
    buildings = kind not in units and kind in (*known.rules.buildings, _ANY_BUILDING)
    if owner == "neutral" and not buildings:
        raise BadScript("Only a building can be neutral.")
    subject = Subject(_owner(owner, known), buildings=buildings)
    if kind in (_ANY_UNIT, _ANY_BUILDING):
        return subject
    if buildings or kind in units:
        return replace(subject, kind=kind)
    if not (members := tuple(name for name, each in units.items() if kind in each.groups)):
        raise BadScript(f'These rules have no unit of the class "{kind}".')
    return replace(subject, kind=kind, kinds=members)


def _misnamed(
    words: Sequence[str], length: int, kinds: Sequence[str], known: Vocabulary
) -> tuple[Subject, Sequence[str]]:
    """A name with a stray word after it, for that word to be refused. Else raises BadScript."""
    owner, kind = (*words, "", "")[0], fold((*words, "", "")[1])
    names, name = sorted(known.names or ()), name_of(words[:length])
    if whole := next((each for each in names if name_of(words).startswith(f"{each}_")), None):
        if (rest := words[_name_length(words, [whole]) :]) and len(words) - len(rest) <= length:
            return Subject(name=whole), rest
        raise BadScript(f'Put the name "{whole}" in quotes, since it holds a keyword.')
    if meant := meant_by(name, [*names, *known.regions]):
        raise BadScript(f'No unit or group is named "{name}". Did you mean "{meant}"?')
    if owner in OWNERS and length > 1:
        raise BadScript(f'"{kind}" is not a kind of unit or building. {hint(kind, kinds)}')
    starts = [*OWNERS, "round", "turn", "flag", "funds", "points", "not"]
    if length > 1 and (kind in kinds or meant_by(owner, starts)):
        raise BadScript(f'"{owner}" is not a side. {hint(owner, starts)}')
    unknown = f'No unit or group is named "{name}". ' * bool(name and name not in (*kinds, *OWNERS))
    raise BadScript(f'{unknown}Name a side and a kind, as in "red tank here", or a unit\'s name.')


def _require_building(subject: Subject, board: Board) -> None:
    cells = subject.cells
    sites = (site for at, site in board.sites.items() if cells is None or at in cells)
    if not any(subject.kind in (site.kind, "") for site in sites):
        place = "on the map" if cells is None else f"at {board.name(min(cells))}"
        place = f'in "{subject.region}"' if subject.region else place
        raise BadScript(f"There is no {subject.kind or _ANY_BUILDING} {place}.")

"""The words of a script: sides, numbers, places, and the units or buildings that are meant."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import cast, get_args

from hexfront.errors import HexfrontError
from hexfront.rules.board import Board, Cell
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES, Scenario
from hexfront.rules.script import ANY_SIDE, QUOTES, Region, Subject, Trait, name_key
from hexfront.spelling import fold, meant_by

LARGEST = 10**9
OWNERS: dict[str, int | None] = {name: side for side, name in enumerate(SIDE_NAMES)}
OWNERS |= {"neutral": None, "any": ANY_SIDE}
PLACINGS = ("here", "at", "in")
TRAITS: tuple[str, ...] = get_args(Trait)

_ANY_UNIT, _ANY_BUILDING = "unit", "building"
_AFTER_A_NAME = (*PLACINGS, *TRAITS, "enters", "destroyed")
_HEX = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")
_NUMBER = re.compile(r"([+-]?[0-9]{1,18})(?:[.,]0{1,2})?")
_WORD = re.compile(f"[{QUOTES}][^{QUOTES}]*[{QUOTES}]?|[<>]=?|[^\\s<>{QUOTES}]+")


class BadScript(HexfrontError):
    """A faulty condition, effect or order. Its message says how to mend it."""


@dataclass(frozen=True)
class Vocabulary:
    """What a script may speak of. Where `names` or `sides` is None, any is accepted."""

    rules: RuleSet
    board: Board
    regions: Mapping[str, Region] = field(default_factory=dict)
    """By `name_key`."""
    names: Collection[str] | None = None
    """Of units and groups, as keys."""
    sides: Collection[int] | None = None
    pictures: Mapping[str, bytes] = field(default_factory=dict)

    @classmethod
    def of(cls, scenario: Scenario) -> "Vocabulary":
        regions = {name_key(each.name): each for each in scenario.script.regions}
        return cls(scenario.rules, scenario.board, regions)


def words_of(text: str) -> list[str]:
    """In lower case. A name in quotes is one word, and keeps them so that it is never a keyword."""
    return words_as_written(text.lower())


def words_as_written(text: str) -> list[str]:
    plain = " ".join(text.replace("−", "-").split())
    return _WORD.findall(re.sub(r"(?<=[0-9]) ?, ?(?=-?[0-9])", ",", plain))


def name_of(words: Iterable[str]) -> str:
    return name_key(" ".join(word.strip(QUOTES) for word in words))


def split_at(words: Sequence[str], joint: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word == joint:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def number_of(word: str) -> int | None:
    match = _NUMBER.fullmatch(word)
    return int(match[1]) if match else None


def hint(word: str, known: Iterable[str], otherwise: str = "") -> str:
    choices = list(known)
    if meant := meant_by(word, choices, likeness=0.65):
        return f'Did you mean "{meant}"?'
    return f"Use one of: {', '.join(choices[:30])}." if choices else otherwise


def read_side(word: str, known: Vocabulary) -> int:
    if word not in SIDE_NAMES:
        raise BadScript(f'"{word}" is not a side. {hint(word, SIDE_NAMES)}')
    if known.sides is not None and SIDE_NAMES.index(word) not in known.sides:
        present = ", ".join(SIDE_NAMES[side] for side in known.sides)
        raise BadScript(f"This map has no {word} side. Use one of: {present}.")
    return SIDE_NAMES.index(word)


def read_place(words: Sequence[str], known: Vocabulary, here: Cell) -> Subject:
    """`here`, a hex or a region, with or without `at` or `in`. Only its cells are filled in."""
    if words and words[0] in ("at", "in") and name_of(words) not in known.regions:
        if words[0] == "at" and not (len(words) == 2 and _HEX.fullmatch(words[1])):
            meant = f' For a region, write "in {name_of(words[1:])}".' * bool(words[1:])
            raise BadScript(f'Follow "at" with a column and a row, as in "at 4,3".{meant}')
        words = words[1:]
    if not words:
        raise BadScript('Name a region, or a hex such as "4,3".')
    if list(words) == ["here"]:
        if not known.board.holds(here):
            raise BadScript('This object is off the board, so "here" is nowhere. Move it.')
        return Subject(cells=frozenset([here]))
    if len(words) == 1 and (at := _HEX.fullmatch(words[0])):
        if (cell := known.board.find((int(at[1]), int(at[2])))) is None:
            raise BadScript(f"{words[0]} is off the board.")
        return Subject(cells=frozenset([cell]))
    if (name := name_of(words)) not in known.regions:
        draw = 'Draw a shape, give it the class "region", and name it.'
        raise BadScript(f'There is no region "{name}". {hint(name, known.regions, draw)}')
    if not known.regions[name].cells:
        raise BadScript(f'The region "{name}" covers no hex of the board. Move it.')
    return Subject(cells=known.regions[name].cells, region=name)


def read_subject(words: Sequence[str], known: Vocabulary, here: Cell) -> Subject:
    """A side and a kind, or a name; then the words that narrow it."""
    head, rest = _head(words, known)
    allowed = [*PLACINGS, *(() if head.buildings else TRAITS)]
    place, traits = None, []
    while rest:
        word, length = rest[0], 1
        if word not in allowed:
            what = head.name or head.kind or (_ANY_BUILDING if head.buildings else _ANY_UNIT)
            meant = hint(word, allowed if head.buildings else _AFTER_A_NAME)
            raise BadScript(f'"{word}" cannot follow "{what}". {meant}')
        if word in TRAITS:
            traits.append(cast(Trait, word))
        elif place:
            raise BadScript('Name one hex or region in a fact, and join facts with "and" or "or".')
        else:
            length = {"here": 1, "at": 2}.get(word) or 1 + _name_length(rest[1:], known.regions)
            place = read_place(rest[:length], known, here)
        rest = rest[length:]
    cells, region = (place.cells, place.region) if place else (None, "")
    subject = Subject(head.side, head.kind, head.name, head.buildings, cells, region, (*traits,))
    if subject.buildings:
        _require_building(subject, known.board)
    return subject


def _name_length(words: Sequence[str], names: Collection[str]) -> int:
    """As many words as make a known name, or else all before the next keyword."""
    fits = (n for n in range(min(len(words), 12), 0, -1) if name_of(words[:n]) in names)
    ends = (n for n, word in enumerate(words) if n and word in _AFTER_A_NAME)
    return next(fits, None) or next(ends, len(words))


def _head(words: Sequence[str], known: Vocabulary) -> tuple[Subject, Sequence[str]]:
    rules = known.rules
    kinds = [*rules.units, *rules.buildings, _ANY_UNIT, _ANY_BUILDING]
    owner, kind = (*words, "", "")[0], fold((*words, "", "")[1])
    if owner in OWNERS and kind in kinds:
        is_unit = kind in rules.units or kind == _ANY_UNIT
        if is_unit and owner == "neutral":
            raise BadScript("Only a building can be neutral.")
        side = read_side(owner, known) if owner in SIDE_NAMES else OWNERS[owner]
        kind = "" if kind in (_ANY_UNIT, _ANY_BUILDING) else kind
        return Subject(side, kind, buildings=not is_unit), words[2:]
    length = _name_length(words, ())
    name = name_of(words[:length])
    if name and (known.names is None or name in known.names):
        return Subject(name=name), words[length:]
    names = sorted(known.names or ())
    if whole := next((each for each in names if name_of(words).startswith(f"{each}_")), None):
        if (rest := words[_name_length(words, [whole]) :]) and len(words) - len(rest) <= length:
            return Subject(name=whole), rest
        raise BadScript(f'Put the name "{whole}" in quotes, since it holds a keyword.')
    if meant := meant_by(name, names):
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

"""The words of a script: sides, numbers, names and places."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from hexfront.errors import HexfrontError
from hexfront.rules.army import Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES, Scenario
from hexfront.rules.script import ANY_SIDE, QUOTES, Region, Subject, name_key
from hexfront.rules.secrets import cast_of
from hexfront.spelling import meant_by

LARGEST = 10**9
OWNERS: dict[str, int | None] = {name: side for side, name in enumerate(SIDE_NAMES)}
OWNERS |= {"neutral": None, "any": ANY_SIDE}
COMPARISONS = {">=": (0, False), ">": (1, False), "<": (0, True), "<=": (1, True)}
"""What each adds to its number, and whether it asks for less than that."""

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
    taken: Collection[str] | None = ()
    """More that are surely names, even if they read as words of the language. None is all, for a
    script that was saved before the language had such words."""
    places_named: set[str] = field(default_factory=set)
    """The regions that have been asked for so far."""

    @classmethod
    def of(cls, scenario: Scenario, units: Iterable[Unit] = ()) -> "Vocabulary":
        regions = {name_key(each.name): each for each in scenario.script.regions}
        names = {role.name for role in (*scenario.cast, *cast_of(units))}
        return cls(scenario.rules, scenario.board, regions, taken=names)

    def is_name(self, key: str) -> bool:
        """Whether units are known to go by it."""
        return self.taken is None or key in self.taken or key in (self.names or ())

    def begins_a_name(self, word: str) -> bool:
        names = (each.split("_")[0] for each in (*(self.taken or ()), *(self.names or ())))
        return self.taken is None or name_key(word).split("_")[0] in names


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


def is_hex(word: str) -> bool:
    return bool(_HEX.fullmatch(word))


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
    known.places_named.add(name)
    return Subject(cells=known.regions[name].cells, region=name)

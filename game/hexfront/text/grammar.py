"""Counts and lists, which each language forms in its own way."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Literal

from hexfront.text.translation import tr, trn

Noun = Literal[
    "building",
    "edit",
    "file",
    "game",
    "hex",
    "kill",
    "map",
    "point",
    "puzzle",
    "round",
    "side",
    "unit",
]

_COUNTS: dict[Noun, Callable[[int], str]] = {
    "building": lambda n: trn("{number} building", "{number} buildings", n),
    "edit": lambda n: trn("{number} edit", "{number} edits", n),
    "file": lambda n: trn("{number} file", "{number} files", n),
    "game": lambda n: trn("{number} game", "{number} games", n),
    "hex": lambda n: trn("{number} hex", "{number} hexes", n),
    "kill": lambda n: trn("{number} kill", "{number} kills", n),
    "map": lambda n: trn("{number} map", "{number} maps", n),
    "point": lambda n: trn("{number} point", "{number} points", n),
    "puzzle": lambda n: trn("{number} puzzle", "{number} puzzles", n),
    "round": lambda n: trn("{number} round", "{number} rounds", n),
    "side": lambda n: trn("{number} side", "{number} sides", n),
    "unit": lambda n: trn("{number} unit", "{number} units", n),
}


def plural(number: int, one: str, other: str) -> str:
    """Of two whole phrases, the one for a single thing or the one for several."""
    return one if number == 1 else other


def counted(number: int, noun: Noun) -> str:
    return _COUNTS[noun](number)


def either(options: Sequence[str]) -> str:
    if not options[1:]:
        return "".join(options)
    return tr("{these} or {that}", these=", ".join(options[:-1]), that=options[-1])


def both(things: Sequence[str]) -> str:
    return reduce(lambda a, b: tr("{these} and {that}", these=a, that=b), things) if things else ""


def english_ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"

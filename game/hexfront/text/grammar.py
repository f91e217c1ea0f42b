"""Counts and lists, which each language forms in its own way."""

from collections.abc import Sequence
from typing import Literal

Noun = Literal[
    "building",
    "edit",
    "file",
    "game",
    "kill",
    "map",
    "point",
    "puzzle",
    "round",
    "side",
    "site",
    "unit",
]

_COUNTS: dict[Noun, tuple[str, str]] = {
    "building": ("{} building", "{} buildings"),
    "edit": ("{} edit", "{} edits"),
    "file": ("{} file", "{} files"),
    "game": ("{} game", "{} games"),
    "kill": ("{} kill", "{} kills"),
    "puzzle": ("{} puzzle", "{} puzzles"),
    "map": ("{} map", "{} maps"),
    "point": ("{} point", "{} points"),
    "round": ("{} round", "{} rounds"),
    "side": ("{} side", "{} sides"),
    "site": ("{} site", "{} sites"),
    "unit": ("{} unit", "{} units"),
}
_SMALL_NUMBERS = dict(
    enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2)
)
_UNCOUNTED = ("s", "x", "y", "ch", "sh", "flak", "craft", "man")
"""The endings of names that do not simply take an s."""


def plural(number: int, one: str, other: str) -> str:
    """The form of a phrase that goes with this number."""
    return one if number == 1 else other


def counted(number: int, noun: Noun) -> str:
    return plural(number, *_COUNTS[noun]).format(number)


def either(options: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(options[:-1]), *options[-1:]]))


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def several(number: int, noun: str) -> str:
    """Two or more of a kind of unit, which may be one of a player's own."""
    count = _SMALL_NUMBERS.get(number, str(number))
    if noun == "enemy":
        return f"{count} enemies"
    return f"{count} {noun} units" if noun.endswith(_UNCOUNTED) else f"{count} {noun}s"

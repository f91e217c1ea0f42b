"""Counts and lists, which each language forms in its own way."""

from collections.abc import Sequence
from typing import Literal

Noun = Literal["building", "edit", "file", "map", "point", "round", "side", "site", "unit"]

_COUNTS: dict[Noun, tuple[str, str]] = {
    "building": ("{} building", "{} buildings"),
    "edit": ("{} edit", "{} edits"),
    "file": ("{} file", "{} files"),
    "map": ("{} map", "{} maps"),
    "point": ("{} point", "{} points"),
    "round": ("{} round", "{} rounds"),
    "side": ("{} side", "{} sides"),
    "site": ("{} site", "{} sites"),
    "unit": ("{} unit", "{} units"),
}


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

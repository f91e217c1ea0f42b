"""Orders for the AI.

go to ford
protect convoy
patrol north gate, south gate, 4,3
"""

import re

from hexfront.rules.board import Cell
from hexfront.rules.script import QUOTES, Duty, Subject
from hexfront.script_parser.subjects import read_subject
from hexfront.script_parser.words import (
    BadScript,
    Vocabulary,
    hint,
    read_place,
    split_at,
    words_of,
)

DUTIES = ("go", "defend", "protect", "hunt", "patrol")
_STOP = re.compile(f"[{QUOTES}][^{QUOTES}]*[{QUOTES}]|-?[0-9]+,-?[0-9]+|[^\\s,]+|,")


def parse_duty(text: str, known: Vocabulary, here: Cell) -> Duty:
    """Raises BadScript. In its `text`, "here" has become a hex, since the unit will move."""
    words = words_of(re.sub(r"(?i)^\s*go[-_]?to\b", "go to", text))
    hex_name = known.board.name(here) if known.board.holds(here) else "here"
    verb, *rest = words or [""]
    if verb in ("protect", "hunt"):
        if not rest and verb == "protect":
            raise BadScript('Say whom to protect, as in "protect convoy".')
        subject = read_subject(rest, known, here) if rest else Subject()
        if subject.buildings:
            raise BadScript(f'Only units can follow "{verb}". For a building, "defend" its hex.')
        if subject.ids is not None or subject.reach or subject.health != Subject().health:
            raise BadScript('An order cannot choose by "it", "hp", "beside" or "within".')
        written = " ".join(f"at {hex_name}" if word == "here" else word for word in words)
        return Duty("hunt" if verb == "hunt" else "protect", subject=subject, text=written)
    if verb not in DUTIES:
        raise BadScript(f'"{verb}" is not an order. {hint(verb, DUTIES)}')
    rest = rest[1:] if rest[:1] == ["to"] else rest or ["here"] * (verb == "defend")
    stops = _stops(" ".join(rest)) if verb == "patrol" else [rest]
    places = tuple(read_place(stop, known, here).cells or frozenset() for stop in stops)
    listed = ", ".join(hex_name if stop == ["here"] else " ".join(stop) for stop in stops)
    if verb == "go":
        return Duty("go", places, text=f"go to {listed}")
    return Duty("patrol" if verb == "patrol" else "defend", places, text=f"{verb} {listed}")


def _stops(text: str) -> list[list[str]]:
    """With one stop, a patrol goes to and fro between there and here."""
    parts = _STOP.findall(text)
    marked = (each for part in parts for each in ((",", part, ",") if _is_hex(part) else (part,)))
    stops = [stop for stop in split_at(list(marked), ",") if stop]
    return stops if stops[1:] else [*(stops or [[]]), ["here"]]


def _is_hex(part: str) -> bool:
    return "," in part[1:] and part[0] not in QUOTES

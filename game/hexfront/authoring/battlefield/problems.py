"""What is wrong with a map, gathered so that its author hears all of it at once."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from hexfront.authoring.battlefield.draft import hex_name
from hexfront.errors import BadFile
from hexfront.rules.hexes import Offset
from hexfront.spelling import meant_by

Level = Literal["error", "warning"]

_MOST_OF_A_LEVEL = 200
_LONGEST_MESSAGE = 1000
_HEXES_NAMED = 6
# Controls, which a terminal would obey, marks that reverse text, and what XML or UTF-8 cannot hold.
_UNSHOWABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class Problem(NamedTuple):
    """One error or warning."""

    level: Level
    message: str


class Problems:
    """The errors and warnings found so far, each once."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}
        self._counts: dict[Level, int] = {"error": 0, "warning": 0}

    def error(self, message: str) -> None:
        self._add("error", message)

    def warning(self, message: str) -> None:
        self._add("warning", message)

    def adopt(self, listed: Iterable[Problem]) -> None:
        """Take over another's list as it stands."""
        for problem in listed:
            self._found[problem] = None
            self._counts[problem.level] = min(self._counts[problem.level] + 1, _MOST_OF_A_LEVEL)

    @property
    def failed(self) -> bool:
        return self._counts["error"] > 0

    def listed(self) -> list[Problem]:
        """Errors first."""
        left_out = [
            Problem(level, f"{count - _MOST_OF_A_LEVEL:,} more {level}s are not shown.")
            for level, count in self._counts.items()
            if count > _MOST_OF_A_LEVEL
        ]
        return sorted([*self._found, *left_out], key=lambda problem: problem.level)

    def _add(self, level: Level, message: str) -> None:
        if len(message) > _LONGEST_MESSAGE:
            message = f"{message[: _LONGEST_MESSAGE // 2]}…{message[-_LONGEST_MESSAGE // 2 :]}"
        problem = Problem(level, showable(message).replace("\n", " "))
        if problem not in self._found:
            self._counts[level] += 1
            if self._counts[level] <= _MOST_OF_A_LEVEL:
                self._found[problem] = None


def refusal(source: object, problems: Iterable[Problem]) -> BadFile:
    """One error that lists all the errors among `problems`."""
    errors = [problem.message for problem in problems if problem.level == "error"]
    joint = "\n  " if len(errors) > 1 else " "
    return BadFile(joint.join([f"{showable(str(source))}:", *errors]))


def showable(text: str) -> str:
    """Text that can only be shown, with plain line ends."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    return _UNSHOWABLE.sub("\ufffd", lines)


def suggestion(word: str, known: Iterable[str]) -> str:
    choices = list(known)
    meant = meant_by(word, choices)
    return f'Did you mean "{meant}"?' if meant else f"Use one of: {', '.join(choices)}."


def some_hexes(hexes: Sequence[Offset]) -> str:
    more = len(hexes) - _HEXES_NAMED
    named = "; ".join(map(hex_name, hexes[:_HEXES_NAMED]))
    return f"{named} and {more:,} more" if more > 0 else named

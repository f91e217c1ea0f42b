"""Properties, read as loosely as people type them."""

import re
from collections.abc import Collection, Mapping

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.problems import Problems, showable, suggestion
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.spelling import meant_by

LARGEST = 1_000_000_000

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_NOBODY = ("", "none", "neutral", "0")
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,18})(?:[.,]0{1,2})?")


class Values:
    """The properties of one thing. An empty value is none; a bad one is reported, then none."""

    def __init__(
        self, given: Mapping[str, str], known: Collection[str], owner: str, problems: Problems
    ) -> None:
        self._given, self._owner, self._problems = given, owner, problems
        for name in given:
            if name not in known and (meant := meant_by(name, known)):
                problems.warning(
                    f'The property "{name}" of {owner} is ignored. Did you mean "{meant}"?'
                )

    def refuse(self, name: str, remedy: str) -> None:
        value = self._given[name].strip()[:60]
        self._problems.error(f'The property "{name}" of {self._owner} is "{value}". {remedy}')

    def ignore(self, name: str, why: str) -> None:
        self._problems.warning(f'The property "{name}" of {self._owner} is ignored: {why}')

    def text(self, name: str) -> str:
        value = self._given.get(name, "")
        what = f'characters in the property "{name}" of {self._owner}'
        limits.require(len(value), limits.TEXT_LENGTH, what)
        return showable(value).strip()

    def word(self, name: str) -> str:
        return self.text(name).lower()

    def items(self, name: str) -> list[str]:
        """A value such as `human, veteran`."""
        return [part.strip() for part in re.split(r"[,;\n]", self.word(name)) if part.strip()]

    def number(self, name: str, least: int = 0, most: int = LARGEST) -> int | None:
        word = self.word(name)
        if not word:
            return None
        number = whole_number(word)
        if number is None or not least <= number <= most:
            self.refuse(name, f"It must be a whole number from {least} to {most}.")
            return None
        return number

    def flag(self, name: str, default: bool = False) -> bool:
        word = self.word(name)
        if word and word not in _TRUTH:
            self.refuse(name, "It must be true or false.")
        return _TRUTH.get(word, default)

    def choice(self, name: str, choices: Collection[str]) -> str | None:
        word = self.word(name)
        if word and word not in choices:
            self.refuse(name, suggestion(word, choices))
        return word if word in choices else None

    def names_nobody(self, name: str) -> bool:
        return self.word(name) in _NOBODY

    def side(self, name: str) -> int | None:
        return None if self.names_nobody(name) else self.side_within(name, self.word(name))

    def side_within(self, name: str, word: str) -> int | None:
        """The side that `word`, a part of this property's value, names."""
        word = word.strip()
        if word in SIDE_NAMES:
            return SIDE_NAMES.index(word)
        number = whole_number(word)
        if number and 1 <= number <= len(SIDE_NAMES):
            return number - 1
        self.refuse(name, f'"{word[:60]}" is not a side. {suggestion(word, SIDE_NAMES)}')
        return None


def whole_number(word: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(word.strip())
    return int(match[1]) if match else None

"""The shape of a condition: `and`, `or`, `not` and brackets, multiplied out into alternatives."""

import re
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import product
from math import prod

from hexfront.rules.script import Condition, Fact
from hexfront.script_parser.words import BadScript, words_as_written

MOST_ALTERNATIVES = 64
"""That brackets may be multiplied out into."""
_DEEPEST = 16

ReadFact = Callable[[list[str], bool], Fact]
"""Is given a fact's words in lower case, and whether it is reversed."""
_Alternatives = list[list[tuple[Fact, str]]]


class _Sign(Enum):
    AND, OR, NOT, OPEN, CLOSE = "and", "or", "not", "(", ")"


def read_condition(
    text: str, read_fact: ReadFact, begins_a_name: Callable[[str], bool]
) -> Condition:
    """Raises BadScript."""
    if not (tokens := list(_tokens(words_as_written(text), begins_a_name))):
        return Condition((), text)
    reader = _Reader(tokens, read_fact)
    found = reader.either(False)
    if reader.next is not None:
        raise BadScript('Join what follows a ")" with "and" or "or".')
    alternatives = tuple(tuple(fact for fact, _ in each) for each in found)
    return Condition(alternatives, text, tuple(words for each in found for _, words in each))


def _tokens(words: list[str], begins_a_name: Callable[[str], bool]) -> Iterator[_Sign | str]:
    """A name may hold brackets, so one opens only before a fact, and closes only what is open."""
    depth, before_a_fact, waiting = 0, True, words[::-1]
    while waiting:
        word = waiting.pop()
        joined = re.fullmatch(r"(?i)(and|or|not)(\(.*)", word)
        if joined and not begins_a_name(word) and (before_a_fact or joined[1].lower() != "not"):
            waiting += [joined[2], joined[1]]
        elif word.lower() in ("and", "or") or (before_a_fact and word.lower() == "not"):
            before_a_fact = True
            yield _Sign(word.lower())
        elif before_a_fact and word[0] == "(" and not begins_a_name(word):
            if (depth := depth + 1) > _DEEPEST:
                raise BadScript(f"Brackets can be at most {_DEEPEST} deep.")
            waiting += filter(None, [word[1:]])
            yield _Sign.OPEN
        else:
            unmatched = word.count(")") - word.count("(")
            closes = max(0, min(depth, unmatched, len(word) - len(word.rstrip(")"))))
            depth, before_a_fact = depth - closes, False
            yield from filter(None, [word[: len(word) - closes]])
            yield from [_Sign.CLOSE] * closes
    if depth:
        raise BadScript('A "(" is never closed. Add a ")".')


class _Reader:
    def __init__(self, tokens: list[_Sign | str], read_fact: ReadFact) -> None:
        self._tokens, self._at, self._read_fact = tokens, 0, read_fact

    @property
    def next(self) -> _Sign | str | None:
        return self._tokens[self._at] if self._at < len(self._tokens) else None

    def either(self, reverse: bool) -> _Alternatives:
        parts = [self._both(reverse)]
        while self._takes(_Sign.OR):
            parts.append(self._both(reverse))
        return _all_of(parts) if reverse else _any_of(parts)

    def _both(self, reverse: bool) -> _Alternatives:
        parts = [self._one(reverse)]
        while self._takes(_Sign.AND):
            parts.append(self._one(reverse))
        return _any_of(parts) if reverse else _all_of(parts)

    def _one(self, reverse: bool) -> _Alternatives:
        while self._takes(_Sign.NOT):
            reverse = not reverse
        if self._takes(_Sign.OPEN):
            inside = self.either(reverse)
            if not self._takes(_Sign.CLOSE):
                raise BadScript('Join what follows a ")" with "and" or "or".')
            return inside
        words = []
        while isinstance(word := self.next, str):
            words.append(word)
            self._at += 1
        if not words:
            raise BadScript(self._lack())
        fact = self._read_fact([each.lower() for each in words], reverse)
        return [[(fact, " ".join(["not"] * reverse + words))]]

    def _lack(self) -> str:
        signs = self._tokens[max(0, self._at - 1) : self._at + 1]
        if signs[0] == _Sign.NOT:
            return 'Follow "not" with a fact, as in "not flag alarm".'
        joint = next((each for each in (_Sign.OR, _Sign.AND) if each in signs), None)
        return (
            f'Write a fact on each side of "{joint.value}".' if joint else "Brackets need a fact."
        )

    def _takes(self, sign: _Sign) -> bool:
        self._at += (found := self.next is sign)
        return found


def _any_of(parts: list[_Alternatives]) -> _Alternatives:
    return [each for part in parts for each in part]


def _all_of(parts: list[_Alternatives]) -> _Alternatives:
    if len(parts) > 1 and prod(map(len, parts)) > MOST_ALTERNATIVES:
        raise BadScript(
            f"Its brackets come to over {MOST_ALTERNATIVES} alternatives. Let another trigger set "
            "a flag for a part of it."
        )
    return [[fact for each in choice for fact in each] for choice in product(*parts)]

"""Conditions: the `when` of a trigger or an objective, and the `until` of a tutorial step.

red tank here
no blue chopper or round 5
2 red unit in ford and not flag alarm
"""

from itertools import dropwhile, groupby

from msgspec.structs import replace

from hexfront.rules.board import Cell
from hexfront.rules.script import Condition, Fact
from hexfront.script_parser.words import (
    LARGEST,
    OWNERS,
    BadScript,
    Vocabulary,
    name_of,
    number_of,
    read_place,
    read_side,
    read_subject,
    split_at,
    words_as_written,
    words_of,
)
from hexfront.spelling import fold, meant_by

_OPENERS = (*OWNERS, "round", "turn", "flag", "funds", "points", "no", "not")
_COMPARISONS = {">=": (0, False), ">": (1, False), "<": (0, True), "<=": (1, True)}


def parse_condition(text: str, known: Vocabulary, here: Cell) -> Condition:
    """`here` is the hex of the object that it is written on. Raises BadScript."""
    words = words_of(text)
    alternatives = tuple(
        tuple(_fact(fact, known, here) for fact in _split(alternative, "and"))
        for alternative in (_split(words, "or") if words else ())
    )
    return Condition(alternatives, text, _wordings(text))


def _wordings(text: str) -> tuple[str, ...]:
    runs = groupby(words_as_written(text), lambda word: word.lower() in ("and", "or"))
    return tuple(" ".join(words) for is_joint, words in runs if not is_joint)


def parse_flag_condition(text: str) -> Condition:
    """Between battles there is no board, so it may ask only for flags. Raises BadScript."""

    def fact(words: list[str]) -> Fact:
        rest = list(dropwhile(lambda word: word == "not", words))
        if rest[:1] != ["flag"]:
            meant = " ".join(rest[bool(rest and meant_by(rest[0], ["flag"])) :]) or "alarm"
            raise BadScript(f'Between battles only flags count, as in "flag {meant}".')
        asked = _flag(rest[1:])
        return replace(asked, negated=asked.negated != bool((len(words) - len(rest)) % 2))

    words = words_of(text)
    alternatives = _split(words, "or") if words else ()
    return Condition(tuple(tuple(map(fact, _split(each, "and"))) for each in alternatives), text)


def resembles_condition(text: str, known: Vocabulary) -> bool:
    """Whether it opens as a condition does, though it may have mistakes."""
    words = [word for word in words_of(text) if number_of(word) is None]
    openers = (*_OPENERS, *(name.split("_")[0] for name in known.names or ()))
    return bool(words and meant_by(name_of(words[:1]).split("_")[0], openers))


def _split(words: list[str], joint: str) -> list[list[str]]:
    parts = split_at(words, joint)
    if not all(parts):
        raise BadScript(f'Write a fact on each side of "{joint}".')
    return parts


def _fact(words: list[str], known: Vocabulary, here: Cell) -> Fact:
    nots = next((n for n, word in enumerate(words) if word != "not"), len(words))
    if nots == len(words):
        raise BadScript('Follow "not" with a fact, as in "not flag alarm".')
    fact = _plain_fact(words[nots:], known, here)
    fact = replace(fact, negated=fact.negated != bool(nots % 2))
    subject = fact.subject
    bare = subject.name and subject.cells is None and not subject.traits
    # "no boss" must not hold merely because the boss has yet to arrive.
    return replace(fact, what="left") if bare and fact.negated else fact


def _plain_fact(words: list[str], known: Vocabulary, here: Cell) -> Fact:
    kinds = (*known.rules.units, *known.rules.buildings)
    if words[0] in OWNERS and words[1:] and fold(words[1]) not in kinds:
        if words[1] in ("funds", "points", "turn"):
            words = [words[1], words[0], *words[2:]]
        elif meant := meant_by(words[1], ("funds", "points", "turn"), likeness=0.8):
            raise BadScript(f'"{words[1]}" cannot follow "{words[0]}". Did you mean "{meant}"?')
    first, *rest = words
    match first:
        case "round":
            return _compared(Fact("round"), rest, 1, '"round" with one number, as in "round 3"')
        case "turn":
            if len(rest) != 1:
                raise BadScript('Follow "turn" with one side, as in "turn red".')
            return Fact("turn", side=read_side(rest[0], known))
        case "funds" | "points":
            usage = f'"{first}" with a side and a number, as in "{first} red 10"'
            fact = _compared(Fact("funds" if first == "funds" else "points"), rest[1:], 0, usage)
            return replace(fact, side=read_side(rest[0], known))
        case "flag":
            return _flag(rest)
    count = 0 if first == "no" else number_of(first)
    if count is not None and not 0 <= count <= LARGEST:
        raise BadScript(f"A count cannot be {count}.")
    return _census(words if count is None else rest, count, known, here)


def _compared(fact: Fact, words: list[str], least: int, usage: str) -> Fact:
    signed = bool(words) and words[0] in _COMPARISONS
    extra, negated = _COMPARISONS[words[0]] if signed else (0, False)
    number = number_of(words[-1]) if len(words) == 1 + signed else None
    if number is None or not least <= number <= LARGEST:
        raise BadScript(f"Follow {usage}.")
    return replace(fact, least=number + extra, negated=negated)


def _flag(words: list[str]) -> Fact:
    usage = '"flag" with a name, as in "flag alarm" or "flag waves 3"'
    counted = len(words) > 1 and number_of(words[-1]) is not None
    end = len(words) - counted - (counted and words[-2] in _COMPARISONS)
    if not (name := name_of(words[:end])):
        raise BadScript(f"Follow {usage}.")
    return _compared(Fact("flag", flag=name), words[end:] or ["1"], 0, usage)


def _census(words: list[str], count: int | None, known: Vocabulary, here: Cell) -> Fact:
    least, negated = count or 1, count == 0
    if "enters" in words[2:] or (words[1:2] == ["enters"] and words[0] not in OWNERS):
        at = words.index("enters", 1)
        subject = read_subject(words[:at], known, here)
        if subject.buildings or subject.cells or least > 1:
            raise BadScript('One unit "enters" one place, as in "red unit enters ford".')
        place = read_place(words[at + 1 :], known, here)
        subject = replace(subject, cells=place.cells, region=place.region)
        return Fact("enters", 1, negated, subject=subject)
    if len(words) > 1 and words[-1] == "destroyed" and words[-2] != "in":
        subject = read_subject(words[:-1], known, here)
        if not subject.name or subject.cells or subject.traits or count is not None:
            raise BadScript('"destroyed" follows only a name. For a kind, write "no blue tank".')
        return Fact("count", 1, True, subject=subject)
    return Fact("count", least, negated, subject=read_subject(words, known, here))

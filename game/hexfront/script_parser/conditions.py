"""Conditions: the `when` of a trigger or an objective, and the `until` of a tutorial step.

red tank here
no blue chopper or round 5
2 red unit in ford and not (flag alarm or 3 guards destroyed)
"""

from msgspec.structs import replace

from hexfront.rules.board import Cell
from hexfront.rules.script import ANY_SIDE, LOST, SINCE, Condition, Fact, Subject
from hexfront.script_parser.brackets import read_condition
from hexfront.script_parser.subjects import names_buildings, read_subject
from hexfront.script_parser.words import (
    COMPARISONS,
    LARGEST,
    OWNERS,
    BadScript,
    Vocabulary,
    name_of,
    number_of,
    read_place,
    read_side,
    words_of,
)
from hexfront.spelling import fold, meant_by

_OPENERS = (*OWNERS, "round", "turn", "flag", "funds", "points", "no", "not")
_ATTACKED = (["was", "attacked"], ["is", "attacked"], ["were", "attacked"], ["attacked"])


def parse_condition(text: str, known: Vocabulary, here: Cell) -> Condition:
    """`here` is the hex of the object that it is written on. Raises BadScript."""

    def fact(words: list[str], reverse: bool) -> Fact:
        fact = _reversed(_plain_fact(words, known, here), reverse)
        if any(each and each.ids is not None for each in (fact.subject, fact.subject.near)):
            raise BadScript('"it" is for effects. In a condition, say which units are meant.')
        # "no boss" must not hold merely because the boss has yet to arrive.
        bare = fact.what == "count" and fact.subject.whole_group
        return replace(fact, what="left") if bare and fact.negated else fact

    return read_condition(text, fact, known.begins_a_name)


def parse_flag_condition(text: str) -> Condition:
    """Between battles there is no board, so it may ask only for flags. Raises BadScript."""

    def fact(words: list[str], reverse: bool) -> Fact:
        if words[0] != "flag":
            meant = " ".join(words[bool(meant_by(words[0], ["flag"])) :]) or "alarm"
            raise BadScript(f'Between battles only flags count, as in "flag {meant}".')
        return _reversed(_flag(words[1:]), reverse)

    return read_condition(text, fact, lambda word: False)


def resembles_condition(text: str, known: Vocabulary) -> bool:
    """Whether it opens as a condition does, though it may have mistakes."""
    words = [word for word in words_of(text) if number_of(word) is None]
    openers = (*_OPENERS, *(name.split("_")[0] for name in known.names or ()))
    return bool(words and meant_by(name_of(words[:1]).split("_")[0], openers))


def _reversed(fact: Fact, reverse: bool) -> Fact:
    return replace(fact, negated=fact.negated != reverse)


def _plain_fact(words: list[str], known: Vocabulary, here: Cell) -> Fact:
    kinds = (*known.rules.units, *known.rules.buildings)
    if words[0] in OWNERS and words[1:] and fold(words[1]) not in kinds:
        if words[1] in ("funds", "points", "turn"):
            words = [words[1], words[0], *words[2:]]
        elif name_of(words[1:2]) not in known.regions and (
            meant := meant_by(words[1], ("funds", "points", "turn"), likeness=0.8)
        ):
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
    words = words if count is None else rest
    if words[:2] in (["rounds", "since"], ["round", "since"]) and not known.is_name(name_of(words)):
        if count is None or first == "no" or not name_of(words[2:]):
            raise BadScript('Write it as in "2 rounds since alarm", with a trigger or a flag.')
        timed = words[3:] if words[2] == "flag" and words[3:] else words[2:]
        return Fact("since", count, flag=SINCE + name_of(timed))
    return _census(words, count, known, here)


def _compared(fact: Fact, words: list[str], least: int, usage: str) -> Fact:
    signed = bool(words) and words[0] in COMPARISONS
    extra, negated = COMPARISONS[words[0]] if signed else (0, False)
    number = number_of(words[-1]) if len(words) == 1 + signed else None
    if number is None or not least <= number <= LARGEST:
        raise BadScript(f"Follow {usage}.")
    return replace(fact, least=number + extra, negated=negated)


def _flag(words: list[str]) -> Fact:
    usage = '"flag" with a name, as in "flag alarm" or "flag waves 3"'
    counted = len(words) > 1 and number_of(words[-1]) is not None
    end = len(words) - counted - (counted and words[-2] in COMPARISONS)
    if not (name := name_of(words[:end])):
        raise BadScript(f"Follow {usage}.")
    return _compared(Fact("flag", flag=name), words[end:] or ["1"], 0, usage)


def _census(words: list[str], count: int | None, known: Vocabulary, here: Cell) -> Fact:
    least, negated = count or 1, count == 0
    if "enters" in words[2:] or (words[1:2] == ["enters"] and words[0] not in OWNERS):
        at = words.index("enters", 1)
        subject = read_subject(words[:at], known, here)
        if least > 1:
            raise BadScript(
                'One unit "enters" at a time. To count those that are there at once, write "in". '
                'To count all that pass, "add" to a flag as each one enters.'
            )
        if subject.buildings or subject.cells or subject.near:
            raise BadScript('One unit "enters" one place, as in "red unit enters ford".')
        place = read_place(words[at + 1 :], known, here)
        subject = replace(subject, cells=place.cells, region=place.region)
        return Fact("enters", 1, negated, subject=subject)
    if ending := next((e for e in _ATTACKED if _ends_with(words, e, known)), None):
        subject = read_subject(words[: -len(ending)], known, here)
        if subject.buildings or subject.near or "safe" in subject.traits or least > 1:
            raise BadScript('One unit is attacked at a time, as in "guards was attacked".')
        return Fact("attacked", 1, negated, subject=subject)
    destroyed = len(words) > 1 and words[-1] == "destroyed" and words[-2] != "in"
    if destroyed or _ends_with(words, ["captured"], known):
        return _losses(words, count, known, here)
    subject = read_subject(words, known, here)
    if names_buildings(words, subject):
        subject = _with_first_holder(subject, known)
    return Fact("count", least, negated, subject=subject)


def _ends_with(words: list[str], ending: list[str], known: Vocabulary) -> bool:
    """Unless those words are the end of a name."""
    if len(words) <= len(ending) or words[-len(ending) :] != ending:
        return False
    tails = (name_of(words[first:]) for first in range(max(0, len(words) - 12), len(words)))
    return not (known.is_name(name_of(words)) or any(tail in known.regions for tail in tails))


def _losses(words: list[str], count: int | None, known: Vocabulary, here: Cell) -> Fact:
    *whom, verb = words
    subject = read_subject(whom, known, here)
    if names_buildings(whom, subject):
        total = len(known.board.sites.keys() & (subject.cells or ()))
        if (count or 0) > total:
            raise BadScript(f'Only {total} buildings are called "{subject.region}".')
        kept = total if count == 0 else total + 1 - (count or total)
        return Fact("count", kept, count != 0, subject=_with_first_holder(subject, known))
    if verb == "captured" or subject.buildings:
        raise BadScript(
            f'"{verb}" follows the Name or the group of buildings. For a kind of building, say who '
            'holds how many, as in "3 red town".'
        )
    if subject != Subject(subject.side, subject.kind, subject.name, kinds=subject.kinds):
        raise BadScript('"destroyed" follows only a name, or a side and a kind.')
    if count is not None:
        side = "" if subject.side == ANY_SIDE else subject.side
        flag = name_of([f"{LOST}{side}", subject.kind or "unit", subject.name])
        return Fact("flag", count or 1, count == 0, flag=flag, subject=subject)
    if not subject.name:
        said = " ".join(whom)
        raise BadScript(f'Say how many, as in "1 {said} destroyed". For all, write "no {said}".')
    return Fact("count", 1, True, subject=subject)


def _with_first_holder(subject: Subject, known: Vocabulary) -> Subject:
    homes = {site.home for at, site in known.board.sites.items() if at in (subject.cells or ())}
    if len(homes) > 1:
        raise BadScript(
            f'The buildings called "{subject.region}" begin with different sides. Say who must '
            f'hold them, as in "2 red {subject.region}".'
        )
    return replace(subject, side=homes.pop())

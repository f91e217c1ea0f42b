"""Effects: the `then` of a trigger.

funds red +10; terrain sea in bridge
say Major Holt (red tank): "They have blown it; find another way."
"""

import re
from collections.abc import Collection, Iterator
from typing import Literal, cast, get_args

from msgspec.structs import replace

from hexfront.rules.army import Stance
from hexfront.rules.board import Cell
from hexfront.rules.script import MOST_OPTIONS, QUOTES, Choice, Effect, Portrait, Question, Verb
from hexfront.rules.vocabulary import FORMS
from hexfront.script_parser.duties import DUTIES, parse_duty
from hexfront.script_parser.shared_effects import (
    read_units,
    shared_effect,
    shared_usage,
    split_group,
)
from hexfront.script_parser.subjects import read_subject
from hexfront.script_parser.words import (
    LARGEST,
    BadScript,
    Vocabulary,
    hint,
    name_of,
    number_of,
    read_place,
    read_side,
    words_of,
)
from hexfront.spelling import fold, meant_by

_Word = Verb | Literal["clear", "tell", "move"]
_USAGE: dict[str, str] = {
    "funds": "funds red +10",
    "points": "points red +1",
    "set": "set alarm",
    "clear": "clear alarm",
    "add": "add waves 1",
    "win": "win red",
    "lose": "lose red",
    "terrain": "terrain sea in bridge",
    "reveal": "reveal camp to red",
    "say": "say Major Holt: Hold the line!",
    "tell": "tell red Major Holt: Hold the line!",
    "give": "give militia to red",
    "remove": "remove blue unit in camp",
    "order": "order guards defend gate",
}
_TELLTALE = (*_USAGE, "destroy")
"""The others, such as `spawn`, are also common in maps that were made for other games."""
_USAGE |= {v: shared_usage(v) for v in FORMS if v not in _USAGE and "trigger" in FORMS[v].sources}
_USAGE |= {
    "move": "move scouts to camp",
    "fog": "fog on",
    "ask": "ask red Holt: Which way? | ford: By the ford | pass: Over the pass",
}
_STANCES = get_args(Stance)
_EFFECT = re.compile(f"(?:[{QUOTES}][^{QUOTES}\\n]*[{QUOTES}]|[^;\\n])+")
_OPTION = re.compile(f"(?:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|[^|])+")
_SPEAKER = re.compile(f"([^:(){QUOTES}]{{0,60}})(?:\\(([^()]{{1,200}})\\))?\\s*:(.*)")


def split_effects(text: str) -> list[str]:
    """At each `;` outside quotes, and at each line's end."""
    return [part.strip() for part in _EFFECT.findall(text) if part.strip()]


def resembles_effect(text: str) -> bool:
    """Whether it opens as an effect does, though it may have mistakes."""
    return any(meant_by(word, _TELLTALE) for word in words_of(text)[:1])


def pictures_named(text: str) -> Iterator[str]:
    """The files that these effects give as portraits."""
    for part in split_effects(text):
        speaker = _SPEAKER.fullmatch(part) if words_of(part)[0] in ("say", "tell", "ask") else None
        if speaker and "." in (speaker[2] or ""):
            yield speaker[2].strip()


def groups_made(text: str, regions: Collection[str]) -> Iterator[str]:
    """Those into which these effects spawn units."""
    for words in map(words_of, split_effects(text)):
        if words[0] == "spawn" and (group := split_group(words, regions)[1]):
            yield group


def parse_effect(text: str, known: Vocabulary, here: Cell) -> Effect:
    """Raises BadScript."""
    verb, *words = words_of(text) or [""]
    if verb not in _USAGE:
        remedy = 'Did you mean "set"?' if verb == "flag" else hint(verb, _USAGE)
        if not meant_by(verb, _USAGE) and len(words) > 3:
            remedy += ' If it is part of a speech, put the whole speech in "quotes".'
        raise BadScript(f'"{verb}" is not an effect. {remedy}')
    effect = _effect(cast(_Word, verb), words, text, known, here) if words else None
    if effect is None:
        raise BadScript(f'Write "{verb}" as in "{_USAGE[verb]}".')
    return replace(effect, text=text)


def _effect(
    verb: _Word, words: list[str], text: str, known: Vocabulary, here: Cell
) -> Effect | None:
    """None if the words do not fit the verb."""
    match verb:
        case "funds" | "points":
            side = read_side(words[0], known)
            whole = len(words) == 2 or (len(words) == 3 and words[1] in ("+", "-"))
            if whole and (amount := _amount("".join(words[1:]))) is not None:
                return Effect(verb, side, amount)
        case "set" | "clear" | "add":
            return _flag(verb, words)
        case "win" | "lose":
            if len(words) == 1:
                return Effect(verb, read_side(words[0], known), name="story")
        case "reveal":
            whole = name_of(words) in known.regions or words[-2:-1] not in (["to"], ["for"])
            place = read_place(words if whole else words[:-2], known, here)
            return Effect(verb, None if whole else read_side(words[-1], known), subject=place)
        case "say" | "tell":
            return _speech(text, verb == "tell", known)
        case "give":
            if words[-2:-1] == ["to"]:
                subject = read_subject(words[:-2], known, here)
                unowned = subject.buildings and words[-1] == "neutral"
                return Effect(
                    verb, None if unowned else read_side(words[-1], known), subject=subject
                )
        case "remove":
            return Effect(verb, subject=read_units(words, known, here))
        case "order":
            return _order(words, known, here)
        case "move":
            if "to" in words[1:-1]:
                at = words.index("to", 1)
                return shared_effect("drop", [*words[:at], "onto", *words[at + 1 :]], known, here)
        case "fog":
            return Effect(verb, amount=words == ["on"]) if words in (["on"], ["off"]) else None
        case "ask":
            return _question(text, known)
        case "settle" | "stamp":
            pass  # no author writes these
        case shared:
            return shared_effect(shared, words, known, here)
    return None


def _amount(word: str) -> int | None:
    amount = number_of(word)
    if amount is not None and abs(amount) > LARGEST:
        raise BadScript(f"A number can be at most {LARGEST:,}.")
    return amount


def _flag(verb: str, words: list[str]) -> Effect | None:
    words = words[1:] if words[0] == "flag" and words[1:] else words
    amount = _amount(words[-1]) if words[1:] and verb != "clear" else None
    if not (name := name_of(words if amount is None else words[:-1])):
        return None
    amount = int(verb != "clear") if amount is None else amount
    return Effect("add" if verb == "add" else "set", amount=amount, name=name)


def _order(words: list[str], known: Vocabulary, here: Cell) -> Effect | None:
    """A duty frees the unit to move; a stance ends its duty."""
    verbs = (*DUTIES, "goto")
    at = next((n for n, word in enumerate(words) if n and word in verbs), None)
    at = len(words) - 1 if at is None and words[1:] and words[-1] in _STANCES else at
    if at is None:
        for word in words[1:]:
            if meant := meant_by(word, (*DUTIES, *_STANCES)):
                raise BadScript(f'"{word}" is not an order. Did you mean "{meant}"?')
        return None
    subject = read_units(words[: at - (at > 1 and words[at - 1] == "to")], known, here)
    if words[at] in _STANCES:
        return Effect("order", name=words[at], subject=subject)
    duty = parse_duty(" ".join(words[at:]), known, here)
    return Effect("order", name="free", subject=subject, duty=duty)


def _speech(text: str, private: bool, known: Vocabulary) -> Effect | None:
    _, *parts = re.split(f"\\s+|(?=[{QUOTES}])", text, maxsplit=1 + private)
    if len(parts) != 1 + private:
        return None
    side = read_side(parts[0].casefold().rstrip(":"), known) if private else None
    speaker, look, speech = "", "", parts[-1]
    if named := _SPEAKER.fullmatch(speech):
        speaker, look, speech = (part.strip() for part in named.groups(""))
    speech = _unquoted(speech)
    portrait = _portrait(look, known) if look else _officer_called(speaker, known)
    return Effect("say", side, name=speaker, speech=speech, portrait=portrait) if speech else None


def _unquoted(speech: str) -> str:
    quoted = re.fullmatch(f"[{QUOTES}][^{QUOTES}]*[{QUOTES}]", speech)
    return speech[1:-1].strip() if quoted else speech


def _question(text: str, known: Vocabulary) -> Effect | None:
    asking, *written = (part.strip() for part in _OPTION.findall(text))
    parts = [each.partition(":") for each in written]
    options = tuple(Choice(name_of([flag]), _unquoted(words.strip())) for flag, _, words in parts)
    if not ((line := _speech(asking, True, known)) and options[1:] and all(map(all, options))):
        return None
    if len(options) > MOST_OPTIONS or len({each.flag for each in options}) < len(options):
        raise BadScript(f"A question has up to {MOST_OPTIONS} answers, each with its own flag.")
    question = Question(line.side or 0, line.name, line.speech, options, line.portrait)
    return Effect("ask", line.side, 1, question.flag, question=question)


def _officer_called(speaker: str, known: Vocabulary) -> Portrait | None:
    for name, officer in known.rules.officers.items():
        if fold(speaker) in (name, fold(officer.title)):
            return Portrait(officer=name)
    return None


def _portrait(look: str, known: Vocabulary) -> Portrait:
    if "." in look:
        if look not in known.pictures:
            raise BadScript(f'The portrait "{look}" must be a PNG file beside the map.')
        return Portrait(png=known.pictures[look])
    if fold(look) in known.rules.officers:
        return Portrait(officer=fold(look))
    *colour, kind = look.lower().split()
    if (kind := fold(kind)) not in known.rules.units or colour[1:]:
        raise BadScript(
            f'A portrait is a unit, as in "(red tank)", an officer, or a file, as in "(holt.png)". '
            f"{hint(kind, [*known.rules.units, *known.rules.officers])}"
        )
    return Portrait(kind, read_side(colour[0], known) if colour else None)

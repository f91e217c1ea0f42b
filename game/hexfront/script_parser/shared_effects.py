"""A trigger's words for the effects that it shares with abilities. `FORMS` says what each takes.

damage red tank in ford 3; status pinned guards 2; spawn 2 blue flak in ford
"""

from collections.abc import Collection

from msgspec.structs import replace

from hexfront.rules.board import Cell
from hexfront.rules.script import Effect, SharedVerb, Subject
from hexfront.rules.vocabulary import FORMS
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
)
from hexfront.spelling import fold

_SIDED = ("mine", "spawn")
"""These name the side that they are for, before anything else."""
_NOUNS = {"units": "kind of unit", "statuses": "status"}


def shared_usage(verb: SharedVerb) -> str:
    """An example of it."""
    special = {"drop": "drop guards onto camp", "spawn": "spawn 2 blue infantry in camp"}
    form = FORMS[verb]
    words = form.example.split()
    whom = {"units": ["blue unit in camp"], "hexes": ["in camp"], "battle": []}[form.acts_on]
    words[1 + bool(form.names) : 1 + bool(form.names)] = ["red"] * (verb in _SIDED) + whom
    return special.get(verb) or " ".join(words)


def shared_effect(
    verb: SharedVerb, words: list[str], known: Vocabulary, here: Cell
) -> Effect | None:
    """None if the words do not fit the verb."""
    form, effect = FORMS[verb], Effect(verb)
    # A name may end in a number, so one is never left out where it would come after a name.
    at = 0 if verb == "spawn" else -1
    if form.numbers and (amount := number_of(words[at])) is not None:
        if amount not in form.numbers:
            raise BadScript(
                f'"{verb}" takes a number from {form.numbers[0]} to {form.numbers[-1]}.'
            )
        effect, words = replace(effect, amount=amount), words[1:] if at == 0 else words[:-1]
    elif verb in ("spawn", "weather"):
        effect = replace(effect, amount=1 if verb == "spawn" else LARGEST)
    elif form.numbers:
        return None
    if len(words) < (verb in _SIDED) + bool(form.names) + (form.acts_on != "battle"):
        return None
    if verb in _SIDED:
        effect, words = replace(effect, side=read_side(words[0], known)), words[1:]
    if form.names:
        names = known.rules.names_in(form.names)
        if (name := fold(words[0])) not in names:
            noun = _NOUNS.get(form.names, form.names)
            raise BadScript(
                f'"{name}" is not a {noun}. {hint(name, names, "The rules have none.")}'
            )
        effect, words = replace(effect, name=name), words[1:]
    match form.acts_on:
        case "battle":
            return None if words else effect
        case "hexes":
            if verb == "spawn":
                words, group = split_group(words, known.regions)
                effect = replace(effect, group=group)
            costs = known.rules.terrain[effect.name].costs if verb == "terrain" else {}
            eases = all(costs.get(movement) for movement in ("foot", "wheel", "track"))
            return replace(effect, subject=read_place(words, known, here), eases=eases)
        case "units":
            return _on_units(effect, words, known, here)


def split_group(words: list[str], regions: Collection[str]) -> tuple[list[str], str]:
    """The words of a `spawn` before its `as`, and the group that follows that."""
    tails = (name_of(words[first:]) for first in range(max(0, len(words) - 12), len(words)))
    if "as" not in words[1:-1] or any("_as_" in tail and tail in regions for tail in tails):
        return words, ""
    at = max(n for n, word in enumerate(words[:-1]) if word == "as")
    return words[:at], name_of(words[at + 1 :])


def _on_units(effect: Effect, words: list[str], known: Vocabulary, here: Cell) -> Effect | None:
    place: frozenset[Cell] | None = None
    if effect.what == "drop":
        if "onto" not in words[1:]:
            return None
        at = words.index("onto", 1)
        onto, words = read_place(words[at + 1 :], known, here), words[:at]
        place, effect = onto.cells, replace(effect, onto=onto.region)
    elif effect.what in ("push", "pull"):
        place = read_place(["here"], known, here).cells
    return replace(effect, subject=read_units(words, known, here), place=(*sorted(place or ()),))


def read_units(words: list[str], known: Vocabulary, here: Cell) -> Subject:
    subject = read_subject(words, known, here)
    if subject.buildings:
        raise BadScript('That is for units. A building can be given away, with "give", or wrecked.')
    return subject

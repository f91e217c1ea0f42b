"""The language of what a player reads. It is English until the window chooses another."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations

ENGLISH = "en"


@dataclass
class Speech:
    """The language in use, and its translations."""

    language: str = ENGLISH
    game: NullTranslations = field(default_factory=NullTranslations)
    story: Mapping[str, str] = field(default_factory=dict)
    """For what comes from data: maps, campaigns, rule sets and the names of things."""


SPEECH = Speech()


def tr(phrase: str, /, **values: object) -> str:
    """One of the game's own phrases, with its `{placeholders}` filled."""
    words = SPEECH.game.gettext(phrase) if phrase else ""
    return words.format(**values) if values else words


def trn(one: str, other: str, number: int, /, **values: object) -> str:
    """The form of a phrase that goes with this number, which it may show as `{number}`."""
    return SPEECH.game.ngettext(one, other, number).format(number=number, **values)


def tr_noop(phrase: str) -> str:
    """Marks a phrase in a table for translators. Whoever shows it passes it to `tr`."""
    return phrase


def tr_data(text: str) -> str:
    """Text from a file. It is never read as a format, so any map's translation is safe."""
    return SPEECH.story.get(text, text)

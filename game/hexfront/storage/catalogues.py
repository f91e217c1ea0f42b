"""The languages on offer, as gettext catalogues: the game's own, and those that maps bring."""

import ctypes
import locale
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO, StringIO
from pathlib import Path

from babel import Locale, UnknownLocaleError, default_locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from hexfront.errors import BadFile
from hexfront.files.reading import read_text
from hexfront.paths import ASSETS
from hexfront.text.translation import SPEECH

LANGUAGES = ASSETS / "languages"
ENGLISH = "en"
_MOST_BYTES = 4 * 1024 * 1024


class _Story(NullTranslations):
    def __init__(self, texts: dict[str, str]) -> None:
        super().__init__()
        self._texts = texts

    def gettext(self, message: str) -> str:
        return self._texts.get(message, message)


@cache
def language_names() -> dict[str, str]:
    """By code, each in its own words."""
    codes = [ENGLISH, *sorted(path.parent.name for path in LANGUAGES.glob("*/game.po"))]
    return {code: str(Locale.parse(code).language_name).capitalize() for code in codes}


def language_for(wanted: str) -> str:
    """The nearest on offer to a code such as `de_AT`, or to the system's if it is empty."""
    with suppress(ValueError, UnknownLocaleError):
        asked = Locale.parse((wanted or _system_language()).strip().replace("-", "_"))
        return next((c for c in language_names() if c.split("_")[0] == asked.language), ENGLISH)
    return ENGLISH


def speak(code: str, folders: Iterable[Path] = ()) -> list[str]:
    """From now on. A folder may hold `CODE.po` for its maps. Gives what could not be read."""
    SPEECH.is_english, texts, problems = code == ENGLISH, dict[str, str](), []
    for file in (*(each / f"{code}.po" for each in folders), LANGUAGES / code / "story.po"):
        try:
            texts |= _texts_in(file, file.stat().st_mtime_ns) if file.is_file() else {}
        except (BadFile, OSError) as error:
            problems.append(str(error))
    SPEECH.game = NullTranslations() if SPEECH.is_english else _compiled(code)
    SPEECH.story = _Story(texts)
    return problems


def read_catalogue(file: Path) -> Catalog:
    """Raises BadFile."""
    try:
        return read_po(StringIO(read_text(file, _MOST_BYTES), None), abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise BadFile(f"{file}: {error}") from error


@lru_cache(64)
def _texts_in(file: Path, _changed: int) -> dict[str, str]:
    done = (each for each in read_catalogue(file) if each.id and each.string and not each.fuzzy)
    return {str(each.id): str(each.string) for each in done if not each.pluralizable}


@cache
def _compiled(code: str) -> GNUTranslations:
    buffer = BytesIO()
    write_mo(buffer, read_catalogue(LANGUAGES / code / "game.po"))
    return GNUTranslations(BytesIO(buffer.getvalue()))


def _system_language() -> str:
    if sys.platform == "win32":
        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return locale.windows_locale.get(number, ENGLISH)
    return default_locale(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")) or ENGLISH

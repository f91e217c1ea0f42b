"""The languages on offer, as gettext catalogues: the game's own, and those that maps bring."""

import ctypes
import locale
import os
import plistlib
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel import Locale, localedata
from babel.core import get_global

from hexfront.errors import BadFile
from hexfront.files.po import read_po
from hexfront.paths import ASSETS, files_in, user_data
from hexfront.spelling import fold
from hexfront.text.translation import ENGLISH, SPEECH

LANGUAGES = ASSETS / "languages"
_PO = "[!.]*.[pP][oO]"


@cache
def language_names() -> dict[str, str]:
    """By code, each in its own words."""
    codes = [ENGLISH, *sorted(path.parent.name for path in LANGUAGES.glob("*/game.po"))]
    names = {c: Locale.parse(c).language_name if localedata.exists(c) else c for c in codes}
    return {code: str(name).capitalize() for code, name in names.items()}


def language_for(wanted: str) -> str:
    """The nearest on offer to a code such as `de_AT`, a list such as `uk:ru`, or the system's."""
    asked = (wanted or _system_language()).split(":")
    offered = (c for each in asked for c in _nearest(each, language_names()))
    return next(offered, ENGLISH)


def speak(code: str, folders: Iterable[Path] = ()) -> list[str]:
    """From now on, with the maps' translations in these folders. Gives what could not be read."""
    SPEECH.language = code
    SPEECH.story, problems = _story(code, folders)
    try:
        SPEECH.game = NullTranslations() if code == ENGLISH else _phrases(code)
    except BadFile as error:
        SPEECH.game, problems = NullTranslations(), [str(error), *problems]
    return problems


def tr_data_in(folders: Iterable[Path], text: str) -> str:
    """As `tr_data`, for a list that shows maps, campaigns or games from several folders."""
    return _story(SPEECH.language, folders)[0].get(text, text)


def folders_of(*files: Path) -> list[Path]:
    """Those whose translations apply to each map or campaign, from the outermost to its own."""
    own, *paths = (Path(os.path.normpath(p.absolute())) for p in (user_data() / "maps", *files))
    return [
        folder
        for path in paths
        for folder in [p for p in reversed(path.parents) if p.is_relative_to(own)] or [path.parent]
    ]


def folders_translating(text: str) -> list[Path]:
    """For a battle that has no file here: the one installed folder, if any, that knows its text."""
    folders = {file.parent for file in files_in(user_data() / "maps", f"[!.]*/**/{_PO}")}
    known = _story(SPEECH.language, ())[0]
    found = [f for f in folders if text in _story(SPEECH.language, [f])[0].keys() - known]
    return found if len(found) == 1 else []


def catalogue_problems(folders: Iterable[Path]) -> Iterator[str]:
    """Why a translation in these folders would not be shown."""
    for file in (file for folder in dict.fromkeys(folders) for file in files_in(folder, _PO)):
        try:
            read_po(file)
        except BadFile as error:
            yield str(error)
        if not _nearest(file.stem, language_names()):
            yield f"{file} is never shown. Name it for a language: {', '.join(language_names())}."


def _nearest(wanted: str, codes: Iterable[str]) -> list[str]:
    """Those of the same language, the best first: for `de`, `de_DE` is better than `de_AT`."""
    asked = _tags(wanted)
    usual = {*asked, *_tags(get_global("likely_subtags").get(asked[0], ""))}
    alike = {code: set(tags) for code in codes if (tags := _tags(code))[0] == asked[0]}
    return sorted(alike, key=lambda c: (not alike[c] <= usual, len(alike[c] ^ set(asked)), c))


def _tags(code: str) -> list[str]:
    return re.split(r"[_.@]", fold(code))


def _story(code: str, folders: Iterable[Path]) -> tuple[dict[str, str], list[str]]:
    """A later folder's text wins, and the game's own over all. The second part is the problems."""
    files, texts, problems = list[Path](), dict[str, str](), []
    for folder in folders:
        named = {file.name: file for file in files_in(folder, _PO)}
        files += [named[name] for name in reversed(_nearest(f"{code}.po", named))]
    for file in (*files, *files_in(LANGUAGES / code, "story.po")):
        try:
            texts |= _texts_in(file, file.stat().st_mtime_ns)
        except (BadFile, OSError) as error:
            problems.append(str(error))
    return texts, problems


@lru_cache(256)
def _texts_in(file: Path, _changed: int) -> dict[str, str]:
    """Of two entries for one text, the first counts, or the one with no context."""
    entries = sorted(read_po(file).translated_entries(), key=lambda each: bool(each.msgctxt))
    return {each.msgid: each.msgstr for each in reversed(entries) if each.msgstr}


@cache
def _phrases(code: str) -> GNUTranslations:
    """Raises BadFile now for what would fail once a phrase is shown."""
    catalogue = read_po(file := LANGUAGES / code / "game.po")
    catalogue.metadata["Content-Type"] = "text/plain; charset=utf-8"
    catalogue.encoding, place = "utf-8", "Plural-Forms"
    try:
        phrases = GNUTranslations(BytesIO(catalogue.to_binary()))
        for entry in catalogue.translated_entries():
            place = f"line {entry.linenum}"
            given = _placeholders(entry.msgid_plural and entry.msgid_plural + "{number}")
            given |= _placeholders(entry.msgid)
            used = _placeholders("".join([entry.msgstr, *entry.msgstr_plural.values()]))
            if unknown := used - given:
                raise ValueError(f"the English has no {{{min(unknown)}}}")
    except (ValueError, IndexError) as error:
        raise BadFile(f"{file}: {place}: {error}") from error
    return phrases


def _placeholders(phrase: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(phrase) if name is not None}


def _system_language() -> str:
    if sys.platform == "win32":
        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return os.environ.get("LANGUAGE") or locale.windows_locale.get(number, ENGLISH)
    chosen = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, chosen), None) or _languages_of_a_mac() or ENGLISH


def _languages_of_a_mac() -> str:
    """Finder starts a program with none of the variables that a terminal sets."""
    with suppress(OSError, RuntimeError, ValueError, KeyError):
        preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        return ":".join(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
    return ""

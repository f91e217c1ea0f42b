"""gettext's `.po` files."""

import re
from pathlib import Path

import polib

from hexfront.errors import BadFile
from hexfront.files.reading import WINDOWS_PAGES, decode_text, read_bytes

_MOST_BYTES = 4 * 1024 * 1024
# polib checks no syntax within a line: it would cut letters off a text whose quotes are missing.
_LINE = re.compile(r'\s*+(#,.*|(?:#~\s++)?(?:msg\S++\s++)?"(?:[^"\\]|\\[^0-7])*+"|)\s*+(?:#.*)?')


def read_po(file: Path) -> polib.POFile:
    """In the charset that it declares. Raises BadFile, naming the line."""
    data = read_bytes(file, _MOST_BYTES)
    try:
        charset = polib.detect_encoding(str(file))
        text = decode_text(data, file, WINDOWS_PAGES if charset.lower() == "utf-8" else [charset])
        return polib.pofile("".join(_checked(*each) for each in enumerate(text.split("\n"), 1)))
    except (OSError, LookupError, ValueError) as error:
        raise BadFile(f"{file}: {error}") from error


def _checked(number: int, line: str) -> str:
    """The line without its comment."""
    if not (found := _LINE.fullmatch(line)):
        advice = 'write msgid "…" or msgstr "…" in straight quotes, escaping only \\" and \\n'
        raise ValueError(f"line {number}: {line.strip()[:80]}; {advice}")
    return f"{found[1]}\n"

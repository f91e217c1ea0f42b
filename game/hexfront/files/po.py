"""gettext's `.po` files."""

import re
from pathlib import Path

import polib

from hexfront.errors import BadFile
from hexfront.files.reading import WINDOWS_PAGES, decode_text, read_bytes

_MOST_BYTES = 4 * 1024 * 1024
# polib leaves these as they stand. `msgcat --escape` writes every accent so.
_ESCAPED_BYTE = re.compile(rb"\\\\|\\([23][0-7][0-7])")
# polib takes a text's first and last letters for its quotes, and trips over some comments.
_LINE = re.compile(r'\s*+(#,.*|(?:#~\s++)?(?:msg\S++\s++)?"(?:[^"\\]|\\.)*+"|)\s*+(?:#.*)?')


def read_po(file: Path) -> polib.POFile:
    """In the charset that it declares. Raises BadFile, naming the line."""
    data = read_bytes(file, _MOST_BYTES)
    data = _ESCAPED_BYTE.sub(
        lambda found: bytes([int(found[1], 8)]) if found[1] else found[0], data
    )
    charset = polib.detect_encoding(re.sub(rb'"\s*"', b"", data) + b"\n")  # its line may wrap
    try:
        text = decode_text(data, file, WINDOWS_PAGES if charset.lower() == "utf-8" else [charset])
        return polib.pofile("".join(_checked(*each) for each in enumerate(text.split("\n"), 1)))
    except (OSError, LookupError, ValueError) as error:
        raise BadFile(f"{file}: {error}") from error


def _checked(number: int, line: str) -> str:
    """The line without its comment."""
    if not (found := _LINE.fullmatch(line)):
        advice = 'write msgid "…" or msgstr "…" in straight quotes, and \\" for a quote inside'
        raise ValueError(f"line {number}: {line.strip()[:80]}; {advice}")
    return f"{found[1]}\n"

"""Text files, in the encodings and line ends that editors save."""

import re
from collections.abc import Sequence
from pathlib import Path

import chardet

from hexfront.errors import BadFile

WINDOWS_PAGES = ("cp1252", "cp1251", "gb18030")
"""The code pages of the game's languages: Western, Russian and Chinese (which includes GBK)."""
DOS_PAGES = ("cp850", "cp866", "gb18030")
"""The same, as Windows writes the names in a zip."""

# chardet goes by language, and would take a Russian briefing amid English markup for English.
# No option of its own prevents that, and `include_encodings` would overrule an XML declaration.
_ASCII_FILLER = re.compile(rb"(?s)(?<=.{60}[\s -~]{4})[\s -~]+(?=[\s -~]{4})")
# What no real text in a code page has, so that a guess of that page is wrong: a word of nothing
# but accents, or letters in UTF-8.
_GARBLED = {
    "cp1252": re.compile(rb"(?<![A-Za-z])[\xb0-\xff][\xa1-\xff](?![A-Za-z])|\xc3[\x80-\xbf]"),
    "cp1251": re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}"),
}
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_ARCHIVES = {
    (b"PK\x03\x04", b"PK\x05\x06"): "zip",
    (b"\x1f\x8b",): "gzip",
    (b"7z\xbc\xaf",): "7z",
    (b"Rar!\x1a",): "RAR",
}


def stand_in(data: bytes) -> str | None:
    """If these bytes only wrap or point to the file that was meant: what they are, and a remedy."""
    if data.startswith(_LFS_POINTER):
        return "is a Git LFS pointer, not the file itself. Install Git LFS and run `git lfs pull`."
    for marks, name in _ARCHIVES.items():
        if data.startswith(marks):
            return f"is a {name} archive. Unpack all of it, and open the file inside."
    return None


def read_text(path: Path, most_bytes: int) -> str:
    """The file's text, with plain line ends. Raises BadFile."""
    return decode_text(read_bytes(path, most_bytes), path)


def read_bytes(path: Path, most_bytes: int) -> bytes:
    """Raises BadFile."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadFile(f"{path}: cannot be read: {cause}") from error
    if len(data) > most_bytes:
        raise BadFile(f"{path}: is larger than the limit of {most_bytes // 1024:,} KB")
    if what := stand_in(data):
        raise BadFile(f"{path}: {what}")
    return data


def decode_text(data: bytes, source: Path | str, pages: Sequence[str] = WINDOWS_PAGES) -> str:
    """The text, with plain line ends. Raises BadFile if its encoding cannot be told."""
    text = data.decode(encoding_of(data, source, pages), "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes, source: Path | str, pages: Sequence[str]) -> str:
    """Unicode, or what an XML declaration says, or else the likeliest of `pages`."""
    # Not charset-normalizer: it misreads short files that have an accent or two.
    guesses = chardet.detect_all(
        _ASCII_FILLER.sub(b"", data),
        max_bytes=len(data) + 1,
        ignore_threshold=True,
        exclude_encodings=("utf-7", "hz"),  # plain ASCII can pass for these
        compat_names=False,
    )
    names = [each["encoding"] or "utf-8" for each in guesses]  # None: it is not text
    if len(names) == 1:
        return names[0]
    page = next((name for name in names if name in pages), pages[0])
    for number, line in enumerate(data.splitlines() if pages[1:] and page in _GARBLED else (), 1):
        if _GARBLED[page].search((b" " + line).partition(b" #")[0]):  # a comment does no harm
            raise BadFile(
                f"{source}: it is not UTF-8 throughout, and the encoding of line {number} cannot "
                "be told. Save it as UTF-8."
            )
    return page


def depth_exceeds(data: object, limit: int) -> bool:
    """Whether tables and lists are nested more than `limit` deep."""
    level = [data]
    for _ in range(limit + 1):
        nests = [each for each in level if isinstance(each, dict | list)]
        if not nests:
            return False
        level = [x for each in nests for x in (each.values() if isinstance(each, dict) else each)]
    return True

"""Text files, in the encodings and line ends that editors save."""

from pathlib import Path

import chardet

from hexfront.errors import BadFile

_UNICODE = (
    "utf-8",
    "utf-8-sig",
    *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")),
)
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
    return decode_text(read_bytes(path, most_bytes))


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


def decode_text(data: bytes, legacy: str = "cp1252", errors: str = "replace") -> str:
    """Text in UTF-8, 16 or 32 or in the one `legacy` encoding, with plain line ends."""
    # Not charset-normalizer: it misreads short files that have an accent or two.
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, legacy),
        no_match_encoding=legacy,
        compat_names=False,
    )
    text = data.decode(found["encoding"] or "utf-8", errors)  # None: it is not text
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def depth_exceeds(data: object, limit: int) -> bool:
    """Whether tables and lists are nested more than `limit` deep."""
    level = [data]
    for _ in range(limit + 1):
        nests = [each for each in level if isinstance(each, dict | list)]
        if not nests:
            return False
        level = [x for each in nests for x in (each.values() if isinstance(each, dict) else each)]
    return True

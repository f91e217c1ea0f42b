"""Text files, in the encodings and line ends that editors save."""

import json
from pathlib import Path

from hexfront.errors import BadFile


def read_text(path: Path, most_bytes: int) -> str:
    """The file's text, with plain line ends. Raises BadFile."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadFile(f"{path}: cannot be read: {cause}") from error
    if len(data) > most_bytes:
        raise BadFile(f"{path}: is larger than the limit of {most_bytes // 1024:,} KB")
    return decode_text(data)


def decode_text(data: bytes) -> str:
    """UTF-8, 16 or 32, with or without a byte order mark; failing those, Windows' own encoding."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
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

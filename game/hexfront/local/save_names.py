"""Where in the saves folder a game is written."""

import os
import re
from itertools import count
from pathlib import Path
from unicodedata import normalize

from hexfront.spelling import is_letter
from hexfront.storage.saves.files import SUFFIX, saves_folder

LONGEST_SAVE_NAME = 60
_WINDOWS_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)[0-9¹²³]")


def save_path(name: str) -> Path:
    """Whatever the name holds, a file directly in the saves folder."""
    kept = (each if is_letter(each) or each in "()',-" else " " for each in normalize("NFC", name))
    safe = " ".join("".join(kept).split())[:LONGEST_SAVE_NAME].strip()
    if not safe or _WINDOWS_DEVICE.fullmatch(safe):
        safe = f"{safe} game".strip()
    return saves_folder() / f"{safe}{SUFFIX}"


def unused(wanted: Path) -> Path:
    """That path or, if it is taken, the first like it that is not."""
    path, numbers = wanted, count(2)
    while os.path.lexists(path):
        path = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
    return path

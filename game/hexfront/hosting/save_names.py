"""Where in the saves folder a game is written."""

import os
import re
from itertools import count
from pathlib import Path

from hexfront.storage.saves import SUFFIX, saves_folder

LONGEST_SAVE_NAME = 60


def save_path(name: str) -> Path:
    """Whatever the name holds, a file directly in the saves folder."""
    safe = " ".join(re.sub(r"[^\w ()',-]", " ", name).split())[:LONGEST_SAVE_NAME].strip()
    return saves_folder() / f"{safe or 'game'}{SUFFIX}"


def unused_save_path(name: str) -> Path:
    path = first = save_path(name)
    numbers = count(2)
    while os.path.lexists(path):
        path = first.with_stem(f"{first.stem} ({next(numbers)})")
    return path

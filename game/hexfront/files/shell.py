"""Commands for the user to paste into a shell."""

import re
import shlex
import sys
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    if sys.platform == "win32":
        return " ".join(map(_quoted_for_windows, words))
    return shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    """Not subprocess.list2cmdline, which leaves & ( ) , and ; for cmd or PowerShell to obey."""
    return word if re.fullmatch(r"[\w.:/\\=+-]+", word) else f'"{word}"'

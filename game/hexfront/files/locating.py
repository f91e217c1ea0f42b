"""Finding a file that another file names."""

import os
import unicodedata
from pathlib import Path


def locate(folder: Path, written: str) -> Path:
    """The file that is meant, though Windows and macOS are easier about spelling than Linux."""
    path = Path(os.path.normpath(folder / written.replace("\\", "/")))
    try:
        return _respelt(path)
    except (OSError, ValueError, RecursionError):
        return path


def _respelt(path: Path) -> Path:
    if path.exists() or path.parent == path:
        return path
    folder = _respelt(path.parent)
    alike = (other for other in sorted(folder.iterdir()) if _folded(other) == _folded(path))
    return next(alike, folder / path.name)


def _folded(path: Path) -> str:
    return unicodedata.normalize("NFC", path.name).casefold()

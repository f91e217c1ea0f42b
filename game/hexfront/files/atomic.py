"""Writing a file so that it is either whole or as it was, whoever else is writing."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from hexfront.errors import BadFile

_DRAFTS = f".{'[0-9a-f]' * 16}.part"
_LONGEST_WAIT = 10
_PAUSES_FOR_A_READER = (0.01, 0.04, 0.15, 0.3, 0.5, 1, 1, 2)


def write_atomically(path: Path, data: bytes) -> None:
    """Makes missing folders. A kill or a full disk leaves the old file whole. Raises BadFile."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    _clear_drafts(target.parent)
    try:
        while not _replaced(target, data):
            pass
    except OSError as error:
        raise BadFile(f"{path}: cannot be written: {error.strerror or error}") from error


def move(source: Path, target: Path) -> Path:
    """Rename a file or a folder. Windows refuses while a scanner has either open, so this waits."""
    for pause in _PAUSES_FOR_A_READER if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(pause)
    return source.replace(target)


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Keep other windows out of this block, between looking at a file and replacing it."""
    from filelock import FileLock  # slow to import, and most commands write nothing

    with ExitStack() as held:
        # Where locks do not work, or their holder hangs, it is still better to write than not.
        with suppress(OSError, NotImplementedError):
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / ".lock", _LONGEST_WAIT))
        yield


def _replaced(target: Path, data: bytes) -> bool:
    """False if another program cleared the draft away."""
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        try:
            move(draft, target)
        except FileNotFoundError:
            if draft.exists():
                raise
            return False
        return True
    finally:
        with suppress(OSError):
            draft.unlink()


@cache
def _clear_drafts(folder: Path) -> None:
    """Those that a kill left. Once a run, so that two writers cannot keep foiling each other."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            with suppress(OSError):
                draft.unlink()

"""The cache of machine code: a folder for each entry, which is never trusted and never needed.

numba's own cache overlooks an edit to a function that is called, and runs whatever a file holds.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.paths import SHIPPED_CODE

_UNUSED_SECONDS = 30 * 24 * 3600
_DIGEST_BYTES = sha256().digest_size


def read(folder: Path) -> bytes | None:
    """The code, or None if it is missing or damaged. Reading marks the folder as in use."""
    with suppress(OSError):
        os.utime(folder)
    for place in (SHIPPED_CODE / folder.name, folder):
        with suppress(OSError):
            stored = (place / "code").read_bytes()
            if stored[:_DIGEST_BYTES] == _digest(folder, code := stored[_DIGEST_BYTES:]):
                return code
    return None


def write(folder: Path, code: bytes) -> None:
    """Keep the code if the disk allows it, and clear away what has long been unused."""
    with suppress(OSError):
        for other in folder.parent.iterdir():
            if other.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                shutil.rmtree(other, ignore_errors=True)
    with suppress(BadFile):
        write_atomically(folder / "code", _digest(folder, code) + code)


@contextmanager
def locked(folder: Path, report: Callable[[int], None]) -> Iterator[Callable[[int], None]]:
    """Wait while another process compiles the same. Where no lock can be made, both compile.

    It gives a `report` that also reaches the processes that wait.
    """
    progress, lock = folder / "progress", FileLock(folder / "lock", timeout=0.25)

    def tell_everyone(done: int) -> None:
        report(done)
        with suppress(OSError):
            progress.write_text(str(done))

    with suppress(OSError, NotImplementedError):
        folder.mkdir(parents=True, exist_ok=True)
        while not lock.is_locked:
            try:
                lock.acquire()
            except Timeout:
                with suppress(OSError, ValueError):
                    report(int(progress.read_text()))
    try:
        yield tell_everyone
    finally:
        with suppress(OSError):
            progress.unlink()
        lock.release()


def _digest(folder: Path, code: bytes) -> bytes:
    return sha256(folder.name.encode() + code).digest()

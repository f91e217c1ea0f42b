"""Writing saves on a thread of their own, in order, so that no frame waits for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

T = TypeVar("T")

# The interpreter lets a pool finish its work before it exits.
_WRITER = ThreadPoolExecutor(1, "saves")
_latest: list[Future[None]] = []


def write_later(write: Callable[[], T]) -> Future[T]:
    written = _WRITER.submit(write)
    _latest[:] = [_WRITER.submit(lambda: None)]  # `written` may be cancelled, and this never is
    return written


def finish_writing() -> None:
    """So that whatever is read next is the latest that this program has saved."""
    wait(_latest)

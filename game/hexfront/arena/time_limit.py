"""Interrupting a bot that does not answer."""

import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_REPEAT_SECONDS = 0.1


class OutOfTime(BaseException):
    """Not an Exception, so that a bot's own `except Exception` cannot swallow it."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises OutOfTime inside the block once it has run for this long by the clock."""
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        former = signal.signal(signal.SIGALRM, _ring)
        signal.setitimer(signal.ITIMER_REAL, seconds, _REPEAT_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, former)
    else:
        # Windows and Dask's worker threads get no alarm. This stops a loop, but not a sleep.
        thread = ctypes.c_ulong(threading.get_ident())
        interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
        timer = threading.Timer(seconds, interrupt, (thread, ctypes.py_object(OutOfTime)))
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _ring(*_: object) -> None:
    raise OutOfTime

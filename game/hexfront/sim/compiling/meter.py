"""How far a compile has come, by the size of the kernels that numba has finished."""

from collections.abc import Callable, Sequence
from time import process_time
from typing import Any

from numba.core.event import Listener

_SHARE_OF_LLVM = 0.4
"""Of the whole time. LLVM comes last and reports nothing, so its part is judged by the clock."""


class Meter(Listener):
    """A listener to numba's event `numba:compile`."""

    def __init__(self, kernels: Sequence[Callable[..., Any]], last: Callable[..., Any]) -> None:
        self._left = {each.__code__: len(each.__code__.co_code) for each in kernels}
        self._size, self._done, self._last = sum(self._left.values()), 0, last.__code__
        self._began, self._llvm_began = process_time(), 0.0

    @property
    def share(self) -> float:
        """From 0 to 1. Any thread may ask."""
        if not self._llvm_began:
            return (1 - _SHARE_OF_LLVM) * self._done / self._size
        pace = (process_time() - self._began) / max(self._llvm_began - self._began, 1e-3)
        return min(1.0, (1 - _SHARE_OF_LLVM) * pace)

    def on_start(self, event: Any) -> None:
        pass

    def on_end(self, event: Any) -> None:
        code = event.data["dispatcher"].py_func.__code__
        self._done += self._left.pop(code, 0)
        if code is self._last:
            self._llvm_began = process_time()

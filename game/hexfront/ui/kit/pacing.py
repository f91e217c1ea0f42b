"""How often the window looks for changes, and how often it draws what is only decoration."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from time import process_time

ACTIVE_TICK, RESTING_TICK, MINIMISED_TICK = 1 / 60, 1 / 12, 1.0
_SECONDS_TO_REST = 1.0
_SHARE_OF_A_CORE = 0.015
"""What decoration may take. A graphics card draws all of it within this, and software some."""


class Pacing:
    """The record of what a window has lately drawn, and of what that cost."""

    def __init__(self) -> None:
        self.minimised = False
        self._changed, self._stirred = True, False
        self._since_change = self._since_frame = 0.0
        self._costs = deque([0.0], maxlen=5)

    def change(self) -> None:
        self._changed, self._since_change = True, 0.0

    def stir(self) -> None:
        self._stirred = True

    def advance(self, seconds: float) -> None:
        self._since_change += seconds
        self._since_frame += seconds

    @property
    def tick(self) -> float:
        """The seconds between updates. A battle that goes on unseen keeps its pace."""
        if self._since_change < _SECONDS_TO_REST:
            return ACTIVE_TICK
        return MINIMISED_TICK if self.minimised else RESTING_TICK

    @property
    def frame_due(self) -> bool:
        affordable = self._since_frame * _SHARE_OF_A_CORE >= median(self._costs)
        return not self.minimised and (self._changed or (self._stirred and affordable))

    @contextmanager
    def frame(self) -> Iterator[None]:
        began = process_time()  # of every thread, since software drawing has its own
        yield
        self._costs.append(process_time() - began)
        self._changed, self._stirred, self._since_frame = False, False, 0.0

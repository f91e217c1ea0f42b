"""Noticing that a map was saved again."""

from collections.abc import Iterable
from pathlib import Path

from hexfront.storage.saves.files import Stamp, stamp_of

_POLL_SECONDS = 0.2


class FileWatch:
    """A watch on some files, which polls them for changes."""

    def __init__(self, files: Iterable[Path]) -> None:
        self.files = list(files)
        self._accepted = self._latest = self._look()
        self._waited = 0.0

    def changed(self, seconds: float) -> bool:
        """True once for each change, when the files have been still for a moment."""
        self._waited += seconds
        if self._waited < _POLL_SECONDS:
            return False
        self._waited, before, self._latest = 0.0, self._latest, self._look()
        if self._latest != before or self._latest == self._accepted:
            return False
        self._accepted = self._latest
        return True

    def _look(self) -> list[Stamp | None]:
        return [stamp_of(path) for path in self.files]

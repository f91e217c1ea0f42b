"""A JSON file of progress, with its checksum and a spare copy."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from hexfront.errors import BadFile
from hexfront.files.atomic import sole_writer, write_atomically
from hexfront.files.checked import convert
from hexfront.files.reading import read_text
from hexfront.paths import user_data
from hexfront.storage.saves.encoding import checksum

T = TypeVar("T")
_MOST_BYTES = 32 * 1024 * 1024


@dataclass(frozen=True)
class ProgressFile(Generic[T]):
    """Where a struct is kept so that it survives a kill or a full disk."""

    path: Path
    shape: type[T]
    """With no arguments, it is the progress of a new player."""
    mark: str
    """The key that says what the file is, and holds its format."""
    format: int
    subject: str
    """For a message: it is the progress of this."""

    def read(self) -> T:
        """An empty one if there is no file. Raises BadFile for a damaged one."""
        return self._read(self.path)

    def change(self, change: Callable[[T], T]) -> T:
        """From the file as it is now, which another window may have written.

        Raises BadFile, leaving a damaged file as it is.
        """
        with sole_writer(user_data()):
            changed = change(self.read())
            self._write(self.path, changed)
            with suppress(BadFile):
                self._write(self._spare_path, changed)
        return changed

    def spare(self) -> T | None:
        """None if the spare copy is missing or damaged too."""
        with suppress(BadFile):
            if (kept := self._read(self._spare_path)) != self.shape():
                return kept
        return None

    def mend(self) -> None:
        """Keep the unreadable file under another name, and go on from the spare copy or afresh."""
        path = self.path
        with sole_writer(user_data()):
            names = (path.with_suffix(f".damaged-{number}") for number in count(1))
            unused = next(name for name in names if not name.exists())
            try:
                write_atomically(unused, path.read_bytes())
            except OSError as error:
                raise BadFile(f"{path}: cannot be set aside: {error.strerror}") from error
            self._write(path, self.spare() or self.shape())

    @property
    def _spare_path(self) -> Path:
        return self.path.with_suffix(".spare")

    def _write(self, path: Path, progress: T) -> None:
        data = {self.mark: self.format, **msgspec.to_builtins(progress)}
        write_atomically(path, json.dumps(data | {"checksum": checksum(data)}, indent=1).encode())

    def _read(self, path: Path) -> T:
        try:
            if not path.exists():
                return self.shape()
            data = json.loads(read_text(path, _MOST_BYTES))
            version = data.get(self.mark) if isinstance(data, dict) else None
            if type(version) is not int:
                raise BadFile(f"{path}: this is not the progress of {self.subject}")
            intact = data.pop("checksum", None) in (None, checksum(data))
        except OSError as error:
            raise BadFile(f"{path}: cannot be read: {error.strerror}") from error
        except (ValueError, RecursionError) as error:
            raise BadFile(f"{path}: it is cut off or damaged: {error}") from error
        if version > self.format:
            raise BadFile(
                f"{path}: a newer Hexfront wrote it, in format {version}. Update Hexfront."
            )
        if not intact:
            raise BadFile(
                f"{path}: it does not match its checksum, so it was damaged or edited. "
                'If you edited it on purpose, take out the key "checksum".'
            )
        del data[self.mark]
        return convert(data, self.shape, str(path))

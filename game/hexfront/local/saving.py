"""One game's saves. Its autosave never replaces what another window or game has written."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path

from hexfront.files.atomic import sole_writer
from hexfront.local.save_names import save_path, unused
from hexfront.session.record import MatchRecord
from hexfront.storage.saves.encoding import SaveEncoder
from hexfront.storage.saves.files import Stamp, stamp_of, write_save
from hexfront.storage.writing_thread import write_later


@dataclass
class AutosaveFile:
    """The one file that a game's autosaves replace. The first takes a name that is free."""

    path: Path | None = None
    stamp: Stamp | None = None
    """Of the file as this game last read or wrote it."""


@dataclass(frozen=True)
class Saver:
    """The writer of one game's saves, on the writing thread."""

    encoder: SaveEncoder = field(default_factory=SaveEncoder)
    """Only the writing thread uses it."""

    def save(self, name: str, record: MatchRecord) -> Path:
        """Over any save of that name. Raises BadFile."""
        path = save_path(name)
        write_later(lambda: write_save(path, record, self.encoder)).result()
        return path

    def autosave(self, file: AutosaveFile, name: str, record: MatchRecord) -> Future[Path]:
        """Under `name` or one like it, unless the file is still as this game left it."""
        wanted = save_path(name)

        def write() -> Path:
            with sole_writer(wanted.parent.parent):
                ours = file.path and file.stamp and stamp_of(file.path) == file.stamp
                path = file.path if file.path and ours else unused(wanted)
                write_save(path, record, self.encoder)
                file.path, file.stamp = path, stamp_of(path)
            return path

        return write_later(write)

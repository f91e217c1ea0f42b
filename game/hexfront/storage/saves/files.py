"""Saves and replays: one JSON file that holds a whole match."""

import gc
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.files.checked import convert
from hexfront.files.reading import depth_exceeds, read_bytes, read_text
from hexfront.paths import user_data
from hexfront.session.record import MatchRecord
from hexfront.storage.map_paths import unpack_path
from hexfront.storage.saves.encoding import SaveEncoder, checksum, well_formed
from hexfront.storage.saves.schema import FORMAT, CampaignBattle, Header, Save
from hexfront.storage.saves.unpacking import unpack
from hexfront.storage.writing_thread import finish_writing

SUFFIX = ".hexsave"
MOST_BYTES = 256 * 1024 * 1024
DEEPEST = 64

_MARK = "hexfront_save"
_HEAD_BYTES = 4096
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")

Stamp = tuple[int, int, int]


class _Sources(msgspec.Struct):
    map_file: str = ""
    campaign: CampaignBattle | None = None


@dataclass(frozen=True)
class SaveEntry:
    """A save in a list. Its file is read only when its title, its round or its end is asked for."""

    folder: Path
    name: str
    modified: float

    @property
    def path(self) -> Path:
        return self.folder / self.name

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.modified)

    @property
    def title(self) -> str:
        return self._header.title

    @property
    def round(self) -> int:
        """0 if the file cannot be read; opening it says why."""
        return self._header.round

    @property
    def over(self) -> bool:
        """Whether the game has ended, so that it can be replayed but not continued."""
        return self._header.over

    @cached_property
    def sources(self) -> list[Path]:
        """The files of its campaign and its map, as far as it names them."""
        with suppress(BadFile, ValueError, RecursionError):
            named = msgspec.json.decode(read_bytes(self.path, MOST_BYTES), type=_Sources)
            files = (named.campaign.file if named.campaign else "", named.map_file)
            return [Path(unpack_path(file)) for file in files if file]
        return []

    @cached_property
    def _header(self) -> Header:
        return _read_header(self.path)


def saves_folder() -> Path:
    return user_data() / "saves"


def is_save(path: Path) -> bool:
    """By its suffix or, if it was renamed, by how it begins."""
    opening = _head(path).replace(b"\0", b"")[:256]  # in UTF-16 or UTF-32 too
    return path.suffix.lower() == SUFFIX or f'"{_MARK}"'.encode() in opening


def write_save(path: Path, record: MatchRecord, encoder: SaveEncoder | None = None) -> None:
    """Raises BadFile if it cannot, and leaves what was there."""
    data = (encoder or SaveEncoder()).encode(record)
    if len(data) > MOST_BYTES:
        raise BadFile(f"{path}: the game is over the limit of {MOST_BYTES >> 20} MB for a save")
    write_atomically(path, data)


def read_save(path: Path) -> MatchRecord:
    """Raises BadFile. Reading never runs code, whatever players the save names."""
    finish_writing()
    return decode_save(read_text(path, MOST_BYTES), str(path))


def stamp_of(path: Path) -> Stamp | None:
    """It changes whenever the file is written. None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def read_stamped(path: Path) -> tuple[MatchRecord, Stamp | None]:
    """The stamp is taken first, so it is never that of a later game than the record's."""
    finish_writing()
    stamp = stamp_of(path)
    return read_save(path), stamp


def list_saves() -> list[SaveEntry]:
    """The player's saves, newest first. A name with a dot first is some other program's note."""
    finish_writing()
    folder, entries = saves_folder(), []
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            with suppress(OSError):
                if file.name.lower().endswith(SUFFIX) and file.name[0] != "." and file.is_file():
                    entries.append(SaveEntry(folder, file.name, file.stat().st_mtime))
    return sorted(entries, key=attrgetter("modified", "name"), reverse=True)


def encode_save(record: MatchRecord) -> bytes:
    return SaveEncoder().encode(record)


@contextmanager
def _no_collection() -> Iterator[None]:
    """A long history is many objects and no garbage: looking for some doubles the time to read."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_collection()
def decode_save(text: str, source: str) -> MatchRecord:
    data = _parse(text, source)
    intact = data.pop("checksum", None) in (None, checksum(data))
    if _ESCAPED_SURROGATE.search(text):
        data = well_formed(data)
    try:
        save = msgspec.convert(data, Save)
    except msgspec.ValidationError:
        save = convert(data, Save, source)  # slower, and it names the key
    try:
        record = unpack(save)
    except BadFile as error:
        raise BadFile(f"{source}: {error}") from error
    if not intact:
        raise BadFile(
            f"{source}: it does not match its checksum, so it was damaged or edited. "
            'If you edited it on purpose, take out the key "checksum".'
        )
    return record


def _parse(text: str, source: str) -> dict[str, Any]:
    too_deep = BadFile(f"{source}: it is nested past the limit of {DEEPEST} levels")
    if not text.strip():
        raise BadFile(f"{source}: the file is empty")
    try:
        data = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        if _MARK not in text:
            raise BadFile(f"{source}: this is not a Hexfront save") from error
        cut = "Unterminated" in error.msg or "}" not in text[error.pos :]
        cause = "is cut off" if cut else f"is damaged ({error.msg})"
        place = f"line {error.lineno}, column {error.colno}"
        raise BadFile(f"{source}: the save {cause} at {place}") from error
    except ValueError as error:
        raise BadFile(f"{source}: the save is damaged: a number in it is too long") from error
    version = data.get(_MARK) if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise BadFile(f"{source}: this is not a Hexfront save: it has no {_MARK} number")
    if version > FORMAT:
        raise BadFile(
            f"{source}: {_MARK} is {version}, so a newer Hexfront wrote it; "
            f"this one reads formats up to {FORMAT}. Update Hexfront to open it."
        )
    if depth_exceeds(data, DEEPEST):
        raise too_deep
    return dict(data)


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES)
    except (OSError, ValueError):
        return b""


def _read_header(path: Path) -> Header:
    """Of a save that we laid out, only the first line is read."""
    opening = _head(path).partition(b'"scenario":')[0].rstrip().removesuffix(b",")
    with suppress(ValueError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(opening + b"}", type=Header)
    with suppress(BadFile):  # an editor may have changed its encoding or its order
        data = _parse(read_text(path, MOST_BYTES), "")
        keys = {key: data[key] for key in Header.__struct_fields__ if key in data}
        return convert(well_formed(keys), Header, "")
    return Header(FORMAT, path.stem, 0, False)

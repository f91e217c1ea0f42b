"""Saves and replays: one JSON file that holds a whole match."""

import gc
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.files.checked import convert
from hexfront.files.reading import decode_text, depth_exceeds, read_text
from hexfront.paths import files_in, user_data
from hexfront.session.record import Record
from hexfront.storage.saves.encoding import SaveEncoder, checksum, well_formed
from hexfront.storage.saves.schema import FORMAT, Header, Save
from hexfront.storage.saves.unpacking import unpack
from hexfront.storage.writing_thread import finish_writing

SUFFIX = ".hexsave"
MOST_BYTES = 256 * 1024 * 1024
DEEPEST = 64

_MARK = "hexfront_save"
_HEAD_BYTES = 4096
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")

Stamp = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class SaveEntry:
    path: Path
    title: str
    round: int
    """0 if the file cannot be read; opening it says why."""
    time: datetime
    over: bool
    """Whether the game has ended, so that it can be replayed but not continued."""


def saves_folder() -> Path:
    return user_data() / "saves"


def is_save(path: Path) -> bool:
    """By its suffix or, if it was renamed, by how it begins."""
    return path.suffix.lower() == SUFFIX or f'"{_MARK}"' in _head(path)[:256]


def write_save(path: Path, record: Record, encoder: SaveEncoder | None = None) -> None:
    """Raises BadFile if it cannot, and leaves what was there."""
    data = (encoder or SaveEncoder()).encode(record)
    if len(data) > MOST_BYTES:
        raise BadFile(f"{path}: the game is over the limit of {MOST_BYTES >> 20} MB for a save")
    write_atomically(path, data)


def read_save(path: Path) -> Record:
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


def read_stamped(path: Path) -> tuple[Record, Stamp | None]:
    """The stamp is taken first, so it is never that of a later game than the record's."""
    finish_writing()
    stamp = stamp_of(path)
    return read_save(path), stamp


def save_files() -> list[Path]:
    """The player's own. A name that starts with a dot is some other program's note on one."""
    finish_writing()
    files = files_in(saves_folder())
    return [path for path in files if path.suffix.lower() == SUFFIX and path.name[0] != "."]


def list_saves() -> list[SaveEntry]:
    """The player's saves, newest first. Of one that we laid out, only the first line is read."""
    entries = []
    for path in save_files():
        with suppress(OSError):
            time = datetime.fromtimestamp(path.stat().st_mtime)
            header = _header(path)
            entries.append(SaveEntry(path, header.title, header.round, time, header.over))
    return sorted(entries, key=lambda entry: (entry.time, entry.path), reverse=True)


def encode_save(record: Record) -> bytes:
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
def decode_save(text: str, source: str) -> Record:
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


def _head(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode_text(file.read(_HEAD_BYTES))
    except (OSError, ValueError):
        return ""


def _header(path: Path) -> Header:
    opening = _head(path).partition('"scenario":')[0].rstrip().removesuffix(",")
    with suppress(ValueError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(opening + "}", type=Header)
    with suppress(BadFile):  # an editor may have put the keys in another order
        data = _parse(read_text(path, MOST_BYTES), "")
        keys = {key: data[key] for key in Header.__struct_fields__ if key in data}
        return convert(well_formed(keys), Header, "")
    return Header(FORMAT, path.stem, 0, False)

"""A struct that is kept as TOML in the user's folder, where several windows may write it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
import tomli_w

from hexfront.errors import BadFile
from hexfront.files.atomic import sole_writer, write_atomically
from hexfront.files.checked import convert, read_toml

T = TypeVar("T")
_VERSION = 1


def read_kept(path: Path, shape: type[T]) -> T:
    """The defaults if there is no file. Raises BadFile for a damaged one."""
    try:
        if not path.exists():
            return shape()
    except OSError as error:
        raise BadFile(f"{path}: cannot be read: {error.strerror}") from error
    data = read_toml(path)
    if isinstance(version := data.get("version"), int) and version > _VERSION:
        raise BadFile(
            f"{path}: a newer Hexfront wrote it, in format {version}; this reads {_VERSION}"
        )
    return convert(data, shape, str(path))


def change_kept(path: Path, shape: type[T], change: Callable[[T], T]) -> tuple[T, T]:
    """Gives it before and after. Raises BadFile, leaving a damaged file as it is."""
    with sole_writer(path.parent):
        before = read_kept(path, shape)
        if (after := change(before)) != before:
            write_atomically(path, tomli_w.dumps(msgspec.to_builtins(after)).encode())
    return before, after

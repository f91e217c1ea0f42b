"""The one loader of checked TOML: rule sets, AI profiles and settings."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hexfront.errors import BadFile

T = TypeVar("T")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise BadFile(f"{path}: {error}") from error


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with `changes` laid over it, table by table."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = overlay(base[key], value) if both_tables else value
    return merged


def convert(data: Mapping[str, Any], shape: type[T], source: str) -> T:
    """`data` as a `shape`. Raises BadFile, naming `source` and the key."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise BadFile(f"{source}: {error}") from error

"""The one loader of checked TOML: rule sets, AI profiles and settings."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hexfront.errors import BadFile
from hexfront.files.reading import depth_exceeds, read_text
from hexfront.files.validate import Validator
from hexfront.spelling import fold, is_letter

T = TypeVar("T")

MOST_BYTES = 256 * 1024
LONGEST_LINE = 4096
DEEPEST = 12
_MOST_PROBLEMS_SHOWN = 100

_SLIPS = (
    (r"[\u201c\u201d\u2018\u2019]", 'use straight quotes (")'),
    (r"[\u00a0\u200b\u202f\ufeff]", "it holds an invisible character or a non-breaking space"),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*(#|$)", "write true or false, in lower case"),
    (r"=\s*-?\d+,\d+\s*(#|$)", "write a decimal point, or put a list in [brackets]"),
    (r"=\s*-?\d+\s*%", "leave out the % sign"),
    (r"=\s*\[?\s*[^\W\d]", 'put text in "quotes"'),
    (r"^\s*[\w.-]+\s*:", "write key = value"),
    (r"^\s*```", "leave out the lines of backticks"),
    (r"^\s*(//|;)", "a comment starts with #"),
)


def read_toml(path: Path) -> dict[str, Any]:
    """Raises BadFile, naming the line."""
    text = read_text(path, MOST_BYTES) + "\n"  # so that an error in the last line names it
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise BadFile(f"{path}: line {number} is over the limit of {LONGEST_LINE} characters")
    too_deep = BadFile(f"{path}: tables and lists are nested past the limit of {DEEPEST} levels")
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise BadFile(f"{path}: {error}{_quote(lines, str(error))}") from error
    except RecursionError:
        raise too_deep from None
    if depth_exceeds(data, DEEPEST):
        raise too_deep
    return data


def _quote(lines: list[str], error: str) -> str:
    found = re.search(r"at line (\d+), column (\d+)", error)
    line = lines[int(found[1]) - 1 if found else -1]
    advice = next((advice for slip, advice in _SLIPS if re.search(slip, line)), None)
    if error.startswith(("Cannot overwrite", "Cannot declare")):
        advice = "this is given twice"
    elif found and (name := _unquoted_name(line, int(found[2]) - 1)):
        advice = f'a name with letters beyond a to z goes in quotes, as in "{name}"'
    return (f": {line.strip()[:80]}" if line.strip() else "") + (f"; {advice}" if advice else "")


def _unquoted_name(line: str, column: int) -> str | None:
    """The key at which the parser stopped, if that was for a letter that TOML wants quoted."""
    letter = line[column : column + 1]
    if letter.isascii() or not is_letter(letter):
        return None
    keys = re.finditer(r"(?:^|[\[.{,])\s*([^\s\[\].{},=\"']+)(?=\s*[\].=])", line)
    return next((key[1][:80] for key in keys if key.start(1) <= column < key.end(1)), None)


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with `changes` laid over it, table by table. Keys match in any letter case."""
    merged = dict(base)
    # Each key is matched once: a second spelling stays apart, for `convert` to report.
    unmatched = {fold(key): key for key in base if key not in changes}
    for typed, value in changes.items():
        key = typed if typed in base else unmatched.pop(fold(typed), typed)
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = overlay(base[key], value) if both_tables else value
    return merged


def convert(data: Mapping[str, Any], shape: type[T], source: str) -> T:
    """`data` as a `shape`. Raises BadFile, naming `source`, each key and its likely meaning."""
    problems: list[str] = []
    converted = convert_what_fits(data, shape, problems)
    refuse(source, problems)
    assert converted is not None
    return converted


def convert_what_fits(data: Mapping[str, Any], shape: type[T], problems: list[str]) -> T | None:
    """`data` as a `shape`, less what is faulty, which is added to `problems`. None if too much is.

    What it gives may then be checked further, so that one reading finds every mistake.
    """
    validator = Validator(shape)
    tidied = validator.validate(data, validator.root)
    problems += validator.problems
    try:
        return msgspec.convert(tidied, shape)
    except msgspec.ValidationError as error:
        problems += [] if validator.problems else [str(error)]
        return None


def refuse(source: str, problems: Sequence[str]) -> None:
    """Raises BadFile with a line for each problem, if there are any."""
    lines = [f"{source}: {problem}" for problem in problems[:_MOST_PROBLEMS_SHOWN]]
    if len(problems) > len(lines):
        lines.append(f"and {len(problems) - len(lines)} more")
    if lines:
        raise BadFile("\n".join(lines))

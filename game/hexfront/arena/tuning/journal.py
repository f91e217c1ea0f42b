"""The file from which a tuning run resumes. It is plain data: each generation's scores."""

from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.files.reading import read_text

_MOST_BYTES = 64 * 1024 * 1024


class Generation(Struct, frozen=True):
    """The scores of one generation of candidates, and the weights that they led to."""

    scores: list[float]
    """By candidate."""
    games: int
    won: int
    undecided: int
    forfeits: dict[str, int]
    """How often each reason came up."""
    step: float
    weights: dict[str, int | float]
    """The best guess after it."""
    alike: bool = False
    """Whether every candidate played the very same moves."""


class Journal(Struct):
    """The record of a tuning run so far."""

    format: Literal[1, 2]
    plan: dict[str, Any]
    """All that the scores depend on."""
    generations: list[Generation]

    def write(self, path: Path) -> None:
        write_atomically(path, msgspec.json.encode(self))


def journal_path(profile: Path) -> Path:
    return profile.parent / f"{profile.stem}.tuning.json"


def read_journal(profile: Path) -> Journal | None:
    """That of the run which writes this profile, if there is one. Raises BadFile."""
    path = journal_path(profile)
    if not path.exists():
        return None
    try:
        return msgspec.json.decode(read_text(path, _MOST_BYTES), type=Journal)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile(f"{path}: is damaged ({error}); {_afresh(profile)}") from error


def open_journal(profile: Path, plan: dict[str, Any]) -> Journal:
    """That of the run which writes this profile, or a new one. Raises BadFile."""
    journal, plan = read_journal(profile), msgspec.json.decode(msgspec.json.encode(plan))
    if journal is None:
        if profile.exists():
            raise BadFile(f"{profile}: exists, and there is no run to resume; choose another --out")
        return Journal(2, plan, [])
    if journal.format == 1:  # it has a hash for each map's position, which cannot be checked now
        match journal.plan.get("the maps"):
            case [*maps] if all(isinstance(each, list) for each in maps):
                same = [each[:1] for each in maps] == [each[:1] for each in plan["the maps"]]
                journal.plan["the maps"] = plan["the maps"] if same else None
    if differences := [key for key in plan if plan[key] != journal.plan.get(key)]:
        problem = f"is of a run that differs in {', '.join(differences)}"
        raise BadFile(f"{journal_path(profile)}: {problem}; {_afresh(profile)}")
    return Journal(2, plan, journal.generations)


def _afresh(profile: Path) -> str:
    return f"choose another --out, or delete it and {profile.name} to start afresh"

"""Handing a map's problems to the kit's extension, which shows them in Tiled's Issues view."""

import json
import re
import time
from collections.abc import Iterable
from pathlib import Path

from hexfront.authoring.battlefield.problems import Problem
from hexfront.authoring.tiled.kit import EXTENSION
from hexfront.files.atomic import write_atomically

REPORT = EXTENSION.with_name(".problems.json")
_OBJECT = re.compile(r'\b[Oo]bject ([0-9]+)(?: ".*?")? in layer "')
_HEX = re.compile(r"\b[Aa]t (-?[0-9]+),(-?[0-9]+)")


def write_issues(project_folder: Path, problems: Iterable[tuple[Path, Problem]]) -> None:
    """Nothing is written for a project that lacks the extension."""
    if not (project_folder / EXTENSION).is_file():
        return
    listed = []
    for file, problem in problems:
        thing, at = _OBJECT.search(problem.message), _HEX.search(problem.message)
        place = {"object": thing and int(thing[1]), "at": at and [int(at[1]), int(at[2])]}
        listed.append(problem._asdict() | {"file": str(file.absolute())} | place)
    report = {"time": time.time(), "problems": listed}
    write_atomically(project_folder / REPORT, json.dumps(report).encode())

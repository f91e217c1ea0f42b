"""Putting a pack among the player's maps: all of it, or nothing."""

import os
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from time import time

from hexfront.authoring.battlefield.problems import refusal
from hexfront.authoring.library import PACKS_WORK, own_maps_folder
from hexfront.authoring.tiled.kit import BUNDLED_KIT
from hexfront.errors import BadFile
from hexfront.files.atomic import move, sole_writer
from hexfront.files.locating import locate
from hexfront.packs.survey import Survey
from hexfront.packs.unpacking import unpack
from hexfront.paths import user_data

_DRAFT = "unpacking-"
_STALE_SECONDS = 3600


class AlreadyThere(BadFile):
    """The refusal to install over a folder that has the pack's name."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"{folder} is there already, and is left as it is.")
        self.folder = folder


@dataclass(frozen=True)
class Installed:
    """Where a pack was installed, and what it holds."""

    folder: Path
    survey: Survey
    replaced: Path | None
    """Where the folder that was there before is kept."""


def install(pack: Path, *, replace: bool = False) -> Installed:
    """It is unpacked and checked out of sight, and then moved into place. Raises BadFile."""
    maps = own_maps_folder().absolute()
    work, draft = maps / PACKS_WORK, None
    try:
        work.mkdir(parents=True, exist_ok=True)
        _clear_drafts(work)
        draft = Path(mkdtemp(prefix=_DRAFT, dir=work))
        (staged := draft / "pack").mkdir()
        unpacked = unpack(pack, staged)
        if unpacked.problems.failed:
            raise refusal(f"{pack} has errors", unpacked.problems.listed())
        if unpacked.name.casefold() == BUNDLED_KIT.name:
            raise BadFile(f"{pack}: no pack may be called {unpacked.name}, as your maps share that")
        with sole_writer(user_data()):
            target = locate(maps, unpacked.name)
            if os.path.lexists(target) and not replace:
                raise AlreadyThere(target)
            return Installed(target, unpacked, _move_in(staged, target, work))
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        raise BadFile(f"{pack} cannot be installed: {cause}") from error
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)


def _move_in(staged: Path, target: Path, work: Path) -> Path | None:
    """What was there may have been edited, so it is kept."""
    if not os.path.lexists(target):
        move(staged, target)
        return None
    names = (work / f"replaced-{number}-{target.name}" for number in count(1))
    kept = move(target, next(name for name in names if not os.path.lexists(name)))
    try:
        move(staged, target)
    except BaseException:
        move(kept, target)
        raise
    return kept


def _clear_drafts(work: Path) -> None:
    """Those that a kill left. A recent one may be another window's."""
    for draft in work.glob(f"{_DRAFT}*"):
        if time() - draft.stat().st_mtime > _STALE_SECONDS:
            shutil.rmtree(draft, ignore_errors=True)

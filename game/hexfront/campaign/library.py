"""The campaigns that can be asked for by name: the bundled ones and the player's own."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hexfront.authoring.library import list_maps, listed_files, own_maps_folder
from hexfront.errors import BadFile
from hexfront.files.checked import MOST_BYTES
from hexfront.files.reading import read_text
from hexfront.paths import MAPS, files_in
from hexfront.spelling import fold

USUAL_FILE = "campaign.toml"
_MISSIONS = re.compile(r"""^[ \t]*(\[\[[ \t"']*missions?\b|missions[ \t]*=)""", re.I | re.M)


class CampaignEntry(NamedTuple):
    """A campaign's file, and the name that it is listed under."""

    name: str
    path: Path


def list_campaigns() -> list[CampaignEntry]:
    """The bundled ones first. Each goes by its folder or its file, unless that name is taken."""
    taken, entries = {fold(entry.name) for entry in list_maps()}, []
    for path, within in find_campaigns().items():
        short = short_name(path)
        names = (short, f"{short}-campaign", f"yours/{within}")
        name = next((each for each in names if fold(each) not in taken), names[-1])
        taken.add(fold(name))
        entries.append(CampaignEntry(name, path))
    return entries


def find_campaigns() -> dict[Path, str]:
    """Their files, each with its path within its folder of maps. This does not list the maps."""
    return {
        Path(os.path.normpath(path.absolute())): path.relative_to(root).as_posix()
        for root in (MAPS, own_maps_folder())
        for path in campaign_files(root / each for each in listed_files(root, ".toml"))
    }


def short_name(path: Path) -> str:
    return path.absolute().parent.name if path.name.casefold() == USUAL_FILE else path.stem


def campaign_files(files: Iterable[Path]) -> list[Path]:
    """Rule sets and profiles are TOML too. One with the usual name counts even if it is damaged."""
    return [path for path in files if path.suffix.casefold() == ".toml" and _lists_missions(path)]


def _lists_missions(path: Path) -> bool:
    with suppress(BadFile):
        return path.name.casefold() == USUAL_FILE or bool(
            _MISSIONS.search(read_text(path, MOST_BYTES))
        )
    return False


def campaign_at(typed: str) -> Path | None:
    """A TOML file, a campaign's name, or a folder that holds one campaign. Raises BadFile."""
    path = Path(typed)
    is_toml = path.suffix.casefold() == ".toml"
    if is_toml and os.path.lexists(path):
        return path
    inside = campaign_files(each for each in files_in(path) if each.name[0] != ".")
    if inside[1:]:
        raise BadFile(f"{typed} holds several campaigns. Name the file of one.")
    named = (entry.path for entry in list_campaigns() if fold(entry.name) == fold(typed))
    return next(iter(inside), None) or next(named, path if is_toml else None)

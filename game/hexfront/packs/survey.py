"""What a folder offers a player, and whether all of it will play on another machine."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from hexfront.authoring.battlefield.problems import Problem, Problems
from hexfront.authoring.library import MAP_SUFFIXES
from hexfront.authoring.maps import read_map
from hexfront.authoring.tiled.kit import BUNDLED_KIT
from hexfront.campaign.advice import examine
from hexfront.campaign.library import campaign_files
from hexfront.campaign.reading import read_campaign
from hexfront.errors import BadFile
from hexfront.packs.contents import MOST_MAPS
from hexfront.storage.catalogues import catalogue_problems

_SOUGHT = (".tiled-project", "object-types.xml")
"""The game looks for these above a map by itself, and does without them."""


@dataclass
class Survey:
    """The campaigns and maps of a folder, and what is wrong with them."""

    campaigns: list[str] = field(default_factory=list)
    """Their titles."""
    maps: list[str] = field(default_factory=list)
    """Their paths in the folder."""
    problems: Problems = field(default_factory=Problems)


def survey(folder: Path, names: list[str]) -> Survey:
    """`names` are the files that go into the pack. `folder` is an absolute path."""
    files = [folder / name for name in names]
    found = Survey(maps=[name for name in names if name.casefold().endswith(MAP_SUFFIXES)])
    problems, read, needed = Problems(), set[Path](), dict[Path, str]()
    campaigns = campaign_files(files)
    if not found.maps:
        raise BadFile("It holds no map.")
    if len(found.maps) + len(campaigns) > MOST_MAPS:
        raise BadFile(f"It has more than the limit of {MOST_MAPS} maps and campaigns.")
    for path in campaigns:
        name = path.relative_to(folder).as_posix()
        try:
            campaign = read_campaign(path)
        except BadFile as error:
            for line in str(error).splitlines():
                problems.error(line)
            continue
        found.campaigns.append(campaign.title)
        findings = examine(campaign)
        problems.adopt(findings.problems.listed())
        read.update(campaign.file(each.map) for each in campaign.missions.values())
        needed |= dict.fromkeys(findings.files, name)
    for name in (each for each in found.maps if folder / each not in read):
        reading = read_map(folder / name)
        for level, message in reading.problems:
            (problems.error if level == "error" else problems.warning)(f"{name}: {message}")
        needed |= dict.fromkeys(reading.files, name)
    for path in sorted(needed.keys() - set(files)):
        if path.is_file() and not (path.name.endswith(_SOUGHT) or _is_stock(path)):
            why = (
                "A pack cannot hold it"
                if path.is_relative_to(folder)
                else "Move it into the folder"
            )
            problems.error(f'{needed[path]} needs "{path}", which is not in the pack. {why}.')
    for problem in catalogue_problems(file.parent for file in files):
        problems.warning(problem)
    # The folder may be a temporary one, which would mean nothing to the reader.
    inside = f"{folder}{os.sep}"
    found.problems.adopt(Problem(lv, text.replace(inside, "")) for lv, text in problems.listed())
    return found


def _is_stock(path: Path) -> bool:
    """Every player has the kit."""
    stock = BUNDLED_KIT / path.name
    return (
        path.parent.name == BUNDLED_KIT.name
        and stock.is_file()
        and stock.read_bytes() == path.read_bytes()
    )

"""What a folder offers a player, and whether all of it will play on another machine."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from hexfront.authoring.battlefield.problems import Problem, Problems
from hexfront.authoring.library import MAP_SUFFIXES
from hexfront.authoring.maps import MapReading, read_map
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.kit import BUNDLED_KIT
from hexfront.authoring.tiled.project import Project, find_project
from hexfront.campaign.advice import examine
from hexfront.campaign.battles import map_file
from hexfront.campaign.library import campaign_files
from hexfront.campaign.reading import read_campaign
from hexfront.errors import BadFile
from hexfront.packs.contents import MOST_MAPS, is_data
from hexfront.paths import user_data
from hexfront.storage.catalogues import catalogue_problems
from hexfront.storage.installed_packs import included_rules

_MOST_FOLDERS_UP = 2


@dataclass
class Survey:
    """The campaigns and maps of a folder, and what is wrong with them."""

    name: str = ""
    """Of the folder that a pack is installed as."""
    campaigns: list[str] = field(default_factory=list)
    """Their titles."""
    maps: list[str] = field(default_factory=list)
    """Their paths in the folder."""
    problems: Problems = field(default_factory=Problems)
    battles: dict[str, object] = field(default_factory=dict)
    """By each map's path in the folder, all that decides how it plays, for comparing."""
    projects: dict[Path, Project] = field(default_factory=dict)
    """The Tiled project of each folder that has maps."""
    rules: dict[str, Path] = field(default_factory=dict)
    """The files of rule sets from outside that maps ask for by name, by path in their folder."""

    outside: list[Path] = field(default_factory=list)
    """The files that are named from outside the folder, and can be taken along."""

    def note(self, folder: Path, path: Path, reading: MapReading) -> set[Path]:
        """Returns the files that the map names. What the game looks for by itself is noted."""
        if not path.is_relative_to(folder):
            return set(reading.files)
        profiles = {place: settings for place, (_, settings) in reading.profiles.items()}
        battle = reading.state, profiles, reading.memories, reading.seeds, reading.art is None
        self.battles[normalize("NFC", path.relative_to(folder).as_posix())] = battle
        self.projects[path.parent] = find_project(path, sought := Files(), Problems())
        named = set(reading.files) - sought.seen.keys()
        for place in (*included_rules(path), user_data().absolute() / "rules"):
            if not place.is_relative_to(folder) and not folder.is_relative_to(place):
                rules = {each for each in named if each.is_relative_to(place)}
                self.rules |= {each.relative_to(place).as_posix(): each for each in sorted(rules)}
                named -= rules
        return named


def survey(folder: Path, names: list[str], *, packing: bool = False) -> Survey:
    """`names` are the folder's files that go into the pack. `folder` is an absolute path."""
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
        for mission, loaded in findings.maps.items():
            needed |= dict.fromkeys(found.note(folder, map_file(campaign, mission), loaded), name)
    for name in (each for each in found.maps if folder / each not in read):
        reading = read_map(folder / name)
        for level, message in reading.problems:
            (problems.error if level == "error" else problems.warning)(f"{name}: {message}")
        needed |= dict.fromkeys(found.note(folder, folder / name, reading), name)
    for path in sorted(needed.keys() - set(files)):
        if not path.is_file() or _is_stock(path):
            continue
        if packing and _can_go_along(path, folder):
            found.outside.append(path)
        else:
            inside = path.is_relative_to(folder)
            why = "A pack cannot hold it" if inside else "Move it into the folder"
            problems.error(f'{needed[path]} needs "{path}", which is not in the pack. {why}.')
    for problem in catalogue_problems(file.parent for file in files):
        problems.warning(problem)
    # The folder may be a temporary one, which would mean nothing to the reader.
    prefix = f"{folder}{os.sep}"
    found.problems.adopt(Problem(lv, text.replace(prefix, "")) for lv, text in problems.listed())
    return found


def _can_go_along(path: Path, folder: Path) -> bool:
    """Only from nearby, since a pack shows the names of the folders that lie in between."""
    return (
        any(path.is_relative_to(each) for each in folder.parents[:_MOST_FOLDERS_UP])
        and not (path.is_relative_to(folder) or path.is_symlink())
        and is_data(path.name)
        and path.suffix.casefold() not in MAP_SUFFIXES
    )


def _is_stock(path: Path) -> bool:
    """Every player has the kit."""
    stock = BUNDLED_KIT / path.name
    return (
        path.parent.name == BUNDLED_KIT.name
        and stock.is_file()
        and stock.read_bytes() == path.read_bytes()
    )

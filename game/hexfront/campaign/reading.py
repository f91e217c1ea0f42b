"""Reading a campaign's file. Its maps are read only when they are needed."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import TypeVar

import networkx as nx
from msgspec.structs import replace

from hexfront.campaign.library import short_name
from hexfront.campaign.schema import (
    END,
    MOST_DIFFICULTIES,
    MOST_MISSIONS,
    Answer,
    Branch,
    CampaignFile,
    Carry,
    Difficulty,
    Label,
    Mission,
    OwnArmy,
)
from hexfront.errors import BadFile, WrongUsage
from hexfront.files.checked import convert, read_toml, refuse
from hexfront.files.locating import locate
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.script_parser.conditions import parse_flag_condition
from hexfront.script_parser.story import split_story
from hexfront.script_parser.words import BadScript
from hexfront.spelling import fold, likely

USUAL_DIFFICULTY = "normal"

_Onward = TypeVar("_Onward", Branch, Answer)


@dataclass(frozen=True, eq=False)
class Campaign:
    """A checked campaign. Its names are folded, and every mission has its `next`."""

    path: Path
    title: str
    description: str
    picture: str
    labels: tuple[Label, ...]
    side: int
    carry: Carry
    army: OwnArmy | None
    difficulties: dict[str, Difficulty]
    missions: dict[str, Mission]

    def file(self, written: str) -> Path:
        return locate(self.path.parent, written.strip())

    def difficulty(self, name: str | None = None) -> str:
        """The key of the one that was typed, or of the usual one. Raises WrongUsage."""
        known = self.difficulties
        if name is None:
            return USUAL_DIFFICULTY if USUAL_DIFFICULTY in known else next(iter(known))
        if fold(name) not in known:
            raise WrongUsage(f"{self.title} has no difficulty {name!r}; {likely(name, known)}")
        return fold(name)


def read_campaign(path: Path) -> Campaign:
    """Raises BadFile with all that is wrong in the file itself."""
    data = read_toml(path)
    if not {"missions", "mission"} & set(map(fold, data)):
        raise BadFile(f"{path}: this is not a campaign: it has no [[missions]]")
    written = convert(data, CampaignFile, str(path))
    if not 0 < len(written.missions) <= MOST_MISSIONS:
        raise BadFile(f"{path}: missions: there must be from 1 to {MOST_MISSIONS}")
    listed = [Mission(map=each) if isinstance(each, str) else each for each in written.missions]
    names = [fold(each.name or PureWindowsPath(each.map.strip()).stem) for each in listed]
    missions = list(map(_tidied, listed, names, [*names[1:], END]))
    campaign = Campaign(
        Path(os.path.normpath(path.absolute())),
        " ".join(written.title.split()) or short_name(path),
        written.description.strip(),
        written.picture.strip(),
        written.labels,
        SIDE_NAMES.index(written.side),
        written.carry,
        written.army,
        {fold(name): each for name, each in written.difficulties.items()}
        or {USUAL_DIFFICULTY: Difficulty()},
        {each.name: each for each in missions},
    )
    refuse(str(path), [*_name_problems(names, written), *_mission_problems(campaign)])
    return campaign


def ways_on(mission: Mission) -> list[str]:
    """Every mission that may follow, and END if the campaign may end there."""
    choices = mission.choices
    ways = [each.next for each in choices if each.next]
    if len(ways) < len(choices) or all(each.when for each in choices):
        ways += [*(each.next for each in mission.branches), mission.next]
    return list(dict.fromkeys(ways))


def routes(campaign: Campaign) -> "nx.DiGraph[str]":
    """The missions, each joined to those that may follow it."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(campaign.missions)
    for name, mission in campaign.missions.items():
        graph.add_edges_from((name, way) for way in ways_on(mission) if way not in (END, name))
    return graph


def conditions_of(mission: Mission) -> Iterator[tuple[str, str]]:
    """Each with its key."""
    for key in ("rewards", "choices", "branches"):
        yield from ((key, each.when) for each in getattr(mission, key) if each.when)
    for key, story in (("before", mission.before), ("after", mission.after)):
        yield from ((key, when) for when, _ in split_story(story) if when)


def _tidied(mission: Mission, name: str, following: str) -> Mission:
    def led(way: _Onward) -> _Onward:
        return replace(way, next=_mission_key(way.next))

    return replace(
        mission,
        name=name,
        next=_mission_key(mission.next) or following,
        choices=tuple(map(led, mission.choices)),
        branches=tuple(map(led, mission.branches)),
        opponents={fold(level): each for level, each in mission.opponents.items()},
    )


def _mission_key(written: str) -> str:
    return fold(written).removesuffix(".tmx").removesuffix(".tmj")


def _name_problems(names: list[str], written: CampaignFile) -> Iterator[str]:
    for name in dict.fromkeys(names):
        if name in ("", END):
            yield f'a mission cannot be called {name!r}; give it another name = "..."'
        elif names.count(name) > 1:
            yield f'two missions are called {name!r}; give one of them a name = "..."'
    levels = [fold(name) for name in written.difficulties]
    if len(levels) > MOST_DIFFICULTIES or len(set(levels) - {""}) < len(levels):
        yield f"difficulties: there may be {MOST_DIFFICULTIES}, each with a name of its own"


def _mission_problems(campaign: Campaign) -> Iterator[str]:
    known = [*campaign.missions, END]
    for name, mission in campaign.missions.items():
        where = f"mission {name!r}"
        chosen = (each.next for each in mission.choices if each.next)
        for way in (mission.next, *chosen, *(each.next for each in mission.branches)):
            if way not in known:
                yield f"{where}: next: no mission is called {way!r}; {likely(way, known)}"
        for level in mission.opponents:
            if level not in campaign.difficulties:
                hint = likely(level, campaign.difficulties)
                yield f"{where}: opponents: no difficulty is called {level!r}; {hint}"
        if not all(each.text.strip() for each in mission.choices):
            yield f'{where}: choices: give each a text = "..." for the player to read'
        for key, when in conditions_of(mission):
            try:
                parse_flag_condition(when)
            except BadScript as error:
                yield f"{where}: {key}: {when[:80]!r}: {error}"

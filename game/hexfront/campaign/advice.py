"""Everything that is wrong with a campaign, its maps included."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import networkx as nx

from hexfront.authoring.battlefield.carried import VETERANS, flags_set_by
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.maps import LoadedMap, read_map
from hexfront.campaign.battles import map_file, seats_of
from hexfront.campaign.reading import Campaign, conditions_of, routes
from hexfront.campaign.scenes import campaign_picture, read_line, story_pictures
from hexfront.campaign.schema import Mission
from hexfront.campaign.stages import played_flag, routed_flag
from hexfront.campaign.veterans import fallen_flag
from hexfront.errors import BadFile, HexfrontError
from hexfront.players.registry import UnknownPlayer, make_player
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.script import name_key
from hexfront.script_parser.conditions import parse_flag_condition
from hexfront.script_parser.story import split_story
from hexfront.spelling import fold, likely, meant_by


@dataclass
class Findings:
    """What checking a campaign found: its problems, its maps and its files."""

    problems: Problems = field(default_factory=Problems)
    maps: dict[str, LoadedMap] = field(default_factory=dict)
    """By mission, those without errors."""
    files: set[Path] = field(default_factory=set)
    """The pictures and profiles that the campaign's own file names."""


def examine(campaign: Campaign) -> Findings:
    found = Findings(files=set(map(campaign.file, _named_files(campaign))))
    problems = found.problems
    for name, mission in campaign.missions.items():
        reading = read_map(map_file(campaign, name))
        for level, message in reading.problems:
            (problems.error if level == "error" else problems.warning)(f"{mission.map}: {message}")
        if reading.state:
            found.maps[name] = LoadedMap(**vars(reading))
    try:
        campaign_picture(campaign)
    except BadFile as error:
        problems.error(str(error))
    graph = routes(campaign)
    for name, loaded in found.maps.items():
        mission = campaign.missions[name]
        _check_seats(campaign, name, loaded, problems)
        following = {way: found.maps[way] for way in graph[name] if way in found.maps}
        for fault in (*_story_faults(campaign, mission, loaded), *_gift_faults(mission, following)):
            problems.error(f"mission {name!r}: {fault}")
    first, *later = campaign.missions
    reached = nx.descendants(graph, first)
    for name in later:
        if name not in reached:
            problems.warning(f'mission {name!r} is never reached. Name it in a "next".')
    if len(found.maps) == len(campaign.missions):
        for fault in _unknown_wares(campaign, found.maps):
            problems.error(fault)
        for warning in (*_unset_flags(campaign, found.maps), *_no_room(campaign, found.maps)):
            problems.warning(warning)
    placed = {mission.at is not None for mission in campaign.missions.values()}
    if placed != {True} and (campaign.picture or True in placed):
        problems.warning('Not every mission has an "at", so the game lays them all out itself.')
    return found


def _named_files(campaign: Campaign) -> Iterator[str]:
    opponents = [each.opponent for each in campaign.difficulties.values()]
    opponents += [o for each in campaign.missions.values() for o in each.opponents.values()]
    profiles = (each.partition("=")[2] for each in opponents)
    yield from filter(None, [campaign.picture, *profiles, *story_pictures(campaign)])


def _check_seats(campaign: Campaign, name: str, loaded: LoadedMap, problems: Problems) -> None:
    if campaign.side not in loaded.state.scenario.sides:
        side = SIDE_NAMES[campaign.side]
        problems.error(f'mission {name!r}: the player\'s "side" is {side}, which its map lacks.')
        return
    for difficulty in campaign.difficulties:
        try:
            for seat in seats_of(campaign, name, difficulty, loaded).values():
                if seat.settings:
                    make_player(seat)
        except UnknownPlayer as error:
            problems.error(f"An opponent or ally cannot be seated on this computer: {error}")
        except HexfrontError as error:
            problems.error(f"An opponent or ally cannot be seated: {error}")


def _story_faults(campaign: Campaign, mission: Mission, loaded: LoadedMap) -> Iterator[str]:
    for key, story in (("before", mission.before), ("after", mission.after)):
        for _, line in split_story(story):
            try:
                read_line(campaign, line, loaded.state)
            except BadFile as error:
                yield f"{key}: {error}"


def _gift_faults(mission: Mission, following: Mapping[str, LoadedMap]) -> Iterator[str]:
    for gift in (*mission.rewards, *mission.choices):
        only = getattr(gift, "next", "")
        for name, loaded in following.items():
            rules = loaded.state.rules
            wanted = [("kind", each.kind, list(rules.units)) for each in gift.units]
            wanted += [("officer", gift.officer, list(rules.officers))] * bool(gift.officer)
            for what, word, known in wanted:
                if only in ("", name) and fold(word) not in known:
                    hint = likely(word, known) if known else 'set its "rules" to "frontline"'
                    yield f"the rules of {name!r}, which follows, have no {what} {word!r}; {hint}"


def _unknown_wares(campaign: Campaign, maps: Mapping[str, LoadedMap]) -> Iterator[str]:
    known = sorted({kind for each in maps.values() for kind in each.state.rules.units})
    for kind in campaign.army.kinds if campaign.army else ():
        if fold(kind) not in known:
            yield f"army: kinds: no map's rules have a unit {kind!r}; {likely(kind, known)}"


def _unset_flags(campaign: Campaign, maps: Mapping[str, LoadedMap]) -> Iterator[str]:
    given = {*map(name_key, campaign.difficulties), *map(played_flag, campaign.missions)}
    given.update(map(routed_flag, campaign.missions))
    for name, mission in campaign.missions.items():
        given |= flags_set_by(maps[name].state.scenario.script)
        names = [each.unit.name for each in maps[name].contents.postings]
        for gift in (*mission.rewards, *mission.choices):
            given.update(map(name_key, gift.flags))
            names += [each.name for each in gift.units]
        given.update(map(fallen_flag, filter(None, names)))
    for name, mission in campaign.missions.items():
        asked = [(key, parse_flag_condition(when)) for key, when in conditions_of(mission)]
        script = maps[name].state.scenario.script
        asked += [("its map", trigger.when) for trigger in script.with_goals]
        known = sorted({*given, *maps[name].state.flags})
        for key, flag in sorted({(key, f.flag) for key, when in asked for f in when.facts}):
            if flag and flag not in known:
                meant = meant_by(flag, known)
                hint = f' Did you mean "{meant}"?' if meant else ""
                yield f'mission {name!r}: {key}: nothing in the campaign sets "{flag}".{hint}'


def _no_room(campaign: Campaign, maps: Mapping[str, LoadedMap]) -> Iterator[str]:
    """Only a campaign in which there can be veterans is told."""
    missions = campaign.missions.values()
    gifts = any(gift.units for each in missions for gift in (*each.rewards, *each.choices))
    gifts |= campaign.army is not None
    ranks = campaign.carry.veterans and any(each.state.rules.ranks for each in maps.values())
    places = {
        name: [p.unit for p in loaded.contents.postings if p.unit.side == campaign.side]
        for name, loaded in list(maps.items())[1:]
    }
    room = [
        name
        for name, units in places.items()
        if any(unit.name or name_key(unit.group) == VETERANS for unit in units)
    ]
    for name in room:
        if ranks and not maps[name].state.rules.ranks:
            yield (
                f"mission {name!r}: its rules have no ranks, so veterans fight there without "
                'theirs. Use "frontline", or begin its rule set with based_on = "frontline".'
            )
    if places and (gifts or ranks) and not room:
        yield (
            'No later map has a place for a veteran. Set the "group" of some of the player\'s '
            f'units there to "{VETERANS}".'
        )
    if not (gifts or ranks) and any(
        name_key(u.group) == VETERANS for us in places.values() for u in us
    ):
        yield 'No unit can become a veteran, as no map has ranks. Set their "rules" to "frontline".'

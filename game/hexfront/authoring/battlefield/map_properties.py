"""The properties of the map itself: fog, teams, funds, objectives and story."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import get_args

from hexfront.authoring.battlefield.problems import suggestion
from hexfront.authoring.battlefield.values import LARGEST, Values, whole_number
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES, Climate, Story, VictoryTerms

MAP_PROPERTIES = (
    *("title", "briefing", "rules", "fog", "funds", "teams", "players"),
    *("points_to_win", "round_limit", "survive", "par", "round", "to_move", "side_file"),
    *(f"{what}_{side}" for what in ("funds", "points", "officer", "charge") for side in SIDE_NAMES),
    *(f"{what}_{side}" for what in ("head_start", "army") for side in SIDE_NAMES),
    *("powered", "flags", "climate"),
)
_PLAYER = re.compile(r"([\w-]+)(?:\s*=\s*(.+\.toml))?", re.IGNORECASE)


@dataclass(frozen=True)
class MapProperties:
    """The checked values of a map's own properties."""

    fog: bool
    teams: tuple[int, ...]
    funds: list[int]
    points: list[int]
    round: int | None
    to_move: int | None
    objectives: VictoryTerms
    story: Story
    officers: tuple[str, ...]
    armies: tuple[str, ...]
    charges: list[int]
    powered: list[int]
    profiles: tuple[str, ...]
    """For each of the story's players, the file of its settings, if any."""


def read_map_properties(values: Values, rules: RuleSet) -> MapProperties:
    """A limit of 0 is none, as 0 is what Tiled gives a new number."""
    for_all = values.number("funds") or 0
    own_funds = (values.number(f"funds_{side}") for side in SIDE_NAMES)
    no_officers = 'the rules have no officers. Set "rules" to "frontline".'
    officers = _by_side(values, "officer", rules.officers, no_officers)
    players = _players(values)
    return MapProperties(
        profiles=tuple(file for _, file in players),
        fog=values.flag("fog", rules.fog.enabled),
        teams=_teams(values),
        funds=[
            (for_all if funds is None else funds) + (values.number(f"head_start_{side}") or 0)
            for side, funds in zip(SIDE_NAMES, own_funds, strict=True)
        ],
        points=[values.number(f"points_{side}") or 0 for side in SIDE_NAMES],
        round=values.number("round") or None,
        to_move=values.side("to_move"),
        objectives=VictoryTerms(
            values.number("points_to_win") or None,
            values.number("round_limit") or None,
            _survive(values),
        ),
        story=Story(
            " ".join(values.text("title").split()),
            values.text("briefing"),
            values.number("par") or None,
            tuple(name for name, _ in players),
            climate=_climate(values),
        ),
        officers=officers,
        armies=_by_side(values, "army", rules.armies, "the rules have no armies."),
        charges=[
            min(values.number(f"charge_{side}") or 0, rules.officers[name].power.charge)
            if name
            else 0
            for side, name in zip(SIDE_NAMES, officers, strict=True)
        ],
        powered=_powered(values) if any(officers) else [],
    )


def _climate(values: Values) -> Climate:
    """A word that we do not know is no error: the map may have the property for its own ends."""
    climates: tuple[Climate, ...] = get_args(Climate)
    if (word := values.word("climate")) and word not in climates:
        values.ignore("climate", suggestion(word, climates))
    return next((each for each in climates if each == word), "green")


def _by_side(values: Values, what: str, choices: Collection[str], lack: str) -> tuple[str, ...]:
    """Each side's officer or army, or "". `lack` is said where the rules have none to choose."""

    def chosen(name: str) -> str:
        if values.names_nobody(name):
            return ""
        if not choices:
            values.ignore(name, lack)
            return ""
        return values.choice(name, choices) or ""

    return tuple(chosen(f"{what}_{side}") for side in SIDE_NAMES)


def _powered(values: Values) -> list[int]:
    sides = (values.side_within("powered", word) for word in values.items("powered"))
    return [side for side in sides if side is not None]


def _teams(values: Values) -> tuple[int, ...]:
    """Each team has the number of its first side."""
    teams, named = list(range(len(SIDE_NAMES))), set()
    if values.names_nobody("teams"):
        return tuple(teams)
    written = re.sub(r"\s*\+\s*", "+", " ".join(values.word("teams").split()))
    for team in re.findall(r"[^,;\s]+", written.replace(" vs ", ",")):
        sides = (values.side_within("teams", word) for word in team.split("+"))
        members = [side for side in sides if side is not None]
        if " " in written and "+" not in written and not re.search(r"[,;]| vs ", written):
            values.refuse("teams", 'Join allies with "+", as in "red+green".')
        for side in members:
            if side in named:
                values.refuse("teams", f"Name {SIDE_NAMES[side]} only once.")
            named.add(side)
            teams[side] = min(members)
    return tuple(teams)


def _survive(values: Values) -> tuple[tuple[int, int], ...]:
    goals = []
    for item in values.items("survive"):
        word, _, number = item.partition(":")
        last_round = whole_number(number)
        if not last_round or not 0 < last_round <= LARGEST:
            values.refuse("survive", 'Write a side and a round, as in "red:12".')
        elif (side := values.side_within("survive", word)) is not None:
            goals.append((side, last_round))
    return tuple(goals)


def _players(values: Values) -> list[tuple[str, str]]:
    """Each name, with its profile's file."""
    items = [each.strip() for each in re.split(r"[,;\n]", values.text("players"))]
    found = [_PLAYER.fullmatch(item) for item in items if item]
    players = [(each[1].casefold(), each[2] or "") for each in found if each]
    if len(players) == len(found) and not any(name == "human" and file for name, file in players):
        return players
    values.refuse(
        "players",
        'A map may name only installed players, as in "human,veteran", and no files but a profile '
        'for the AI, as in "human,veteran=boss.toml".',
    )
    return []

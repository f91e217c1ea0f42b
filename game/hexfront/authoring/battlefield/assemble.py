"""The one place where a draft is checked and becomes a State."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

import msgspec

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.carried import Carried, with_veterans
from hexfront.authoring.battlefield.draft import UNREADABLE, Draft
from hexfront.authoring.battlefield.map_properties import (
    MAP_PROPERTIES,
    MapProperties,
    read_map_properties,
)
from hexfront.authoring.battlefield.misplaced import warn_of_misplaced
from hexfront.authoring.battlefield.pieces import (
    Posting,
    read_markers,
    read_postings,
    read_sites,
    sort_pieces,
)
from hexfront.authoring.battlefield.place_units import place_units
from hexfront.authoring.battlefield.problems import Problems, some_hexes, suggestion
from hexfront.authoring.battlefield.script import ScriptReader
from hexfront.authoring.battlefield.script_advice import Sources, advise_on_script
from hexfront.authoring.battlefield.values import Values
from hexfront.rules.board import Board, Cell
from hexfront.rules.hexes import Offset
from hexfront.rules.opening import begin_battle, open_battle
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES, Scenario
from hexfront.rules.state import State


@dataclass(frozen=True)
class Assembly:
    """The state that a draft makes, and as much as could be read if it has errors."""

    state: State | None = None
    """None if there was any error."""
    board: Board | None = None
    """As much as could be read."""
    postings: list[Posting] = field(default_factory=list)
    """The units as written, before the first turn repairs any."""
    sketch: State | None = None
    """Not fit to play, but enough to give advice on despite errors in some pieces."""
    sources: dict[tuple[str, Cell], str] = field(default_factory=dict)
    """Where the piece of each kind and cell was written."""
    profiles: tuple[str, ...] = ()
    """For each of the story's players, the file of its settings, if any."""
    script_sources: Sources = field(default_factory=dict)
    """The piece of each trigger and objective."""
    declared_flags: Collection[str] = ()
    funds: Sequence[int] = ()
    """By side, as the map gives them."""
    unbegun: State | None = None
    """The position before the first turn begins, unless the map is one of a game under way."""


def assemble(
    draft: Draft, rules: RuleSet, seed: int, problems: Problems, carried: Carried | None = None
) -> Assembly:
    """Reports faults to `problems`. Raises only OverLimit."""
    half_read, carried = problems.failed, carried or Carried()
    draft = replace(draft, terrain=_checked_terrain(draft, rules, problems))
    values = Values(draft.properties, MAP_PROPERTIES, "the map", problems)
    warn_of_misplaced(draft.properties, ["map"], "the map", problems)
    properties = read_map_properties(values, rules)
    ground = {at: name for at, name in draft.terrain.items() if name != UNREADABLE}
    if not draft.terrain:
        if not half_read:
            problems.error(
                "The map has no terrain. Paint a visible tile layer with tiles that have the "
                'property "terrain", such as those of the kit.'
            )
        return Assembly()
    roles = sort_pieces(draft, rules, problems)
    for role, members in roles.items():
        for piece, _ in members:
            warn_of_misplaced(piece.properties, [role, "tile"], f"the {piece}", problems)
    postings = read_postings(roles, rules, problems)
    sites = read_sites(roles, draft, problems)
    if not ground:
        return Assembly(postings=postings)
    require_modest_board(ground)
    board = Board(draft.layout, ground, sites)
    homes = {site.home for site in sites.values() if site.home is not None}
    sides = tuple(sorted({*draft.sides, *homes, *(each.unit.side for each in postings)}))
    reader = ScriptReader(draft, roles, postings, board, rules, sides, problems)
    postings = with_veterans(list(reader.postings()), carried.posts, rules)
    markers, flags = read_markers(roles, reader.known, problems), reader.flags(values)
    script = reader.script()
    scenario = Scenario(
        board,
        rules,
        sides=sides,
        script=script,
        teams=properties.teams,
        fog=properties.fog or script.brings_fog,
        seed=seed,
        officers=properties.officers,
        armies=properties.armies,
        objectives=msgspec.structs.replace(properties.objectives, exits=tuple(markers.exits)),
        story=msgspec.structs.replace(
            properties.story, messages=tuple(markers.messages), steps=tuple(markers.steps)
        ),
    )
    if not half_read:
        _check_sides(scenario, properties, values, problems)
    units, reserves = place_units(postings, scenario, problems)
    sources = {(p.kind, cell): p.source for p in draft.pieces if (cell := board.find(p.at))}
    if problems.failed:
        whole = scenario.sides and not half_read and len(ground) == len(draft.terrain)
        sketch = (
            open_battle(scenario, units, reserves=reserves, round_under_way=1) if whole else None
        )
        return Assembly(None, board, postings, sketch, sources, properties.profiles)
    written = open_battle(
        scenario,
        units,
        reserves=reserves,
        funds=[own + carried.funds.get(side, 0) for side, own in enumerate(properties.funds)],
        flags=carried.flags_for(scenario.script, flags),
        points=properties.points,
        charges=properties.charges,
        powered=properties.powered,
        to_move=properties.to_move,
        round_under_way=properties.round or 1,
        clear=scenario.fog and not properties.fog,
    )
    unbegun = None if properties.round else written
    state = begin_battle(unbegun) if unbegun else written
    for warning in advise_on_script(state, reader.sources, flags):
        problems.warning(warning)
    profiles, funds = properties.profiles, properties.funds
    return Assembly(
        state, board, postings, state, sources, profiles, reader.sources, flags, funds, unbegun
    )


def _checked_terrain(draft: Draft, rules: RuleSet, problems: Problems) -> dict[Offset, str]:
    unknown: dict[str, list[Offset]] = {}
    for at, name in draft.terrain.items():
        if name != UNREADABLE and name not in rules.terrain:
            unknown.setdefault(name, []).append(at)
    for name, hexes in unknown.items():
        source = f" ({draft.terrain_sources[name]})" if name in draft.terrain_sources else ""
        remedy = (
            f'A {name} is a building: give the tile the class "{name}" and the terrain "plain".'
            if name in rules.buildings
            else suggestion(name, rules.terrain)
        )
        problems.error(f'The terrain "{name}" at {some_hexes(hexes)}{source} is unknown. {remedy}')
    return draft.terrain | {at: UNREADABLE for hexes in unknown.values() for at in hexes}


def require_modest_board(hexes: Iterable[Offset]) -> None:
    columns, rows = zip(*hexes, strict=True)
    left, top, right, bottom = min(columns), min(rows), max(columns), max(rows)
    what = f"cells in the board's outline, from {left},{top} to {right},{bottom}"
    limits.require((right - left + 1) * (bottom - top + 1), limits.CELLS, what)


def _check_sides(
    scenario: Scenario, properties: MapProperties, values: Values, problems: Problems
) -> None:
    sides = scenario.sides
    present = ", ".join(SIDE_NAMES[side] for side in sides) or "none"
    if len(sides) < 2:
        problems.error(
            f"A battle needs two sides, and this map has {'only ' if sides else ''}{present}. "
            'Place units or buildings of another colour, or set their "side".'
        )
        return
    if len({scenario.teams[side] for side in sides}) < 2:
        values.refuse("teams", "That leaves no enemy: take a side out of the team.")
    listed = [side for side in sides if SIDE_NAMES[side] in values.word("teams")]
    if 1 < len(listed) < len(sides) and len(set(properties.teams)) == len(SIDE_NAMES):
        problems.warning('The map\'s "teams" makes no allies. Join them with "+": "red+green".')
    if properties.to_move is not None and properties.to_move not in sides:
        values.refuse("to_move", f"Name a side that is on the map: {present}.")
    if any(side not in sides for side, _ in scenario.objectives.survive):
        values.refuse("survive", f"Name a side that is on the map: {present}.")

"""From a stored scenario to the real one, refusing whatever no map could have made."""

from hexfront.errors import BadFile
from hexfront.rules.board import Board, Site
from hexfront.rules.hexes import Layout
from hexfront.rules.scenario import (
    SIDE_NAMES,
    MapMessage,
    Scenario,
    Story,
    TutorialStep,
    VictoryTerms,
)
from hexfront.rules.secrets import Role
from hexfront.storage.rulesets import contradictions
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.checks import (
    cell_at,
    cells_at,
    known_name,
    require,
    side_number,
    side_or_none,
)
from hexfront.storage.saves.script import unpack_script

MOST_CELLS = 2048 * 2048


def _board(scenario: saved.Scenario) -> Board:
    board, rules, key = scenario.board, scenario.rules, "scenario.board"
    names = [known_name(name, rules.terrain, f"{key}.terrain") for name in board.terrain]
    width = len(board.rows[0]) if board.rows else 0
    require(all(len(row) == width for row in board.rows), f"{key}.rows", "they differ in length")
    require(width * len(board.rows) <= MOST_CELLS, f"{key}.rows", f"over {MOST_CELLS:,} hexes")
    highest = max((max(row, default=0) for row in board.rows), default=0)
    require(0 < highest <= len(names), f"{key}.rows", "they do not match the list of terrain")
    left, top = board.corner
    terrain = {
        (column, row): names[number - 1]
        for row, numbers in enumerate(board.rows, top)
        for column, number in enumerate(numbers, left)
        if number
    }
    sites = {}
    for index, each in enumerate(board.buildings):
        here = f"{key}.buildings[{index}]"
        require(each.at in terrain and each.at not in sites, here, "it has no hex of its own")
        kind = known_name(each.kind, rules.buildings, f"{here}.kind")
        sites[each.at] = Site(kind, side_or_none(each.home), each.key)
    return Board(Layout(board.flat, board.even), terrain, sites)


def unpack_scenario(scenario: saved.Scenario) -> Scenario:
    for problem in contradictions(scenario.rules):
        raise BadFile(f"scenario.rules.{problem}")
    board = _board(scenario)
    sides = tuple(map(side_number, scenario.sides))
    in_order = len(sides) > 1 and list(sides) == sorted(set(sides))
    require(in_order, "scenario.sides", "there must be two or more, in order of play")
    teams = {side_number(name): team for name, team in scenario.teams.items()}
    require(len(teams) == len(SIDE_NAMES), "scenario.teams", "all four sides must have one")
    objectives = VictoryTerms(
        scenario.points_to_win,
        scenario.round_limit,
        tuple((side_number(name), last) for name, last in scenario.survive),
        tuple(
            (side_number(name), cell_at(board, at, "scenario.exits")) for name, at in scenario.exits
        ),
        crowned=tuple(
            (side_number(name), known_name(kind, scenario.rules.units, "scenario.crowned"))
            for name, kind in scenario.crowned
        ),
    )
    messages = tuple(
        MapMessage(
            m.text,
            cell_at(board, m.at, "scenario.messages"),
            m.round,
            side_or_none(m.side),
            cells_at(board, m.area, "scenario.messages"),
        )
        for m in scenario.messages
    )
    steps = tuple(
        TutorialStep(s.text, s.until, cell_at(board, s.at, "scenario.steps"))
        for s in scenario.steps
    )
    players = tuple(scenario.players)
    officers = {
        side_number(side): known_name(name, scenario.rules.officers, "scenario.officers")
        for side, name in scenario.officers.items()
    }
    armies = {
        side_number(side): known_name(name, scenario.rules.armies, "scenario.armies")
        for side, name in scenario.armies.items()
    }
    title, briefing, climate = scenario.title, scenario.briefing, scenario.climate
    return Scenario(
        board=board,
        rules=scenario.rules,
        sides=sides,
        teams=tuple(team for _, team in sorted(teams.items())),
        fog=scenario.fog,
        seed=scenario.seed,
        objectives=objectives,
        officers=tuple(officers.get(side, "") for side in range(len(SIDE_NAMES))),
        armies=tuple(armies.get(side, "") for side in range(len(SIDE_NAMES))),
        story=Story(title, briefing, scenario.par, players, messages, steps, climate),
        script=unpack_script(scenario.script, board, scenario.rules, sides),
        cast=tuple(
            Role(name, side_number(side), known_name(kind, scenario.rules.units, "scenario.cast"))
            for name, side, kind in scenario.cast
        ),
    )

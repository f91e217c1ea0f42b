"""A script in a save: the words that it was read from, to be read again."""

from collections.abc import Callable, Iterable
from typing import TypeVar, get_args

from hexfront.errors import BadFile
from hexfront.rules.board import Board, Cell
from hexfront.rules.map_script import Script
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.script import Duty, Region, ScriptGoal, Subject, Trigger, name_key
from hexfront.script_parser.conditions import parse_condition
from hexfront.script_parser.effects import parse_effect
from hexfront.script_parser.words import OWNERS, BadScript, Vocabulary
from hexfront.storage.pictures import as_picture
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.checks import cell_at, cells_at

T = TypeVar("T")

_SIDES: tuple[saved.SideName, ...] = get_args(saved.SideName)
_OWNER_NAMES = {owner: name for name, owner in OWNERS.items()}


def hexes_of(cells: Iterable[Cell], board: Board) -> list[saved.Hex]:
    return [board.at(cell) for cell in sorted(cells)]


def pack_script(script: Script, board: Board) -> saved.Script | None:
    if not script:
        return None
    at = board.at
    return saved.Script(
        regions={each.name: hexes_of(each.cells, board) for each in script.regions},
        triggers=[
            saved.Trigger(
                t.when.text,
                [each.text for each in t.then],
                at(t.cell),
                t.name,
                t.repeat,
                t.secret,
                t.known,
            )
            for t in script.triggers
        ],
        objectives=[
            saved.Objective(
                g.name,
                g.text,
                _SIDES[g.side],
                at(g.cell),
                g.when.text,
                g.fails.text,
                g.bonus,
                g.appears.text,
            )
            for g in script.goals
        ],
        portraits=dict(script.pictures),
        names=sorted({each.name for each in script.subjects} - {""}),
    )


def unpack_script(
    script: saved.Script | None, board: Board, rules: RuleSet, sides: tuple[int, ...]
) -> Script:
    """Raises BadFile, naming the key."""
    if script is None:
        return Script()
    key, pictures = "scenario.script", {}
    regions = {
        name_key(name): Region(name, cells_at(board, hexes, f"{key}.regions"))
        for name, hexes in script.regions.items()
    }
    for name, png in script.portraits.items():
        try:
            pictures[name] = as_picture(png)
        except BadFile as error:
            raise BadFile(f"{key}.portraits.{name}: {error}") from error
    known = Vocabulary(rules, board, regions, None, sides, pictures, script.names)

    def read(parse: Callable[[str, Vocabulary, Cell], T], text: str, here: Cell, where: str) -> T:
        try:
            return parse(text, known, here)
        except BadScript as error:
            raise BadFile(f"{where}: {error}") from error

    triggers, goals = [], []
    for index, each in enumerate(script.triggers):
        cell = cell_at(board, each.at, where := f"{key}.triggers[{index}]")
        when = read(parse_condition, each.when, cell, where)
        then = tuple(read(parse_effect, text, cell, where) for text in each.then)
        triggers.append(
            Trigger(each.name, when, then, cell, each.repeat, each.secret, known=each.known)
        )
    for index, goal in enumerate(script.objectives):
        cell = cell_at(board, goal.at, where := f"{key}.objectives[{index}]")
        if (side := _SIDES.index(goal.side)) not in sides:
            raise BadFile(f"{where}.side: that side is not in the game")
        texts = goal.when, goal.fails, goal.appears
        when, fails, appears = (read(parse_condition, text, cell, where) for text in texts)
        goals.append(ScriptGoal(goal.name, goal.text, side, when, fails, goal.bonus, cell, appears))
    if (parts := Script(triggers=(*triggers,), goals=(*goals,)).size) > Script.LARGEST:
        raise BadFile(f"{key}: {parts:,} facts and effects are over the limit")
    return Script((*regions.values(),), (*triggers,), (*goals,), (*pictures.items(),))


def pack_duty(duty: Duty, board: Board) -> saved.Orders:
    """Not as words, since a view does not hold every region."""
    whom = duty.subject
    return saved.Orders(
        do=duty.what,
        places=[hexes_of(place, board) for place in duty.places],
        side=_OWNER_NAMES[whom.side],
        kind=whom.kind,
        name=whom.name,
        within=None if whom.cells is None else hexes_of(whom.cells, board),
        region=whom.region,
        traits=list(whom.traits),
        kinds=list(whom.kinds),
    )


def unpack_duty(text: str, orders: saved.Orders, board: Board, key: str) -> Duty:
    places = tuple(cells_at(board, place, key) for place in orders.places)
    needs_place = orders.do not in ("protect", "hunt")
    if orders.side not in OWNERS or bool(places) != needs_place or not all(places):
        raise BadFile(f"{key}: no map gives these orders")
    cells = None if orders.within is None else cells_at(board, orders.within, key)
    owner, traits = OWNERS[orders.side], tuple(orders.traits)
    whom = Subject(
        owner, orders.kind, orders.name, False, cells, orders.region, traits, tuple(orders.kinds)
    )
    return Duty(orders.do, places, whom, text)

"""A state as text for a terminal."""

from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State
from hexfront.text.names import side_title
from hexfront.text.objectives import battle_result

_GROUND = {"plain": ".", "road": "=", "bridge": "#", "river": "~", "sea": "~", "beach": ":"}
_WIDTH = 5


def board_text(state: State) -> str:
    """A unit is its side's letter, three of its kind's and any hp under 10; a building is in ()."""
    board, flat = state.board, state.board.layout.flat
    lines: dict[int, dict[int, str]] = {}
    for cell in board.cells:
        (column, row), (x, _, z) = board.at(cell), board.cube(cell)
        down, across = (2 * z + x, 2 * column) if flat else (row, 2 * x + z)
        lines.setdefault(down, {})[across] = _hex(state, cell)
    left, rows = min(min(line) for line in lines.values()), []
    for down in sorted(lines):
        text = ""
        for across, words in sorted(lines[down].items()):
            text = text.ljust((across - left) * (_WIDTH + 1) // 2) + words.center(_WIDTH)
        rows.append(text.rstrip())
    turn = battle_result(state) if state.outcome else f"{side_title(state.to_move)} to move"
    books = (
        f"{SIDE_NAMES[side]}: units {state.army.counts[side]}, funds {each.funds}, "
        f"points {each.points}"
        for side, each in enumerate(state.sides)
        if side in state.scenario.sides
    )
    return "\n".join([f"Round {state.round}. {turn}.", *rows, *books])


def _hex(state: State, cell: Cell) -> str:
    if unit := state.army.at(cell):
        hp = str(unit.hp) if unit.hp < MAX_HP else ""
        return f"{SIDE_NAMES[unit.side][0].upper()}{unit.kind[:3]}{hp}"
    if site := state.board.sites.get(cell):
        owner = state.owners.get(cell)
        side = "" if owner is None else SIDE_NAMES[owner][0].upper()
        return f"({side}{site.kind[0]}{'*' * site.key})"
    name = str(state.board.terrain[cell])
    return _GROUND.get(name, name[0])

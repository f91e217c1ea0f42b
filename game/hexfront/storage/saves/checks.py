"""Reading single values of a save or a message. A wrong one raises BadFile, naming its key."""

from collections.abc import Collection, Iterable

from hexfront.errors import BadFile
from hexfront.rules.board import Board, Cell
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.spelling import likely
from hexfront.storage.saves import schema as saved

side_number = SIDE_NAMES.index


def require(holds: object, key: str, otherwise: str) -> None:
    if not holds:
        raise BadFile(f"{key}: {otherwise}")


def known_name(name: str, names: Collection[str], key: str) -> str:
    if name not in names:
        raise BadFile(f"{key}: {name!r} is not in the save's rules; {likely(name, names)}")
    return name


def side_or_none(name: str | None) -> int | None:
    return None if name is None else side_number(name)


def cell_at(board: Board, at: saved.Hex, key: str) -> Cell:
    cell = board.find(at)
    if cell is None:
        raise BadFile(f"{key}: {at[0]},{at[1]} is off the board")
    return cell


def cells_at(board: Board, hexes: Iterable[saved.Hex], key: str) -> frozenset[Cell]:
    return frozenset(cell_at(board, at, key) for at in hexes)

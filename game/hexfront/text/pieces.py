"""Units and buildings as a sentence names them, with their hexes."""

from collections.abc import Sequence

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.text.grammar import both
from hexfront.text.names import noun, own_name
from hexfront.text.officers import rank_title
from hexfront.text.translation import tr, tr_noop, trn

_MOST_NAMED = 3


def the_unit(state: State, unit: Unit) -> str:
    """Such as `the crowned tank` or `the elite tank (Marlow)`."""
    kind, rank = noun(unit.kind), rank_title(unit, state.rules).lower()
    line = tr_noop("the {rank} {kind}") if rank else tr_noop("the {kind}")
    words = tr(tr_noop("the crowned {kind}") if unit.vip else line, kind=kind, rank=rank)
    return f"{words} ({own_name(unit.name)})" if unit.name else words


def unit_at(state: State, unit: Unit) -> str:
    return tr("{thing} at {at}", thing=the_unit(state, unit), at=state.board.name(unit.cell))


def units_at(state: State, units: Sequence[Unit]) -> str:
    names = [unit_at(state, unit) for unit in units]
    if len(names) > _MOST_NAMED:
        rest = trn("{number} more unit", "{number} more units", len(names) - _MOST_NAMED + 1)
        names = [*names[: _MOST_NAMED - 1], rest]
    return both([", ".join(names[:-1]), names[-1]] if names[1:] else names)


def building_at(state: State, cell: Cell) -> str:
    thing = tr("the {kind}", kind=noun(state.board.sites[cell].kind))
    return tr("{thing} at {at}", thing=thing, at=state.board.name(cell))

"""Terms and goals that a user's program adds to one of the bundled levels."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from numbers import Integral, Real
from typing import Any, Protocol, TypeVar, runtime_checkable

import numpy as np

from hexfront.errors import WrongUsage
from hexfront.players.guard import BotFault, describe_crash
from hexfront.players.protocol import Player
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State

Term = Callable[[State, Unit, Cell], float]
"""What it is worth to the unit to end its move on the hex."""
Goals = Callable[[State, Unit], Mapping[Cell, float] | None]
"""The hexes that the unit might head for, each with its worth."""
Value = TypeVar("Value")

LARGEST = 1_000_000
"""Beside a larger number, the level's own would be lost in the rounding."""


class Extension:
    """A user's functions by name, and the checks on what they give.

    Making one raises WrongUsage, and asking one raises BotFault.
    """

    def __init__(
        self, terms: Mapping[str, Term] | None = None, goals: Mapping[str, Goals] | None = None
    ) -> None:
        self.terms: dict[str, Term] = _functions("term", terms, "state", "unit", "cell")
        self.goals: dict[str, Goals] = _functions("goal", goals, "state", "unit")

    def rate(self, state: State, unit: Unit, cells: Iterable[Cell]) -> dict[str, dict[Cell, float]]:
        """Each term's number for each of these hexes, which are in the unit's reach."""
        distinct = dict.fromkeys(cells)
        return {
            name: {cell: self._term(name, state, unit, cell) for cell in distinct}
            for name in self.terms
        }

    def goals_of(self, state: State, unit: Unit) -> list[tuple[str, Cell, float]]:
        """The name, the hex and the worth of each goal that is worth anything to the unit."""
        return [
            (name, cell, worth)
            for name in self.goals
            for cell, worth in self._goals(name, state, unit).items()
            if worth > 0
        ]

    def _term(self, name: str, state: State, unit: Unit, cell: Cell) -> float:
        try:
            return _number(_call(self.terms[name], state, unit, cell))
        except BotFault as fault:
            occasion = f"{_named(state, unit)} and the hex {state.board.name(cell)}"
            raise BotFault(f"has a term {name!r} that, for {occasion}, {fault}") from fault

    def _goals(self, name: str, state: State, unit: Unit) -> dict[Cell, float]:
        try:
            given = _call(self.goals[name], state, unit)
            if not isinstance(given, Mapping | None):
                raise BotFault(f"gave {reprlib.repr(given)} instead of a dict of hexes and worths")
            return {_hex(state, cell): _number(worth) for cell, worth in (given or {}).items()}
        except BotFault as fault:
            raise BotFault(
                f"has a goal {name!r} that, for {_named(state, unit)}, {fault}"
            ) from fault


@runtime_checkable
class Extendable(Player, Protocol):
    """A player that weighs a user's terms and goals with its own."""

    extension: Extension


def beside(built_in: Mapping[str, Value], own: Mapping[str, Value]) -> dict[str, Value]:
    """Both sets of terms. Where two have one name, the user's keeps it."""
    return {f"{n} (built in)" if n in own else n: term for n, term in built_in.items()} | {**own}


def _functions(sort: str, given: Any, *arguments: str) -> dict[str, Any]:
    form = f"function({', '.join(arguments)})"
    if not isinstance(given, Mapping | None):
        raise WrongUsage(f'{sort}s must be a dict such as {{"name": function}}, not {given!r}')
    for name, function in (given or {}).items():
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise WrongUsage(f"a {sort} needs a line of text for its name, not {name!r}")
        if name in ("G", "R", "T"):
            raise WrongUsage(f"a {sort} cannot be called {name}, which is one of the ratings")
        try:
            signature(function).bind(*arguments)
        except (TypeError, ValueError) as error:
            raise WrongUsage(f"the {sort} {name!r} must be a {form}: {error}") from None
    return dict(given or {})


def _call(function: Callable[..., object], *arguments: object) -> object:
    try:
        return function(*arguments)
    except Exception as error:
        file = getattr(getattr(function, "__code__", None), "co_filename", "")
        raise BotFault(describe_crash(error, file)) from error


def _number(value: Any) -> float:
    if not isinstance(value, Real | np.bool_):
        forgot = "; does each of its branches end in a return?" if value is None else ""
        raise BotFault(f"gave {reprlib.repr(value)} instead of a number{forgot}")
    number: Any = value
    if not -LARGEST <= number <= LARGEST:
        raise BotFault(
            f"gave {reprlib.repr(value)}, which is no number from -{LARGEST:,} to {LARGEST:,}"
        )
    return float(number)


def _hex(state: State, cell: object) -> Cell:
    if not (isinstance(cell, Integral) and state.board.holds(int(cell))):
        raise BotFault(
            f"gave {reprlib.repr(cell)}, which is no hex of the board; "
            "state.board.cell((column, row)) gives one"
        )
    return int(cell)


def _named(state: State, unit: Unit) -> str:
    return f"the {unit.kind} at {state.board.name(unit.cell)}"

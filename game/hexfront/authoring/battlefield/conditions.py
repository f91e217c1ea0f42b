"""The `until` of a tutorial step: a small language of facts that are read from a state.

red tank here
no blue chopper or round 5
2 red town and red infantry at 4,3 acted
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hexfront.authoring.battlefield.draft import plain_name
from hexfront.authoring.battlefield.problems import suggestion
from hexfront.authoring.battlefield.values import whole_number
from hexfront.errors import HexfrontError
from hexfront.rules.army import Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.legal import attackers_at
from hexfront.rules.ruleset import MAX_HP, RuleSet
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State

_ANY_UNIT, _ANY_BUILDING = "unit", "building"
_OWNERS: dict[str, int | None] = {name: side for side, name in enumerate(SIDE_NAMES)}
_OWNERS["neutral"] = None
_TRAITS: dict[str, Callable[[State, Unit], object]] = {
    "acted": lambda _, unit: unit.acted,
    "hurt": lambda _, unit: unit.hp < MAX_HP,
    "capturing": lambda _, unit: unit.capture_progress,
    "loaded": lambda _, unit: unit.cargo,
    "safe": lambda state, unit: not attackers_at(state, unit, unit.cell),
}
_HEX = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")


class BadCondition(HexfrontError):
    """Its message says how to mend the condition."""


@dataclass(frozen=True)
class _Round:
    first: int

    def holds(self, state: State) -> bool:
        return state.round >= self.first


@dataclass(frozen=True)
class _Census:
    least: int
    """0 asks that there be none."""
    side: int | None
    kind: str
    cell: Cell | None
    traits: tuple[str, ...]

    def holds(self, state: State) -> bool:
        found = sum(self.cell in (None, cell) for cell in self._cells(state))
        return found >= self.least if self.least else not found

    def _cells(self, state: State) -> Iterator[Cell]:
        for cell, site in state.board.sites.items():
            if self.kind in (site.kind, _ANY_BUILDING) and state.owners.get(cell) == self.side:
                yield cell
        for unit in state.army.by_id.values():
            if unit.side == self.side and self.kind in (unit.kind, _ANY_UNIT):
                yield from [unit.cell] * all(_TRAITS[name](state, unit) for name in self.traits)


@dataclass(frozen=True)
class Condition:
    """It holds if all the facts of any one alternative do. With no alternative it never holds."""

    alternatives: tuple[tuple[_Round | _Census, ...], ...] = ()

    def holds(self, state: State) -> bool:
        return any(all(fact.holds(state) for fact in facts) for facts in self.alternatives)


def parse_condition(text: str, rules: RuleSet, board: Board, here: Cell) -> Condition:
    """`here` is the step's own hex. Raises BadCondition."""
    words = re.sub(r" ?, ?", ",", " ".join(text.casefold().split())).split()
    return Condition(
        tuple(
            tuple(_fact(fact, rules, board, here) for fact in _split(alternative, "and"))
            for alternative in (_split(words, "or") if words else ())
        )
    )


def _split(words: list[str], joint: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word == joint:
            parts.append([])
        else:
            parts[-1].append(word)
    if not all(parts):
        raise BadCondition(f'Write a fact on each side of "{joint}".')
    return parts


def _fact(words: list[str], rules: RuleSet, board: Board, here: Cell) -> _Round | _Census:
    first, *rest = words
    if first == "round":
        number = whole_number(rest[0]) if len(rest) == 1 else None
        if number is None or number < 1:
            raise BadCondition('Follow "round" with one number, as in "round 3".')
        return _Round(number)
    count = 0 if first == "no" else whole_number(first)
    if count is None:
        return _census(1, words, rules, board, here)
    if count < 0:
        raise BadCondition(f"A count cannot be {count}.")
    return _census(count, rest, rules, board, here)


def _census(least: int, words: list[str], rules: RuleSet, board: Board, here: Cell) -> _Census:
    if len(words) < 2:
        raise BadCondition('Name a side and a kind, as in "red tank here", or write "round 3".')
    owner, kind, rest = words[0], plain_name(words[1]), iter(words[2:])
    if owner not in _OWNERS:
        raise BadCondition(f'"{owner}" is not a side. {suggestion(owner, [*_OWNERS, "round"])}')
    kinds = [*rules.units, *rules.buildings, _ANY_UNIT, _ANY_BUILDING]
    if kind not in kinds:
        raise BadCondition(f'"{kind}" is not a kind of unit or building. {suggestion(kind, kinds)}')
    is_unit = kind in rules.units or kind == _ANY_UNIT
    if is_unit and owner == "neutral":
        raise BadCondition("Only a building can be neutral.")
    allowed = ["here", "at", *(_TRAITS if is_unit else ())]
    cell, traits = None, []
    for word in rest:
        if word not in allowed:
            raise BadCondition(f'"{word}" cannot follow "{kind}". {suggestion(word, allowed)}')
        if word in _TRAITS:
            traits.append(word)
        elif cell is None:
            cell = here if word == "here" else _cell(next(rest, ""), board)
        else:
            raise BadCondition('Name one hex in a fact, and join facts with "and" or "or".')
    if not is_unit:
        _require_building(kind, cell, board)
    return _Census(least, _OWNERS[owner], kind, cell, tuple(traits))


def _cell(word: str, board: Board) -> Cell:
    at = _HEX.fullmatch(word)
    if at is None:
        raise BadCondition('Follow "at" with a column and a row, as in "at 4,3".')
    cell = board.find((int(at[1]), int(at[2])))
    if cell is None:
        raise BadCondition(f"{word} is off the board.")
    return cell


def _require_building(kind: str, cell: Cell | None, board: Board) -> None:
    sites = (site for at, site in board.sites.items() if cell in (None, at))
    if not any(kind in (site.kind, _ANY_BUILDING) for site in sites):
        place = "on the map" if cell is None else f"at {board.name(cell)}"
        raise BadCondition(f"There is no {kind} {place}.")

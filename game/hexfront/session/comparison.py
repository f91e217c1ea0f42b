"""Two players on the same positions: where they differ, and the terms that part them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, assert_never

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import Player, View
from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.session.foresight import Decide, Move, next_move, play_turn

_SAME = 1e-4


class Cause(NamedTuple):
    """How much more of a term each player sees in the first one's choice than in the second's.

    For two actions on one hex, it is the term of each one's own.
    """

    term: str
    first: float
    second: float


@dataclass(frozen=True, eq=False)
class Difference:
    """One unit that two players would order differently."""

    number: int
    """Its place in the first player's turn, from 1."""
    first: Move
    second: Move

    @property
    def on_one_hex(self) -> bool:
        first, second = self.first.command, self.second.command
        return isinstance(first, Order) and isinstance(second, Order) and first.to == second.to

    @property
    def causes(self) -> list[Cause]:
        """The terms that the two weigh differently, the most telling first."""
        first, second = self._lead(self.first.decision), self._lead(self.second.decision)
        if first is None or second is None:
            return []
        causes = [Cause(n, first.get(n, 0.0), second.get(n, 0.0)) for n in {**first, **second}]
        parting = [each for each in causes if abs(each.first - each.second) > _SAME]
        if self.on_one_hex:
            return sorted(parting, key=lambda each: -abs(each.first - each.second))
        return sorted(parting, key=lambda each: each.second - each.first)

    def _lead(self, decision: Decision) -> dict[str, float] | None:
        ahead, behind = (_terms(decision, move.command) for move in (self.first, self.second))
        if ahead is None or behind is None:
            return None
        behind = {} if self.on_one_hex else behind
        return {name: ahead.get(name, 0) - behind.get(name, 0) for name in {**ahead, **behind}}


@dataclass(frozen=True, eq=False)
class Comparison:
    """What two players decide in the same position, and where they differ."""

    decisions: int
    differences: Sequence[Difference]
    same_order: bool
    """Whether the second would also take the units in the first one's order."""


def compare(view: View, first: Decide, second: Decide, memory: Any = None) -> Comparison:
    """Follows the first player's turn, and asks the second about each of its decisions.

    So both always judge the same position. `memory` is the second's. If the view names a unit,
    only that one is compared. Raises BotFault.
    """
    view = replace(view, explain=True)
    moves = list(play_turn(view, first)) if view.unit is None else [next_move(view, first)]
    differences, same_order, events = [], True, view.events
    for number, move in enumerate(moves, 1):
        asked = replace(view, state=move.before, events=events, memory=memory)
        other = next_move(asked, second)
        if (unit := _unit_of(move.command)) not in (None, view.unit, _unit_of(other.command)):
            same_order, other = False, next_move(replace(asked, unit=unit), second)
        if other.command != move.command:
            differences.append(Difference(number, move, other))
        memory, events = other.decision.memory, move.events
    return Comparison(len(moves), differences, same_order)


def differing_settings(first: Player, second: Player) -> list[tuple[str, Any, Any]]:
    """Each by its dotted name, with both values. Only those that both players have."""
    return list(_differing(getattr(first, "settings", {}), getattr(second, "settings", {}), ""))


def _differing(
    first: Mapping[str, Any], second: Mapping[str, Any], table: str
) -> Iterator[tuple[str, Any, Any]]:
    for name in (name for name in first if name in second):
        ours, theirs = first[name], second[name]
        if isinstance(ours, Mapping) and isinstance(theirs, Mapping):
            yield from _differing(ours, theirs, f"{table}{name}.")
        elif ours != theirs:
            yield f"{table}{name}", ours, theirs


def _unit_of(command: Command) -> int | None:
    return command.unit if isinstance(command, Order) else None


def _terms(decision: Decision, command: Command) -> dict[str, float] | None:
    """What that decision made of this command. None if it gave it no numbers."""
    match command:
        case Order():
            rows = decision.ratings.rows() if decision.ratings else ()
            row = next((row for row in rows if row.cell == command.to), None)
            return {"G": row.G, "R": row.R, **row.terms} if row else None
        case Build():
            offers = (offer for reason in decision.reasons for offer in reason.children)
            offer = next((offer for offer in offers if _is_of(offer, command)), None)
            return (
                {str(part.label): part.value or 0.0 for part in offer.children} if offer else None
            )
        case EndTurn() | UsePower() | Answer():
            return {}
        case _:
            assert_never(command)


def _is_of(offer: Reason, build: Build) -> bool:
    return str(offer.label).partition(":")[0] == build.kind and build.site in offer.hexes

"""Commands as the short sentences that a stored position gives for its answer."""

import re
from collections.abc import Iterator

from hexfront.rules.commands import Build, Command, EndTurn, Order, UsePower
from hexfront.rules.legal import builds_at, orders_at
from hexfront.rules.movement import reach
from hexfront.rules.powers import power_refusal
from hexfront.rules.state import State

WINS = "wins"
"""The answer that any turn meets if it wins the battle."""
_FIRST_HEX = re.compile(r"(-?\d{1,9}),(-?\d{1,9})")


def tidied(answer: str) -> str:
    return re.sub(r" ?, ?", ",", " ".join(answer.casefold().split())).rstrip(".")


def phrasings(state: State, command: Command) -> list[str]:
    """From the vaguest to the one that fits no other command."""
    name = state.board.name
    if isinstance(command, Build):
        buys = f"buys {command.kind}"
        at = f"{buys} at {name(command.site)}"
        return [buys, at, f"{at} onto {name(command.at)}"]
    if not isinstance(command, Order):
        return ["ends the turn" if isinstance(command, EndTurn) else "uses the power"]
    unit = state.army.get(command.unit)
    assert unit
    who, to = name(unit.cell), name(command.to)
    if command.target is not None:
        attacks = f"{who} attacks {name(command.target)}"
        return [attacks, f"{attacks} from {to}"]
    if command.drops:
        drops = dict(command.drops)
        onto = " and ".join(name(drops[p.id]) if p.id in drops else "none" for p in unit.cargo)
        return [f"{who} unloads at {to}", f"{who} unloads at {to} onto {onto}"]
    if command.action == "capture":
        return [f"{who} captures {to}"]
    return [f"{who} stays" if command.to == unit.cell else f"{who} moves to {to}"]


def subject(state: State, answer: str) -> int | None:
    """The id of the ready unit that the answer is about, if it begins with one's hex."""
    found = _FIRST_HEX.match(answer)
    cell = found and state.board.find((int(found[1]), int(found[2])))
    unit = state.army.at(cell) if isinstance(cell, int) else None
    return unit.id if unit and unit.side == state.to_move and not unit.acted else None


def command_for(state: State, answer: str) -> Command | None:
    """The first legal command that the answer describes."""
    return next((c for c in _candidates(state, answer) if answer in phrasings(state, c)), None)


def _candidates(state: State, answer: str) -> Iterator[Command]:
    if (found := subject(state, answer)) is not None and (unit := state.army.get(found)):
        for to in sorted(reach(state, unit)):
            yield from orders_at(state, unit, to)
        return
    for site in state.buildings_of(state.to_move):
        yield from builds_at(state, site)
    if not power_refusal(state):
        yield UsePower()
    yield EndTurn()

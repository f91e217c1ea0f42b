"""Commands as the short sentences that a stored position gives for its answer."""

import re
from collections.abc import Iterator
from typing import assert_never

from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.legal import builds_at, orders_at
from hexfront.rules.movement import reach
from hexfront.rules.powers import power_refusal
from hexfront.rules.questions import open_question
from hexfront.rules.state import State

WINS = "wins"
"""The answer that any turn meets if it wins the battle."""
_FIRST_HEX = re.compile(r"(-?\d{1,9}),(-?\d{1,9})")


def tidied(answer: str) -> str:
    return re.sub(r" ?, ?", ",", " ".join(answer.casefold().split())).rstrip(".")


def phrasings(state: State, command: Command) -> list[str]:
    """The ways to say a legal command, from the vaguest to the one that fits no other."""
    match command:
        case Order():
            return _order_phrasings(state, command)
        case Build(site, kind, at):
            where = f"buys {kind} at {state.board.name(site)}"
            return [f"buys {kind}", where, f"{where} onto {state.board.name(at)}"]
        case EndTurn():
            return ["ends the turn"]
        case UsePower():
            return ["uses the power"]
        case Answer(option):
            return [f"gives answer {option + 1}"]
        case _:
            assert_never(command)


def _order_phrasings(state: State, order: Order) -> list[str]:
    unit, name = state.army.get(order.unit), state.board.name
    assert unit
    who, to = name(unit.cell), name(order.to)
    match order.action:
        case "wait":
            return [f"{who} stays" if order.to == unit.cell else f"{who} moves to {to}"]
        case "attack":
            attacks = f"{who} attacks {name(order.target or 0)}"
            return [attacks, f"{attacks} from {to}"]
        case "capture":
            return [f"{who} captures {to}"]
        case "unload":
            drops = dict(order.drops)
            onto = " and ".join(name(drops[p.id]) if p.id in drops else "none" for p in unit.cargo)
            return [f"{who} unloads at {to}", f"{who} unloads at {to} onto {onto}"]
        case "use":
            uses = f"{who} uses {order.ability}"
            aimed = uses if order.target is None else f"{uses} on {name(order.target)}"
            return list(dict.fromkeys([uses, aimed, f"{aimed} from {to}"]))
        case _:
            assert_never(order.action)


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
    if question := open_question(state):
        yield from map(Answer, range(len(question.options)))
    yield EndTurn()

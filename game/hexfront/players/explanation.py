"""Decisions as the plain data that `explain --json` prints."""

from collections.abc import Sequence
from typing import Any

from hexfront.players.decision import Decision, Goal, Rating, Ratings, Reason, Threat, WhyNot
from hexfront.players.wording import (
    after_its_order,
    describe_command,
    describe_screen,
    describe_threat,
    describe_turn,
    whole,
)
from hexfront.rules.army import Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.commands import Build, Command, Order
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State

Json = dict[str, Any]

_HUGE = 1e15


def subject_of(decision: Decision, commands: Sequence[Command]) -> Command:
    """The one of its commands that a decision's reasons are about."""
    unit = decision.unit
    orders = (c for c in commands if isinstance(c, Order) and unit and c.unit == unit.id)
    return next(orders, commands[0])


def explain_order(view: State, unit: Unit, order: Order, decision: Decision) -> Json:
    board, ratings = view.board, decision.ratings
    return {
        "unit": _unit(board, unit),
        "text": describe_command(view, order),
        "why": decision.why and str(decision.why.label),
        "change": decision.change and str(decision.change.label),
        "basis": [str(each) for each in decision.basis],
        "goal": decision.goal and _goal(board, decision.goal),
        "noted": [_goal(board, goal) for goal in decision.noted],
        "path": [board.at(cell) for cell in decision.path],
        "waypoint": _at(board, decision.waypoint),
        "wedge": [board.at(cell) for cell in decision.wedge],
        "move": board.at(order.to),
        "action": _action(board, order),
        "ratings": _ratings(view, unit, ratings) if ratings else [],
        "reasons": explain_reasons(board, decision.reasons),
    }


def explain_why_not(view: State, answer: WhyNot) -> Json:
    board, (plan, reply) = view.board, describe_turn(view, answer.plan, answer.reply)
    return {
        "at": board.at(answer.cell),
        "text": str(answer.sentence),
        "lead": _number(answer.lead) if answer.plan else None,
        "terms": explain_reasons(board, answer.terms),
        "plan": explain_reasons(board, plan),
        "reply": explain_reasons(board, reply),
        "reply_title": str(answer.reply_title),
    }


def explain_purchase(view: State, build: Build, decision: Decision) -> Json:
    board = view.board
    return {
        "kind": build.kind,
        "text": describe_command(view, build),
        "site": board.at(build.site),
        "at": board.at(build.at),
        "cost": view.kinds(view.to_move)[build.kind].cost,
        "change": decision.change and str(decision.change.label),
        "reasons": explain_reasons(board, decision.reasons),
    }


def explain_reasons(board: Board, reasons: tuple[Reason, ...]) -> list[Json]:
    return [
        {
            "label": str(reason.label),
            "value": None if reason.value is None else _number(reason.value),
            "hexes": [board.at(cell) for cell in reason.hexes],
            "status": reason.status,
            "children": explain_reasons(board, reason.children),
        }
        for reason in reasons
    ]


def _number(value: float) -> float:
    """JSON has no infinity, and numpy's numbers and -0.0 are no use to its readers."""
    return max(-_HUGE, min(float(value), _HUGE)) + 0.0


def _at(board: Board, cell: Cell | None) -> tuple[int, int] | None:
    return None if cell is None else board.at(cell)


def _unit(board: Board, unit: Unit) -> Json:
    side = SIDE_NAMES[unit.side]
    return {"at": board.at(unit.cell), "kind": unit.kind, "side": side, "hp": unit.hp}


def _goal(board: Board, goal: Goal) -> Json:
    return {"at": board.at(goal.cell), "kind": str(goal.kind), "score": _number(goal.score)}


def _action(board: Board, order: Order) -> Json:
    drops = [board.at(cell) for _, cell in order.drops]
    target = drops[0] if drops else _at(board, order.target)
    named = {"ability": order.ability} if order.ability else {}
    return {"kind": order.action, "target": target, "drops": drops} | named


def _ratings(view: State, unit: Unit, ratings: Ratings) -> list[Json]:
    return [
        _rating(view.board, after_its_order(view, unit, row.order), ratings, index, row)
        for index, row in enumerate(ratings.rows())
    ]


def _rating(board: Board, unit: Unit, ratings: Ratings, index: int, row: Rating) -> Json:
    totals = {"G": _number(row.G), "R": _number(row.R), "T": _number(row.T)}
    threats = (each for each in ratings.threats if each.damage[index] or each.risk[index])
    return {
        "at": board.at(row.cell),
        **totals,
        "shown": {name: whole(value) for name, value in totals.items()},
        "terms": {name: _number(value) for name, value in row.terms.items()},
        "action": _action(board, row.order or Order(unit.id, row.cell)),
        "threats": [_threat(board, unit, threat, index) for threat in threats],
        "screen": _screen(board, ratings, index),
    }


def _screen(board: Board, ratings: Ratings, index: int) -> Json | None:
    if not (screen := ratings.screen_at(index)):
        return None
    return {
        "friend": _unit(board, screen.friend),
        "killers": [_unit(board, each) for each in screen.killers],
        "R": _number(screen.R[index]),
        "text": describe_screen(board, ratings, index),
    }


def _threat(board: Board, unit: Unit, threat: Threat, index: int) -> Json:
    return {
        "enemy": _unit(board, threat.enemy),
        "text": describe_threat(board, unit, threat, index),
        "R": _number(threat.risk[index]),
        "damage": _number(threat.damage[index]),
        "share": _number(threat.share[index]),
        "other_targets": [board.at(cell) for cell in threat.other_targets],
    }

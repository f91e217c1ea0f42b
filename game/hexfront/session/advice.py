"""Advice for a person: of a player's whole plan, the order that can least wait."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as changed
from statistics import fmean

from msgspec.structs import replace

from hexfront.players.decision import Decision
from hexfront.players.protocol import Player, View
from hexfront.rules.commands import Command, EndTurn, Order
from hexfront.rules.danger import harm_at
from hexfront.rules.events import Attacked, CaptureAdvanced, Captured
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.state import State
from hexfront.rules.victory import victors
from hexfront.session.foresight import Move, legal_moves

_DECISIVE = 100.0
"""Urgency counts in units of the mean cost of a kind."""


def most_urgent_decision(player: Player, view: View) -> Decision:
    """The player's decision for the unit that should move first. The view must ask for reasons."""
    decision = player.decide(view)
    moves = planned_moves(view.state, decision)
    for place in _by_urgency(moves):
        order = moves[place].command
        if place == 0:
            break
        if isinstance(order, Order) and _may_go_first(moves, place):
            return player.decide(changed(view, unit=order.unit))
    return decision


def planned_moves(view: State, decision: Decision) -> list[Move]:
    """The decision's plan for the turn, played out. With no fog, a rout ends the game there."""
    plan: Sequence[Command] = next(
        (each.commands for each in decision.plans if each.chosen), decision.commands
    )
    start = view if view.scenario.fog else replace(view, viewer=None)
    return list(legal_moves(start, (*plan, EndTurn())))


def plan_wins(moves: Sequence[Move]) -> bool:
    return bool(moves) and moves[0].before.to_move in victors(moves[-1].after)


def _by_urgency(moves: Sequence[Move]) -> Iterator[int]:
    """The moves' places. Each is followed by those that pave its way, should it have to wait."""
    urgency = [_urgency(move) for move in moves]
    if plan_wins(moves):
        urgency[-1] += 10 * _DECISIVE
    for place in sorted(range(len(moves)), key=lambda each: -urgency[each]):
        yield place
        yield from (each for each in range(place) if _paves(moves[each], moves[place]))


def _paves(earlier: Move, later: Move) -> bool:
    """Whether it leaves the later one's hex, or attacks or ends beside its target."""
    first, then, state = earlier.command, later.command, earlier.before
    if not (isinstance(first, Order) and isinstance(then, Order)):
        return False
    if then.to in (first.target, *(unit.cell for unit in [state.army.get(first.unit)] if unit)):
        return True
    aim = then.target
    return aim is not None and (first.target == aim or state.board.distance(first.to, aim) == 1)


def _may_go_first(moves: Sequence[Move], place: int) -> bool:
    """Whether the plan then comes to the same."""
    commands = [move.command for move in moves]
    commands.insert(0, commands.pop(place))
    end, planned = list(legal_moves(moves[0].before, commands))[-1].after, moves[-1].after
    if planned.outcome:
        return end.outcome == planned.outcome
    return (end.army, end.owners) == (planned.army, planned.owners)


def _urgency(move: Move) -> float:
    """What an order takes from the enemy, or keeps from it."""
    state, order, total = move.before, move.command, 0.0
    if not (isinstance(order, Order) and (unit := state.army.get(order.unit))):
        return 0.0
    scale = MAX_HP * (fmean(kind.cost for kind in state.rules.units.values()) or 1)
    buildings = state.scenario.ground.buildings
    for event in move.events:
        if isinstance(event, Attacked) and event.target and not event.return_fire:
            target = event.target
            total += state.kind(target).cost * event.damage * (1 + (not target.hp)) / scale
            if target.capture_progress:
                total += _DECISIVE if buildings[target.cell].headquarters else 1.0
        elif isinstance(event, Captured | CaptureAdvanced):
            total += 0.6 if isinstance(event, Captured) else 0.3
    harm = {c: each.hp for c, each in harm_at(state, unit, [unit.cell, order.to]).items()}
    if (spared := harm.get(unit.cell, 0) - harm.get(order.to, 0)) > 0:
        doomed = harm[unit.cell] >= unit.hp
        total += _DECISIVE if doomed and unit.vip else 0.0
        total += state.kind(unit).cost * spared * (1 + unit.rank) * (0.5 + doomed) / scale
    return total

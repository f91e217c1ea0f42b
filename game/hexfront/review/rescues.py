"""Whether a ranked or crowned unit that was lost could have been kept at no cost."""

from collections.abc import Iterator, Sequence

from hexfront.players.judge import chance_of
from hexfront.review.tree import Analyst, Node
from hexfront.review.turns import as_far_as_legal, commands_of
from hexfront.rules.army import Unit
from hexfront.rules.commands import Command, Order
from hexfront.rules.danger import harm_at
from hexfront.rules.events import Destroyed
from hexfront.rules.fog.vision import view_of
from hexfront.rules.movement import reach
from hexfront.session.foresight import Move

_REFUGES = 3
_FAR_AHEAD = 0.9
"""With such a chance, no gain in it is worth a unit that has earned a rank."""


def prize_in(unit: Unit) -> Unit | None:
    """The unit or the passenger whose loss would hurt most, if it has a crown or a rank."""
    prize = max((unit, *unit.cargo), key=lambda each: (each.vip, each.rank))
    return prize if prize.vip or prize.rank else None


def prizes_lost(moves: Sequence[Move]) -> list[Unit]:
    """Of the first mover's units on the board as they then stood. The dearest come first."""
    start, lost = moves[0].before, []
    for event in (event for move in moves for event in move.events):
        if isinstance(event, Destroyed) and event.unit.side == start.to_move:
            lost += [start.army.get(each.id) for each in (event.unit, *event.unit.cargo)]
    prizes = {unit: prize for unit in lost if unit and (prize := prize_in(unit))}
    return sorted(prizes, key=lambda unit: (not prizes[unit].vip, -prizes[unit].rank))


def rescue(analyst: Analyst, before: Node, turn: Node, unit: Unit) -> Node | None:
    """A turn that is no worse than this one, and after which no reply found destroys the unit."""
    side, rivals = before.state.to_move, list(before.children)
    rivals += [analyst.play(before, each) for each in _retreats(before, turn, unit)]
    for rival in sorted(rivals, key=lambda each: -each.odds(side, each.standing)):
        if rival.lost_by(side) or _falls(unit, rival.moves):
            continue
        analyst.search(rival)
        if turn.best and not rival.state.outcome:
            analyst.play(rival, commands_of(turn.best.moves))
        odds = rival.odds(side)
        sound = odds >= turn.odds(side) or chance_of(odds) > _FAR_AHEAD
        if sound and not any(_falls(unit, reply.moves) for reply in rival.children):
            return rival
    return None


def _retreats(before: Node, turn: Node, unit: Unit) -> Iterator[list[Command]]:
    """The turn, but the unit moves last, to where the enemies in sight could do it least harm."""
    start = before.state
    others = [
        each
        for each in commands_of(turn.moves)
        if not (isinstance(each, Order) and each.unit == unit.id)
    ]
    view = view_of(as_far_as_legal(start, others)[0], start.to_move)
    if view.to_move != start.to_move or not (ready := view.army.get(unit.id)):
        return
    cells = [cell for cell in reach(view, ready) if cell == ready.cell or not view.army.at(cell)]
    harm = {cell: each.hp for cell, each in harm_at(view, ready, cells).items()}
    for cell in sorted(cells, key=lambda cell: harm.get(cell, 0))[:_REFUGES]:
        yield [*others, Order(unit.id, cell)]


def _falls(unit: Unit, moves: Sequence[Move]) -> bool:
    dead = (event.unit for move in moves for event in move.events if isinstance(event, Destroyed))
    return any(each.id == unit.id for carrier in dead for each in (carrier, *carrier.cargo))

"""Making a feat of one turn into a battle of its own, which that feat wins."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Board, Cell, Site
from hexfront.rules.commands import Command, Order, UsePower
from hexfront.rules.events import Destroyed
from hexfront.rules.intmap import IntMap
from hexfront.rules.movement import reach
from hexfront.rules.opening import with_crowns
from hexfront.rules.scenario import Scenario, Story
from hexfront.rules.state import State
from hexfront.session.foresight import Move, legal_moves


class Feat(NamedTuple):
    """A position, and commands that may win it for this reason."""

    state: State
    commands: Sequence[Command]
    reason: str

    @property
    def moves(self) -> list[Move]:
        return list(legal_moves(self.state, self.commands))

    @property
    def wins(self) -> bool:
        outcome = moves[-1].after.outcome if (moves := self.moves) else None
        won = outcome and outcome.reason == self.reason and self.state.to_move in outcome.winners
        return bool(won)


def feats_in(moves: Sequence[Move]) -> Iterator[Feat]:
    """Each kill, with its victim crowned; kills near each other, as a rout; each breakthrough."""
    start = moves[0].before
    commands = [move.command for move in moves if isinstance(move.command, Order | UsePower)]
    dead = (event.unit for move in moves for event in move.events if isinstance(event, Destroyed))
    victims = [u for each in dead if (u := start.army.get(each.id)) and _is_foe(start, u)]
    routed = set[frozenset[int]]()
    for victim in victims:
        state = _duel(start, victim.side, victim.cell)
        yield Feat(_crowned(state, victim.id), commands, "vip")
        doomed = frozenset(each.id for each in victims if state.army.get(each.id))
        if len(doomed) > 1 and doomed not in routed:
            routed.add(doomed)
            army = Army.of(u for u in state.army if u.side != victim.side or u.id in doomed)
            yield Feat(replace(state, army=army), commands, "rout")
    for order in (each for each in commands if victims and isinstance(each, Order)):
        unit = start.army.get(order.unit)
        if unit and not start.army.at(order.to) and order.to not in reach(start, unit):
            yield _breakthrough(start, victims[0].side, order, commands)


def _is_foe(state: State, unit: Unit) -> bool:
    return not state.allied(unit.side, state.to_move)


def _breakthrough(start: State, foe: int, order: Order, commands: Sequence[Command]) -> Feat:
    state = _crowned(_duel(start, foe, order.to), order.unit)
    aims = replace(state.scenario.objectives, exits=((start.to_move, order.to),))
    plain = [Order(order.unit, order.to) if each is order else each for each in commands]
    return Feat(replace(state, scenario=replace(state.scenario, objectives=aims)), plain, "exit")


def _duel(start: State, foe: int, centre: Cell) -> State:
    """The two sides' units round a hex, with no script, no funds and no building of their own."""
    old, sides = start.scenario, tuple(sorted((start.to_move, foe)))
    board, span = old.board, old.longest_span + 1
    terrain = {board.at(cell): name for cell, name in enumerate(board.terrain) if name}
    sites = {board.at(cell): Site(site.kind) for cell, site in board.sites.items()}
    scenario = Scenario(
        Board(board.layout, terrain, sites),
        old.rules,
        sides,
        story=Story(climate=old.story.climate),
        officers=tuple(name if side in sides else "" for side, name in enumerate(old.officers)),
    )
    units = (u for u in start.army if u.side in sides and board.distance(u.cell, centre) <= span)
    books = tuple(replace(each, funds=0, points=0, out=False, told=()) for each in start.sides)
    return State(scenario, Army.of(map(_plain, units)), IntMap(), books, start.round, start.to_move)


def _plain(unit: Unit) -> Unit:
    unscripted = replace(unit, stance="free", vip=False, name="", group="", duty=None)
    return replace(unscripted, capture_progress=0, cargo=tuple(map(_plain, unit.cargo)))


def _crowned(state: State, unit: int) -> State:
    army = Army.of(replace(each, vip=each.id == unit) for each in state.army)
    return replace(state, army=army, scenario=with_crowns(state.scenario, army))

"""A game's history as whole turns, and other ways to have played one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from hexfront.players.protocol import Player, View
from hexfront.rules.commands import Command, EndTurn, IllegalCommand, Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.state import State
from hexfront.session.foresight import legal_moves, play_turn, same_turn
from hexfront.session.moment import acts_of
from hexfront.session.record import MatchRecord


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    """One side's turn in a game's history."""

    step: int
    """How many steps lead to its start."""
    end: int
    states: tuple[State, ...]
    """The first, and the one after each command."""
    commands: tuple[Command, ...]
    whole: bool
    """False if the game was saved or given up in the middle of it."""

    @property
    def before(self) -> State:
        return self.states[0]

    @property
    def after(self) -> State:
        return self.states[-1]


def turns_of(record: MatchRecord) -> Iterator[PlayedTurn]:
    """As far as this version can play the history."""
    states, commands, first = [record.start], list[Command](), 0
    for end, step in enumerate(record.steps, 1):
        try:
            for act in acts_of(step):
                states.append(act(states[-1])[0])
        except IllegalCommand:
            return
        commands += step.commands
        over = not same_turn(states[0], states[-1])
        if over or end == len(record.steps):
            whole = over and len(states) == len(commands) + 1
            yield PlayedTurn(first, end, tuple(states), tuple(commands), whole)
            states, commands, first = states[-1:], [], end


def turn_by(player: Player, start: State) -> tuple[Command, ...]:
    """What a player that has just taken the seat would do with the turn, as far as it plays.

    The player plans on its view, where nobody is routed and hidden triggers do not fire. So in
    `start` the game may end, or a unit be gone, with some of its commands left over.
    """
    planned = play_turn(View(view_of(start, start.to_move)), player.decide)
    return tuple(move.command for move in legal_moves(start, (each.command for each in planned)))


def as_far_as_legal(start: State, commands: Iterable[Command]) -> tuple[State, State]:
    """The position once the orders are given, and once the turn has ended.

    They may have been meant for another position, so an order that is refused is tried as a
    plain move, and then left out.
    """
    state = start
    for command in commands:
        tries: list[Command] = [command]
        tries += [Order(command.unit, command.to)] if isinstance(command, Order) else []
        for each in tries:
            with suppress(IllegalCommand):
                if same_turn(start, state) and each != EndTurn():
                    state = execute(state, each)[0]
                break
    return state, execute(state, EndTurn())[0] if same_turn(start, state) else state

"""A game's history as whole turns, and other ways to have played one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from hexfront.players.decision import Decision
from hexfront.players.protocol import Player, View
from hexfront.rules.commands import Command, EndTurn, IllegalCommand, Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.state import State
from hexfront.rules.victory import victors
from hexfront.session.foresight import Move, legal_moves, play_turn, same_turn
from hexfront.session.moment import acts_of
from hexfront.session.record import MatchRecord


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    """One side's turn in a game's history."""

    step: int
    """How many steps lead to its start."""
    end: int
    before: State
    after: State
    moves: tuple[Move, ...]
    whole: bool
    """False if the game was saved or given up in the middle of it."""

    @property
    def commands(self) -> tuple[Command, ...]:
        return commands_of(self.moves)


def commands_of(moves: Iterable[Move]) -> tuple[Command, ...]:
    return tuple(move.command for move in moves)


def turns_of(record: MatchRecord) -> Iterator[PlayedTurn]:
    """As far as this version can play the history."""
    start = state = record.start
    moves, first, whole = list[Move](), 0, True
    for end, step in enumerate(record.steps, 1):
        whole = whole and bool(step.commands)
        for act, command in zip_longest(acts_of(step), step.commands):
            try:
                after, events = act(state)
            except IllegalCommand:
                return
            moves += [Move(state, command, after, events, Decision([command]))] if command else []
            state = after
        over = not same_turn(start, state)
        if over or end == len(record.steps):
            yield PlayedTurn(first, end, start, state, tuple(moves), over and whole)
            start, moves, first, whole = state, [], end, True


def turn_by(player: Player, start: State, seed: int = 0) -> tuple[Command, ...]:
    """What a player that has just taken the seat would do with the turn, as far as it plays.

    The player plans on its view, where nobody is routed and hidden triggers do not fire. So in
    `start` the game may end, or a unit be gone, with some of its commands left over.
    """
    planned = play_turn(View(view_of(start, start.to_move), seed=seed), player.decide)
    return commands_of(legal_moves(start, (each.command for each in planned)))


def whole_turn(start: State, commands: Iterable[Command]) -> tuple[Move, ...]:
    """Those of the commands that are legal, and then the end of the turn."""
    orders = (each for each in commands if each != EndTurn())
    return tuple(legal_moves(start, (*orders, EndTurn())))


def wins(start: State, commands: Iterable[Command]) -> bool:
    return start.to_move in victors(whole_turn(start, commands)[-1].after)


def fewest(commands: Sequence[Command], do: Callable[[list[Command]], bool]) -> list[Command]:
    """The commands, less all that can be spared while the rest still `do`."""
    kept, size = list(commands), max(1, len(commands) // 2)
    while True:
        count = len(kept)
        for place in reversed(range(0, count, size)):
            if do(fewer := kept[:place] + kept[place + size :]):
                kept = fewer
        if size == 1 and len(kept) == count:
            return kept
        size = max(1, size // 2)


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

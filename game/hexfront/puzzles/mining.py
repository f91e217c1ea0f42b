"""Finding the turns of a game that could be won on the spot, and judging how hard that is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log2
from random import Random

from msgspec.structs import replace

from hexfront.players.protocol import Player
from hexfront.puzzles.answers import phrasings
from hexfront.review.turns import as_far_as_legal, turn_by, turns_of
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Command, EndTurn, IllegalCommand, Order, UsePower
from hexfront.rules.execute import execute
from hexfront.rules.legal import orders_at, ready_units
from hexfront.rules.movement import reach
from hexfront.rules.state import State
from hexfront.rules.victory import victors
from hexfront.session.record import MatchRecord

_LAST_TURNS = 6
"""A win that was missed earlier than this is too rare to be worth the search."""
_TRIES = 48
_LEAST_ORDERS = 2
_SPARE_UNITS = 1
_AIMS = {
    "hq": "Take the enemy's HQ in this turn.",
    "rout": "Destroy the last of the enemy in this turn.",
    "vip": "Destroy the crowned unit in this turn.",
    "exit": "Bring the crowned unit to its exit in this turn.",
    "points": "Score the winning point as this turn ends.",
}


@dataclass(frozen=True)
class Puzzle:
    """A position that can be won in one turn, as it was mined from a game."""

    state: State
    solution: tuple[str, ...]
    aim: str
    luck: float
    """The share of the turns of someone who strikes at random that win."""

    @property
    def difficulty(self) -> float:
        return len(self.solution) - log2(self.luck + 0.5 / _TRIES)


def puzzle_in(record: MatchRecord, searcher: Player) -> Puzzle | None:
    """The hardest of the game. One under fog has none: its answer could not be seen."""
    turns = [] if record.start.scenario.fog else list(turns_of(record))[-_LAST_TURNS:]
    found = []
    for turn in turns:
        won = _wins(turn.before, turn.commands)
        commands = turn.commands if won else turn_by(searcher, turn.before)
        if _wins(turn.before, commands) and (puzzle := _made_of(turn.before, commands)):
            found.append(puzzle)
    return max(found, key=lambda each: each.difficulty, default=None)


def _wins(start: State, commands: Sequence[Command]) -> bool:
    """Through the real rules, and with no command refused."""
    state = start
    try:
        for command in commands:
            if state.outcome or state.to_move != start.to_move:
                break
            state = execute(state, command)[0]
    except IllegalCommand:
        return False
    return start.to_move in victors(state)


def _made_of(start: State, commands: Sequence[Command]) -> Puzzle | None:
    """The units that play no part have acted, but for a decoy, and there is nothing to spend."""
    needed = _shortest(
        start, [*(c for c in commands if isinstance(c, Order | UsePower)), EndTurn()]
    )
    actors = {each.unit for each in needed if isinstance(each, Order)}
    if len(actors) < _LEAST_ORDERS or not _wins(start, needed):
        return None
    spare = [unit for unit in ready_units(start) if unit.id not in actors]
    places = [each.to for each in needed if isinstance(each, Order)]
    spare.sort(key=lambda unit: min(start.board.distance(unit.cell, cell) for cell in places))
    army = start.army
    for unit in spare[_SPARE_UNITS:]:
        army = army.put(replace(unit, acted=True))
    state = now = replace(start, army=army).with_side(start.to_move, funds=0)
    if not _wins(state, needed):
        return None
    solution = []
    for command in needed:
        solution.append(phrasings(now, command)[-1])
        now = execute(now, command)[0]
    assert now.outcome
    dice = Random(0)
    luck = sum(_wins_by_luck(state, dice) for _ in range(_TRIES)) / _TRIES
    aim = _AIMS.get(now.outcome.reason, "Win in this turn.")
    return Puzzle(state, tuple(solution), aim, luck)


def _shortest(start: State, commands: list[Command]) -> list[Command]:
    """Without any command that the win can spare."""
    for place in reversed(range(len(commands))):
        if _wins(start, fewer := [*commands[:place], *commands[place + 1 :]]):
            return _shortest(start, fewer)
    return commands


def _wins_by_luck(start: State, dice: Random) -> bool:
    """In any order, each unit captures, makes one of its hardest attacks, or else makes room."""
    state, units = start, ready_units(start)
    for drawn in dice.sample(units, len(units)):
        if state.outcome or not (unit := state.army.get(drawn.id)):
            continue
        orders = [each for to in sorted(reach(state, unit)) for each in orders_at(state, unit, to)]
        state = execute(state, dice.choice(list(_tempting(state, orders)) or orders))[0]
    return start.to_move in victors(as_far_as_legal(state, ())[1])


def _tempting(state: State, orders: Sequence[Order]) -> Iterator[Order]:
    blows: dict[int, dict[Order, int]] = {}
    exits = state.scenario.objectives.exits
    for order in orders:
        unit = state.army.get(order.unit)
        assert unit
        if order.action == "capture" or (unit.vip and (unit.side, order.to) in exits):
            yield order
        elif order.target is not None and (target := state.army.at(order.target)):
            damage = forecast(state, unit, order.to, target).damage
            blows.setdefault(target.id, {})[order] = damage
    for ways in blows.values():
        yield from (order for order in ways if ways[order] == max(ways.values()))

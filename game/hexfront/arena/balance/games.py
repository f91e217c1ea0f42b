"""Playing a map's games, and keeping of each what its author wants to know."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hexfront.arena.executors import Workers, in_order
from hexfront.arena.game import ROUNDS, SECONDS_A_DECISION
from hexfront.arena.isolated_bot import arena_bots
from hexfront.players.protocol import Player, prepare
from hexfront.players.quick import QUICK, make_quick_player
from hexfront.players.seat import HUMAN, Seat
from hexfront.rules import events as ev
from hexfront.rules.board import Cell
from hexfront.rules.scripting.facts import goal_status
from hexfront.rules.state import Outcome, State
from hexfront.session.client import Forfeit
from hexfront.session.match import Match, player_seed
from hexfront.session.record import MatchRecord
from hexfront.session.session import Session
from hexfront.storage.saves.files import decode_save, encode_save

NO_CHANGE = (0, 0, 0, 0)


@dataclass
class Chronicle:
    """What happened in one game."""

    outcome: Outcome | None = None
    """None if it was stopped."""
    last_round: int = 0
    fired: dict[int, int] = field(default_factory=dict)
    """By a trigger's number, the round in which it first fired."""
    settled: dict[int, tuple[str, int]] = field(default_factory=dict)
    """By an objective's number, whether it was done or failed, and in which round."""
    bought: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By side and kind."""
    deaths: Counter[tuple[Cell, int]] = field(default_factory=Counter)
    """By hex and side."""
    held: Counter[tuple[Cell, int]] = field(default_factory=Counter)
    """By building and side, for how many turns."""
    turns: int = 0
    taken: set[Cell] = field(default_factory=set)
    forfeits: list[str] = field(default_factory=list)

    def note(self, events: tuple[ev.Event, ...], state: State) -> None:
        """A step's events, and the state that they led to."""
        for event in events:
            match event:
                case ev.Destroyed(unit):
                    self.deaths[unit.cell, unit.side] += 1 + len(unit.cargo)
                case ev.Built(unit):
                    self.bought[unit.side, unit.kind] += 1
                case ev.Captured(cell):
                    self.taken.add(cell)
                case ev.TurnBegan():
                    self.turns += 1
                    self.held.update(state.owners.items())
        for number in state.fired:
            self.fired.setdefault(number, state.round)
        for number, goal in enumerate(state.scenario.script.goals):
            if (status := goal_status(state, goal)) != "open":
                self.settled.setdefault(number, (status, state.round))
        self.outcome, self.last_round = state.outcome, state.round


class BalanceGame(Struct, frozen=True):
    """One game, with all that is needed to play it on any machine."""

    position: bytes
    """The start, as a save."""
    seats: tuple[Seat, ...]
    """For each side; none for the quick player."""
    extra_funds: tuple[int, ...]
    rounds: int
    seed: int


class Series:
    """The games of one start. Each gets the next seed."""

    def __init__(
        self,
        start: State,
        pool: Workers,
        seats: tuple[Seat, ...] = (),
        rounds: int = ROUNDS,
        seed: int = 0,
    ) -> None:
        self.start, self._pool, self._seed = start, pool, seed
        self.on_game: Callable[[], object] = lambda: None
        sides = start.scenario.sides
        nobody, seeds = dict.fromkeys(sides, Seat(HUMAN)), dict.fromkeys(sides, 0)
        position = encode_save(MatchRecord(start, nobody, seeds, (), start))
        self._game = BalanceGame(position, seats, NO_CHANGE, rounds, seed)

    def play(self, count: int, extra_funds: tuple[int, ...] = NO_CHANGE) -> Iterator[Chronicle]:
        """`extra_funds` are by side."""
        seeds, self._seed = range(self._seed, self._seed + count), self._seed + count
        games = (replace(self._game, extra_funds=extra_funds, seed=seed) for seed in seeds)
        for _, chronicle in in_order(self._pool.run(play_game, games)):
            self.on_game()
            yield chronicle


def play_game(game: BalanceGame) -> Chronicle:
    start, quick = _opened(game.position)
    if start.rules.economy.draw:  # only then, since caches go by the scenario
        start = replace(start, scenario=replace(start.scenario, seed=game.seed))
    sides, chronicle = start.scenario.sides, Chronicle()
    for side in sides:
        start = start.with_side(
            side, funds=max(0, start.sides[side].funds + game.extra_funds[side])
        )
    seats = dict(zip(sides, game.seats or [QUICK] * len(sides), strict=True))
    seeds = {side: player_seed(game.seed, place) for place, side in enumerate(sides)}
    with arena_bots(SECONDS_A_DECISION) as make_bot:
        match = Match(start, seats, seeds, make_bot=make_bot if game.seats else lambda _: quick)
        for bot in match.bots.values():
            prepare(bot)
        chronicle.note(match.now.events, start)
        for _, answer in Session(match).run_bots(before_round=start.round + game.rounds):
            chronicle.note(match.now.events, match.state)
            if isinstance(answer, Forfeit):
                chronicle.forfeits.append(answer.reason)
    return chronicle


@lru_cache(maxsize=2)
def _opened(position: bytes) -> tuple[State, Player]:
    start = decode_save(position.decode(), "the map").start
    return start, make_quick_player(start)

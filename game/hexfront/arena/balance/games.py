"""Playing a map's games, and keeping of each what its author wants to know."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hexfront.arena.executors import Workers, in_order
from hexfront.arena.game import ROUNDS, SECONDS_A_DECISION
from hexfront.arena.isolated_bot import arena_bots
from hexfront.players.chronicle import Chronicle
from hexfront.players.protocol import Player, prepare
from hexfront.players.quick import OPENER, QUICK, QuickGames, make_quick_games, make_quick_player
from hexfront.players.registry import make_player
from hexfront.players.seat import HUMAN, Seat
from hexfront.rules.state import State
from hexfront.session.client import Forfeit
from hexfront.session.match import Match, player_seed
from hexfront.session.record import MatchRecord
from hexfront.session.session import Session
from hexfront.storage.saves.files import decode_save, encode_save

NO_CHANGE = (0, 0, 0, 0)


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
    start, quick, compiled = _opened(game.position)
    if start.rules.economy.draw:  # only then, since caches go by the scenario
        start = replace(start, scenario=replace(start.scenario, seed=game.seed))
    sides, chronicle = start.scenario.sides, Chronicle()
    start, compiled = with_extra_funds(start, game.extra_funds), None if game.seats else compiled
    seats = dict(zip(sides, game.seats or [QUICK] * len(sides), strict=True))
    seeds = {side: player_seed(game.seed, place) for place, side in enumerate(sides)}
    rounds = 1 if compiled else game.rounds
    with arena_bots(SECONDS_A_DECISION) as make_bot:
        match = Match(start, seats, seeds, make_bot=make_bot if game.seats else lambda _: quick)
        for bot in match.bots.values():
            prepare(bot)
        chronicle.note(match.now.events, start)
        for _, answer in Session(match).run_bots(before_round=start.round + rounds):
            chronicle.note(match.now.events, match.state)
            if isinstance(answer, Forfeit):
                chronicle.forfeits.append(answer.reason)
    if compiled and not match.state.outcome:
        chronicle.extend(compiled.play(match.state, game.seed, game.rounds - rounds))
    return chronicle


def with_extra_funds(start: State, extra_funds: Sequence[int]) -> State:
    for side in start.scenario.sides:
        start = start.with_side(side, funds=max(0, start.sides[side].funds + extra_funds[side]))
    return start


@lru_cache(maxsize=2)
def _opened(position: bytes) -> tuple[State, Player, QuickGames | None]:
    """The start, the player of all that the compiled loop does not play, and that loop."""
    start = decode_save(position.decode(), "the map").start
    compiled = make_quick_games(start)
    return start, make_player(OPENER) if compiled else make_quick_player(start), compiled

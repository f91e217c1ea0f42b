"""The games of a run: who sits where, on which seed. Each can be played on any machine."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from msgspec import Struct
from msgspec.structs import replace

from hexfront.arena.game import ROUNDS, SECONDS_A_DECISION, Played, run_game
from hexfront.arena.isolated_bot import arena_bots
from hexfront.errors import WrongUsage
from hexfront.players.registry import HUMAN
from hexfront.players.seat import Seat
from hexfront.rules.opening import begin_battle, with_armies, with_officers
from hexfront.rules.state import State
from hexfront.session.match import Match, player_seed
from hexfront.session.record import MatchRecord
from hexfront.storage.rulesets import require_armies, require_officers
from hexfront.storage.saves.files import decode_save, encode_save


class RunSettings(Struct, frozen=True):
    """What all games of a run share."""

    seats: tuple[Seat, ...]
    rounds: int = ROUNDS
    seconds: float = SECONDS_A_DECISION
    keep_saves: bool = False
    officers: tuple[str, ...] = ()
    """Those of the first players, who take them from seat to seat."""
    round_robin: bool = False
    """Whether the players meet two at a time, and not all in one game."""
    fixed_seats: bool = False
    armies: tuple[str, ...] = ()
    """As `officers`."""

    @property
    def meetings(self) -> list[tuple[int, ...]]:
        """The places of the players in each."""
        everyone = range(len(self.seats))
        return list(combinations(everyone, 2 if self.round_robin else len(everyone)))

    @property
    def games_a_seed(self) -> int:
        """For each meeting."""
        return 1 if self.fixed_seats else 2 if self.round_robin else len(self.seats)


class Fixture(Struct, frozen=True):
    """One game of a run, with all that is needed to play it."""

    map: str
    position: bytes
    """The start, as a save, so that a worker needs no map file."""
    seed: int
    sides: tuple[int, ...]
    first_side: int
    places: tuple[int, ...]
    """For each side, its player's place in `RunSettings.seats`."""
    player_seeds: tuple[int, ...]
    settings: RunSettings
    unbegun: bool = False
    """Whether the position's first turn has yet to begin."""


class Result(Struct, frozen=True):
    """A fixture and how its game went."""

    fixture: Fixture
    played: Played
    save: bytes = b""

    @property
    def winning_places(self) -> set[int]:
        """With fixed seats it is as in a mission: a side that was put out has lost."""
        played = self.played
        team = played.outcome.winners if played.outcome else ()
        winners = played.victors if self.fixture.settings.fixed_seats else team
        seated = zip(self.fixture.sides, self.fixture.places, strict=True)
        return {place for side, place in seated if side in winners}

    def score(self, place: int) -> float:
        """1 for a win, 0 for a loss, and a half if nobody won or every player had a share in it."""
        winners = self.winning_places
        return float(place in winners) if 0 < len(winners) < len(set(self.fixture.places)) else 0.5


def schedule(
    name: str,
    start: State,
    settings: RunSettings,
    games: int,
    seed: int = 0,
    map_file: str = "",
    places: Sequence[int] = (),
    unbegun: State | None = None,
) -> Iterator[Fixture]:
    """The games of each meeting on one map. On each seed its players take every seat in turn.

    With fixed seats each game has a new seed, and `places` may say who plays each side. Given
    the start `unbegun`, the players' officers and armies count from the first turn's beginning.
    """
    sides, each = start.scenario.sides, settings.games_a_seed
    meetings = [tuple(places)] if places else settings.meetings
    count = len(meetings[0])
    chairs = _chairs(name, start, count)
    require_officers(start.rules, settings.officers)
    require_armies(start.rules, settings.armies)
    nobody, seeds = dict.fromkeys(sides, Seat(HUMAN)), dict.fromkeys(sides, 0)
    first = unbegun if unbegun and (settings.officers or settings.armies) else start
    position = encode_save(MatchRecord(first, nobody, seeds, (), first, map_file=map_file))
    for lap, played in enumerate(range(0, games, each), seed):
        for meeting, turned in product(meetings, range(min(each, games - played))):
            order = [(chair + turned) % count for chair in chairs]
            seated = tuple(meeting[index] for index in order)
            own_seeds = tuple(player_seed(lap, index) for index in order)
            yield Fixture(
                name,
                position,
                lap,
                sides,
                start.to_move,
                seated,
                own_seeds,
                settings,
                first is not start,
            )


def _chairs(name: str, start: State, players: int) -> list[int]:
    """A player for each side or for each team; failing that, the last takes the other sides."""
    scenario = start.scenario
    teams = [scenario.teams[side] for side in scenario.sides]
    if players > len(teams):
        raise WrongUsage(f"--players names {players} players, but {name} has {len(teams)} sides")
    in_order = list(dict.fromkeys(teams))
    if players == len(in_order):
        return [in_order.index(team) for team in teams]
    return [min(chair, players - 1) for chair in range(len(teams))]


def play_fixture(fixture: Fixture) -> Result:
    record, settings = _opened(fixture.position), fixture.settings
    start = replace(record.start, scenario=replace(record.start.scenario, seed=fixture.seed))
    seated = dict(zip(fixture.sides, fixture.places, strict=True))
    led = {side: settings.officers[p] for side, p in seated.items() if p < len(settings.officers)}
    fielded = {side: settings.armies[p] for side, p in seated.items() if p < len(settings.armies)}
    start = with_armies(with_officers(start, led), fielded)
    with arena_bots(settings.seconds) as make_bot:
        match = Match(
            begin_battle(start) if fixture.unbegun else start,
            {side: settings.seats[place] for side, place in seated.items()},
            dict(zip(fixture.sides, fixture.player_seeds, strict=True)),
            map_file=record.map_file,
            make_bot=make_bot,
        )
        played = run_game(match, settings.rounds)
    return Result(fixture, played, encode_save(match.record()) if settings.keep_saves else b"")


@lru_cache(maxsize=4)
def _opened(position: bytes) -> MatchRecord:
    return decode_save(position.decode(), "the arena's map")

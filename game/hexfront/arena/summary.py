"""The statistics of a run, in the shape of its JSON."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from hexfront.arena.fixtures import Result
from hexfront.arena.ledger import Account
from hexfront.rules.scenario import SIDE_NAMES

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Rate(Struct, frozen=True):
    """A share of games, with its 95% Wilson interval. The rate of no games is None."""

    count: int
    of: int
    rate: float | None
    low: float
    high: float

    def __str__(self) -> str:
        return "-" if self.rate is None else f"{self.rate:.1%} ({self.low:.1%} to {self.high:.1%})"


class PlayerRow(Struct, frozen=True):
    """One player's results over a run."""

    player: str
    wins: Rate
    """Over all its games, undecided ones too."""
    losses: int
    forfeits: int
    ms_a_unit: float | None


class Length(Struct, frozen=True):
    """How many rounds the games lasted."""

    shortest: int
    median: float
    longest: int


class MapRow(Struct, frozen=True):
    """The results on one map."""

    map: str
    games: int
    distinct: int
    wins: list[int]
    """By player."""
    undecided: int
    first_side_wins: Rate
    """Over the decided games."""
    rounds: Length
    suggested_par: int | None
    """Only with fixed seats, and if the first player won a game."""
    never_fired: list[str]
    never_done: list[str]
    """Triggers and objectives."""


class RunSummary(Struct, frozen=True):
    """The statistics of a whole run."""

    games: int
    distinct: int
    undecided: Rate
    rounds: Length
    players: list[PlayerRow]
    maps: list[MapRow]
    kinds: dict[str, Account]


class GameRow(Struct, frozen=True):
    """One game, as the arena reports it."""

    map: str
    seed: int
    players: list[str]
    sides: list[str]
    winner: str | None
    winners: list[str]
    reason: str
    forfeits: dict[str, str]
    rounds: int
    state_hash: str
    unit_turns: list[int]
    think_s: list[float]
    points: list[int]
    buildings: list[int]
    army_value: list[float]
    fired: list[str]


def rate(count: int, of: int) -> Rate:
    if not of:
        return Rate(0, 0, None, 0.0, 1.0)
    share, pull = count / of, _Z_95**2 / of
    middle = (share + pull / 2) / (1 + pull)
    margin = _Z_95 * math.sqrt((share * (1 - share) + pull / 4) / of) / (1 + pull)
    return Rate(count, of, share, round(middle - margin, 4) + 0.0, round(middle + margin, 4))


def game_row(result: Result, names: Sequence[str]) -> GameRow:
    fixture, played = result.fixture, result.played
    winners = [SIDE_NAMES[side] for side in played.outcome.winners] if played.outcome else []
    reason = played.outcome.reason if played.outcome else "undecided"
    if reason == "forfeit":
        side, why = list(played.forfeits.items())[-1]
        name = names[fixture.places[fixture.sides.index(side)]]
        reason = f"forfeit: {name} ({SIDE_NAMES[side]}) {why}"
    return GameRow(
        map=fixture.map,
        seed=fixture.seed,
        players=[names[place] for place in fixture.places],
        sides=[SIDE_NAMES[side] for side in fixture.sides],
        winner=winners[0] if winners else None,
        winners=winners,
        reason=reason,
        forfeits={SIDE_NAMES[side]: why for side, why in played.forfeits.items()},
        rounds=played.rounds,
        state_hash=played.state_hash,
        unit_turns=played.unit_turns,
        think_s=[round(seconds, 6) for seconds in played.think_s],
        points=played.points,
        buildings=played.buildings,
        army_value=played.army_value,
        fired=[name for name, fired in played.triggers if fired],
    )


def summarise(results: Sequence[Result], names: Sequence[str]) -> RunSummary:
    """There must be a result. `names` are the players, in the order in which they were given."""
    by_map: defaultdict[str, list[Result]] = defaultdict(list)
    for result in results:
        by_map[result.fixture.map].append(result)
    maps = [_map_row(name, games, len(names)) for name, games in by_map.items()]
    return RunSummary(
        games=len(results),
        distinct=sum(row.distinct for row in maps),
        undecided=rate(sum(row.undecided for row in maps), len(results)),
        rounds=_length(results),
        players=[_player_row(name, place, results) for place, name in enumerate(names)],
        maps=maps,
        kinds=_kinds(results),
    )


def _length(results: Sequence[Result]) -> Length:
    rounds = [result.played.rounds for result in results]
    return Length(min(rounds), statistics.median(rounds), max(rounds))


def _map_row(name: str, results: Sequence[Result], players: int) -> MapRow:
    decided = [result for result in results if result.winning_places]
    first_side_wins = sum(
        result.fixture.first_side in outcome.winners
        for result in decided
        if (outcome := result.played.outcome)
    )
    return MapRow(
        map=name,
        games=len(results),
        distinct=len({result.played.moves_hash for result in results}),
        wins=[sum(place in each.winning_places for each in decided) for place in range(players)],
        undecided=len(results) - len(decided),
        first_side_wins=rate(first_side_wins, len(decided)),
        rounds=_length(results),
        suggested_par=_par(results),
        never_fired=_never(result.played.triggers for result in results),
        never_done=_never(result.played.objectives for result in results),
    )


def _par(results: Sequence[Result]) -> int | None:
    """The round by which three quarters of the first player's wins had come."""
    wins = sorted(each.played.last_round for each in results if 0 in each.winning_places)
    if not (wins and results[0].fixture.settings.fixed_seats):
        return None
    return wins[math.ceil(0.75 * len(wins)) - 1]


def _never(games: Iterable[Sequence[tuple[str, bool]]]) -> list[str]:
    seen = [((place, name), came) for game in games for place, (name, came) in enumerate(game)]
    happened = {key for key, came in seen if came}
    return [key[1] for key in dict(seen) if key not in happened]


def _player_row(name: str, place: int, results: Sequence[Result]) -> PlayerRow:
    results = [result for result in results if place in result.fixture.places]
    wins = sum(place in result.winning_places for result in results)
    decided = sum(bool(result.winning_places) for result in results)
    forfeits, unit_turns, think_s = 0, 0, 0.0
    for result in results:
        fixture, played = result.fixture, result.played
        held = [index for index, each in enumerate(fixture.places) if each == place]
        forfeits += any(fixture.sides[index] in played.forfeits for index in held)
        unit_turns += sum(played.unit_turns[index] for index in held)
        think_s += sum(played.think_s[index] for index in held)
    speed = round(1000 * think_s / unit_turns, 3) if unit_turns else None
    return PlayerRow(name, rate(wins, len(results)), decided - wins, forfeits, speed)


def _kinds(results: Sequence[Result]) -> dict[str, Account]:
    totals: defaultdict[str, Account] = defaultdict(Account)
    for result in results:
        for kind, account in result.played.kinds.items():
            for field in Account.__struct_fields__:
                total = getattr(totals[kind], field) + getattr(account, field)
                setattr(totals[kind], field, round(total, 1))
    return dict(sorted(totals.items()))

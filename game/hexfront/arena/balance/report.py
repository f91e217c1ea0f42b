"""What many games say about a map, in the shape of the JSON."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

from hexfront.arena.balance.fair_funds import FundsFound, teams_of, wins_of
from hexfront.arena.summary import Length, Rate, rate
from hexfront.authoring.battlefield.access import Access
from hexfront.players.chronicle import Chronicle
from hexfront.rules.hexes import Offset
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State
from hexfront.session.script_status import trigger_name

TOLERANCE = 0.05
"""How far from an equal share a fair map may be."""

Verdict = Literal["fair", "unfair", "unsure"]
Key = TypeVar("Key")


class Occurrence(Struct, frozen=True):
    """In how many games something happened, and in which rounds."""

    games: Rate
    rounds: Length | None


class SideShare(Struct, frozen=True):
    """How often a side's team won."""

    side: str
    share: Rate
    """Of the games that somebody won."""


class Ending(Struct, frozen=True):
    """One way in which games ended."""

    winners: list[str]
    reason: str
    happened: Occurrence


class TriggerRow(Struct, frozen=True):
    """When a trigger first fired."""

    name: str
    fired: Occurrence


class GoalRow(Struct, frozen=True):
    """When an objective was settled."""

    text: str
    side: str
    done: Occurrence
    failed: Occurrence


class SiteRow(Struct, frozen=True):
    """Who held a building."""

    at: Offset
    kind: str
    taken: Rate
    """The games in which it was captured."""
    held: dict[str, float]
    """By side, the share of all turns."""


class DeathRow(Struct, frozen=True):
    """The units that were lost on a hex, by side, in all the games together."""

    at: Offset
    lost: dict[str, int]


class FundsAdvice(Struct, frozen=True):
    """The funds that would make a map fair, and how it went with them."""

    funds: dict[str, int]
    change: dict[str, int]
    games: int
    sides: list[SideShare]
    verdict: Verdict


class BalanceReport(Struct, frozen=True):
    """All that `hexfront balance` tells."""

    games: int
    verdict: Verdict
    sides: list[SideShare]
    undecided: Rate
    rounds: Length
    endings: list[Ending]
    triggers: list[TriggerRow]
    objectives: list[GoalRow]
    bought: dict[str, dict[str, float]]
    """By kind and side, how many in a game."""
    never_bought: list[str]
    never_taken: list[Offset]
    buildings: list[SiteRow]
    deaths: list[DeathRow]
    forfeits: list[str]
    suggestion: FundsAdvice | None = None


def report_on(start: State, games: Sequence[Chronicle]) -> BalanceReport:
    """There must be a game."""
    script, count, sites = start.scenario.script, len(games), _sites(start, games)
    bought, deaths = dict[str, dict[str, float]](), dict[int, dict[str, int]]()
    for (side, kind), total in sorted(_summed(game.bought for game in games).items()):
        bought.setdefault(kind, {})[SIDE_NAMES[side]] = round(total / count, 3)
    for (cell, side), total in sorted(_summed(game.deaths for game in games).items()):
        deaths.setdefault(cell, {})[SIDE_NAMES[side]] = total
    for_sale = {kind for kinds in Access(start).for_sale.values() for kind in kinds}

    def settled(number: int, how: str) -> Occurrence:
        found = (game.settled.get(number, ("open", 0)) for game in games)
        return _occurrence([when for status, when in found if status == how], count)

    return BalanceReport(
        games=count,
        verdict=verdict_on(start, games),
        sides=_shares(start, games),
        undecided=rate(count - sum(wins_of(teams_of(start), games)), count),
        rounds=_length([game.last_round for game in games]),
        endings=_endings(games),
        triggers=[
            TriggerRow(
                trigger_name(start, n),
                _occurrence([g.fired[n] for g in games if n in g.fired], count),
            )
            for n in range(len(script.triggers))
        ],
        objectives=[
            GoalRow(goal.text, SIDE_NAMES[goal.side], settled(n, "done"), settled(n, "failed"))
            for n, goal in enumerate(script.goals)
        ],
        bought=bought,
        never_bought=[kind for kind in start.rules.units if kind in for_sale - bought.keys()],
        never_taken=[
            row.at
            for cell, row in zip(start.board.sites, sites, strict=True)
            if not row.taken.count and start.owners.get(cell) is None
        ],
        buildings=sites,
        deaths=[DeathRow(start.board.at(cell), lost) for cell, lost in deaths.items()],
        forfeits=sorted({reason for game in games for reason in game.forfeits}),
    )


def advice_on(start: State, funds: Sequence[int], found: FundsFound) -> FundsAdvice:
    change = {SIDE_NAMES[side]: found.extra_funds[side] for side in start.scenario.sides}
    totals = {name: funds[SIDE_NAMES.index(name)] + more for name, more in change.items()}
    shares, verdict = _shares(start, found.games), verdict_on(start, found.games)
    return FundsAdvice(totals, change, len(found.games), shares, verdict)


def verdict_on(start: State, games: Sequence[Chronicle]) -> Verdict:
    """A map is unfair if a share is beyond the tolerance, and chance does not explain that."""
    equal, shares = 1 / len(teams_of(start)), [each.share for each in _shares(start, games)]
    far = [each for each in shares if each.rate is None or abs(each.rate - equal) > TOLERANCE]
    if any(not each.low <= equal <= each.high for each in far):
        return "unfair"
    vague = any(each.high - each.low > 4 * TOLERANCE for each in shares)
    return "unsure" if far or vague else "fair"


def _shares(start: State, games: Sequence[Chronicle]) -> list[SideShare]:
    teams = teams_of(start)
    wins = wins_of(teams, games)
    by_side = {side: won for team, won in zip(teams, wins, strict=True) for side in team}
    return [SideShare(SIDE_NAMES[s], rate(by_side[s], sum(wins))) for s in start.scenario.sides]


def _endings(games: Sequence[Chronicle]) -> list[Ending]:
    """The commonest first."""
    ways: dict[tuple[tuple[int, ...], str], list[int]] = {}
    for game in games:
        way = (game.outcome.winners, game.outcome.reason) if game.outcome else ((), "undecided")
        ways.setdefault(way, []).append(game.last_round)
    return [
        Ending([SIDE_NAMES[side] for side in winners], reason, _occurrence(rounds, len(games)))
        for (winners, reason), rounds in sorted(ways.items(), key=lambda way: -len(way[1]))
    ]


def _sites(start: State, games: Sequence[Chronicle]) -> list[SiteRow]:
    held, turns = _summed(game.held for game in games), sum(game.turns for game in games)
    taken = Counter(cell for game in games for cell in game.taken)
    return [
        SiteRow(
            start.board.at(cell),
            site.kind,
            rate(taken[cell], len(games)),
            {SIDE_NAMES[side]: round(held[cell, side] / turns, 3) for side in start.scenario.sides},
        )
        for cell, site in start.board.sites.items()
    ]


def _occurrence(rounds: Sequence[int], games: int) -> Occurrence:
    return Occurrence(rate(len(rounds), games), _length(rounds) if rounds else None)


def _length(rounds: Sequence[int]) -> Length:
    return Length(min(rounds), statistics.median(rounds), max(rounds))


def _summed(counters: Iterable[Counter[Key]]) -> Counter[Key]:
    total: Counter[Key] = Counter()
    for each in counters:
        total.update(each)
    return total

"""The player's climb past the rivals: duels, the rating that they move, and who is next."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from hexfront.campaign.course import ending_of
from hexfront.local.duels import duel_with
from hexfront.local.game import Game
from hexfront.players.rivals import rivals
from hexfront.players.seat import HUMAN, Seat
from hexfront.rules.state import State
from hexfront.session.record import MatchRecord
from hexfront.storage.skirmishes import (
    HIGHEST_RATING,
    Ending,
    OpenDuel,
    Score,
    Skirmishes,
    change_skirmishes,
)

_SEEDS = range(10**9, 10**10)
"""Far from those of other games, since a duel is known by its seed."""
_MOST_OPEN = 50
_FIRST_STAKE, _STAKE_STEP, _LEAST_STAKE = 240, 20, 48
"""The most that one duel can move the rating. It starts high, to find a newcomer's level soon."""
_POINTS: dict[Ending, float] = {"won": 1, "drawn": 0.5, "lost": 0}


@dataclass(frozen=True)
class Verdict:
    """What a duel has changed."""

    rival: str
    ending: Ending
    aided: bool
    before: Skirmishes
    after: Skirmishes

    @property
    def promoted(self) -> bool:
        return strongest_beaten(self.before) != strongest_beaten(self.after)


def score_against(results: Skirmishes, rival: str) -> Score:
    return results.rivals.get(rival, Score())


def strongest_beaten(results: Skirmishes) -> str:
    """Without aids. Empty if there is none."""
    return next((n for n in reversed([*rivals()]) if score_against(results, n).won), "")


def next_rival(results: Skirmishes) -> str:
    """The one above the strongest that has lost to the player in any way.

    From the top, it is the first that is yet to be beaten without aids.
    """
    names, scores = [*rivals()], [score_against(results, name) for name in rivals()]
    reached = max((place for place, s in enumerate(scores, 1) if s.won or s.won_aided), default=0)
    unbeaten = [name for name, score in zip(names, scores, strict=True) if not score.won]
    return (names[reached:] or unbeaten or names[-1:])[0]


def chance_against(results: Skirmishes, rival: str) -> float:
    """By the two Elo ratings."""
    return 1 / (1 + 10 ** ((rivals()[rival].rating - results.rating) / 400))


def rating_after(results: Skirmishes, rival: str, ending: Ending, aided: bool) -> int:
    """With aids it cannot rise. It can fall, or a hint would be a way out of a lost game."""
    rated = sum(each.won + each.lost + each.drawn for each in results.rivals.values())
    stake = max(_LEAST_STAKE, _FIRST_STAKE - _STAKE_STEP * rated)
    change = round(stake * (_POINTS[ending] - chance_against(results, rival)))
    return max(0, min(results.rating + change, results.rating if aided else HIGHEST_RATING))


def challenge(rival: str) -> Game:
    """A new duel, on a map that nobody has seen. Raises HexfrontError."""
    seed = secrets.choice(_SEEDS)
    game = duel_with(rival, seed)

    def enter(results: Skirmishes) -> Skirmishes:
        duels = [*results.open_duels.items(), (str(seed), OpenDuel(rival))]
        return replace(results, open_duels=dict(duels[-_MOST_OPEN:]))

    change_skirmishes(enter)
    return game


def open_duel(results: Skirmishes, state: State, seats: Mapping[int, Seat]) -> OpenDuel | None:
    """The one that this game is, if it is one. `state` is a true one, which has the seed."""
    duel = results.open_duels.get(str(state.scenario.seed))
    return duel if duel and [seat.name for seat in seats.values()] == [HUMAN, duel.rival] else None


def replays_a_turn(duel: OpenDuel, state: State) -> bool:
    """Whether the player is back before a turn of the rival's that they have seen answered."""
    own_turn = state.to_move == state.scenario.sides[0]
    return state.round + (not own_turn) <= duel.answered


def note_round(state: State) -> None:
    """As a round of an open duel begins. Raises BadFile."""
    key = str(state.scenario.seed)

    def note(results: Skirmishes) -> Skirmishes:
        if not (duel := results.open_duels.get(key)):
            return results
        duel = replace(duel, answered=max(duel.answered, state.round - 1))
        return replace(results, open_duels=results.open_duels | {key: duel})

    change_skirmishes(note)


def settle(finished: MatchRecord) -> Verdict | None:
    """Rate a duel, unless that has been done. Raises BadFile, leaving a damaged file as it is."""
    state, ending, aided = finished.present, ending_of(finished), bool(finished.aids)

    def rate(results: Skirmishes) -> Skirmishes:
        if not (duel := open_duel(results, state, finished.seats)):
            return results
        score = score_against(results, duel.rival).after(ending, state.round, aided)
        return replace(
            results,
            rating=rating_after(results, duel.rival, ending, aided),
            rivals=results.rivals | {duel.rival: score},
            open_duels={k: d for k, d in results.open_duels.items() if d is not duel},
        )

    before, after = change_skirmishes(rate)
    duel = open_duel(before, state, finished.seats)
    return Verdict(duel.rival, ending, aided, before, after) if duel else None

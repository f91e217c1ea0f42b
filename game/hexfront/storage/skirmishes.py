"""How the player has fared in skirmishes and duels, kept as TOML in the user's folder."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexfront.paths import user_data
from hexfront.storage.toml_file import change_kept, read_kept

Count = Annotated[int, Meta(ge=0)]
Ending = Literal["won", "lost", "drawn"]
HIGHEST_RATING = 10_000


class Score(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The player's results against the same opponents."""

    won: Count = 0
    """Without aids."""
    lost: Count = 0
    drawn: Count = 0
    fastest: Count = 0
    """The fewest rounds of such a win; 0 if there is none."""
    won_aided: Count = 0

    def after(self, ending: Ending, rounds: int, aided: bool) -> "Score":
        if ending != "won":
            return replace(self, **{ending: getattr(self, ending) + 1})
        if aided:
            return replace(self, won_aided=self.won_aided + 1)
        return replace(self, won=self.won + 1, fastest=min(rounds, self.fastest or rounds))


class OpenDuel(Struct, frozen=True, forbid_unknown_fields=True):
    """A duel that was begun, and has yet to be rated."""

    rival: str
    answered: Count = 0
    """The last round in which the player has seen the rival move."""


class Skirmishes(Struct, frozen=True, forbid_unknown_fields=True):
    """The player's results in all skirmishes and duels."""

    version: Literal[1] = 1
    rating: Annotated[int, Meta(ge=0, le=HIGHEST_RATING)] = 800
    maps: dict[str, dict[str, Score]] = {}
    """By the map's title, then by the opponents."""
    rivals: dict[str, Score] = {}
    """In duels."""
    open_duels: dict[str, OpenDuel] = {}
    """By the seed of the map, the oldest first."""


def skirmishes_path() -> Path:
    return user_data() / "skirmishes.toml"


def read_skirmishes() -> Skirmishes:
    """No results if there is no file. Raises BadFile for a damaged one."""
    return read_kept(skirmishes_path(), Skirmishes)


def change_skirmishes(change: Callable[[Skirmishes], Skirmishes]) -> tuple[Skirmishes, Skirmishes]:
    """Gives them before and after. Raises BadFile, leaving a damaged file as it is."""
    return change_kept(skirmishes_path(), Skirmishes, change)


def record_skirmish(title: str, opponents: str, ending: Ending, rounds: int, aided: bool) -> Score:
    """Gives the new score. Raises BadFile, leaving a damaged file as it is."""

    def count(results: Skirmishes) -> Skirmishes:
        scores = results.maps.get(title, {})
        score = scores.get(opponents, Score()).after(ending, rounds, aided)
        return replace(results, maps=results.maps | {title: scores | {opponents: score}})

    return change_skirmishes(count)[1].maps[title][opponents]

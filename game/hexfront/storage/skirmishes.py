"""How the player has fared in skirmishes, kept as TOML in the platform's user folder."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
import tomli_w
from msgspec import Meta, Struct
from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.files.atomic import sole_writer, write_atomically
from hexfront.files.checked import convert, read_toml
from hexfront.paths import user_data

Count = Annotated[int, Meta(ge=0)]
Ending = Literal["won", "lost", "drawn"]


class Score(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The player's results on one map against the same opponents."""

    won: Count = 0
    lost: Count = 0
    drawn: Count = 0
    fastest: Count = 0
    """The fewest rounds of a win; 0 if there is none."""


class Skirmishes(Struct, frozen=True, forbid_unknown_fields=True):
    """The player's results in all skirmishes."""

    version: Literal[1] = 1
    maps: dict[str, dict[str, Score]] = {}
    """By the map's title, then by the opponents."""


def skirmishes_path() -> Path:
    return user_data() / "skirmishes.toml"


def read_skirmishes() -> Skirmishes:
    """None if there is no file. Raises BadFile for a damaged one."""
    path = skirmishes_path()
    try:
        stored = path.exists()
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}") from error
    return convert(read_toml(path), Skirmishes, str(path)) if stored else Skirmishes()


def record_skirmish(title: str, opponents: str, ending: Ending, rounds: int) -> Score:
    """Gives the new score. Raises BadFile, leaving a damaged file as it is."""
    with sole_writer(user_data()):
        maps = read_skirmishes().maps
        score = maps.get(title, {}).get(opponents, Score())
        score = replace(score, **{ending: getattr(score, ending) + 1})
        if ending == "won":
            score = replace(score, fastest=min(rounds, score.fastest or rounds))
        changed = Skirmishes(maps=maps | {title: maps.get(title, {}) | {opponents: score}})
        write_atomically(skirmishes_path(), tomli_w.dumps(msgspec.to_builtins(changed)).encode())
    return score

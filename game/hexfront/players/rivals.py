"""The named opponents. Each is one of the levels under a profile, and is seated by its name."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct, convert

from hexfront.files.checked import read_toml
from hexfront.paths import ASSETS

RIVALS_FILE = ASSETS / "rivals.toml"


class Rival(Struct, frozen=True, forbid_unknown_fields=True):
    """An opponent from the game's cast. Its portrait has its name, as has its officer, if any."""

    title: str
    style: str
    greeting: str
    on_losing: str
    on_winning: str
    commission: str
    """What the player is called for beating it."""
    rating: int
    """On the Elo scale."""
    level: str
    profile: dict[str, Any] = {}


@cache
def rivals() -> Mapping[str, Rival]:
    """By name, from the gentlest to the strongest."""
    return convert(read_toml(RIVALS_FILE), dict[str, Rival])

"""A level's profile, from its bundled files and the user's settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hexfront.files.checked import convert, overlay, read_toml
from hexfront.spelling import fold
from hexfront_ai.profile.weights import Profile

_FOLDER = Path(__file__).parent
_PERSONALITIES = _FOLDER / "personalities.toml"
_RETIRED = frozenset(
    [
        "counter",
        "own_army",
        "alive",
        "funds",
        "income",
        "factory",
        "race_horizon",
        "blocking",
        "key",
        "presence",
        "point",
        "points",
        "points_horizon",
        "key_doubt",
        "headquarters",
        "headquarters_horizon",
        "garrison",
        "cohesion",
        "allied_cohesion",
        "capturer_cohesion",
        "cover",
        "room",
        "fit",
    ]
)
"""Keys of `evaluation` in the profiles and saves of version 0.1. The fitted value replaces them."""


def load_profile(level: str, settings: Mapping[str, Any] | None = None) -> Profile:
    """A level's profile, then its personality, then `settings`. Raises BadFile."""
    bundled, settings = _bundled(level), _without_retired(_with_method(settings or {}))
    name = fold(str(settings.get("personality", bundled["personality"])))
    personality = read_toml(_PERSONALITIES).get(name, {})
    return convert(overlay(overlay(bundled, personality), settings), Profile, f"{level}'s profile")


def profile_files(level: str) -> tuple[Path, ...]:
    """The level's own file, then those that it is based on."""
    path = _FOLDER / f"{level}.toml"
    base = read_toml(path).get("based_on")
    return (path, *profile_files(base)) if base else (path, _PERSONALITIES)


def _bundled(level: str) -> dict[str, Any]:
    table = read_toml(_FOLDER / f"{level}.toml")
    return overlay(_bundled(table.pop("based_on")), table) if "based_on" in table else table


def _with_method(settings: Mapping[str, Any]) -> Mapping[str, Any]:
    """Settings from before `method` existed chose it by `squad_size`."""
    given = {fold(key): value for key, value in settings.items()}
    if "method" in given or "squad_size" not in given:
        return settings
    return {"method": "wedge" if given["squad_size"] in (0, "0") else "squads", **settings}


def _without_retired(settings: Mapping[str, Any]) -> Mapping[str, Any]:
    retired = {"evaluation": _RETIRED, "objectives": frozenset(["purchases"])}
    return {
        name: {key: value for key, value in table.items() if fold(key) not in retired[fold(name)]}
        if fold(name) in retired and isinstance(table, Mapping)
        else table
        for name, table in settings.items()
    }

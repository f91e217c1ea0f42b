"""Finding players: by entry point, or in a file that the user names."""

import runpy
from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from hexfront.errors import BadFile, HexfrontError
from hexfront.formats.checked import read_toml
from hexfront.formats.record import Seat
from hexfront.players.protocol import Player

HUMAN = "human"
DEFAULT_OPPONENT = "veteran"


class UnknownPlayer(HexfrontError):
    pass


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="hexfront.players")}


def installed_players() -> list[str]:
    return sorted(_installed())


def parse_seat(text: str) -> Seat:
    """Read `human`, `NAME`, `NAME=FILE.toml` or `FILE.py`, as typed on the command line."""
    text = text.strip()
    if text.lower().endswith(".py"):
        return Seat(Path(text).name, source=text, from_file=True)
    name, _, profile = text.partition("=")
    name = name.strip().lower()
    if name != HUMAN and name not in _installed():
        raise UnknownPlayer(f"no player is called {name!r}; try {', '.join(installed_players())}")
    return Seat(name, read_toml(Path(profile)), profile) if profile else Seat(name)


def make_player(seat: Seat) -> Player | None:
    """A fresh player for the seat, or None for a human."""
    factory: Callable[..., Player]
    if seat.from_file:
        factory = runpy.run_path(seat.source)["Bot"]
        return factory()
    if seat.name == HUMAN:
        return None
    if seat.name not in _installed():
        raise UnknownPlayer(f"the player {seat.name!r} is not installed")
    factory = _installed()[seat.name].load()
    try:
        return factory(seat.settings) if seat.settings else factory()
    except BadFile as error:
        raise BadFile(f"{seat.source or seat.name}: {error}") from error

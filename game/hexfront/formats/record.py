"""A match as plain data: what a save holds."""

from typing import Any

from msgspec import Struct

from hexfront.rules.commands import Command
from hexfront.rules.state import State


class Seat(Struct, frozen=True):
    """Who plays a side."""

    name: str
    settings: dict[str, Any] = {}
    source: str = ""
    """The file that the user named for the settings or the bot. Never taken from a save."""
    from_file: bool = False


class Step(Struct, frozen=True):
    """One decision, of a human or a bot, with the memory that it left."""

    commands: tuple[Command, ...]
    memory: Any = None
    forfeit: str = ""
    """If given, why the side to move forfeits the game instead."""


class Record(Struct, frozen=True):
    start: State
    seats: dict[int, Seat]
    """By side."""
    seeds: dict[int, int]
    steps: tuple[Step, ...]
    present: State
    start_memories: tuple[Any, ...] = (None, None, None, None)
    map_file: str = ""
    """Where the map was, for its art alone."""
    memories: tuple[Any, ...] = (None, None, None, None)
    """Each side's memory at `present`."""

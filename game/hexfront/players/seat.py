"""Who plays a side, as plain data."""

from typing import Any

from msgspec import Struct


class Seat(Struct, frozen=True):
    """Who plays a side."""

    name: str
    settings: dict[str, Any] = {}
    source: str = ""
    """The file that the user named for the settings or the bot. Never taken from a save."""
    from_file: bool = False

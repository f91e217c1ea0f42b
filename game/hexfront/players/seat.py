"""Who plays a side, as plain data."""

from typing import Any

from msgspec import Struct

HUMAN = "human"
UNNAMED = "Player"
"""What a server calls a person who has given no name."""
LONGEST_NAME = 20


class Seat(Struct, frozen=True):
    """Who plays a side."""

    name: str
    settings: dict[str, Any] = {}
    source: str = ""
    """The file that the user named for the settings or the bot. Never taken from a save."""
    from_file: bool = False
    settings_file: str = ""
    """That of a bot from a file, whose `source` is its code."""
    called: str = ""
    """A person's own name."""

    @property
    def label(self) -> str:
        return self.called or self.name

    @property
    def is_human(self) -> bool:
        """Whether a person plays it, at this machine or another. Any other seat is a bot's."""
        return self.name == HUMAN and not self.from_file

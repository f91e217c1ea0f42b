"""What a server and a client will take from each other. docs/network.md lists these."""

import sys
from time import monotonic

REQUEST_BYTES = 4096
NEW_GAME_BYTES = 32 * 2**20
"""Only from someone who has given the server's key."""
ART_BYTES = 16 * 2**20
REPORT_BYTES = 64 * 2**20
"""From a server to a client."""
BACKLOG_BYTES = 4 * 2**20

MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 100, 300
REMARKS_A_SECOND, REMARKS_AT_ONCE = 1, 10
"""Chat, votes and requests for invites."""

CONNECTIONS = 400 if sys.platform == "win32" else 900
"""It stays under the usual limit of 1024 open files, and under the 512 of Windows' `select`."""
STRANGERS_WHEN_FULL = 32
"""Connections that have yet to show an invite may use every free place, and at least this many."""
GREETING_SECONDS = 5.0

GAMES = 1000
SPECTATORS = 20
INVITES = 50
STEPS = 50_000
DAYS_FINISHED, DAYS_UNTOUCHED = 30, 180
"""After these a game gives way to a new one, if the server is full."""
MISSED_TURNS = 3
LONGEST_CLOCK = 30 * 24 * 3600

NAME_LENGTH, TITLE_LENGTH, CHAT_LENGTH = 24, 100, 300
CHAT_LINES = 100


class Allowance:
    """A token bucket, which allows so many a second on average and so many at once."""

    def __init__(self, a_second: float, at_once: int) -> None:
        self._rate, self._most = a_second, at_once
        self._left, self._counted = float(at_once), monotonic()

    def take(self) -> bool:
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._counted) * self._rate)
        self._counted, enough = now, self._left >= 1
        self._left -= enough
        return enough

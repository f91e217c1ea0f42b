"""A position in which one term of T decides the move.

Where blue takes no part it has a lifter, which has no weapon and which a tank cannot hit.
"""

from collections.abc import Sequence
from typing import NamedTuple

VETERANS = ["veteran", "commander"]
PLAYING_TO_WIN = [*VETERANS, "marshal"]
LEVELS = ["wedge", "recruit", *VETERANS]

# A small term settles only close choices. These veterans lack what would drown it, and keep the
# weight of the term itself.
INDIFFERENT = ("veteran", {"geography": {"peak": 0.0}, "place": {"rest": 0.0, "whim": 0.0}})
UNHURRIED = ("veteran", {"geography": {"peak": 1.0}, "place": {"whim": 0.0}})
RESTLESS = ("veteran", {"place": {"rest": 0.0}})
CARELESS = ("veteran", {"attack": {"dealt": 0.0, "threshold": 0.0}})


def only_in_fog(**term):
    """A veteran with no reason to move but this one of the fog's terms."""
    names = ["cover", "support", "cohesion", "battery", "unseen", "screen", "rest", "whim"]
    place = dict.fromkeys(names, 0.0)
    fog = {"fire": 0.0, "concealment": 0.0, "scouting": 0.0, **term}
    return "veteran", {"geography": {"peak": 0.0}, "place": place, "fog": fog}


class Situation(NamedTuple):
    term: str
    story: str
    text: str
    players: list
    move: str
    """The hex of a red unit, what it does, and each hex at which that would be right."""
    seeds: Sequence[int] = range(6)
    """Several, so that no lucky tie passes."""

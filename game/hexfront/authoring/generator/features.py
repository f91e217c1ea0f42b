"""What a random battlefield is to have."""

from dataclasses import dataclass

from hexfront.rules.scenario import Climate


@dataclass(frozen=True)
class Features:
    """What a generated map is asked to have."""

    sides: int = 2
    teams: bool = False
    """With four sides: red and green against blue and yellow."""
    sea: bool = False
    """A coast or a strait, islands, a port, a gunboat and a barge."""
    air: bool = False
    """An airfield, an armed aircraft and a lifter."""
    keys: bool = False
    """Key buildings, points to win and a round limit."""
    army: int | None = None
    """Units for each side, as far as there is room. None to suit the size."""
    climate: Climate = "green"

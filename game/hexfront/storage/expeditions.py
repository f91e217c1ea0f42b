"""The player's expeditions as they are stored: the latest whole, and a line for each that ended."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexfront.paths import user_data
from hexfront.rules.ruleset import TOP_RANK
from hexfront.storage.journeys import Stage
from hexfront.storage.progress_file import ProgressFile
from hexfront.storage.saves.schema import Count

FORMAT = 1
LARGEST_SEED = 999_999_999

Seed = Annotated[int, Meta(ge=0, le=LARGEST_SEED)]
Result = Literal["won", "retreated", "lost"]


class _Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Troop(_Part, frozen=True):
    """A unit that has no name yet."""

    kind: str
    rank: Annotated[int, Meta(ge=0, le=TOP_RANK)] = 0


class Gains(_Part, frozen=True):
    """What a victory on a route gives."""

    funds: Count = 0
    recruit: Troop | None = None
    experience: Count = 0
    doctrine: str = ""


class Route(_Part, frozen=True):
    """One of the battles that a day offers. Its map follows from this alone."""

    seed: Seed
    place: str
    ground: str
    objective: str
    bonus: str
    army: str
    """The enemy's, as are the next three."""
    officer: str
    opponent: str
    force: tuple[Troop, ...] = ()
    gains: Gains = Gains()
    detour: bool = False
    vetted: bool = False
    """Whether self-play has settled its `force`."""


class Fought(_Part, frozen=True):
    """A battle of a run, and how it went."""

    route: Route
    result: Result
    rounds: Count
    bonus: bool = False
    fallen: tuple[str, ...] = ()
    """Their names."""


class Outset(_Part, frozen=True):
    """All that is chosen before a run begins."""

    seed: Seed
    army: str
    variant: str
    officer: str
    tier: str


class Run(_Part, frozen=True):
    """One expedition, as far as it has come."""

    outset: Outset
    stage: Stage
    """The army and its funds."""
    routes: tuple[Route, ...] = ()
    taken: Count | None = None
    """The route whose battle has begun."""
    battles: tuple[Fought, ...] = ()
    doctrines: tuple[str, ...] = ()
    former: Stage | None = None
    """The stage that went into the last battle, until the player has seen what that did."""
    aided: bool = False


class Entry(_Part, frozen=True):
    """What is remembered of a run that has ended."""

    outset: Outset
    won: bool
    victories: Count
    score: Count
    aided: bool = False


class Logbook(_Part, frozen=True):
    """The whole file. What has been unlocked follows from its entries."""

    run: Run | None = None
    entries: tuple[Entry, ...] = ()


def logbook_file() -> ProgressFile[Logbook]:
    path = user_data() / "progress" / "expeditions.json"
    return ProgressFile(path, Logbook, "hexfront_expeditions", FORMAT, "expeditions")

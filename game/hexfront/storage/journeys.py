"""How far the player has come in each campaign: a JSON file for each, and a spare copy of it."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from hexfront.paths import user_data
from hexfront.rules.ruleset import TOP_RANK
from hexfront.storage.map_paths import pack_path
from hexfront.storage.progress import Win
from hexfront.storage.progress_file import ProgressFile
from hexfront.storage.saves.encoding import checksum
from hexfront.storage.saves.schema import Count

FORMAT = 1
_MARK = "hexfront_campaign"


class _Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Deed(_Part, frozen=True):
    """One line of a veteran's history."""

    what: Literal["joined", "bought", "fought", "promoted", "refitted", "fell"]
    battle: str = ""
    """The title of the one in or before which it happened."""
    kills: Count = 0
    rank: Annotated[int, Meta(ge=0, le=TOP_RANK)] = 0
    """The one that it reached, if any."""
    round: Count = 0
    """In which it was destroyed."""
    kind: str = ""
    """What it was refitted as, or destroyed by."""


class Veteran(_Part, frozen=True):
    """A unit that the player takes from battle to battle."""

    name: str
    """No two in an army share one."""
    kind: str
    rank: Annotated[int, Meta(ge=0, le=TOP_RANK)] = 0
    experience: Count = 0
    perks: tuple[str, ...] = ()
    battles: Count = 0
    kills: Count = 0
    history: tuple[Deed, ...] = ()


class Finish(_Part, frozen=True):
    """What decided that a campaign ended, so that a mission added later can follow from it."""

    difficulty: str
    choice: str = ""
    """The text of the one that was taken, if any."""


class Stage(_Part, frozen=True):
    """What the player has before a mission's battle, after it, or as the campaign ends there."""

    mission: str
    phase: Literal["before", "after", "ended"] = "before"
    flags: dict[str, Count] = {}
    funds: Count = 0
    veterans: tuple[Veteran, ...] = ()
    officer: str = ""
    battle_flags: dict[str, Count] = {}
    """After a battle, those that its script can set, as it left them."""
    fallen: tuple[Veteran, ...] = ()
    """In that battle."""
    rewards: tuple[Count, ...] = ()
    """The places of those that it earned, in its mission's list."""
    finish: Finish | None = None
    """Once it has ended. Progress from release 0.1 has none."""
    lost: tuple[Veteran, ...] = ()
    """All who have ever fallen, each with its last deed."""
    mustered: bool = False
    """Whether a map's own units have joined an army of the player's own. They do so only once."""

    @property
    def fingerprint(self) -> str:
        return checksum(msgspec.to_builtins(self))


class Journey(_Part, frozen=True):
    """The player's progress in one campaign."""

    difficulty: str = ""
    stages: tuple[Stage, ...] = ()
    """One before each mission that was reached. The last, which is the present, may be any."""
    best: dict[str, dict[str, Win]] = {}
    """By difficulty, then by mission. Starting again keeps these."""


def journey_path(campaign: Path) -> Path:
    """It goes by where the campaign is, since two makers may choose one name."""
    place = pack_path(str(campaign))
    label = re.sub(r"\W+", "-", place.removesuffix("/campaign.toml"))[-40:]
    digest = hashlib.sha256(place.encode()).hexdigest()[:8]
    return user_data() / "progress" / f"{label}-{digest}.json"


def journey_file(campaign: Path) -> ProgressFile[Journey]:
    return ProgressFile(journey_path(campaign), Journey, _MARK, FORMAT, "a campaign")


def read_journey(campaign: Path) -> Journey:
    return journey_file(campaign).read()


def change_journey(campaign: Path, change: Callable[[Journey], Journey]) -> Journey:
    return journey_file(campaign).change(change)

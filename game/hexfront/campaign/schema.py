"""A campaign's file, key by key. docs/campaigns.md describes it, and `reading.py` checks it."""

from typing import Annotated

from msgspec import Meta, Struct

from hexfront.rules.ruleset import TOP_RANK
from hexfront.storage.saves.schema import SideName

END = "end"
"""In place of a mission's name: the campaign is over."""
MOST_MISSIONS, MOST_VETERANS, MOST_CHOICES, MOST_DIFFICULTIES = 100, 60, 6, 6
MOST_FUNDS = 1_000_000

Name = Annotated[str, Meta(max_length=60)]
Percent = Annotated[float, Meta(ge=0, le=100)]


class _Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Recruit(_Table, frozen=True):
    """A veteran that a reward or a choice gives."""

    kind: str
    name: Name = ""
    rank: Annotated[int, Meta(ge=0, le=TOP_RANK)] = 0


class Reward(_Table, frozen=True):
    """What a victory gives, if a condition holds."""

    text: str = ""
    when: str = ""
    funds: Annotated[int, Meta(ge=-MOST_FUNDS, le=MOST_FUNDS)] = 0
    units: Annotated[tuple[Recruit, ...], Meta(max_length=MOST_VETERANS)] = ()
    flags: tuple[Name, ...] = ()
    officer: str = ""
    """Who leads in the next battle."""


class Answer(Reward, frozen=True):
    """One of the `choices` that answer a mission's question."""

    next: str = ""


class Branch(_Table, frozen=True):
    """The mission that follows, if a condition holds."""

    when: str
    next: str


class Mission(_Table, frozen=True):
    """One battle of a campaign, with its story and the ways on from it."""

    map: str
    name: Name = ""
    at: tuple[Percent, Percent] | None = None
    """On the campaign's picture, from its left and its top."""
    before: str = ""
    after: str = ""
    opponents: dict[str, str] = {}
    """By difficulty."""
    rewards: Annotated[tuple[Reward, ...], Meta(max_length=20)] = ()
    question: str = ""
    choices: Annotated[tuple[Answer, ...], Meta(max_length=MOST_CHOICES)] = ()
    branches: Annotated[tuple[Branch, ...], Meta(max_length=20)] = ()
    next: str = ""


class Difficulty(_Table, frozen=True):
    """A level of difficulty, and the opponent that it seats."""

    description: str = ""
    opponent: str = ""


class Carry(_Table, frozen=True):
    """How much goes on from one battle to the next."""

    veterans: Annotated[int, Meta(ge=0, le=MOST_VETERANS)] = 12
    funds_percent: Annotated[int, Meta(ge=0, le=100)] = 100
    most_funds: Annotated[int, Meta(ge=0, le=MOST_FUNDS)] = MOST_FUNDS
    flags: bool = True


class OwnArmy(_Table, frozen=True):
    """The terms of an army that the player buys, refits and promotes."""

    kinds: Annotated[tuple[str, ...], Meta(max_length=MOST_VETERANS)]
    """Those for sale."""
    pay: Annotated[int, Meta(ge=0, le=MOST_FUNDS)] = 0
    """For each victory."""


class Label(_Table, frozen=True):
    """A name that is written on the campaign's picture."""

    text: Name
    at: tuple[Percent, Percent]


class CampaignFile(_Table, frozen=True):
    """The whole file, as it was written."""

    title: Name
    missions: tuple[str | Mission, ...]
    description: str = ""
    picture: str = ""
    labels: Annotated[tuple[Label, ...], Meta(max_length=MOST_MISSIONS)] = ()
    side: SideName = "red"
    carry: Carry = Carry()
    army: OwnArmy | None = None
    difficulties: dict[str, Difficulty] = {}

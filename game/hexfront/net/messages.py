"""Every message of the protocol, as JSON. docs/protocol.md says when each is sent."""

import logging
from functools import cache
from importlib.metadata import version
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from hexfront.errors import BadFile, HexfrontError
from hexfront.net import limits
from hexfront.rules.commands import Command

PROTOCOL = 1

T = TypeVar("T")
Side = Annotated[int, Meta(ge=0, le=3)]
Count = Annotated[int, Meta(ge=0, le=10**15)]
Seconds = Annotated[int, Meta(ge=0, le=limits.LONGEST_CLOCK)]
Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Title = Annotated[str, Meta(max_length=limits.TITLE_LENGTH)]
Sentence = Annotated[str, Meta(max_length=2000)]
Secret = Annotated[str, Meta(max_length=200)]
Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Topic = Literal["debug", "spectators", "rematch"]

ABSENT = Raw()
"""For a part in the wire form that is left out."""


class NetworkError(HexfrontError):
    """A server cannot be reached or started, or it refuses."""


class Message(Struct, tag=str.lower, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Versions(Struct):
    """The first message of any protocol has these keys, so that any two can tell each other."""

    protocol: Count
    release: tuple[Count, Count]


class _Greeting(Message):
    protocol: Count
    release: tuple[Count, Count]


class Join(_Greeting):
    token: Secret
    name: Name = ""
    has_map: bool = False


class Peek(_Greeting):
    token: Secret


class Create(_Greeting):
    key: Secret


class NewGame(Message):
    save: Raw
    title: Title
    host: Side | None = None
    clock: Seconds = 0
    spectators: bool = False
    art: Raw = ABSENT


class Play(Message):
    serial: Count
    round: Count
    command: Command


class Surrender(Message):
    serial: Count


class Say(Message):
    text: Annotated[str, Meta(max_length=limits.CHAT_LENGTH)]


class Rename(Message):
    name: Name


class Vote(Message):
    topic: Topic
    yes: bool


class AskInvite(Message):
    side: Side | None


class Collected(Message):
    pass


Greeting = Join | Peek | Create
Request = Play | Surrender | Say | Rename | Vote | AskInvite | Collected


class Welcome(Message):
    side: Side | None
    title: Title
    scenario: Raw = ABSENT
    art: Raw = ABSENT


class Position(Message):
    bout: Count
    serial: Count
    viewer: Side | None = None
    at_start: bool = False
    view: Raw = ABSENT
    earlier: Raw = ABSENT
    before: Raw = ABSENT
    events: Raw = ABSENT
    save: Raw = ABSENT


class Changed(Message):
    view: Raw
    events: Raw
    forfeit: tuple[Side, Sentence] | None = None
    step: Raw = ABSENT
    save: Raw = ABSENT


class SeatStatus(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    state: Literal["bot", "invited", "away", "here"]
    votes: Annotated[tuple[Topic, ...], Meta(max_length=3)] = ()


class Table(Message):
    seats: dict[Side, SeatStatus]
    spectators: Annotated[tuple[Name, ...], Meta(max_length=limits.SPECTATORS)] = ()
    host: Side | None = None
    clock: Seconds = 0
    seconds_left: Seconds | None = None


class Line(Struct, frozen=True, forbid_unknown_fields=True):
    side: Side | None
    name: Name
    text: Annotated[str, Meta(max_length=limits.CHAT_LENGTH)]


class Chat(Message):
    lines: Annotated[tuple[Line, ...], Meta(max_length=limits.CHAT_LINES)]
    whole: bool = False


class Stored(Message):
    serial: Count


class Declined(Message):
    text: Sentence
    serial: Count | None = None


class Invited(Message):
    side: Side | None
    token: Token


class Refused(Message):
    """Its shape is the same in every protocol."""

    text: Sentence
    retry: bool = False


class Summary(Message):
    title: Title
    round: Count
    mover: Name
    yours: bool
    over: bool


class Proceed(Message):
    pass


class Created(Message):
    tokens: dict[Side, Token]
    spectators: Token | None = None


Report = Welcome | Position | Changed | Table | Chat | Stored | Declined | Invited


def encode(message: Message) -> bytes:
    return msgspec.json.encode(message)


def decode(data: bytes | str, shape: type[T] | object) -> T:
    """`shape` is a type or a union of them. Raises BadFile."""
    try:
        decoded: T = msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadFile(one_line(str(error), 200)) from error
    return decoded


def one_line(text: str, most: int) -> str:
    """With no character that a terminal obeys or that reorders a line."""
    return " ".join("".join(c if c.isprintable() else " " for c in text[:most]).split())


def library_log() -> logging.Logger:
    """For websockets, which would log every message, tokens and all, if asked to debug."""
    log = logging.getLogger("hexfront.websockets")
    log.disabled = True
    return log


@cache
def release() -> tuple[int, int]:
    """Both ends must have the same rules, which a release's third number never changes."""
    major, minor = version("hexfront").split(".")[:2]
    return int(major), int(minor)


def mismatch(theirs: Versions) -> str:
    """What a server tells a client that it cannot play with. Empty if it can."""
    client, server = (theirs.protocol, *theirs.release), (PROTOCOL, *release())
    if client == server:
        return ""
    facts = "You have Hexfront {1}.{2} (protocol {0}), and the server has {4}.{5} (protocol {3})."
    who = "You must update Hexfront." if client < server else "The host must update Hexfront."
    return f"{facts.format(*client, *server)} {who}"

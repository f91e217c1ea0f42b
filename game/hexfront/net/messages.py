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

PROTOCOL = 2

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
    """Any message of the protocol. Its `type` is its class's name in lower case."""


class Versions(Struct):
    """The keys that begin every protocol, so that any two versions can compare themselves."""

    protocol: Count
    release: tuple[Count, Count]


class _Greeting(Message):
    protocol: Count
    release: tuple[Count, Count]


class Join(_Greeting):
    """A greeting that asks to enter a game."""

    token: Secret
    name: Name = ""
    has_map: bool = False


class Peek(_Greeting):
    """A greeting that asks only for a game's summary."""

    token: Secret


class Create(_Greeting):
    """A greeting that asks for leave to create a game."""

    key: Secret


class NewGame(Message):
    """The game that a client wants created."""

    save: Raw
    title: Title
    host: Side | None = None
    clock: Seconds = 0
    spectators: bool = False
    art: Raw = ABSENT


class Play(Message):
    """A player's command."""

    serial: Count
    round: Count
    command: Command


class Surrender(Message):
    """A player's surrender."""

    serial: Count


class Undo(Message):
    """A player's request to take back their last command."""

    serial: Count


class Say(Message):
    """A request to add a line to the chat."""

    text: Annotated[str, Meta(max_length=limits.CHAT_LENGTH)]


class Rename(Message):
    """A request to change the sender's name."""

    name: Name


class Vote(Message):
    """A player's agreement to something, or its withdrawal."""

    topic: Topic
    yes: bool


class AskInvite(Message):
    """A request for a new invite to a seat or, with no side, for spectators."""

    side: Side | None


class Collected(Message):
    """A client's word that it has saved the finished game."""


Greeting = Join | Peek | Create
Numbered = Play | Surrender | Undo
"""The requests that change the game. Each has a serial, so that none counts twice."""
Request = Numbered | Say | Rename | Vote | AskInvite | Collected


class Welcome(Message):
    """The answer to `Join`, with the parts of the game that never change."""

    side: Side | None
    title: Title
    scenario: Raw = ABSENT
    art: Raw = ABSENT
    funds: dict[Side, Count] = {}


class Position(Message):
    """All that a client needs to show the game afresh."""

    bout: Count
    serial: Count
    viewer: Side | None = None
    at_start: bool = False
    view: Raw = ABSENT
    earlier: Raw = ABSENT
    before: Raw = ABSENT
    events: Raw = ABSENT
    save: Raw = ABSENT
    undoable: Count = 0


class Changed(Message):
    """What a client may know of one step, or of its being `undone`."""

    view: Raw
    events: Raw
    forfeit: tuple[Side, Sentence] | None = None
    step: Raw = ABSENT
    save: Raw = ABSENT
    undone: bool = False
    undoable: Count = 0


class SeatStatus(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Who holds a seat, whether they are connected, and their votes."""

    name: Name
    state: Literal["bot", "invited", "away", "here"]
    votes: Annotated[tuple[Topic, ...], Meta(max_length=3)] = ()


class Table(Message):
    """The seats, the spectators and the clock of a game."""

    seats: dict[Side, SeatStatus]
    spectators: Annotated[tuple[Name, ...], Meta(max_length=limits.SPECTATORS)] = ()
    host: Side | None = None
    clock: Seconds = 0
    seconds_left: Seconds | None = None


class ChatLine(Struct, frozen=True, forbid_unknown_fields=True):
    """One line of chat, and who said it."""

    side: Side | None
    name: Name
    text: Annotated[str, Meta(max_length=limits.CHAT_LENGTH)]


class Chat(Message):
    """New lines of chat, or all that are kept."""

    lines: Annotated[tuple[ChatLine, ...], Meta(max_length=limits.CHAT_LINES)]
    whole: bool = False


class Stored(Message):
    """The server's word that a command is on the disk."""

    serial: Count


class Declined(Message):
    """The answer to a request that changed nothing, and why."""

    text: Sentence
    serial: Count | None = None


class Invited(Message):
    """The answer to `AskInvite`."""

    side: Side | None
    token: Token


class Refused(Message):
    """Why the server is closing the connection. Its shape is the same in every protocol."""

    text: Sentence
    retry: bool = False


class Summary(Message):
    """The answer to `Peek`: whose turn it is."""

    title: Title
    round: Count
    mover: Name
    yours: bool
    over: bool


class Proceed(Message):
    """The answer to `Create` with the right key."""


class Created(Message):
    """The answer to `NewGame`: the tokens for its invites."""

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

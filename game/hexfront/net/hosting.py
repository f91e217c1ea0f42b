"""Offering a game to others: from this machine, or on a server whose key one has."""

import socket
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

import ifaddr
from msgspec import Raw
from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.local.game import Game
from hexfront.net import limits
from hexfront.net import messages as m
from hexfront.net.art_wire import encode_art
from hexfront.net.client.bookmarks import Bookmark, Listening, network_folder
from hexfront.net.client.server_requests import create_game, peek
from hexfront.net.invites import Address, Invite, hashed, is_loopback
from hexfront.net.server.certificate import server_tls
from hexfront.net.server.labels import find_game, label_of
from hexfront.net.server.lobby import GONE
from hexfront.net.server.running import EVERYWHERE, LOOPBACK, RunningServer, listen
from hexfront.net.server.status import GameStatus
from hexfront.net.server.store import glance
from hexfront.storage.saves.files import encode_save

REMOTE = "remote"
"""In a list of players: a person at another machine."""
_WILDCARDS = {EVERYWHERE: LOOPBACK, "::": "::1"}
_NOBODY = "203.0.113.1", 9
"""An address that is reserved for examples, so that only the default route leads to it."""
_SERVERS: dict[int, tuple[Listening, RunningServer]] = {}
"""Those of this process, by port. They run until it ends, so that friends can play on."""


@dataclass(frozen=True)
class GameOffer:
    """A game that is about to be hosted, and on what terms."""

    game: Game
    """Every person's seat in it is a human's."""
    own_side: int | None
    clock: int = 0
    spectators: bool = False


@dataclass
class Hosted:
    """A game that has been hosted, and its invites."""

    invites: dict[int | None, Invite]
    """For the others, by side. None is for spectators."""
    own: Bookmark | None
    warnings: list[str] = field(default_factory=list)
    game: int = 0
    """Its number, if it is in this machine's store."""
    resumed: bool = False


def host_at(offer: GameOffer, address: Address, key: str) -> Hosted:
    """Raises HexfrontError."""
    new, warnings = _new_game(offer)
    created = create_game(address, key, new)
    if set(created.tokens) != set(offer.game.match.humans):
        raise m.NetworkError("The server gave invites for other seats than the game's.")
    own = None if offer.own_side is None else Invite(address, created.tokens[offer.own_side])
    bookmark = Bookmark(own.text, new.title) if own else None
    return Hosted(_invites(offer.own_side, created, address), bookmark, warnings)


def host_here(
    offer: GameOffer,
    listening: Listening,
    reached_at: str = "",
    options: str | None = None,
    afresh: bool = False,
) -> Hosted:
    """Raises HexfrontError. `reached_at` is the address that others use, if not this machine's.

    A command gives the `options` that the offer does not show, and so resumes its unfinished game.
    """
    server = own_server(listening)
    match, lobby = offer.game.match, server.lobby
    address = address_of(listening, server, reached_at)
    bots = {side: seat for side, seat in match.seats.items() if seat.from_file}
    label, game = "", None
    if options is not None:
        label = label_of(match.record(), offer.own_side, offer.clock, options)
        game = None if afresh else server.query(lambda tables: find_game(tables, label))
    if game:
        status = server.call(lobby.status(game))
        done = offer.own_side is not None or status.collected >= set(match.humans)
        game = None if status.over and done else game
    resumed, warnings = bool(game), list[str]()
    if game:
        created = server.call(lobby.resume(game, bots, offer.spectators))
    else:
        new, warnings = _new_game(offer)
        game, created = server.call(lobby.create(new, bots, label))
    own = None
    if offer.own_side is not None:
        invite = Invite(_own_address(listening, server, address), created.tokens[offer.own_side])
        own = Bookmark(invite.text, offer.game.title, listening, str(address), game)
    return Hosted(_invites(offer.own_side, created, address), own, warnings, game, resumed)


def host_again(bookmark: Bookmark) -> tuple[Bookmark, dict[int | None, Invite]]:
    """Serve a game that was hosted here. Raises HexfrontError.

    If its invites lack the server's present certificate, this gives new ones for the other seats.
    """
    assert bookmark.hosted
    server = own_server(bookmark.hosted)
    address = address_of(bookmark.hosted, server, bookmark.others_reach)
    if str(address) == bookmark.others_reach:
        return bookmark, {}
    token = Invite.find(bookmark.invite).token
    game, side, _ = server.call(server.lobby.invited(token))
    created = server.call(server.lobby.resume(game, {}, spectators=False))
    own = Invite(_own_address(bookmark.hosted, server, address), token)
    renewed = replace(bookmark, invite=own.text, others_reach=str(address))
    return renewed, _invites(side, created, address)


def start_serving(listening: Listening) -> Listening:
    """With the port that it got. Raises HexfrontError."""
    running = _SERVERS.get(listening.port)
    # One that listens everywhere serves this computer too, and stopping it would cut friends off.
    wider = replace(listening, host=EVERYWHERE) if listening.host == LOOPBACK else listening
    if running and running[0] in (listening, wider):
        return listening
    if running:
        _SERVERS.pop(listening.port)[1].close()
    key = Path(listening.certificate_key) if listening.certificate_key else None
    tls = server_tls(Path(listening.certificate), key) if listening.certificate else None
    listener = listen(listening.host, listening.port)
    listening = replace(listening, port=listener.getsockname()[1])
    server = RunningServer(listener, _store_path(listening.port), tls)
    _SERVERS[listening.port] = listening, server
    return listening


def own_server(listening: Listening) -> RunningServer:
    return _SERVERS[start_serving(listening).port][1]


def summary_of(bookmark: Bookmark) -> m.Summary:
    """It starts no server. Raises HexfrontError."""
    invite = Invite.find(bookmark.invite)
    if not bookmark.hosted:
        return peek(invite)
    if not (found := glance(_store_path(bookmark.hosted.port), hashed(invite.token))):
        raise m.NetworkError(GONE)
    status: GameStatus = m.decode(found[0], GameStatus)
    return status.summary(found[1])


def stop_serving() -> None:
    while _SERVERS:
        _SERVERS.popitem()[1][1].close()


def address_of(listening: Listening, server: RunningServer, reached_at: str = "") -> Address:
    """Where others reach the server, with its fingerprint if they need one. Raises WrongUsage."""
    if reached_at:
        address = Address.parse(reached_at, server.port, bool(listening.certificate))
    else:
        host = local_network_host() if listening.host in _WILDCARDS else listening.host
        address = Address(host, server.port, bool(listening.certificate))
    proxy = address.path or (address.secure and not address.fingerprint)
    return address if proxy or is_loopback(listening.host) else address.pinned(server.fingerprint)


def local_network_host() -> str:
    return next(iter(local_network_hosts()), None) or socket.gethostname()


def local_network_hosts() -> list[str]:
    """The likeliest first: that of the default route, which no virtual machine's adapter has.

    Then a home router's ranges come before those of containers and tunnels.
    """
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    usable = [
        ip
        for ip in dict.fromkeys(found)
        if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    routed = _routed_host() if usable[1:] else ""
    return sorted(usable, key=lambda ip: (ip != routed, ip[:8] != "192.168.", ip[:3] != "10."))


def _routed_host() -> str:
    """Connecting a datagram socket sends nothing: it only looks the route up."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_NOBODY)
        return str(probe.getsockname()[0])
    return ""


def _own_address(listening: Listening, server: RunningServer, others: Address) -> Address:
    """A given certificate is for the name that others use. Otherwise the short way is surer."""
    if listening.certificate:
        return others
    near = Address(_WILDCARDS.get(server.host, server.host), server.port)
    return near if is_loopback(listening.host) else near.pinned(server.fingerprint)


def _store_path(port: int) -> Path:
    """Invites name the port, so the games of a port are kept together."""
    return network_folder() / f"hosted-{port}.sqlite3"


def _new_game(offer: GameOffer) -> tuple[m.NewGame, list[str]]:
    game = offer.game
    save = Raw(encode_save(replace(game.match.record(), map_file="")))
    title = m.one_line(game.title, limits.TITLE_LENGTH)
    new = m.NewGame(save, title, offer.own_side, offer.clock, offer.spectators)
    try:
        new.art = Raw(encode_art(game.art)) if game.art else m.ABSENT
    except BadFile as error:
        return new, [f"The map is drawn with the game's own pictures. Its {error}."]
    return new, []


def _invites(own: int | None, created: m.Created, address: Address) -> dict[int | None, Invite]:
    tokens: dict[int | None, str] = {s: t for s, t in created.tokens.items() if s != own}
    if created.spectators:
        tokens[None] = created.spectators
    return {side: Invite(address, token) for side, token in tokens.items()}

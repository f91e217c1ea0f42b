"""`hexfront host`: offer a game to people at other machines."""

import logging
import secrets
import sys
from pathlib import Path
from time import monotonic, sleep
from typing import Annotated

import typer

from hexfront.cli import network
from hexfront.cli.opening import open_match
from hexfront.cli.options import File, Json, Rules
from hexfront.cli.terminal import complain, say, say_json
from hexfront.errors import BadFile, WrongUsage
from hexfront.local.game import Game
from hexfront.local.saving import AutosaveFile, Saver
from hexfront.net import hosting
from hexfront.net.client.bookmarks import Listening, keep_bookmark
from hexfront.net.hosting import REMOTE, GameOffer, Hosted
from hexfront.net.invites import DEFAULT_PORT, Address, is_loopback
from hexfront.net.server.running import LOOPBACK, RunningServer
from hexfront.players.seat import HUMAN
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.session.record import MatchRecord
from hexfront.text.names import side_title
from hexfront.ui.kit.display import use_display
from hexfront.ui.launch import run

_LINGER_SECONDS = 60
"""How long a finished game waits for a player who has yet to fetch its replay."""


def command(
    file: File,
    players: Annotated[
        str,
        typer.Option(
            "--players", metavar="A,B", help="As for play, with remote for each friend's seat."
        ),
    ] = f"{HUMAN},{REMOTE}",
    rules: Rules = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="A secret one if not given.")
    ] = None,
    clock: Annotated[
        str | None, typer.Option("--clock", metavar="TIME", help="For each turn: 90s, 5m or 2d.")
    ] = None,
    name: network.Name = "",
    spectators: Annotated[
        bool, typer.Option("--spectators", help="Also give an invite for spectators.")
    ] = False,
    port: network.Port = DEFAULT_PORT,
    listen: network.Listen = LOOPBACK,
    address: Annotated[
        str | None,
        typer.Option("--address", metavar="HOST[:PORT]", help="Where friends reach this machine."),
    ] = None,
    certificate: network.Certificate = None,
    certificate_key: network.CertificateKey = None,
    new: Annotated[
        bool, typer.Option("--new", help="Do not resume this command's unfinished game.")
    ] = False,
    server: Annotated[
        str | None,
        typer.Option(
            "--server", metavar="ADDRESS", help="Create it there, with the key in HEXFRONT_KEY."
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Host a battle, and print an invite for each remote seat."""
    network.require_certificate(certificate, certificate_key)
    if server and (address or certificate or (listen, port) != (LOOPBACK, DEFAULT_PORT)):
        raise WrongUsage("with --server nothing listens here, so leave out the options for that")
    if server and not network.given_key():
        raise WrongUsage(f"--server needs that server's key in {network.KEY_VARIABLE}")
    seconds = 0 if clock is None else network.parse_clock(clock)
    game, own_side = _open(file, players, rules, secrets.randbits(62) if seed is None else seed)
    offer = GameOffer(game, own_side, seconds, spectators)
    if own_side is not None:
        use_display()  # before there is a game that nobody could open
    network.prepare_to_serve(logging.WARNING)
    try:
        if server:
            hosted = hosting.host_at(offer, Address.parse(server), network.given_key())
        else:
            files = (
                str(path.absolute()) if path else "" for path in (certificate, certificate_key)
            )
            listening = hosting.start_serving(Listening(listen, port, *files))
            hosted = hosting.host_here(offer, listening, address or "", _options(game, seed), new)
        _announce(hosted, json, alone=not (server or address) and is_loopback(listen))
        if own := hosted.own:
            keep_bookmark(own)
            run(lambda window: window.show_joining(own, name, hosted.invites))
        elif not server:
            record = _wait_for_end(hosting.own_server(listening), hosted.game)
            network.report_end(record, _keep(record, game.title), json)
    finally:
        hosting.stop_serving()


def _open(file: str, players: str, rules: str | None, seed: int) -> tuple[Game, int | None]:
    """The game, and the side of the person at this machine."""
    names = [name.strip() for name in players.split(",")]
    seated = [HUMAN if name.lower() == REMOTE else name for name in names]
    opened = open_match(file, ",".join(seated), rules, seed)
    sides = opened.match.state.scenario.sides
    by_side = dict(zip(sides, names + names[-1:] * len(sides), strict=False))
    own = [side for side in opened.match.humans if by_side[side].lower() != REMOTE]
    if len(own) == len(opened.match.humans):
        raise WrongUsage(f"--players needs a {REMOTE} seat, as in {HUMAN},{REMOTE}")
    if len(own) > 1:
        raise WrongUsage(f"a window holds one seat of a network game; make the others {REMOTE}")
    return Game.of(opened.match, opened.reading), next(iter(own), None)


def _options(game: Game, seed: int | None) -> str:
    """What tells two commands apart whose map, players and clock are the same."""
    files = [(seat.source, seat.settings_file) for _, seat in sorted(game.match.seats.items())]
    return repr((seed, files))


def _announce(hosted: Hosted, json: bool, alone: bool) -> None:
    seats = {side: each.text for side, each in hosted.invites.items() if side is not None}
    watch = {"spectators": hosted.invites[None].text} if None in hosted.invites else {}
    if json:
        say_json({"invites": {SIDE_NAMES[side]: text for side, text in seats.items()}, **watch})
    else:
        for side, invite in hosted.invites.items():
            say(f"{'Spectators' if side is None else side_title(side)}: {invite.text}")
        say("Send each friend their invite. Whoever has one can play its seat.")
        if alone:
            say("Only this computer can join. --listen 0.0.0.0 lets the local network in.")
    sys.stdout.flush()
    if hosted.resumed:
        complain("This resumes an unfinished game, whose invites still work. --new starts another.")
    for warning in hosted.warnings:
        complain(warning)


def _wait_for_end(server: RunningServer, game: int) -> MatchRecord:
    """And until the players have left, since they may want a rematch."""
    left_alone = monotonic()
    while True:
        record, collected = server.call(server.lobby.deserted_end(game))
        if record is None:
            left_alone = monotonic()
        elif collected or monotonic() > left_alone + _LINGER_SECONDS:
            server.query(lambda tables: tables.keep_label(game, ""))
            return record
        sleep(0.2)


def _keep(record: MatchRecord, title: str) -> Path | None:
    try:
        return Saver().autosave(AutosaveFile(), f"Hosted - {title}", record).result()
    except BadFile as error:
        complain(f"The replay could not be saved: {error}")
        return None

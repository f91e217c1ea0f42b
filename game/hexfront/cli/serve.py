"""`hexfront serve`: keep many games, for turns that are taken days apart."""

import logging
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from hexfront.cli import network
from hexfront.cli.options import Json
from hexfront.cli.terminal import say, say_json
from hexfront.errors import WrongUsage
from hexfront.net import limits
from hexfront.net.client.bookmarks import Listening, network_folder
from hexfront.net.hosting import address_of
from hexfront.net.invites import DEFAULT_PORT, hashed, new_token
from hexfront.net.server import running
from hexfront.net.server.certificate import server_tls
from hexfront.net.server.store import Tables

_SHORTEST_KEY, _LONGEST_KEY = 20, 200


def command(
    port: network.Port = DEFAULT_PORT,
    listen: network.Listen = running.LOOPBACK,
    certificate: network.Certificate = None,
    certificate_key: network.CertificateKey = None,
    store: Annotated[
        Path | None,
        typer.Option("--store", metavar="FILE", help="The SQLite file that keeps the games."),
    ] = None,
    most_games: Annotated[
        int, typer.Option("--most-games", metavar="N", min=1, help="How many it keeps at once.")
    ] = limits.GAMES,
    new_key: Annotated[
        bool, typer.Option("--new-key", help="Replace the key that creating a game needs.")
    ] = False,
    json: Json = False,
) -> None:
    """Run a server for many games, until it is stopped."""
    network.require_certificate(certificate, certificate_key)
    given = network.given_key()
    if given and (new_key or not _SHORTEST_KEY <= len(given) <= _LONGEST_KEY):
        raise WrongUsage(
            f"a key in {network.KEY_VARIABLE} needs {_SHORTEST_KEY} to {_LONGEST_KEY} random "
            "characters, and no --new-key"
        )
    tls = server_tls(certificate, certificate_key) if certificate else None
    path = store or network_folder() / "server.sqlite3"
    network.prepare_to_serve(logging.INFO)
    server = running.RunningServer(running.listen(listen, port), path, tls, most_games)
    with closing(server):
        made = None if given or (server.query(Tables.key_hash) and not new_key) else new_token()
        if key := given or made:
            server.query(lambda tables: tables.keep_key_hash(hashed(key)))
        server.admission.key_hash = server.query(Tables.key_hash)
        address = address_of(Listening(listen, server.port, str(certificate or "")), server)
        if json:
            say_json({"address": str(address), "key": made, "store": str(path)})
        else:
            say(f"Serving at {address}. The games are kept in {path}")
            if made:
                say(f"Creating a game needs this key, which is not shown again: {made}")
        sys.stdout.flush()
        server.wait()

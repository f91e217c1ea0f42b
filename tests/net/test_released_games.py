"""Network games that release 0.1 kept while it served a local network, in clear.

In each, red has had one turn. `serve` was killed, so its games are still in SQLite's log.
"""

import json
import socket
from contextlib import closing

from hexfront.cli import host
from hexfront.net import hosting
from hexfront.net.client.bookmarks import list_bookmarks
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.client.server_requests import peek
from hexfront.net.invites import Invite, hashed
from hexfront.net.server.store import Tables
from hexfront.rules.commands import EndTurn
from tests.net.support import Network, give, until
from tests.support import DATA, hexfront, unit_at

RELEASE = DATA / "release-0.1"
INVITES = json.loads((RELEASE / "network-invites.json").read_text())


def released_folder(home):
    """Copies the release's folder `network` there, with its addresses moved to a free port here."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    (home / "network").mkdir()
    for path in (RELEASE / "network").iterdir():
        data = path.read_bytes()
        if path.suffix == ".json":
            data = data.replace(b"192.168.7.2", b"127.0.0.1").replace(b"8431", port.encode())
        (home / "network" / path.name.replace("8431", port)).write_bytes(data)
    return port


def renewed(invite, address):
    """As the changelog says: the server's new address, a slash and the invite's last 32 digits."""
    return Invite.find(f"{address}/{invite[-32:]}")


def test_a_servers_game_goes_on_by_its_new_address_and_the_old_tokens(afar, home):
    released_folder(home)
    old = INVITES["serve"]
    with Network(home / "network" / "server.sqlite3") as network:
        assert network.server.query(Tables.key_hash) == hashed(old["key"])
        red, blue = (network.join(renewed(old[side], network.address)) for side in ("red", "blue"))
        assert unit_at(red.view, 2, 0) and red.chat[0].text == "your move soon"
        give(blue, EndTurn())
        until(lambda: red.view.round == 2, red)
        # Blue lets spectators watch, but nothing says who made the old invite.
        assert network.join(renewed(old["spectators"], network.address)).blind
        assert network.join(network.spectator_of(blue)).viewer == 1


def test_the_same_host_command_resumes_its_game_and_prints_a_new_invite(afar, home, monkeypatch):
    port, rounds = released_folder(home), []

    def look_and_stop(server, game):
        token = INVITES["host"]["red"][-32:]
        rounds.append(server.call(server.lobby.status(game)).round)
        assert server.call(server.lobby.invited(token)).game == 1
        raise SystemExit

    def run(*options):
        listening = "--listen", "0.0.0.0", "--port", port
        return hexfront("host", DATA / "maps" / "duel-1.tmx", *listening, *options, "--json")

    monkeypatch.setattr(host, "_wait_for_end", look_and_stop)
    monkeypatch.setattr(host.network, "prepare_to_serve", lambda level: None)
    same = "--players", "remote,wedge", "--clock", "30d"
    runs = [run(*same[:2]), run(*same), run(*same), run(*same[:2]), run(*same[:2], "--seed", 1)]
    assert ["resumes" in each.stderr for each in runs] == [False, True, True, True, False]
    assert rounds == [1, 2, 2, 1, 1]
    hosting.start_serving(next(each.hosted for each in list_bookmarks() if each.hosted))
    assert peek(Invite.find(json.loads(runs[1].stdout)["invites"]["red"])).round == 2


def test_a_game_from_the_window_is_listed_and_its_invites_are_renewed_once(afar, home):
    released_folder(home)
    (bookmark,) = (each for each in list_bookmarks() if each.hosted)
    assert hosting.summary_of(bookmark).mover == "Bo"
    bookmark, invites = hosting.host_again(bookmark)
    assert hosting.host_again(bookmark) == (bookmark, {}) and list(invites) == [1]
    with closing(RemoteClient(invites[1])) as blue:
        until(lambda: blue.ready, blue)
        give(blue, EndTurn())
    assert peek(Invite.find(bookmark.invite)).yours

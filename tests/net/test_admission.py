"""Who is let in, and the limits on what they may do."""

import json
import shutil
import socket
import subprocess
from dataclasses import replace

import pytest
from msgspec import Raw
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from hexfront.errors import WrongUsage
from hexfront.net import limits
from hexfront.net import messages as m
from hexfront.net.client.server_requests import create_game, peek
from hexfront.net.hosting import GameOffer, host_at
from hexfront.net.invites import Address, Invite
from hexfront.net.server.certificate import server_tls
from hexfront.net.server.running import LOOPBACK
from hexfront.rules.commands import EndTurn
from hexfront.storage.saves.files import encode_save
from tests.net.support import KEY, OPEN, PATIENCE, Network, game_of, give, until

TOKEN = "0123456789abcdef" * 2
INVITE = f"hexfront://example.org:8431/{TOKEN}"


@pytest.mark.parametrize(
    "text",
    [INVITE, f' "{INVITE}"\r\n', f"Join me: <{INVITE}>.", INVITE.upper(), f"\ufeff{INVITE}/"],
)
def test_an_invite_is_found_in_whatever_was_pasted(text):
    assert Invite.find(text) == Invite(Address("example.org", 8431), TOKEN)


@pytest.mark.parametrize(
    "text",
    [
        "",
        INVITE[:-1],
        INVITE + "0",
        TOKEN,
        INVITE.replace("8431", "99999"),
        INVITE.replace(".", ".."),
        INVITE.replace("://", f"s://{TOKEN}@"),
    ],
)
def test_a_broken_invite_is_refused_and_not_repeated(text):
    with pytest.raises(WrongUsage) as error:
        Invite.find(text)
    assert TOKEN[:20] not in str(error.value)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("example.org", "wss://example.org:8431"),
        ("localhost:9", "ws://localhost:9"),
        ("http://example.org/play", "ws://example.org:80/play"),
        (f"{TOKEN * 2}@127.0.0.1", "wss://127.0.0.1:8431"),
        ("https://example.org/play/", "wss://example.org:443/play"),
        ("hexfronts://[::1]:9", "wss://[::1]:9"),
    ],
)
def test_an_address_survives_an_invite(text, url):
    address = Address.parse(text)
    assert Invite.find(Invite(address, TOKEN).text).address == address and address.url == url


def test_a_wrong_token_or_key_gets_nothing(network):
    guess = network.join(replace(network.host()[0], token=TOKEN))
    assert guess.lost and "opens no game" in guess.problem and guess.scenario is None
    for key_hash, key in ((network.server.admission.key_hash, "a guess"), ("", "")):
        network.server.admission.key_hash = key_hash
        with pytest.raises(m.NetworkError, match="not this server's key"):
            host_at(GameOffer(game_of(OPEN), None), network.address, key)


@pytest.mark.parametrize(
    ("protocol", "release", "who"),
    [
        (m.PROTOCOL - 1, [9, 9], "You must"),
        (m.PROTOCOL, [0, 0], "You must"),
        (m.PROTOCOL + 1, [0, 0], "The host"),
        (m.PROTOCOL, [99, 0], "The host"),
    ],
)
def test_a_mismatch_of_versions_says_who_must_update(network, protocol, release, who):
    greeting = {"type": "of another time", "protocol": protocol, "release": release}
    assert who in network.peer().ask(greeting)["text"]


def test_a_game_that_names_a_file_of_code_is_refused_and_the_file_is_not_run(network, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    save = json.loads(encode_save(game_of(OPEN).match.record()))
    del save["checksum"]
    for from_file in (True, False):
        save["players"]["blue"] |= {"name": str(bot), "from_file": from_file}
        with pytest.raises(m.NetworkError, match="cannot seat"):
            create_game(network.address, KEY, m.NewGame(Raw(json.dumps(save)), "Trap"))
    assert not (tmp_path / "ran").exists() and network.stored() is None


def test_a_large_message_closes_the_connection(network):
    for peer in (network.peer(), network.peer(network.host()[0])):
        assert peer.ask(" " * (limits.REQUEST_BYTES + 1)) == {"type": "closed", "code": 1009}


def test_too_many_messages_close_the_connection_and_too_much_chat_is_declined(network, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 20)
    monkeypatch.setattr(limits, "REMARKS_A_SECOND", 0)
    red = network.peer(network.host()[0])
    for _ in range(21):
        red.send(m.Say("again"))
    assert "messages a second" in red.expect("refused")["text"]
    assert len(network.stored().chat) == limits.REMARKS_AT_ONCE


def test_games_spectators_and_connections_have_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SPECTATORS", 1)
    with Network(tmp_path / "small.sqlite3", most_games=1) as network:
        invites = network.host()
        with pytest.raises(m.NetworkError, match="limit of 1 games"):
            network.host()
        assert network.join(invites[None]).ready
        assert "limit of 1 spectators" in network.join(invites[None]).problem
        monkeypatch.setattr(limits, "CONNECTIONS", 1)
        with pytest.raises(m.NetworkError, match="is full"):
            peek(invites[0])


@pytest.mark.parametrize("start", [b"", b"\x16", b"GET /"], ids=["nothing", "TLS", "HTTP"])
def test_strangers_who_fall_silent_lock_out_no_player_at_their_address(
    afar, network, monkeypatch, start
):
    monkeypatch.setattr(limits, "CONNECTIONS", 4)
    monkeypatch.setattr(limits, "STRANGERS_WHEN_FULL", 2)
    monkeypatch.setattr(limits, "GREETING_SECONDS", PATIENCE)
    invites, gateway, silent = network.host(), network.server.gateway, []
    red = network.join(invites[0])
    until(lambda: len(gateway.connections) == 1)
    for _ in range(70):
        silent.append(network.enter_context(socket.create_connection((LOOPBACK, network.port))))
        silent[-1].send(start)
    blue = network.peer(invites[1])
    give(red, EndTurn())
    assert blue.expect("changed") and len(gateway.connections) <= 4


def test_a_silent_stranger_is_sent_away_in_time(network, monkeypatch):
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.1)
    with socket.create_connection((LOOPBACK, network.port), PATIENCE) as silent:
        assert silent.recv(1) == b""
    assert network.peer().expect("refused", "closed")
    until(lambda: not network.server.gateway.connections)


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(network, monkeypatch):
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 20_000)
    invites = network.host(players="human,idle")
    red, place = network.join(invites[0]), (network.address.host, network.address.port)
    narrow = network.enter_context(socket.socket())
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    narrow.connect(place)
    options = {"compression": None, "max_queue": 1, "close_timeout": 0}
    deaf = network.enter_context(connect(network.address.url, sock=narrow, **options))
    deaf.send(m.encode(m.Join(m.PROTOCOL, m.release(), invites[None].token)))
    until(lambda: red.table.spectators, red)
    for connection in list(network.server.gateway.connections):
        if connection.remote_address == narrow.getsockname():
            ours = connection.transport.get_extra_info("socket")
            ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
    while red.table.spectators:
        assert red.view.round < 200
        give(red, EndTurn())
        until(lambda: red.view.to_move == 0, red)


def test_a_web_page_cannot_connect(network):
    with pytest.raises(InvalidStatus, match="403"):
        connect(network.address.url, origin="https://example.org", proxy=None, legacy=True)


@pytest.mark.skipif(not shutil.which("openssl"), reason="It needs openssl for a certificate.")
def test_tls_works_only_with_a_certificate_that_the_client_trusts(tmp_path, monkeypatch):
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*make.split(), *files], check=True, capture_output=True)
    with Network(tmp_path / "tls.sqlite3", tls=server_tls(certificate, key)) as network:
        with pytest.raises(m.NetworkError, match="not to be trusted"):
            network.host()
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        red, _ = network.players()
        give(red, EndTurn())
        assert not network.peer().connection.socket.session.has_ticket
        assert red.view.to_move == 1 and red.invite.text.startswith("hexfronts://")

"""Off this computer nothing travels in clear, and an invite opens only its own server."""

import socket
from contextlib import suppress
from dataclasses import replace
from threading import Thread

import pytest

from hexfront.net import hosting
from hexfront.net import messages as m
from hexfront.net.client.bookmarks import Bookmark, Listening, keep_bookmark, list_bookmarks
from hexfront.net.client.server_requests import peek
from hexfront.net.hosting import GameOffer, host_at
from hexfront.net.invites import Address, Invite, is_loopback
from hexfront.net.server import gateway
from hexfront.net.server.admission import Admission
from hexfront.net.server.running import EVERYWHERE, LOOPBACK
from hexfront.rules.commands import EndTurn
from tests.net.support import KEY, OPEN, Network, game_of, give, until


def test_only_this_computers_addresses_are_loopback():
    assert all(map(is_loopback, ["127.0.0.1", "127.8.0.1", "::1", "LocalHost"]))
    assert not any(map(is_loopback, ["", "0.0.0.0", "::", "192.168.0.2", "127.0.0.1.example.org"]))


def test_a_server_on_loopback_needs_no_certificate(network):
    assert network.host()[0].text.startswith("hexfront://127.0.0.1:")


def test_a_server_that_others_can_reach_encrypts_and_keeps_its_certificate(afar, network):
    red, blue = network.players()
    assert red.invite.text.startswith(f"hexfronts://{network.server.fingerprint}@127.0.0.1:")
    network.restart()
    give(red, EndTurn())
    until(lambda: blue.view.to_move == 1, blue)
    assert hosting.summary_of(Bookmark(network.spectator_of(red).text)).round == 1


def test_no_token_or_key_can_be_read_on_the_way(afar, network):
    overheard = []

    def pass_on(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                overheard.append(data)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def relay():
        ends = listener.accept()[0], socket.create_connection((LOOPBACK, network.port))
        for end in ends:
            network.enter_context(end)
        Thread(target=pass_on, args=ends, daemon=True).start()
        pass_on(*reversed(ends))

    listener = network.enter_context(socket.create_server((LOOPBACK, 0)))
    Thread(target=relay, daemon=True).start()
    through = replace(network.address, port=listener.getsockname()[1])
    assert host_at(GameOffer(game_of(OPEN), None), through, KEY).invites[0].address == through
    assert overheard[0][:1] == b"\x16" and b"HTTP/1.1" not in b"".join(overheard)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"fingerprint": "0" * 64}, "does not have the certificate"),
        ({"fingerprint": ""}, "with the fingerprint"),
        ({"fingerprint": "", "secure": False}, "takes only encrypted connections"),
    ],
    ids=["another fingerprint", "no fingerprint", "no TLS"],
)
def test_nothing_is_sent_by_an_address_that_does_not_fit(
    afar, tmp_path, monkeypatch, change, cause
):
    greeted, greet = [], Admission._greet
    monkeypatch.setattr(Admission, "_greet", lambda *given: greeted.append(1) or greet(*given))
    with Network(tmp_path / "games.sqlite3") as network:
        address = replace(network.address, **change)
        invite = replace(network.host()[0], address=address)
        client = network.join(invite)
        assert client.lost and cause in client.problem
        with pytest.raises(m.NetworkError, match=cause):
            hosting.summary_of(Bookmark(invite.text))
        with pytest.raises(m.NetworkError, match=cause):
            host_at(GameOffer(game_of(OPEN), None), address, KEY)
    assert len(greeted) == 1


def test_this_computer_needs_no_tls_and_a_game_for_it_cuts_no_friend_off(afar, monkeypatch):
    monkeypatch.setattr(gateway, "is_loopback", is_loopback)
    wide = hosting.start_serving(Listening(EVERYWHERE, 0))
    server = hosting.own_server(wide)
    far = hosting.host_here(GameOffer(game_of(OPEN), 0), wide).invites[1]
    near = hosting.host_here(GameOffer(game_of(OPEN), 0), Listening(LOOPBACK, wide.port)).invites[1]
    assert far.address.fingerprint and not near.address.secure
    assert peek(far) == peek(near) and hosting.own_server(wide) is server


@pytest.mark.parametrize(
    ("host", "typed", "shown"),
    [
        (EVERYWHERE, "example.org", "hexfronts://PIN@example.org:PORT"),
        (EVERYWHERE, "hexfront://example.org:9", "hexfronts://PIN@example.org:9"),
        (EVERYWHERE, "https://example.org/play", "hexfronts://example.org:443/play"),
        (LOOPBACK, "https://example.org/play", "hexfronts://example.org:443/play"),
        (LOOPBACK, "http://example.org", "hexfront://example.org:80"),
    ],
)
def test_an_address_gets_the_fingerprint_unless_it_is_a_proxys(afar, network, host, typed, shown):
    address = hosting.address_of(Listening(host, network.port), network.server, typed)
    pin, port = network.server.fingerprint, str(network.port)
    assert str(address) == shown.replace("PIN", pin).replace("PORT", port)


def test_a_renewed_invite_replaces_the_old_one_in_the_list():
    old, other = (Invite(Address(LOOPBACK, 1), digit * 32) for digit in "12")
    new = replace(old, address=old.address.pinned("a" * 64))
    for invite in (old, other, new):
        keep_bookmark(Bookmark(invite.text))
    assert {each.invite for each in list_bookmarks()} == {other.text, new.text}

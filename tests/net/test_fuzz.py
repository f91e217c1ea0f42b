"""Damaged messages, in each direction, give no traceback and change no game."""

import json
from contextlib import closing, suppress
from random import Random
from threading import Thread

import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from hexfront.authoring.maps import MapArt, PlacedImage
from hexfront.authoring.tiled.geometry import Geometry
from hexfront.local.game import Game
from hexfront.net import limits
from hexfront.net import messages as m
from hexfront.net.art_wire import decode_art, encode_art
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.hosting import GameOffer, _new_game, host_at
from hexfront.net.invites import Address, Invite
from hexfront.rules.commands import Build, EndTurn, Order
from hexfront.text.events import describe
from tests.net.support import FOGGED, KEY, game_of, move, until
from tests.support import position

ODD = [None, True, -1, 0, 3, 7, 10**30, 1e308, 0.5, "", "red", "\ud800", "x" * 400, [], [[]], {}]


def damaged(text, dice):
    """With one value replaced or taken out, or else with its bytes spoilt."""
    if dice.random() < 0.15:
        data, at = text.encode(), dice.randrange(len(text))
        return dice.choice([data[:at], data[:at] + dice.randbytes(2) + data[at:], b"[" * 3000])
    root = node = json.loads(text)
    while True:
        key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (node[key] and isinstance(node[key], dict | list) and dice.random() < 0.85):
            break
        node = node[key]
    if dice.random() < 0.2:
        del node[key]
    else:
        node[key] = dice.choice(ODD)
    return json.dumps(root)


def game_with_art():
    game = game_of(FOGGED)
    red, blue = (Image.new("RGBA", (2, 2), colour) for colour in ("red", "blue"))
    placed = PlacedImage(red, 1, 1, 8, 8, 0, 1, (0, 0), ((red, 100), (blue, 300)))
    geometry = Geometry(game.match.state.board.layout, 8, 8, 4)
    return Game(game.match, MapArt(geometry, [placed], {(0, 0): blue}))


def test_undamaged_art_keeps_its_frames_and_grounds():
    game = game_with_art()
    assert decode_art(encode_art(game.art), game.match.state.board) == game.art


@pytest.mark.slow
def test_no_damaged_request_changes_a_game(network, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 10**6)
    invites, dice, state = network.host(FOGGED), Random(0), position(FOGGED)
    far = state.board.cell((18, 0))
    # No one change makes any of these legal.
    orders = [Order(0, far, "attack", far), Order(0, far, "unload", None, ((4, far),))]
    requests = [m.Play(1, 1, each) for each in (*orders, Build(far, "tank", far))]
    requests += [m.Say("hello"), m.Vote("rematch", True), m.AskInvite(1), m.Rename("Ann")]
    before, red, answers = network.stored(), None, set()
    for _ in range(250):
        red = red or network.peer(invites[0])
        red.send(damaged(m.encode(dice.choice(requests)).decode(), dice))
        with suppress(ConnectionClosed):
            red.send(m.Surrender(99))
        while (answer := red.expect("declined", "refused", "closed")).get("serial") != 99:
            answers.add(answer["type"])
            if answer["type"] != "declined":
                red = red.close()
                break
    after = network.stored()
    assert (after.save, after.present, after.steps) == (before.save, None, [])
    assert {"declined", "refused"} <= answers
    assert network.peer(invites[0]).ask(m.Play(1, 1, EndTurn()))["type"] == "stored"


def test_a_damaged_greeting_or_new_game_is_answered(network):
    dice, token = Random(1), network.host()[0].token
    greeting = m.encode(m.Join(m.PROTOCOL, m.release(), token, "Ann")).decode()
    new = json.loads(m.encode(_new_game(GameOffer(game_with_art(), 0))[0]))
    del new["save"]["checksum"]
    for _ in range(60):
        with network.peer() as peer:
            peer.send(damaged(greeting, dice))
            peer.expect("welcome", "refused")
        with network.peer() as peer:
            peer.send(m.Create(m.PROTOCOL, m.release(), KEY))
            peer.expect("proceed")
            peer.send(damaged(json.dumps(new), dice))
            assert not peer.expect("created", "refused").get("retry")


def transcript(network):
    """What red is sent in a short game that has every sort of message."""
    invites = host_at(GameOffer(game_with_art(), None), network.address, KEY).invites
    red, blue = network.peer(invites[0]), network.peer(invites[1])
    red.ask(m.Play(1, 1, EndTurn()))
    blue.ask(m.Play(1, 1, EndTurn()))
    red = network.peer(invites[0])
    red.send(m.Say("hello"))
    red.ask(m.AskInvite(None))
    red.ask(m.Play(2, 2, move(position(FOGGED), 0, 2)))
    red.send(m.Vote("debug", True))
    blue.send(m.Vote("debug", True))
    red.expect("position")
    red.ask(m.Play(3, 2, EndTurn()))
    red.ask(m.Play(4, 2, EndTurn()))
    red.ask(m.Surrender(4))
    messages = [json.loads(each) for each in red.heard]
    for message in messages:
        message.get("save", {}).pop("checksum", None)
    return [json.dumps(each) for each in messages]


@pytest.fixture
def liar():
    """Gives an invite to a server of our own that sends these messages, whatever it is told."""
    scripts = {}

    def attend(connection):
        with suppress(ConnectionClosed):
            for message in scripts[json.loads(connection.recv())["token"]]:
                connection.send(message)
            connection.send(m.encode(m.Refused("That is all.")))
            for _ in connection:
                pass

    def invite(messages):
        token = f"{len(scripts):032x}"
        scripts[token] = messages
        return Invite(Address(*server.socket.getsockname()), token)

    with serve(attend, "127.0.0.1", 0, logger=m.library_log()) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield invite


def last_words(invite):
    with closing(RemoteClient(invite)) as client:
        until(lambda: client.lost, client)
        if client.ready:
            assert set(client.players) == set(client.view.scenario.sides)
            assert bool(client.view.outcome) == bool(client.finished_game)
            for event in client.recent_events():
                describe(event, client.view)
        return client.problem


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.slow
def test_a_client_takes_a_damaged_or_misplaced_report_or_says_why_not(network, liar):
    script, dice, endings = transcript(network), Random(2), []
    assert last_words(liar(script)) == "That is all."
    for _ in range(150):
        changed, at = list(script), dice.randrange(len(script))
        changed[at] = dice.choice(script) if dice.random() < 0.2 else damaged(script[at], dice)
        endings.append(last_words(liar(changed)))
    assert {each.partition(":")[0] for each in endings} == {
        "That is all.",
        "The server sent something that cannot be used",
    }


def test_a_server_cannot_choose_where_the_replay_goes_or_name_a_local_file(network, liar, home):
    script = [json.loads(each) for each in transcript(network)]
    script[0]["title"] = "../../outside\x1b[2J"
    next(each for each in reversed(script) if "save" in each)["save"]["map_file"] = "/a/map.tmx"
    assert last_words(liar([json.dumps(each) for each in script])) == "That is all."
    (written,) = (path for path in home.rglob("*") if path.is_file())
    assert written.parent == home / "saves" and "map.tmx" not in written.read_text()

"""A real server on loopback, and two ways to talk to it: as our client does, and by hand."""

import json
from contextlib import ExitStack, closing
from time import monotonic, sleep

from websockets.exceptions import ConnectionClosed

from hexfront.local.game import Game
from hexfront.net import messages as m
from hexfront.net.client.link import connected
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.hosting import GameOffer, host_at
from hexfront.net.invites import Address, hashed
from hexfront.net.server.running import LOOPBACK, RunningServer, listen
from hexfront.players.seat import Seat
from hexfront.rules.commands import Order
from hexfront.session.match import Match
from tests.support import position, unit_at

KEY = "the key of the test server"
PATIENCE = 60
OPEN = """
    ....................
    red tank 0,0
    blue tank 19,0
"""
FOGGED = OPEN + "set fog=true\n"


def until(condition, *clients):
    """The clients listen meanwhile, and take every update."""
    deadline = monotonic() + PATIENCE
    while True:
        for client in clients:
            client.poll()
            while client.ready and client.next_update():
                pass
        if condition():
            return
        assert monotonic() < deadline, ["It never came about", *(c.problem for c in clients)]
        sleep(0.003)


def give(client, command):
    until(lambda: True, client)
    client.send(command)
    until(lambda: not client.pending, client)


def move(view, column, to):
    return Order(unit_at(view, column, 0).id, view.board.cell((to, 0)))


def game_of(state, players="human,human"):
    state = position(state) if isinstance(state, str) else state
    names = players.split(",")
    names += names[-1:] * 4
    return Game(Match(state, dict(zip(state.scenario.sides, map(Seat, names), strict=False))))


class Network(ExitStack):
    def __init__(self, store, **options):
        super().__init__()
        self.store, self._options, self.address = store, options, Address(LOOPBACK, 0)
        self.start()
        self.callback(lambda: self.server.close())

    def start(self):
        self.server = RunningServer(
            listen(LOOPBACK, self.address.port), self.store, **self._options
        )
        self.server.admission.key_hash, self.port = hashed(KEY), self.server.port
        address = Address(LOOPBACK, self.port, "tls" in self._options)
        self.address = address.pinned(self.server.fingerprint)

    def restart(self):
        self.server.close()
        self.start()

    def host(self, state=OPEN, players="human,human", clock=0):
        """The invites, by side. None is the spectators'."""
        offer = GameOffer(game_of(state, players), None, clock, spectators=True)
        return host_at(offer, self.address, KEY).invites

    def join(self, invite, name=""):
        """It has yet to take any update."""
        client = self.enter_context(closing(RemoteClient(invite, name)))
        until(lambda: client.poll() and (client.ready or client.blind or client.lost))
        return client

    def players(self, *arguments, **options):
        invites = self.host(*arguments, **options)
        return [self.join(invites[side]) for side in invites if side is not None]

    def spectator_of(self, player):
        """An invite for spectators that this player asked for."""
        player.ask_invite(None)
        until(lambda: None in player.invites, player)
        return player.invites[None]

    def peer(self, invite=None):
        return self.enter_context(Peer(self.address, invite))

    def stored(self, game=1):
        return self.server.query(lambda tables: tables.game(game))


class Peer(ExitStack):
    """Sends whatever it is given, and keeps every byte that it gets."""

    def __init__(self, address, invite=None):
        super().__init__()
        self.connection, self.heard = self.enter_context(connected(address)), []
        if invite:
            self.send(m.Join(m.PROTOCOL, m.release(), invite.token))
            self.expect("table")

    def send(self, message):
        data = m.encode(message) if isinstance(message, m.Message) else message
        self.connection.send(json.dumps(data) if isinstance(data, dict) else data)

    def expect(self, *kinds):
        """The next message of one of these kinds. Kind "closed" stands for the connection's end."""
        while True:
            try:
                self.heard.append(self.connection.recv(PATIENCE))
            except ConnectionClosed as error:
                assert "closed" in kinds, self.heard[-1:]
                return {"type": "closed", "code": error.rcvd and error.rcvd.code}
            if (message := json.loads(self.heard[-1]))["type"] in kinds:
                return message

    def ask(self, message):
        self.send(message)
        return self.expect("stored", "declined", "refused", "invited", "closed")

    def drain(self):
        """Read all that has been sent so far: a spectator's or an old command changes nothing."""
        self.ask(m.Surrender(10**9))

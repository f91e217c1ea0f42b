"""A bot on this machine plays a seat on a server, as a person would."""

from time import sleep

from hexfront.errors import WrongUsage
from hexfront.net import limits
from hexfront.net.client.received_game import follow
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.messages import NetworkError
from hexfront.players.guard import BotFault
from hexfront.players.protocol import Player, View
from hexfront.players.wording import describe_command
from hexfront.rules.events import Ambushed, Detonated, Event, TurnBegan
from hexfront.session.bot_thread import get_ready, think
from hexfront.session.match import player_seed
from hexfront.session.record import MatchRecord

_WAIT_SECONDS = 0.2


class BotSeat:
    """A bot that plays a seat through a `RemoteClient`."""

    def __init__(self, client: RemoteClient, bot: Player, seed: int) -> None:
        self._client, self._bot, self._seed = client, bot, seed
        self._memory: object = None
        self._news: list[Event] = []
        # Well inside the server's limit, since messages may reach it in a bunch.
        self._pace = limits.Allowance(0.9 * limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE // 3)

    def play(self) -> MatchRecord:
        """To the game's end. Raises HexfrontError, and the seat can then be taken again."""
        client = self._client
        get_ready(self._bot)
        while not (client.ready or client.blind):
            self._listen()
        if client.side is None:
            raise WrongUsage("that is a spectator's invite, so it has no seat for a bot")
        self._news = [*client.recent_events()][::-1]
        while True:
            self._catch_up()
            if finished := client.finished_game:
                return finished
            if client.view.to_move == client.side:
                self._decide(client.side)
            else:
                self._listen()

    def _listen(self) -> None:
        self._client.poll(_WAIT_SECONDS)
        received = self._client.received
        if self._client.lost and not (received and received.record):
            raise NetworkError(self._client.problem)

    def _catch_up(self) -> None:
        for update in iter(self._client.next_update, None):
            follow(self._news, update)

    def _decide(self, side: int) -> None:
        client, view = self._client, self._client.view
        seed = player_seed(self._seed, view.scenario.sides.index(side))
        decision = think(self._bot, View(view, tuple(self._news), self._memory, seed)).result()
        self._memory, self._news = decision.memory, []
        for place, command in enumerate(decision.commands):
            while not self._pace.take():
                sleep(1 / limits.MESSAGES_A_SECOND)
            client.declined = ""
            client.send(command)
            while client.pending and not (client.received and client.received.record):
                self._listen()
            self._catch_up()
            cut_short = any(isinstance(e, Ambushed | Detonated | TurnBegan) for e in self._news)
            if cut_short or client.view.outcome or (client.declined and place):
                return  # the rest was planned for a board that has changed
            if client.declined:
                words = describe_command(view, command)
                raise BotFault(f"gave an illegal command ({words}): {client.declined}")

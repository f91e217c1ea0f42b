"""Setting up a battle for friends: a skirmish with remote seats, a clock and a place to play."""

import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from hexfront.errors import HexfrontError
from hexfront.net import hosting
from hexfront.net.client.bookmarks import Listening, keep_bookmark
from hexfront.net.hosting import REMOTE, GameOffer, Hosted
from hexfront.net.invites import DEFAULT_PORT, Address
from hexfront.net.messages import NetworkError
from hexfront.net.server.running import EVERYWHERE, LOOPBACK
from hexfront.players.seat import HUMAN, Seat
from hexfront.session.bot_thread import in_background
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.kit.dialog import noticing
from hexfront.ui.kit.form import Field, Form
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.content import note
from hexfront.ui.kit.widgets.controls import Button, Picker, named
from hexfront.ui.menus.setup import SkirmishSetup
from hexfront.ui.menus.skirmish import SkirmishScreen
from hexfront.ui.online.joining import keep_name, name_field

_Create = Callable[[GameOffer], Hosted]
_PLACES = {
    "here": tr_noop("This computer"),
    "near": tr_noop("Local network"),
    "server": tr_noop("A server"),
}
_ABOUT_PLACES = {
    "here": tr_noop("Only another window on this computer can join."),
    "near": tr_noop("Friends on your Wi-Fi or network can join, with an invite."),
    "server": tr_noop("It keeps the game while you are away. You need its address and key."),
}
_CLOCKS = {
    0: tr_noop("Off"),
    60: tr_noop("1 minute"),
    120: tr_noop("2 minutes"),
    300: tr_noop("5 minutes"),
    900: tr_noop("15 minutes"),
}
_CLOCKS |= {86_400: tr_noop("1 day"), 259_200: tr_noop("3 days"), 604_800: tr_noop("7 days")}
_PEOPLE = {
    HUMAN: (tr_noop("You"), tr_noop("At this screen.")),
    REMOTE: (tr_noop("A friend"), tr_noop("Joins with an invite.")),
}


class HostSetup(SkirmishSetup):
    """A skirmish's setup, in which a seat can also be a remote friend's."""

    def player(self, side: int) -> str:
        assert self.reading.state
        first = side == self.reading.state.scenario.sides[0]
        return self.players.get(side) or (HUMAN if first else REMOTE)

    def seat(self, side: int) -> Seat:
        return Seat(HUMAN) if self.player(side) == REMOTE else super().seat(side)

    def sides_of(self, player: str) -> list[int]:
        sides = self.reading.state.scenario.sides if self.reading.state else ()
        return [side for side in sides if self.player(side) == player]

    @property
    def why_not_seated(self) -> str:
        if len(self.sides_of(HUMAN)) != 1:
            return tr("Take one seat yourself.")
        return "" if self.sides_of(REMOTE) else tr("Give a seat to a friend.")


class HostScreen(SkirmishScreen):
    """The screen that sets up a network game and hosts it."""

    heading, setup_type, people = tr_noop("Host"), HostSetup, _PEOPLE
    setup: HostSetup

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._place, self._clock = "here", 0
        self._addresses: list[str] = []
        """This computer's, once the player has chosen the local network."""
        self._address = ""
        self._creating: Future[Hosted] | None = None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._creating and self._creating.done():
            creating, self._creating = self._creating, None
            with noticing(self, tr("The battle cannot start")):
                hosted = creating.result()
                assert hosted.own
                keep_bookmark(hosted.own)
                self.navigator.show_joining(hosted.own, invites=hosted.invites)
                for warning in hosted.warnings:
                    self.navigator.open_notice(tr("The map's art is too large to send"), warning)

    def last_rows(self) -> list[Widget | None]:
        clock, address = partial(setattr, self, "_clock"), partial(setattr, self, "_address")
        places = Picker.of_phrases("place", tr("Play on"), _PLACES, self._place, self._play_on)
        clocks = Picker.of_phrases("clock", tr("Turn clock"), _CLOCKS, self._clock, clock)
        last: Widget = note(tr(_ABOUT_PLACES[self._place]), 2)
        if self._addresses[1:]:
            label = tr("Your address")
            last = named(Picker.among("address", label, self._addresses, self._address, address))
        return [named(clocks), named(places), last]

    def why_not_ready(self) -> str:
        unseated = self.setup.why_not_seated if self.setup.reading.state else ""
        return super().why_not_ready() or unseated

    def start_button(self, ready: bool) -> Widget:
        label = tr("Starting…") if self._creating else tr("Host")
        press = self.start_when_fair if ready and not self._creating else None
        return Button("start", label, press, primary=True, points=18)

    def _play_on(self, place: str) -> None:
        self._place = place
        self._addresses = hosting.local_network_hosts() if place == "near" else []
        self._address = next(iter(self._addresses), "")

    def _start(self) -> None:
        if self._place == "server":
            self.open(ServerDialog(self, self._host))
        else:
            host = EVERYWHERE if self._place == "near" else LOOPBACK
            self._host(partial(_host_here, host, self._address))

    def _host(self, create: _Create) -> None:
        with noticing(self, tr("The battle cannot start")):
            # The seed on the screen could be guessed, and with it the offers of a draw.
            game = self.setup.game(seed=secrets.randbits(62))
            offer = GameOffer(game, self.setup.sides_of(HUMAN)[0], self._clock)
            self._creating = in_background(partial(create, offer))


class ServerDialog(Form):
    """The dialog that asks for a server's address and key."""

    def __init__(self, screen: Screen, host: Callable[[_Create], None]) -> None:
        self._address = Field("address", tr("The server's address"), 400, lines=3)
        self._key, self._name = Field("key", tr("Its key"), 200, secret=True), name_field(screen)
        super().__init__(screen, [self._address, self._key, self._name])
        self._host = host

    def content(self) -> Sequence[Widget | None]:
        return self.sheet(tr("Host on a server"), "host", tr("Host"))

    def submit(self) -> None:
        try:
            address = Address.parse(self._address.text)
        except HexfrontError as error:
            self.problem = str(error)
        else:
            keep_name(self.screen, self._name)
            self.close()
            self._host(lambda offer: hosting.host_at(offer, address, self._key.text.strip()))


def _host_here(host: str, reached_at: str, offer: GameOffer) -> Hosted:
    try:
        listening = hosting.start_serving(Listening(host, DEFAULT_PORT))
    except NetworkError:  # another window has the usual port
        listening = hosting.start_serving(Listening(host, 0))
    return hosting.host_here(offer, listening, reached_at)

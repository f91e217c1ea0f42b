"""The dialogs of a network battle: who is at the table, and what they say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from hexfront.net import limits
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.invites import Address
from hexfront.net.messages import ChatLine, SeatStatus, Topic
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle.cards import emblem
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.form import Field, Form
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.online.joining import keep_name, name_field

_STATES = {
    "bot": tr_noop("AI"),
    "invited": tr_noop("Not joined yet"),
    "away": tr_noop("Away"),
    "here": tr_noop("Here"),
}
_VOTES: dict[Topic, tuple[str, str]] = {
    "debug": (
        tr_noop("Hints and debug"),
        tr_noop("On when all agree. They show everything that fog hides."),
    ),
    "spectators": (
        tr_noop("Spectators see my side"),
        tr_noop("Only the spectators whom you invited see through your eyes."),
    ),
}


def has_voted(client: RemoteClient, topic: Topic) -> bool:
    return client.side is not None and topic in client.table.seats[client.side].votes


def chat_line(line: ChatLine, lines: int = 4) -> Widget:
    """The mark is what tells a player from a spectator who has taken the same name."""
    mark = Icon(icon("message"), 16) if line.side is None else emblem(line.side, 16)
    name = Text(line.name, 14, theme.side_text_colour(line.side), True)
    return Row([mark, name, Text(line.text, 14, lines=lines, grow=True)], gap=6)


@dataclass(eq=False)
class PlayersDialog(Dialog):
    """The dialog that lists the seats and the spectators, with their invites and votes."""

    screen: Screen
    client: RemoteClient
    reach: Address | None
    """Where others find the server, if not where this client does."""
    width, _copied = 680, ""

    def content(self) -> Sequence[Widget | None]:
        client, rows = self.client, list[Widget | None]()
        rows += [self._seat(side, seat) for side, seat in client.table.seats.items()]
        playing = client.side is not None
        watching = ", ".join(client.table.spectators) or tr("No spectators")
        rows.append(self._card(None, Icon(icon("message"), 24), watching, "", playing))
        if playing and not client.view.outcome:
            rows.append(self._vote("debug"))
            rows.append(self._vote("spectators") if client.view.scenario.fog else None)
        waiting = any(seat.state == "invited" for seat in client.table.seats.values())
        about = tr("Send each friend their invite. Whoever has one can play its seat.")
        rename = partial(self.screen.open, RenameDialog(self.screen, client))
        return [
            heading(tr("Players")),
            Text(about, 15) if waiting and playing and client.side == client.table.host else None,
            Column(rows, gap=6),
            self.footer(
                Button("name", tr("Change my name"), rename),
                Button("close", tr("Close"), self.close, primary=True),
            ),
        ]

    def _seat(self, side: int, seat: SeatStatus) -> Widget:
        client = self.client
        hosting = client.side is not None and client.side == client.table.host
        state = tr("You") if side == client.side else tr(_STATES[seat.state])
        renewed = seat.state == "away" and side in client.invites
        invitable = hosting and (seat.state == "invited" or renewed)
        name = tr("A friend") if seat.state == "invited" else seat.name
        return self._card(side, emblem(side, 24), name, state, invitable)

    def _card(self, side: int | None, mark: Widget, name: str, state: str, invite: bool) -> Widget:
        known = self.client.invites.get(side) if invite else None
        text = replace(known, address=self.reach or known.address).text if known else ""
        button = None
        if text:
            label = tr("Copied") if text == self._copied else tr("Copy invite")
            button = Button(f"invite {side}", label, partial(self._copy, text), width=170)
        elif invite:
            label = tr("Invite spectators") if side is None else tr("Make a new invite")
            ask = partial(self.client.ask_invite, side)
            button = Button(f"invite {side}", label, ask, width=170)
        row = Row([mark, Text(name, 15, bold=True, grow=True), note(state, 1), button])
        face = Column([row, note(text, 2, theme.GOLD) if text else None], gap=4)
        return Panel(face, theme.CARD, pad=10, pad_y=7, radius=7)

    def _vote(self, topic: Topic) -> Widget:
        client, (name, about) = self.client, map(tr, _VOTES[topic])
        agreed = has_voted(client, topic)
        backers = [emblem(s, 18) for s, seat in client.table.seats.items() if topic in seat.votes]
        words = Column([Text(name, 14, bold=True), note(about, 2)], gap=0, grow=True)
        label = {"debug": tr("Agree"), "spectators": tr("Allow")}[topic]
        press = partial(client.vote, topic, not agreed)
        button = Button(topic, tr("Withdraw") if agreed else label, press, lit=agreed, width=110)
        return Panel(Row([words, *backers, button]), pad=10, pad_y=4)

    def _copy(self, text: str) -> None:
        self.screen.window.set_clipboard_text(text)
        self._copied = text


class RenameDialog(Form):
    """The dialog that changes the player's name in a network game."""

    def __init__(self, screen: Screen, client: RemoteClient) -> None:
        super().__init__(screen, [name_field(screen)])
        self._client = client

    def content(self) -> Sequence[Widget | None]:
        cancel, done = self.cancel_button(), Button("ok", tr("OK"), self.submit, primary=True)
        return [heading(tr("Change my name")), self.box(self.active), self.footer(cancel, done)]

    def submit(self) -> None:
        keep_name(self.screen, self.active)
        self._client.rename(self.active.text)
        self.close()


class ChatDialog(Form):
    """The dialog for reading and writing chat."""

    width, per_page = 620, 8
    dimming = theme.faded(theme.INK, 0.15)
    anchor = 0.02, 0.9

    def __init__(self, screen: Screen, client: RemoteClient) -> None:
        about = tr("Say to everyone, spectators included")
        super().__init__(screen, [Field("words", about, limits.CHAT_LENGTH, lines=5)])
        self._client = client

    def content(self) -> Sequence[Widget | None]:
        page = self.pager.visible([*self._client.chat][::-1])
        received = self._client.received
        news = tr("The battle has moved on.") if received and received.waiting else ""
        return [
            Row([heading(tr("Chat")), Gap(grow=True), note(news, 1, theme.GOLD) if news else None]),
            Column([chat_line(line) for line in reversed(page)], gap=5) if page else None,
            self.box(self.active),
            note(self._client.problem, 2, theme.BAD) if self._client.problem else None,
            self.footer(
                Button("close", tr("Close"), self.close),
                Button("send", tr("Send"), self.submit, primary=True),
            ),
        ]

    def submit(self) -> None:
        if not self.active.text.strip():
            self.close()
        elif not self._client.problem:
            self._client.say(self.active.text)
            self.close()  # the board stands still under a dialog

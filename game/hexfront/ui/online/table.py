"""What a network game adds to a battle: its connection, clock, chat, votes and rematch."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil

from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.invites import Address
from hexfront.net.messages import Table, Topic
from hexfront.text.names import side_title
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle.addon import Addon, Panels
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.kit import keys, theme
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Panel, Row
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.online.dialogs import ChatDialog, PlayersDialog, chat_line, has_voted

_CHAT_SECONDS, _CHAT_LINES = 12.0, 3
_HURRY_SECONDS = 15
_ASKS: dict[Topic, str] = {
    "debug": tr_noop("{name} asks for hints and debug. Open Players to agree."),
    "rematch": tr_noop("{name} asks for a rematch."),
}


class OnlineTable(Addon):
    """The add-on that gives a battle its connection's status, clock, chat and rematch."""

    bindings = keys.ONLINE

    def __init__(
        self, host: BattleHost, client: RemoteClient, reach: Address | None, show_again: Callback
    ) -> None:
        """`show_again` replaces the screen, once that no longer fits the client."""
        self._host, self._client, self._reach, self._show_again = host, client, reach, show_again
        self._received, self._table = client.received, client.table
        self._lines_shown, self._chat_left, self._clock = 0, 0.0, ""

    def actions(self) -> Mapping[str, Callback]:
        return {"chat": self._open_chat, "players": self.open_players}

    def open_players(self) -> None:
        if screen := self._host.window.showing:
            screen.open(PlayersDialog(screen, self._client, self._reach))

    def update(self, seconds: float) -> None:
        client, host = self._client, self._host
        if client.poll():
            host.changed()
        if client.received is not self._received or not client.ready:
            self._show_again()
            return
        if client.declined:
            host.remark(client.declined)
            client.declined = ""
        if client.table is not self._table:
            self._remark_on(self._table, client.table)
            self._table = client.table
        self._follow_chat(seconds)
        if (clock := _clock_text(client.seconds_left)) != self._clock:
            self._clock = clock
            host.changed()

    def panels(self) -> Panels:
        client, host, floating = self._client, self._host, list[Placed]()
        area, buttons = host.scene.camera.area, list[Widget]()
        if (left := client.seconds_left) is not None:
            colour = theme.BAD if left < _HURRY_SECONDS else theme.GOLD
            buttons.append(Text(_clock_text(left), 16, colour, True, align=0.5, width=76))
        if status := self._status():
            words = Text(status, 14, theme.BAD if client.problem else theme.TEXT, lines=3)
            floating.append(Placed(Panel(words, pad=12, pad_y=7), (0.5, 0), area, solid=False))
        if fresh := min(_CHAT_LINES, self._lines_shown):
            lines = Column([chat_line(line, 2) for line in [*client.chat][-fresh:]], gap=4)
            panel = Panel(lines, theme.faded(theme.PANEL, 0.9), 10, width=440)
            floating.append(Placed(panel, (0, 1), area, solid=False))
        offered = [host.button("chat"), host.button("players")]
        return Panels(top_buttons=buttons, floating=floating, offered=offered)

    def result_rows(self) -> Sequence[Widget]:
        client, rows = self._client, list[Widget]()
        if problem := client.autosave():
            words = tr("The replay could not be saved. {problem}", problem=problem)
            rows.append(note(words, 3, theme.BAD))
        elif file := client.replay_file:
            rows.append(note(tr("The replay is among your saves, as {stem}.", stem=file.stem)))
        if client.side is None:
            return rows
        asked = has_voted(client, "rematch")
        backers = [s.name for s in client.table.seats.values() if "rematch" in s.votes]
        words = tr("A rematch begins when every player asks for it.")
        if backers and not asked:
            ask = _ASKS["rematch"]  # outside tr, or older Babel lists the key as a phrase
            words = tr(ask, name=backers[0])
        press = None if client.problem else partial(client.vote, "rematch", not asked)
        label = tr("Withdraw") if asked else tr("Rematch")
        button = Button("rematch", label, press, primary=not asked)
        return [*rows, Row([Text(words, 14, lines=2, grow=True), button])]

    def _follow_chat(self, seconds: float) -> None:
        """New lines float over the board for a time, which stands still under a dialog."""
        client, window = self._client, self._host.window
        dialogs = window.showing.dialogs if window.showing else []
        if client.unread_lines > self._lines_shown:
            self._chat_left = _CHAT_SECONDS
            window.play("select")
        elif not dialogs:
            self._chat_left -= seconds
        if self._chat_left <= 0 or any(isinstance(each, ChatDialog) for each in dialogs):
            client.unread_lines = 0
        if client.unread_lines != self._lines_shown:
            self._lines_shown = client.unread_lines
            self._host.changed()

    def _open_chat(self) -> None:
        if screen := self._host.window.showing:
            screen.open(ChatDialog(screen, self._client))

    def _status(self) -> str:
        client, view = self._client, self._client.view
        if view.outcome:
            return ""
        if client.lost:
            return client.problem
        if client.problem and client.pending:
            line = tr_noop("{problem} Your order goes when the connection is back. Trying again…")
            return tr(line, problem=client.problem)
        if client.problem:
            return tr("{problem} Trying again…", problem=client.problem)
        seat = client.table.seats[view.to_move]
        if seat.state == "invited":
            return tr("{side} has not joined yet.", side=side_title(view.to_move))
        away = tr("{name} is away, and can come back at any time.", name=seat.name)
        return away if seat.state == "away" else ""

    def _remark_on(self, old: Table, new: Table) -> None:
        for side, seat in new.seats.items():
            was = old.seats[side]
            if side == self._client.side:
                continue
            if seat.state == "here" != was.state:
                self._host.remark(tr("{name} is here.", name=seat.name))
            for topic, words in _ASKS.items():
                if topic in seat.votes and topic not in was.votes:
                    self._host.remark(tr(words, name=seat.name))


def _clock_text(seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, rest = divmod(ceil(seconds), 60)
    hours, days = minutes // 60, minutes // (24 * 60)
    if days:
        return tr("{days} d {hours} h", days=days, hours=hours % 24)
    if hours:
        return tr("{hours} h {minutes} m", hours=hours, minutes=minutes % 60)
    return f"{minutes}:{rest:02}"

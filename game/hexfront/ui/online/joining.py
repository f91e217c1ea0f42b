"""Pasting an invite, and the wait until there is a board to show."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from hexfront.errors import HexfrontError
from hexfront.net import limits
from hexfront.net.client.bookmarks import Bookmark, bookmark_for, keep_bookmark
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.invites import Invite
from hexfront.text.translation import tr, tr_data, tr_noop
from hexfront.ui.kit import theme
from hexfront.ui.kit.form import Field, Form
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, heading
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.menus.title import BackdropScreen

_LONGEST_INVITE = 1000
_BLIND = tr_noop(
    "This battle is under fog. It appears here when the side that invited you "
    "lets you watch, or when it is over."
)


def name_field(screen: Screen) -> Field:
    return Field("name", tr("Your name"), limits.NAME_LENGTH, screen.window.settings.name)


def keep_name(screen: Screen, field: Field) -> None:
    if field.text.strip() != screen.window.settings.name:
        screen.window.change_settings(name=field.text.strip())


class JoinDialog(Form):
    """The dialog that asks for an invite. One that has just been copied is filled in."""

    width = 600

    def __init__(self, screen: Screen, invite: str = "") -> None:
        label, self._name = tr("The invite that your friend sent"), name_field(screen)
        self._invite = Field("invite", label, _LONGEST_INVITE, lines=3)
        super().__init__(screen, [self._invite, self._name])
        with suppress(HexfrontError):
            self._take(invite or screen.window.get_clipboard_text())

    def paste(self) -> None:
        try:
            self._take(self.screen.window.get_clipboard_text())
        except HexfrontError as error:
            if self.active is self._name:
                super().paste()
            else:
                self.problem = str(error)

    def content(self) -> Sequence[Widget | None]:
        return self.sheet(tr("Join a friend"), "join", tr("Join"))

    def submit(self) -> None:
        try:
            invite = Invite.find(self._invite.text)
        except HexfrontError as error:
            self.problem = str(error)
        else:
            keep_name(self.screen, self._name)
            self.screen.navigator.show_joining(bookmark_for(invite))

    def _take(self, text: str) -> None:
        self._invite.text = Invite.find(text).text
        self.active, self.problem = self._name, ""


class JoiningScreen(BackdropScreen):
    """The screen that is shown until a network game has a board to show."""

    def __init__(
        self, window: Window, client: RemoteClient, bookmark: Bookmark, show_battle: Callback
    ) -> None:
        super().__init__(window)
        self.client, self._show_battle = client, show_battle
        self._unkept: Bookmark | None = bookmark

    def actions(self) -> Mapping[str, Callback]:
        return {**super().actions(), "back": self.navigator.show_title}

    def update(self, seconds: float) -> None:
        client = self.client
        if client.poll():
            self.changed()
        if client.ready:
            self._show_battle()
        if self._unkept and client.scenario:
            bookmark, self._unkept = replace(self._unkept, title=client.title), None
            try:
                keep_bookmark(bookmark)
            except HexfrontError as error:
                advice = tr("Keep your invite: the game cannot be listed")
                self.navigator.open_notice(advice, str(error))

    def panels(self) -> list[Placed]:
        client = self.client
        words = client.problem or (tr(_BLIND) if client.blind else tr("Fetching the battle…"))
        name = tr("You could not join") if client.lost else tr_data(client.title) or tr("Joining")
        column = [
            heading(name),
            Text(words, 16, theme.BAD if client.lost else theme.TEXT, lines=8),
            Row([Gap(grow=True), self.button("back", primary=True)]),
        ]
        panel = Panel(Column(column, gap=14), pad=24, radius=14, width=540)
        return [Placed(panel, keyboard="joining")]

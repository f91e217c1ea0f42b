"""The window's stay at one network game, through all the screens that show it."""

from collections.abc import Callable, Mapping

from hexfront.net import hosting
from hexfront.net.client.bookmarks import Bookmark
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.client.remote_game import RemoteGame
from hexfront.net.invites import Address, Invite
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.online.joining import JoiningScreen
from hexfront.ui.online.table import OnlineTable


class Visit:
    """The window's connection to one network game, which outlasts the screens that show it."""

    def __init__(
        self,
        window: Window,
        show: Callable[[Screen], None],
        bookmark: Bookmark,
        name: str,
        invites: Mapping[int | None, Invite],
    ) -> None:
        """A game that this machine hosts is served again. Raises HexfrontError."""
        if bookmark.hosted:
            bookmark, renewed = hosting.host_again(bookmark)
            invites = {**invites, **renewed}
        self._reach = Address.parse(bookmark.others_reach) if bookmark.others_reach else None
        self._window, self._show, self._bookmark = window, show, bookmark
        self.client = RemoteClient(Invite.find(bookmark.invite), name)
        self.client.invites |= invites
        self._invites_due = bool(invites)
        self._table: OnlineTable | None = None

    def show(self) -> None:
        """The battle or, while there is none to show, why not."""
        if not self.client.ready:
            self._show(JoiningScreen(self._window, self.client, self._bookmark, self.show))
            return
        self._window.navigator.start(RemoteGame(self.client))
        if self._invites_due and self._table:
            self._invites_due = False
            self._table.open_players()

    def addon(self, host: BattleHost) -> Addon:
        self._table = OnlineTable(host, self.client, self._reach, self.show)
        return self._table

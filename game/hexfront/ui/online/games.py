"""The player's network games, and whose turn it is in each."""

from collections.abc import Mapping
from concurrent.futures import Future
from functools import cache, partial

from hexfront.errors import HexfrontError
from hexfront.net.client.bookmarks import Bookmark, forget_bookmark, list_bookmarks
from hexfront.net.hosting import summary_of
from hexfront.net.invites import Invite
from hexfront.net.messages import Summary
from hexfront.session.bot_thread import in_background
from hexfront.storage.catalogues import folders_translating, tr_data_in
from hexfront.text.names import map_title
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.screen import Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pager, Pressable
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.menus.title import BackdropScreen

_REFRESH_SECONDS = 15
_FORGET = tr_noop("The game goes on without you, and you need its invite to come back.")
_FORGET_HOSTED = tr_noop(
    "You host this game, so your friends cannot finish it once it is off this list."
)


class GamesScreen(BackdropScreen):
    """The list of the player's network games."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._bookmarks, self._pager = list_bookmarks(), Pager(7)
        self._asking: dict[Bookmark, Future[Summary]] = {}
        self._known: dict[Bookmark, tuple[str, theme.Colour]] = {}
        self._asked: set[Bookmark] = set()
        self._age = 0.0
        self._folders_translating = cache(folders_translating)

    def actions(self) -> Mapping[str, Callback]:
        return {**super().actions(), "back": self.navigator.show_title}

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age > _REFRESH_SECONDS:
            self._age, self._asked = 0, set(self._asking)
        for bookmark in set(self._pager.visible(self._bookmarks)) - self._asked:
            self._asked.add(bookmark)
            self._asking[bookmark] = in_background(partial(summary_of, bookmark))
        for bookmark in [each for each, answer in self._asking.items() if answer.done()]:
            self._known[bookmark] = _whose_turn(self._asking.pop(bookmark))
            self.changed()

    def panels(self) -> list[Placed]:
        rows = [self._row(each) for each in self._pager.visible(self._bookmarks)]
        column = [
            heading(tr("Your network games")),
            Column(rows, gap=6) if rows else Text(tr("There are none.")),
            Row([self._pager.control(), Gap(grow=True), self.button("back")]),
        ]
        panel = Panel(Column(column, gap=12), pad=24, radius=14, width=780)
        return [Placed(panel, keyboard="games")]

    def _row(self, bookmark: Bookmark) -> Widget:
        title = tr_data_in(self._folders_translating(bookmark.title), bookmark.title)
        name, invite = map_title(title) or tr("Battle"), Invite.find(bookmark.invite)
        words, colour = self._known.get(bookmark, (tr("Asking…"), theme.MUTED))
        place = tr("Hosted here") if bookmark.hosted else invite.address.host
        where = Text(place, 12, theme.FAINT, align=1, width=200)
        top = Row([Text(name, 15, bold=True, grow=True), where])
        face = Column([top, note(words, 2, colour)], gap=0)
        number = self._bookmarks.index(bookmark)
        about = f"{name}\n{tr(_FORGET_HOSTED if bookmark.hosted else _FORGET)}"
        answers = [(tr("Forget it"), partial(self._forget, bookmark)), (tr("Keep it"), None)]
        ask = partial(self.open, Notice(self, tr("Forget this game?"), about, answers))
        join = partial(self.navigator.show_joining, bookmark)
        game = Pressable(f"game {number}", name, face, join, grow=True)
        copy = partial(self.window.set_clipboard_text, bookmark.invite)
        # A host's own invite is for this computer, and could be taken for the friend's.
        own = None if bookmark.hosted else Button(f"copy {number}", tr("Copy invite"), copy)
        return Row([game, own, Button(f"forget {number}", tr("Forget"), ask)], gap=6, stretch=True)

    def _forget(self, bookmark: Bookmark) -> None:
        forget_bookmark(bookmark)
        self._bookmarks = list_bookmarks()


def _whose_turn(answer: Future[Summary]) -> tuple[str, theme.Colour]:
    try:
        summary = answer.result()
    except HexfrontError as error:
        return str(error), theme.BAD
    if summary.over:
        return tr("It ended in round {round}.", round=summary.round), theme.MUTED
    if summary.yours:
        return tr("Round {round}: it is your turn.", round=summary.round), theme.GOLD
    words = tr("Round {round}: {mover} is to move.", round=summary.round, mover=summary.mover)
    return words, theme.MUTED

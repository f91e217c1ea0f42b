"""The list of saved games, to continue or to replay."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hexfront.local.game import Game
from hexfront.storage.saves.files import SaveEntry, list_saves, saves_folder
from hexfront.text.translation import tr
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog, Notice, noticing
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.menus.seats import SeatsDialog


def open_save(screen: Screen, path: Path, *, replay: bool = False) -> None:
    with noticing(screen, tr("This save cannot be opened")):
        game = Game.from_save(path)
        if replay or game.over:
            screen.navigator.replay(game)
        elif game.missing:
            reasons = "\n".join(game.missing.values())
            screen.open(SeatsDialog(screen, game, tr("A player is missing"), reasons))
        else:
            screen.navigator.start(game)
        if game.notice:
            screen.navigator.open_notice(tr("About this save"), game.notice)


def summary(entry: SaveEntry) -> str:
    progress = tr("Round {round}", round=entry.round) if entry.round else tr("Damaged")
    when = entry.time.strftime(tr("%d %b %Y, %H:%M"))
    return " · ".join([tr("Finished") if entry.over else progress, when])


class SavesDialog(Dialog):
    """The list of the player's saves, a page at a time."""

    width, per_page = 680, 7

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._entries = list_saves()

    def content(self) -> Sequence[Widget | None]:
        rows = [self._row(entry) for entry in self.pager.visible(self._entries)]
        nothing = Text(tr("There are none yet. Each turn is autosaved."))
        where = tr("They are kept in {saves_folder}", saves_folder=saves_folder())
        return [
            heading(tr("Saved games")),
            Column(rows, gap=6) if rows else nothing,
            note(where, 2, theme.FAINT),
            self.footer(Button("close", tr("Close"), self.close)),
        ]

    def _row(self, entry: SaveEntry) -> Widget:
        name, load = entry.path.stem, partial(open_save, self.screen, entry.path)
        face = Column([Text(name, 15, bold=True), note(summary(entry), 1)], gap=0)
        replay = Button("replay", tr("Replay"), partial(load, replay=True))
        answers = [(tr("Delete it"), partial(self._delete, entry)), (tr("Keep it"), None)]
        ask = Notice(self.screen, tr("Delete this save?"), f"{name}\n{summary(entry)}", answers)
        delete = Button("delete", tr("Delete"), partial(self.screen.open, ask))
        save = Pressable(f"save {name}", name, face, load, grow=True)
        return Row([save, replay, delete], gap=6, stretch=True)

    def _delete(self, entry: SaveEntry) -> None:
        try:
            entry.path.unlink(missing_ok=True)
        except OSError as error:
            problem = f"{entry.path}: {error.strerror}"
            self.screen.open(Notice(self.screen, tr("The save could not be deleted"), problem))
        self._entries = list_saves()

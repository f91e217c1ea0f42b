"""The title screen."""

from functools import partial
from typing import TYPE_CHECKING

from hexfront.errors import HexfrontError
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves import SaveEntry, list_saves
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.sheet import Sheet, Stamp
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets import Button, Column, Gap, Icon, Panel, Place, Row, Text
from hexfront.ui.kit.widgets.page import Action
from hexfront.ui.menus.guide import GuideDialog
from hexfront.ui.menus.saves import SavesDialog, open_save
from hexfront.ui.menus.settings import SettingsDialog

if TYPE_CHECKING:
    from hexfront.ui.app import App


class BackdropScreen(Screen):
    """A screen in front of the title picture."""

    tint = theme.WHITE

    def __init__(self, window: "App") -> None:
        super().__init__(window)
        self._backdrop = Sheet()

    def draw_scene(self) -> None:
        picture, window = icon("backdrop"), self.window.box
        scale = max(window.width / picture.width, window.height / picture.height)
        size = picture.width * scale, picture.height * scale
        self._backdrop.show([Stamp(picture, *window.centre, *size, self.tint)])
        self._backdrop.draw(1)


class TitleScreen(BackdropScreen):
    _latest: SaveEntry | None = None

    def arrange(self) -> None:
        self._latest = next((save for save in list_saves() if save.round and not save.over), None)

    def entries(self) -> list[tuple[str, Action]]:
        """The large buttons. The first is the primary one."""
        latest, entries = self._latest, list[tuple[str, Action]]()
        if latest:
            entries.append(("Continue", partial(open_save, self, latest.path)))
        return [
            *entries,
            ("Missions", self.window.show_missions),
            ("Skirmish", self.window.show_skirmish),
            ("Load or replay", lambda: self.open(SavesDialog(self))),
        ]

    def panels(self) -> list[Place]:
        large = [
            Button(text, press, primary=not index, points=19)
            for index, (text, press) in enumerate(self.entries())
        ]
        small = [
            Button("Unit guide", self._open_guide, grow=True),
            Button("Settings", lambda: self.open(SettingsDialog(self)), grow=True),
            Button("Help", self.actions()["help"], grow=True),
            Button("Quit", self.window.quit, grow=True),
        ]
        latest = self._latest
        words = f"{latest.title or latest.path.stem}, round {latest.round}" if latest else ""
        column = [
            Icon(icon("logo"), 88),
            Text("A wargame whose AI shows its reasoning", 15, theme.MUTED, align=0.5),
            Gap(height=12),
            *large[:1],
            Text(words, 12, theme.MUTED, align=0.5) if words else None,
            *large[1:],
            Gap(height=4),
            Row(small[:2]),
            Row(small[2:]),
        ]
        panel = Panel(Column(column), theme.faded(theme.PANEL, 0.95), 30, radius=16, width=412)
        return [Place(panel, (0.05, 0.5), keyboard="title")]

    def _open_guide(self) -> None:
        try:
            self.open(GuideDialog(self, load_rules()))
        except HexfrontError as error:
            self.open(Notice(self, "The rules cannot be read", str(error)))

"""The title screen."""

from functools import partial

from hexfront.net.client.bookmarks import list_bookmarks
from hexfront.storage.catalogues import folders_of, tr_data_in
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import SaveEntry, list_saves
from hexfront.text.names import map_title
from hexfront.text.translation import tr
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import noticing
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.sprites import Sprite, SpriteBatch
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Callback
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.menus.saves import open_save


class BackdropScreen(Screen):
    """A screen in front of the title picture."""

    tint = theme.WHITE

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._backdrop = SpriteBatch()

    def draw_scene(self) -> None:
        picture, window = icon("backdrop"), self.window.box
        scale = max(window.width / picture.width, window.height / picture.height)
        size = picture.width * scale, picture.height * scale
        self._backdrop.show([Sprite(picture, *window.centre, *size, self.tint)])
        self._backdrop.draw(1)


class TitleScreen(BackdropScreen):
    """The main menu."""

    _latest: SaveEntry | None = None
    _has_network_games = False

    def arrange(self) -> None:
        if self.dialogs:  # it is arranged again when they close
            return
        self._has_network_games = bool(list_bookmarks())
        self._latest = next((save for save in list_saves() if save.round and not save.over), None)

    def entries(self) -> list[tuple[str, str, Callback]]:
        """The id, label and action of each large button. The first is the primary one."""
        latest, entries = self._latest, list[tuple[str, str, Callback]]()
        if latest:
            entries.append(("continue", tr("Continue"), partial(open_save, self, latest.path)))
        return [
            *entries,
            ("missions", tr("Missions"), self.navigator.show_missions),
            ("skirmish", tr("Skirmish"), self.navigator.show_skirmish),
            ("rivals", tr("Rivals"), self.navigator.show_rivals),
            ("puzzles", tr("Puzzles"), self.navigator.open_puzzles),
            ("load", tr("Load or replay"), self.navigator.open_saves),
        ]

    def panels(self) -> list[Placed]:
        large = [
            Button(id, label, press, primary=not index, points=19)
            for index, (id, label, press) in enumerate(self.entries())
        ]
        small = [
            Button("unit_guide", tr("Unit guide"), self._open_guide, grow=True),
            Button("settings", tr("Settings"), self.navigator.open_settings, grow=True),
            Button("help", tr("Help"), self.actions()["help"], grow=True),
            Button("quit", tr("Quit"), self.window.quit, grow=True),
        ]
        latest, navigator = self._latest, self.navigator
        games = Button("games", tr("Your network games"), navigator.show_network_games, points=19)
        words = ""
        if latest:
            title = map_title(tr_data_in(folders_of(*latest.sources), latest.title))
            words = tr("{stem}, round {round}", stem=title or latest.path.stem, round=latest.round)
        host = Button("host", tr("Host"), navigator.show_hosting, points=19, grow=True)
        join = Button("join", tr("Join"), navigator.open_join, points=19, grow=True)
        column = [
            Icon(icon("logo"), 88),
            Text(tr("A wargame whose AI shows its reasoning"), 15, theme.MUTED, align=0.5),
            Gap(height=12),
            *large[:1],
            Text(words, 12, theme.MUTED, align=0.5) if words else None,
            *large[1:],
            Row([host, join]),
            games if self._has_network_games else None,
            Gap(height=4),
            Row(small[:2]),
            Row(small[2:]),
        ]
        panel = Panel(Column(column), theme.faded(theme.PANEL, 0.95), 30, radius=16, width=412)
        return [Placed(panel, (0.05, 0.5), keyboard="title")]

    def _open_guide(self) -> None:
        with noticing(self, tr("The rules cannot be read")):
            self.navigator.open_guide(load_rules())

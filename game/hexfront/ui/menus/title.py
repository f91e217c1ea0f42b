"""The title screen."""

from hexfront.net.client.bookmarks import list_bookmarks
from hexfront.paths import MAPS
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import list_saves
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
from hexfront.ui.menus.resuming import Resumable, campaigns_under_way, latest

_FIRST_CAMPAIGN = MAPS / "campaigns" / "dry-river" / "campaign.toml"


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

    _latest: Resumable | None = None
    _has_network_games = False
    _read_in: str | None = None
    """The language in which the player's files were read, while no dialog has opened since."""

    def arrange(self) -> None:
        if self.dialogs:
            self._read_in = None
        elif self._read_in != self.window.settings.language:
            self._read_in = self.window.settings.language
            self._has_network_games, self._latest = bool(list_bookmarks()), latest(self)

    def entries(self) -> list[tuple[str, str, Callback]]:
        """The id, label and action of each large button. The first is the primary one."""
        return [
            *([("continue", tr("Continue"), self._latest.go)] if self._latest else []),
            ("campaign", tr("Campaign"), self._show_campaign),
            ("expedition", tr("Expedition"), self.navigator.show_expedition),
            ("skirmish", tr("Skirmish"), self.navigator.show_skirmish),
        ]

    def _lesser_entries(self) -> list[tuple[str, str, Callback]]:
        navigator = self.navigator
        games = "games", tr("Your network games"), navigator.show_network_games
        return [
            ("missions", tr("Missions"), navigator.show_missions),
            ("rivals", tr("Rivals"), navigator.show_rivals),
            ("puzzles", tr("Puzzles"), navigator.open_puzzles),
            ("load", tr("Load or replay"), navigator.open_saves),
            ("host", tr("Host"), navigator.show_hosting),
            ("join", tr("Join"), navigator.open_join),
            *[games] * self._has_network_games,
            ("unit_guide", tr("Unit guide"), self._open_guide),
            ("settings", tr("Settings"), navigator.open_settings),
            ("help", tr("Help"), navigator.open_help),
            ("quit", tr("Quit"), self.window.quit),
        ]

    def panels(self) -> list[Placed]:
        large = [
            Button(id, label, press, primary=not index, points=21)
            for index, (id, label, press) in enumerate(self.entries())
        ]
        small = [Button(*entry, points=13, grow=True) for entry in self._lesser_entries()]
        column = [
            Icon(icon("logo"), 88),
            Text(tr("A wargame whose AI shows its reasoning"), 15, theme.MUTED, align=0.5),
            Gap(height=12),
            *large[:1],
            Text(self._latest.words, 12, theme.MUTED, align=0.5) if self._latest else None,
            *large[1:],
            Gap(height=12),
            Column([Row(small[n : n + 2], gap=6) for n in range(0, len(small), 2)], gap=6),
        ]
        panel = Panel(Column(column), theme.faded(theme.PANEL, 0.95), 30, radius=16, width=412)
        return [Placed(panel, (0.05, 0.5), keyboard="title")]

    def _show_campaign(self) -> None:
        """The one that was played last, or else the game's own."""
        if under_way := sorted(campaigns_under_way(self, list_saves()), key=lambda each: each.when):
            under_way[-1].go()
        else:
            self.navigator.show_campaign(_FIRST_CAMPAIGN)

    def _open_guide(self) -> None:
        with noticing(self, tr("The rules cannot be read")):
            self.navigator.open_guide(load_rules())

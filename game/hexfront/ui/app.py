"""The window with the ways from one screen to another."""

from collections.abc import Callable

from hexfront.hosting.game import Game
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.board_screen import BoardScreen
from hexfront.ui.battle.replay import ReplayScreen
from hexfront.ui.battle.screen import BattleScreen
from hexfront.ui.campaign.coach import Coach
from hexfront.ui.campaign.medals import Medals
from hexfront.ui.campaign.menu import MissionScreen, offer_tutorials
from hexfront.ui.inspector import Inspector
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.window import GameWindow
from hexfront.ui.menus.settings import problem_text
from hexfront.ui.menus.skirmish import SkirmishScreen
from hexfront.ui.menus.title import TitleScreen

ADDONS: tuple[Callable[[BoardScreen], Addon], ...] = (Inspector, Coach, Medals)


class App(GameWindow):
    def show_title(self) -> None:
        self.leave()  # first, so that the title screen finds the autosave of the game just left
        self.show(TitleScreen(self))

    def show_welcome(self) -> None:
        """The title screen as the program opens: the first time, it offers the tutorials."""
        title = TitleScreen(self)
        self.show(title)
        offer_tutorials(title)

    def show_missions(self) -> None:
        self.show(MissionScreen(self))

    def show_skirmish(self) -> None:
        self.show(SkirmishScreen(self))

    def start(self, game: Game, after: BoardScreen | None = None) -> BattleScreen:
        """Start or resume a battle. `after` is the screen whose map was reloaded to make it."""
        screen = BattleScreen(self, game)
        if after:
            screen.keep_camera_of(after)
        self._show_board(screen, after)
        screen.begin(brief=after is None)
        return screen

    def replay(self, game: Game) -> ReplayScreen:
        screen = ReplayScreen(self, game)
        self._show_board(screen, None)
        return screen

    def report_settings_problem(self) -> None:
        if self.settings_problem and (screen := self.showing):
            screen.open(
                Notice(screen, "The settings have a mistake", problem_text(self.settings_problem))
            )

    def _show_board(self, screen: BoardScreen, after: BoardScreen | None) -> None:
        screen.addons = [make(screen) for make in ADDONS]
        for new, old in zip(screen.addons, after.addons if after else (), strict=False):
            new.carry_on_from(old)
        self.show(screen)

"""The window as its screens' navigator. No other module knows them all."""

from collections.abc import Callable

from hexfront.hosting.game import Game
from hexfront.rules.ruleset import RuleSet
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.board_screen import BoardScreen
from hexfront.ui.battle.replay import ReplayScreen
from hexfront.ui.battle.screen import BattleScreen
from hexfront.ui.campaign.coach import Coach
from hexfront.ui.campaign.medals import Medals
from hexfront.ui.campaign.menu import MissionScreen, offer_tutorials
from hexfront.ui.inspector import Inspector
from hexfront.ui.kit.dialog import Dialog, Notice
from hexfront.ui.kit.navigator import Navigator
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.window import GameWindow
from hexfront.ui.menus.guide import GuideDialog
from hexfront.ui.menus.help import HelpDialog
from hexfront.ui.menus.saves import SavesDialog
from hexfront.ui.menus.seats import SeatsDialog
from hexfront.ui.menus.settings import SettingsDialog, problem_text
from hexfront.ui.menus.skirmish import SkirmishScreen
from hexfront.ui.menus.title import TitleScreen

ADDONS: tuple[Callable[[BoardScreen], Addon], ...] = (Inspector, Coach, Medals)


class App(GameWindow):
    @property
    def navigator(self) -> Navigator:
        return self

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

    def start(self, game: Game) -> BattleScreen:
        screen = BattleScreen(self, game)
        self._show_board(screen, None)
        screen.begin()
        return screen

    def start_reloaded(self, game: Game) -> None:
        old, screen = self.showing, BattleScreen(self, game)
        assert isinstance(old, BoardScreen)
        screen.keep_camera_of(old)
        self._show_board(screen, old)
        screen.begin(brief=False)
        screen.report_reload()

    def replay(self, game: Game) -> ReplayScreen:
        screen = ReplayScreen(self, game)
        self._show_board(screen, None)
        return screen

    def open_help(self) -> None:
        self._open(HelpDialog)

    def open_settings(self) -> None:
        self._open(SettingsDialog)

    def open_saves(self) -> None:
        self._open(SavesDialog)

    def open_guide(self, rules: RuleSet, side: int = 0) -> None:
        self._open(lambda screen: GuideDialog(screen, rules, side))

    def open_take_over(self, game: Game, step: int, mover: int) -> None:
        about = "The battle goes on from this step. The save that you opened stays as it is."
        self._open(lambda screen: SeatsDialog(screen, game, "Take over", about, step, mover))

    def open_notice(self, title: str, text: str) -> None:
        self._open(lambda screen: Notice(screen, title, text))

    def report_settings_problem(self) -> None:
        if self.settings_problem:
            self.open_notice("The settings have a mistake", problem_text(self.settings_problem))

    def _open(self, make: Callable[[Screen], Dialog]) -> None:
        if self.showing:
            self.showing.open(make(self.showing))

    def _show_board(self, screen: BoardScreen, after: BoardScreen | None) -> None:
        screen.addons = [make(screen) for make in ADDONS]
        for new, old in zip(screen.addons, after.addons if after else (), strict=False):
            new.carry_on_from(old)
        self.show(screen)

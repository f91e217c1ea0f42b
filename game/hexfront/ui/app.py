"""The window as its screens' navigator. No other module knows them all."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from urllib.request import url2pathname

from hexfront.campaign.course import COURSE_FILE
from hexfront.campaign.reading import read_campaign
from hexfront.errors import HexfrontError
from hexfront.expedition.battles import expedition_battle
from hexfront.local.open_game import OpenGame
from hexfront.net.client.bookmarks import Bookmark
from hexfront.net.invites import Invite
from hexfront.review.work import Reviews
from hexfront.rules.ruleset import RuleSet
from hexfront.storage.associations import SCHEMES
from hexfront.storage.catalogues import folders_of
from hexfront.storage.saves.files import is_save
from hexfront.text.grammar import both
from hexfront.text.translation import tr
from hexfront.ui.army.addon import ArmyOrders
from hexfront.ui.battle.board_screen import BoardScreen
from hexfront.ui.battle.replay import ReplayScreen
from hexfront.ui.battle.screen import BattleScreen
from hexfront.ui.campaign.coach import Coach
from hexfront.ui.campaign.journey_screen import CampaignScreen
from hexfront.ui.campaign.medals import Medals
from hexfront.ui.campaign.menu import MissionScreen, offer_tutorials
from hexfront.ui.campaign.packs import offer_to_install
from hexfront.ui.expedition.addon import ExpeditionBattle
from hexfront.ui.expedition.opening import screen_due
from hexfront.ui.inspector import EnemyPlan, Inspector, Pages
from hexfront.ui.kit.dialog import Dialog, Notice
from hexfront.ui.kit.drawing.typefaces import wanted_fonts
from hexfront.ui.kit.navigator import Navigator
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.window import GameWindow
from hexfront.ui.menus.all_actions import ActionsDialog
from hexfront.ui.menus.guide import GuideDialog
from hexfront.ui.menus.help import HelpDialog
from hexfront.ui.menus.record import ScoreKeeper
from hexfront.ui.menus.saves import SavesDialog, open_save
from hexfront.ui.menus.seats import SeatsDialog
from hexfront.ui.menus.settings import SettingsDialog, problem_text
from hexfront.ui.menus.skirmish import SkirmishScreen
from hexfront.ui.menus.title import TitleScreen
from hexfront.ui.online.games import GamesScreen
from hexfront.ui.online.host_screen import HostScreen
from hexfront.ui.online.joining import JoinDialog, JoiningScreen
from hexfront.ui.online.visit import Visit
from hexfront.ui.puzzles.addon import PuzzleGuide
from hexfront.ui.puzzles.menu import PuzzlesDialog
from hexfront.ui.review.addon import Reviewer
from hexfront.ui.review.summary import ReviewSummary
from hexfront.ui.rivals.addon import DuelKeeper
from hexfront.ui.rivals.screen import RivalsScreen


class App(GameWindow):
    """The game's window, which makes each screen and dialog."""

    _inspector: Inspector | None = None
    """That of the latest battle."""
    _visit: Visit | None = None
    _came_by_missions = False
    _fonts_named = 0
    _problems_told: Sequence[str] = ()

    @cached_property
    def _reviews(self) -> Reviews:
        return Reviews()

    @property
    def navigator(self) -> Navigator:
        return self

    def show(self, screen: Screen) -> None:
        super().show(screen)
        self._reviews.pause()
        client = screen.client if isinstance(screen, BattleScreen | JoiningScreen) else None
        if self._visit and self._visit.client is not client:
            self._visit.client.close()
            self._visit = None

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self.showing and self.language_problems not in ([], self._problems_told):
            self._problems_told = self.language_problems
            self.open_notice(tr("A translation cannot be read"), "\n".join(self._problems_told))
        if self.showing and (names := [*wanted_fonts][self._fonts_named :]):
            self._fonts_named = len(wanted_fonts)
            advice = tr("No font here has them. Install {list}, and start again.", list=both(names))
            self.open_notice(tr("Some letters are shown as boxes"), advice)

    def show_title(self) -> None:
        self.leave()  # first, so that the title screen finds the autosave of the game just left
        self.read_translations()
        self.show(TitleScreen(self))

    def show_welcome(self) -> None:
        """The title screen as the program opens: the first time, it offers the tutorials."""
        title = TitleScreen(self)
        self.show(title)
        offer_tutorials(title)

    def show_missions(self) -> None:
        self.read_translations()
        self.show(MissionScreen(self))

    def show_campaign(self, path: Path) -> None:
        if path == COURSE_FILE:
            return self.show_missions()
        if isinstance(self.showing, MissionScreen | TitleScreen):
            self._came_by_missions = isinstance(self.showing, MissionScreen)
        self.read_translations(folders_of(path))
        try:
            campaign = read_campaign(path)
        except HexfrontError as error:
            self.show_missions()
            return self.open_notice(tr("The campaign cannot be read"), str(error))
        self.leave()  # first, so that its screen finds the autosave of the battle just left
        return self.show(CampaignScreen(self, campaign))

    def leave_campaign(self) -> None:
        (self.show_missions if self._came_by_missions else self.show_title)()

    def show_expedition(self) -> None:
        self.leave()  # first, so that its screen finds the autosave of the battle just left
        self.read_translations()
        self.show(screen_due(self))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.open_each(paths)

    def open_each(self, names: Sequence[str]) -> None:
        """Saves, packs and invites, as paths or as the links that a desktop passes on."""
        for name in reversed(names):
            scheme, _, rest = name.partition("://")
            path = Path(url2pathname(rest) if scheme == "file" else name)
            if not (screen := self.showing):
                return
            if scheme.lower() in SCHEMES:
                screen.open(JoinDialog(screen, name))  # any page can have a link, so it asks
            elif is_save(path):
                screen.before_leaving(partial(open_save, screen, path))
            else:
                offer_to_install(screen, path)

    def show_skirmish(self) -> None:
        self.show(SkirmishScreen(self))

    def show_rivals(self) -> None:
        self.read_translations()
        self.show(RivalsScreen(self))

    def show_hosting(self) -> None:
        self.show(HostScreen(self))

    def show_network_games(self) -> None:
        self.read_translations()
        self.show(GamesScreen(self))

    def show_joining(
        self, bookmark: Bookmark, name: str = "", invites: Mapping[int | None, Invite] = {}
    ) -> None:
        if self._visit or not self.showing:
            self.show_title()
        try:
            self._visit = Visit(self, self.show, bookmark, name or self.settings.name, invites)
        except HexfrontError as error:
            self.open_notice(tr("The game cannot be opened"), str(error))
        else:
            self._visit.show()

    def start(self, game: OpenGame) -> BattleScreen:
        screen = self._show_battle(game)
        screen.begin()
        return screen

    def try_to_start(self, make: Callable[[], OpenGame], failure: str = "") -> None:
        try:
            self.start(make())
        except HexfrontError as error:
            self.open_notice(failure or tr("The battle cannot start"), str(error))

    def start_reloaded(self, game: OpenGame) -> None:
        old, inspector = self.showing, self._inspector
        assert isinstance(old, BoardScreen)
        screen = self._show_battle(game)
        screen.keep_camera_of(old)
        if inspector and self._inspector:
            self._inspector.carry_on_from(inspector)
        screen.begin(brief=False)
        screen.playtest.report_reload()

    def replay(self, game: OpenGame) -> ReplayScreen:
        return self._show_replay(game)[0]

    def review(self, game: OpenGame, step: int | None = None) -> Reviewer:
        reviewer = self._show_replay(game)[1]
        reviewer.open(step)
        return reviewer

    def open_join(self) -> None:
        self._open(JoinDialog)

    def open_help(self) -> None:
        self._open(HelpDialog)

    def open_actions(self) -> None:
        self._open(ActionsDialog)

    def open_settings(self) -> None:
        self._open(SettingsDialog)

    def open_puzzles(self) -> None:
        self._open(PuzzlesDialog)

    def open_saves(self) -> None:
        self._open(SavesDialog)

    def open_guide(self, rules: RuleSet, side: int = 0) -> None:
        self._open(lambda screen: GuideDialog(screen, rules, side))

    def open_take_over(self, game: OpenGame, step: int, mover: int) -> None:
        about = tr("The battle goes on from this step. The save that you opened stays as it is.")
        self._open(lambda screen: SeatsDialog(screen, game, tr("Take over"), about, step, mover))

    def open_notice(self, title: str, text: str) -> None:
        self._open(lambda screen: Notice(screen, title, text))

    def report_settings_problem(self) -> None:
        if self.settings_problem:
            self.open_notice(tr("The settings have a mistake"), problem_text(self.settings_problem))

    def _open(self, make: Callable[[Screen], Dialog]) -> None:
        if self.showing:
            self.showing.open(make(self.showing))

    def _show_replay(self, game: OpenGame) -> tuple[ReplayScreen, Reviewer]:
        self.read_translations(game.translations)
        screen = ReplayScreen(self, game)
        self.show(screen)
        reviewer = Reviewer(screen, self._reviews)
        inspector = Inspector(screen, screen.replay.debug)
        screen.addons += [inspector, Pages(inspector), reviewer]
        return screen, reviewer

    def _show_battle(self, game: OpenGame) -> BattleScreen:
        self.read_translations(game.translations)
        screen, self._inspector = BattleScreen(self, game), None
        debug = screen.client.debug
        if debug and game.puzzle:
            screen.addons.append(PuzzleGuide(screen, debug.history, game.puzzle))
        elif debug:
            self._inspector = inspector = Inspector(screen, debug)
            screen.addons += [inspector, Pages(inspector), EnemyPlan(screen, debug)]
        screen.addons.append(ReviewSummary(screen, self._reviews))
        if self._visit and not game.local:
            screen.addons.append(self._visit.addon(screen))
        elif opened := expedition_battle(game):
            screen.addons.append(ExpeditionBattle(screen, opened))
        elif debug and not game.puzzle:
            keeper = DuelKeeper.of(screen, debug) or ScoreKeeper(screen)
            screen.addons += [Coach(screen, debug.history), Medals(screen), keeper]
        if not (game.puzzle or screen.view.scenario.story.steps):
            screen.addons.append(ArmyOrders(screen))
        self.show(screen)
        return screen

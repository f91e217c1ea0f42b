"""A campaign between its battles: its map, the player's army, and the way on."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from hexfront.authoring.maps import LoadedMap
from hexfront.campaign import journey
from hexfront.campaign.battles import load_battle, muster_for, open_battle, unfinished_save
from hexfront.campaign.muster import Muster
from hexfront.campaign.reading import Campaign
from hexfront.campaign.scenes import campaign_picture, scene_at
from hexfront.campaign.schema import Answer
from hexfront.campaign.stages import choices_at, first_stage
from hexfront.errors import HexfrontError
from hexfront.local.game import Game
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.storage.journeys import Journey, Stage, journey_file
from hexfront.storage.rulesets import load_rules
from hexfront.text.names import capital, english, title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.campaign.chart import Chart, Stop, lay_out
from hexfront.ui.campaign.dialogs import DebriefDialog, StoryDialog
from hexfront.ui.campaign.medal_signs import medal_lines
from hexfront.ui.campaign.mending import offer_to_mend
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Notice, noticing
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.keymap import with_keys
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pager, Picker
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.muster.cards import veteran_row
from hexfront.ui.muster.screen import ArmyScreen

_SIDE_WIDTH, _CAPTION_HEIGHT = 290, 200
_VETERAN_HEIGHT, _REST_HEIGHT = 40, 400


class CampaignScreen(Screen):
    """The screen of a campaign between its battles."""

    def __init__(self, window: Window, campaign: Campaign) -> None:
        super().__init__(window)
        self.campaign, self._layout, self._pager = campaign, lay_out(campaign), Pager(1)
        self._picture: Picture | None = None
        self._maps: dict[str, LoadedMap | HexfrontError] = {}
        self._adopt(Journey(campaign.difficulty(), (first_stage(campaign),)))
        with noticing(self, tr("The picture cannot be shown")):
            self._picture = Picture(image) if (image := campaign_picture(campaign)) else None
        self._load()

    def actions(self) -> Mapping[str, Callback]:
        return {**super().actions(), "back": self.navigator.leave_campaign}

    def panels(self) -> list[Placed]:
        flag = icon(f"flag_{SIDE_NAMES[self.campaign.side]}")
        stops = {stage.mission: self._stop(place) for place, stage in enumerate(self._battles)}
        ahead = {name: self._title(name) for name in self.campaign.missions if name not in stops}
        chart = Chart(self._picture, self._layout, stops, ahead, flag, grow=True)
        right = Column([chart, self._caption()], gap=0, grow=True)
        whole = Row([self._side_panel(), right], gap=0, stretch=True)
        return [Placed(whole, fill=True, keyboard=f"campaign {len(self.journey.stages)}")]

    @property
    def _now(self) -> Stage:
        return self.journey.stages[-1]

    @property
    def _battles(self) -> list[Stage]:
        return [stage for stage in self.journey.stages if stage.phase == "before"]

    def _load(self) -> None:
        try:
            self._adopt(journey.journey_of(self.campaign))
            if lost := journey.lost_mission(self.campaign):
                words = tr(
                    "It no longer has the mission {lost}, so it goes on from an earlier one.",
                    lost=lost,
                )
                self.open(Notice(self, tr("The campaign has changed"), words))
        except HexfrontError as error:
            file = journey_file(self.campaign.path)
            offer_to_mend(self, file, error, self._load, self.navigator.show_missions)
        if self._now.phase == "after":
            self._conclude()

    def _adopt(self, latest: Journey) -> None:
        self.journey, self._unfinished = latest, None
        self._chosen = len(self._battles) - 1
        if self._now.phase == "before":
            name = self._own_title(self._now.mission) or capital(english(self._now.mission))
            self._unfinished = unfinished_save(self.campaign.path, self._now, name)

    def _keep(self, change: Callable[[], Journey]) -> None:
        with noticing(self, tr("Your progress cannot be kept")):
            self._adopt(change())

    def _map(self, mission: str) -> LoadedMap | HexfrontError:
        """As it is drawn, with nothing brought to it."""
        if mission not in self._maps:
            try:
                self._maps[mission] = load_battle(self.campaign, Stage(mission), "")
            except HexfrontError as error:
                self._maps[mission] = error
        return self._maps[mission]

    def _title(self, mission: str) -> str:
        return tr_data(self._own_title(mission)) or title(mission)

    def _own_title(self, mission: str) -> str:
        loaded = self._map(mission)
        return loaded.state.scenario.story.title if isinstance(loaded, LoadedMap) else ""

    def _rules(self) -> RuleSet:
        loaded = self._map(self._now.mission)
        return loaded.state.rules if isinstance(loaded, LoadedMap) else load_rules()

    def _tell(self, stage: Stage, then: Callback) -> None:
        """A fault in the story is shown in its place, and never stops the campaign."""
        loaded, campaign, go_on = self._map(stage.mission), self.campaign, [(tr("OK"), then)]
        if isinstance(loaded, LoadedMap):
            try:
                lines = scene_at(campaign, stage, self.journey.difficulty, loaded.state)
            except HexfrontError as error:
                return self.open(Notice(self, tr("The story has a mistake"), str(error), go_on))
            if lines:
                return self.open(StoryDialog(self, lines, loaded.state.rules, campaign.side, then))
        then()
        return None

    def _begin(self, stage: Stage) -> None:
        self._tell(stage, partial(self._muster, stage))

    def _muster(self, stage: Stage) -> None:
        """What is done to the army of a battle that is replayed for a medal is not kept."""
        campaign, difficulty, due = self.campaign, self.journey.difficulty, stage is self._now

        def keep(changed: Stage) -> None:
            if due and changed != self._now:
                self.journey = journey.keep_army(campaign, self._now, changed)

        def start(muster: Muster) -> None:
            brought = muster.stage, difficulty, muster.deployment.posts
            self.navigator.try_to_start(partial(open_battle, campaign, *brought))

        with noticing(self, tr("The battle cannot start")):
            bare = load_battle(campaign, stage, difficulty)
            muster = muster_for(campaign, stage, bare)
            if muster.depot or muster.deployment.offers_a_choice:
                leave = partial(self.navigator.show_campaign, campaign.path)
                self.window.show(ArmyScreen(self.window, muster, bare.art, keep, start, leave))
            else:
                start(muster)

    def _resume(self, save: Path) -> None:
        self.navigator.try_to_start(partial(Game.from_save, save), tr("This save cannot be opened"))

    def _conclude(self) -> None:
        campaign, stages, stage = self.campaign, self.journey.stages, self._now
        choices = choices_at(campaign, stage, self.journey.difficulty)

        def choose(choice: Answer | None) -> None:
            self._keep(partial(journey.go_on, campaign, stage, choice))

        def debrief() -> None:
            if choices or stage.rewards or stage.veterans or stage.fallen or stage.funds:
                self.open(DebriefDialog(self, campaign, stages, choices, self._rules(), choose))
            else:
                choose(None)

        self._tell(stage, debrief)

    def _offer_to_go_back(self, place: int) -> None:
        name = self._title(self.journey.stages[place].mission)
        words = tr(
            "The campaign goes back to before {name}, with the veterans and "
            "funds that you had then. Later battles and choices are undone. "
            "Your medals stay.",
            name=name,
        )
        back = partial(self._keep, partial(journey.go_back, self.campaign, place))
        self.open(Notice(self, tr("Go back?"), words, [(tr("Go back"), back), (tr("Stay"), None)]))

    def _stop(self, place: int) -> Stop:
        stage = self.journey.stages[place]
        best = self.journey.best.get(self.journey.difficulty, {}).get(stage.mission)
        choose = partial(setattr, self, "_chosen", place)
        due, chosen = stage is self._now, place == self._chosen
        return Stop(self._title(stage.mission), choose, best, due, chosen)

    def _side_panel(self) -> Widget:
        campaign, difficulty, now = self.campaign, self.journey.difficulty, self._now
        column: list[Widget | None] = [heading(tr_data(campaign.title))]
        column.append(note(tr_data(campaign.description), 4) if campaign.description else None)
        if len(campaign.difficulties) > 1:

            def choose(name: str) -> None:
                self._keep(partial(journey.set_difficulty, campaign, name))

            levels, about = campaign.difficulties, campaign.difficulties[difficulty].description
            level = Picker.among(
                "difficulty", tr("Difficulty"), [*levels], difficulty, choose, title
            )
            column += [level, note(tr_data(about), 2) if about else None]
        if now.veterans or now.funds:
            what = tr("Your army") if now.veterans else tr("Your funds")
            purse = [Icon(icon("coin"), 18), Text(str(now.funds), 14, bold=True)] * bool(now.funds)
            column.append(Row([Text(what, 14, theme.GOLD, True), Gap(grow=True), *purse], gap=5))
        room = self.window.box.height / self.window.ui_scale - _REST_HEIGHT
        self._pager.per_page = max(1, int(room // _VETERAN_HEIGHT))
        rules = self._rules()
        rows = [veteran_row(v, rules, campaign.side) for v in self._pager.visible(now.veterans)]
        column += [Column(rows, gap=4), self._pager.control(), Gap(grow=True), self.button("back")]
        return Panel(Column(column), radius=0, width=_SIDE_WIDTH)

    def _caption(self) -> Widget:
        stage = self.journey.stages[self._chosen]
        loaded, name = self._map(stage.mission), self._title(stage.mission)
        best = self.journey.best.get(self.journey.difficulty, {}).get(stage.mission)
        if isinstance(loaded, LoadedMap):
            scenario = loaded.state.scenario
            words, aims = with_keys(tr_data(scenario.story.briefing)), medal_lines(scenario, best)
            begin: Callback | None = partial(self._begin, stage)
        else:
            words, aims, begin = str(loaded), [], None
        ended = self._now.phase == "ended"
        story = [
            Text(tr("The campaign is won. Well fought!"), 15, theme.GOLD, True) if ended else None,
            Text(name, 22, bold=True),
            Text(words.replace("\n\n", "\n"), 14, lines=6),
        ]
        columns = [
            Column(story, gap=6, grow=True),
            Column(aims, gap=4, width=180),
            Column([Gap(grow=True), *self._buttons(stage, begin)], gap=6, width=180),
        ]
        body = Row(columns, gap=20, stretch=True)
        return Panel(body, theme.TABLE, pad=20, pad_y=16, radius=0, height=_CAPTION_HEIGHT)

    def _buttons(self, stage: Stage, begin: Callback | None) -> list[Widget]:
        main = partial(Button, "start", primary=True, points=18)
        if stage is self._now and self._unfinished:
            resume = main(tr("Resume"), partial(self._resume, self._unfinished))
            return [Button("afresh", tr("Start afresh"), begin), resume]
        if stage is self._now:
            return [main(tr("Start"), begin)]
        offer = partial(self._offer_to_go_back, self._chosen)
        back = Button("go_back", tr("Go back to here"), offer)
        if self._now.phase == "after":
            return [back, main(tr("Go on"), self._conclude)]
        return [back, Button("again", tr("Replay for a medal"), begin)]

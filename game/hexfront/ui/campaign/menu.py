"""The list of tutorials and missions, and the offer of the tutorials at the first start."""

from collections.abc import Mapping
from functools import partial

from hexfront.authoring.library import MapEntry
from hexfront.authoring.maps import read_map
from hexfront.campaign import course
from hexfront.errors import HexfrontError
from hexfront.local.game import Game
from hexfront.rules.fog.vision import view_of
from hexfront.rules.state import State
from hexfront.storage.progress import MedalTable, read_progress
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.cards import win_icon
from hexfront.ui.board.scene import Scene
from hexfront.ui.campaign.campaign_list import CAMPAIGNS_WIDTH, CampaignList
from hexfront.ui.campaign.medal_signs import medal_lines
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.keymap import with_keys
from hexfront.ui.kit.navigator import Navigator
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.kit.widgets.surface import Placed

_LIST_WIDTH, _CAPTION_HEIGHT = 290, 214
_ROOMY_HEIGHT = 702


def problem_text(error: HexfrontError) -> str:
    return tr(
        "{error}\nThe file is left as it is. No medal is kept until it is mended or removed.",
        error=error,
    )


def start_entry(navigator: Navigator, entry: MapEntry) -> None:
    navigator.try_to_start(partial(Game.from_map, entry.path))


def offer_tutorials(screen: Screen) -> None:
    """Once only, whatever the answer."""
    try:
        if not course.claim_tutorial_offer():
            return None
    except HexfrontError as error:
        return screen.open(Notice(screen, tr("The medals cannot be read"), problem_text(error)))
    words = tr(
        "Four short tutorials teach moving and fighting, capturing and "
        "building, the war in the air, and abilities. They take a few "
        "minutes each, and you can find them later under Missions."
    )
    begin = partial(start_entry, screen.navigator, course.course()[0])
    answers = [(tr("Not now"), None), (tr("Start the tutorial"), begin)]
    return screen.open(Notice(screen, tr("Welcome to Hexfront"), words, answers))


class MissionScreen(Screen):
    """The list of tutorials and missions, none locked. It opens on the suggested one."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._entries = course.course()
        self._readings = {entry: read_map(entry.path) for entry in self._entries}
        self._progress = MedalTable()
        try:
            self._progress = read_progress()
        except HexfrontError as error:
            self.open(Notice(self, tr("The medals cannot be read"), problem_text(error)))
        self.campaigns = CampaignList(self)
        self._choose(course.suggested(self._entries, self._progress))

    def actions(self) -> Mapping[str, Callback]:
        return {**super().actions(), "back": self.navigator.show_title}

    def arrange(self) -> None:
        window, ui_scale = self.window.box, self.window.ui_scale
        left, caption = round(_LIST_WIDTH * ui_scale), round(_CAPTION_HEIGHT * ui_scale)
        width = window.width - left - round(CAMPAIGNS_WIDTH * ui_scale)
        self._preview = Box(left, 0, width, window.height - caption)
        if self._scene:
            self._scene.camera.set_area(self._preview.inset(8 * ui_scale), ui_scale)
            self._scene.camera.fit()

    def draw_scene(self) -> None:
        if self._scene:
            self._scene.draw(self.window.box)

    def panels(self) -> list[Placed]:
        above = Row([Gap(grow=True), self.campaigns.panel()], stretch=True, grow=True)
        caption = Column([above, self._caption()], gap=0, grow=True)
        whole = Row([self._list(), caption], gap=0, stretch=True)
        return [Placed(whole, fill=True, keyboard="missions")]

    def _choose(self, entry: MapEntry) -> None:
        self.chosen, reading = entry, self._readings[entry]
        state = reading.state
        self._scene = state and Scene(view_of(state, state.scenario.sides[0]), reading.art)

    def _title(self, entry: MapEntry) -> str:
        state = self._readings[entry].state
        return (state and tr_data(state.scenario.story.title)) or entry.name

    def _list(self) -> Widget:
        roomy = self.window.box.height >= _ROOMY_HEIGHT * self.window.ui_scale
        column: list[Widget] = [heading(tr("Missions"))]
        groups = {course.TUTORIALS: tr("Tutorials"), course.MISSIONS: tr("Single missions")}
        for group, name in groups.items():
            entries = [entry for entry in self._entries if entry.group == group]
            won = sum(entry.name in self._progress.best for entry in entries)
            label = Text(name, 14, theme.GOLD, True, grow=True)
            lines = [self._line(number, entry, roomy) for number, entry in enumerate(entries, 1)]
            count = note(tr("{won} of {count}", won=won, count=len(entries)))
            column += [Row([label, count]), Column(lines, gap=4)]
        column += [Gap(grow=True), self.button("back")]
        return Panel(Column(column), radius=0, width=_LIST_WIDTH)

    def _line(self, number: int, entry: MapEntry, roomy: bool) -> Widget:
        chosen, name = entry == self.chosen, self._title(entry)
        best = self._progress.best.get(entry.name)
        face = [
            Text(str(number), 13, theme.MUTED, width=12),
            Text(name, 14, theme.GOLD if chosen else theme.TEXT, True, grow=True),
            win_icon(best, 24),
        ]
        colour = theme.CONTROL if chosen else theme.CARD
        press, pad = partial(self._choose, entry), 7 if roomy else 2
        return Pressable(f"map {entry.name}", name, Row(face), press, colour, pad_y=pad)

    def _caption(self) -> Widget:
        reading = self._readings[self.chosen]
        state, errors = reading.state, (problem.message for problem in reading.problems)
        words = with_keys(tr_data(state.scenario.story.briefing)) if state else "\n".join(errors)
        story = [
            Text(self._title(self.chosen), 22, bold=True),
            Text(words.replace("\n\n", "\n"), 14, lines=8),
        ]
        start = partial(start_entry, self.navigator, self.chosen) if state else None
        aims = [
            *(self._medal_lines(state) if state else ()),
            Gap(grow=True),
            Button("start", tr("Start"), start, primary=True, points=18),
        ]
        columns = [Column(story, gap=6, grow=True), Column(aims, gap=4, width=200)]
        body = Row(columns, gap=28, stretch=True)
        return Panel(body, theme.TABLE, pad=20, pad_y=16, radius=0, height=_CAPTION_HEIGHT)

    def _medal_lines(self, state: State) -> list[Widget]:
        best = self._progress.best.get(self.chosen.name)
        if not state.scenario.story.par:
            return [note(tr("You have finished this lesson."))] if best else []
        return medal_lines(state.scenario, best)

"""The campaigns, beside the list of missions."""

from contextlib import suppress
from functools import partial

from hexfront.campaign.course import COURSE_FILE
from hexfront.campaign.journey import journey_of
from hexfront.campaign.library import CampaignEntry, list_campaigns
from hexfront.campaign.reading import read_campaign
from hexfront.errors import HexfrontError
from hexfront.storage.catalogues import folders_of, tr_data_in
from hexfront.text.translation import tr
from hexfront.ui.battle.cards import win_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.controls import Pager, Pressable

CAMPAIGNS_WIDTH = 270
_MOST_MEDALS = 12
_CARD_HEIGHT, _REST_HEIGHT = 104, 372


class CampaignList:
    """The panel that has a card for each campaign."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._pager = screen, Pager(1)
        self.refresh()

    def refresh(self) -> None:
        self._cards = [self._card(each) for each in list_campaigns() if each.path != COURSE_FILE]

    def panel(self) -> Widget:
        window = self._screen.window
        room = window.box.height / window.ui_scale - _REST_HEIGHT
        self._pager.per_page = max(1, int(room // _CARD_HEIGHT))
        column = [
            Text(tr("Campaigns"), 14, theme.GOLD, True),
            *self._pager.visible(self._cards),
            self._pager.control(),
            Gap(grow=True),
            note(tr("To add more, drop a .hexpack file on this window."), 2),
        ]
        return Panel(Column(column), radius=0, width=CAMPAIGNS_WIDTH)

    def _card(self, entry: CampaignEntry) -> Widget:
        title, about, standing, medals = entry.name, "", tr("It cannot be read."), list[Widget]()
        with suppress(HexfrontError):
            campaign = read_campaign(entry.path)
            title = tr_data_in(folders_of(entry.path), campaign.title)
            about = tr_data_in(folders_of(entry.path), campaign.description)
            standing = tr("Your progress cannot be read.")
            journey = journey_of(campaign)
            best = journey.best.get(journey.difficulty, {})
            medals = [win_icon(win, 16) for win in best.values()]
            battle = sum(stage.phase == "before" for stage in journey.stages)
            ended = journey.stages[-1].phase == "ended"
            standing = tr("Finished") if ended else tr("Battle {battle}", battle=battle)
        face = [
            Text(title, 16, bold=True),
            note(about, 2) if about else None,
            Row([Text(standing, 13, theme.GOLD, grow=True), *medals[:_MOST_MEDALS]], gap=-3),
        ]
        show = partial(self._screen.navigator.show_campaign, entry.path)
        return Pressable(f"campaign {entry.name}", title, Column(face, gap=3), show, pad_y=8)

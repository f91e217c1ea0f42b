"""Between a campaign's battles: the story, and what a victory brought."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from hexfront.campaign.reading import Campaign
from hexfront.campaign.schema import Answer, Reward
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.script import Effect
from hexfront.spelling import fold
from hexfront.storage.journeys import Stage
from hexfront.text.names import own_name, title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.story import portrait_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Icon, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.muster.cards import aftermath, fact_row


@dataclass(eq=False)
class StoryDialog(Dialog):
    """The story, told a line at a time. Escape skips the rest."""

    screen: Screen
    lines: Sequence[Effect]
    rules: RuleSet
    side: int
    then: Callback
    width, per_page = 760, 14
    dimming = theme.faded(theme.INK, 0.4)
    anchor = 0.5, 0.8
    _place = 0

    def actions(self) -> Mapping[str, Callback]:
        return {"back": self.closing(self.then)}

    def content(self) -> Sequence[Widget | None]:
        line = self.lines[self._place]
        face = portrait_picture(line.portrait, self.rules, self.side)
        name = Text(own_name(line.name), 17, theme.GOLD, True) if line.name else None
        words = Column([name, self.pager.page_of(tr_data(line.speech), 18, 564)], gap=6, grow=True)
        go_on = partial(self.pager.turn_or, self._next)
        buttons = [
            note(tr("{place} of {count}", place=self._place + 1, count=len(self.lines))),
            Gap(grow=True),
            self.pager.control(),
            Button("skip", tr("Skip"), self.closing(self.then), key_for("back")),
            Button("next", tr("Next"), go_on, primary=True, width=110),
        ]
        # As tall with a face as without, so that Next stays under the pointer.
        return [Row([Icon(face, 128) if face else Gap(height=128), words], gap=20), Row(buttons)]

    def _next(self) -> None:
        if self._place + 1 < len(self.lines):
            self._place, self.pager.page = self._place + 1, 0
        else:
            self.close()
            self.then()


@dataclass(eq=False)
class DebriefDialog(Dialog):
    """What the battle gave and took, and the choice that follows it."""

    screen: Screen
    campaign: Campaign
    stages: Sequence[Stage]
    choices: Sequence[Answer]
    rules: RuleSet
    choose: Callable[[Answer | None], object]
    width = 600

    def content(self) -> Sequence[Widget | None]:
        stage, mission = self.stages[-1], self.campaign.missions[self.stages[-1].mission]
        earned = (each for place, each in enumerate(mission.rewards) if place in stage.rewards)
        gifts = (f"{tr_data(each.text)} {self._gifts(each)}".strip() for each in earned)
        rows = [fact_row("star", words) for words in gifts if words]
        rows += aftermath(self.stages[-2:][0], stage, self.rules, self.campaign.side)
        funds = tr("Funds in hand: {funds}", funds=stage.funds)
        if pay := self.campaign.army and self.campaign.army.pay:
            funds = " ".join([tr("The victory pays {funds}.", funds=pay), funds])
        rows += [fact_row("coin", funds)] * bool(stage.funds)
        if not self.choices:
            go_on = self.closing(partial(self.choose, None))
            done = Button("go_on", tr("Go on"), go_on, primary=True)
            return [heading(tr("After the battle")), *rows, self.footer(done)]
        question = Text(tr_data(mission.question) or tr("What now?"), 17, theme.GOLD, True, lines=3)
        answers = [self._answer(place, each) for place, each in enumerate(self.choices)]
        return [heading(tr("After the battle")), *rows, question, Column(answers, gap=6)]

    def _answer(self, place: int, choice: Answer) -> Widget:
        text, gifts = tr_data(choice.text), self._gifts(choice)
        face = Column([Text(text, 15, bold=True, lines=2), note(gifts) if gifts else None], 2)
        press = self.closing(partial(self.choose, choice))
        return Pressable(f"choice {place}", text, face, press, theme.CONTROL, pad_y=9)

    def _gifts(self, reward: Reward) -> str:
        sentences = [tr("You gain {funds} funds.", funds=reward.funds)] * (reward.funds > 0)
        sentences += [tr("It costs {funds} funds.", funds=-reward.funds)] * (reward.funds < 0)
        sentences += [
            tr("{kind} joins you.", kind=own_name(each.name) or title(each.kind))
            for each in reward.units
        ]
        if reward.officer:
            officer = self.rules.officers.get(fold(reward.officer))
            name = tr_data(officer.title) if officer else title(reward.officer)
            sentences.append(tr("{name} leads the next battle.", name=name))
        return " ".join(sentences)

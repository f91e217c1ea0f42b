"""Between a campaign's battles: the story, what a victory brought, and who goes into the next."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from hexfront.campaign.reading import Campaign
from hexfront.campaign.schema import Answer, Reward
from hexfront.campaign.veterans import Deployment, as_units
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.script import Effect
from hexfront.spelling import fold
from hexfront.storage.journeys import Stage, Veteran
from hexfront.text.names import own_name, title
from hexfront.text.officers import rank_title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.story import portrait_picture
from hexfront.ui.board.pieces import unit_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Icon, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable


def veteran_row(veteran: Veteran, rules: RuleSet, side: int, *last: Widget | None) -> Widget:
    rank = rank_title(as_units([veteran], side)[0], rules)
    known = veteran.kind in rules.units
    words = [
        Text(own_name(veteran.name), 14, bold=True),
        Text(" · ".join(filter(None, [title(veteran.kind), rank])), 12, theme.MUTED),
    ]
    picture = Icon(unit_picture(rules, veteran.kind, side), 36) if known else Gap(width=36)
    badge = Icon(icon(f"rank_{veteran.rank}"), 20) if veteran.rank else Gap(width=20)
    return Row([picture, Column(words, gap=0, grow=True), *last, badge])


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
        had = {each.name for earlier in self.stages[-2:-1] for each in earlier.veterans}
        earned = (each for place, each in enumerate(mission.rewards) if place in stage.rewards)
        facts = [("star", f"{tr_data(each.text)} {self._gifts(each)}".strip()) for each in earned]
        if joined := [each for each in stage.veterans if each.name not in had]:
            names = ", ".join(own_name(each.name) for each in joined)
            facts.append(("rank_1", tr("New among your veterans: {names}", names=names)))
        if stage.fallen:
            names = ", ".join(own_name(each.name) for each in stage.fallen)
            facts.append(("failed", tr("Fallen: {list}", list=names)))
        facts += [("coin", tr("Funds in hand: {funds}", funds=stage.funds))] * bool(stage.funds)
        rows: list[Widget] = [
            Row([Icon(icon(sign), 20), Text(words, 15, lines=3, grow=True)])
            for sign, words in facts
            if words
        ]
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


@dataclass(eq=False)
class DeployDialog(Dialog):
    """The choice of which veterans go into a battle."""

    screen: Screen
    deployment: Deployment
    side: int
    start: Callable[[Sequence[Veteran]], object]
    width, per_page = 620, 6

    def __post_init__(self) -> None:
        self.chosen = self.deployment.suggested()

    def content(self) -> Sequence[Widget | None]:
        deployment = self.deployment
        kinds = Counter(title(unit.kind) for unit in deployment.places)
        places = ", ".join(f"{number} × {kind}" for kind, number in kinds.items())
        about = tr(
            "Each takes the place of a unit that moves as it does. On offer: {places}.",
            places=places,
        )
        warning = tr("One that falls is lost for good.")
        displaced = deployment.displaced(self.chosen)
        rows = [self._line(each, displaced) for each in self.pager.visible(deployment.veterans)]
        start = self.closing(lambda: self.start(self.chosen))
        back = Button("back", tr("Back"), self.close)
        buttons = self.footer(back, Button("deploy", tr("Deploy"), start, primary=True))
        question = heading(tr("Who goes into this battle?"))
        return [question, note(f"{about} {warning}"), Column(rows, gap=4), buttons]

    def _line(self, veteran: Veteran, displaced: Mapping[str, str]) -> Widget:
        deployment, goes = self.deployment, veteran in self.chosen
        press: Callback | None = partial(self._toggle, veteran)
        if veteran in deployment.called:
            state, press = tr("Always goes"), None
        elif goes:
            state = tr("Goes in place of {displaced}", displaced=title(displaced[veteran.name]))
        elif deployment.fits([*deployment.called, veteran]):
            state = tr("Stays behind")
        else:
            state, press = tr("No place in this battle"), None
        said = Text(state, 13, theme.GOOD if goes else theme.MUTED, goes)
        face = veteran_row(veteran, deployment.rules, self.side, said)
        colour = theme.CONTROL if goes else theme.CARD
        return Pressable(f"veteran {veteran.name}", veteran.name, face, press, colour, pad_y=4)

    def _toggle(self, veteran: Veteran) -> None:
        """If there is no room, the one that was chosen first and is in the way makes some."""
        deployment = self.deployment
        if veteran in self.chosen:
            self.chosen.remove(veteran)
            return
        leavers = [None, *(each for each in self.chosen if each not in deployment.called)]
        armies = ([*(each for each in self.chosen if each != gone), veteran] for gone in leavers)
        self.chosen = next(filter(deployment.fits, armies), self.chosen)

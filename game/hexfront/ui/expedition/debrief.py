"""What a day's battle gave and cost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hexfront.expedition.score import battle_points
from hexfront.expedition.tables import PLAYER, rules_for, tables
from hexfront.storage.expeditions import Run
from hexfront.text.translation import tr, tr_data
from hexfront.ui.expedition.cards import gains_of
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column
from hexfront.ui.kit.widgets.content import titled
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.muster.cards import aftermath, fact_row


@dataclass(eq=False)
class Debrief(Dialog):
    """The dialog that follows each battle but a run's last."""

    screen: Screen
    run: Run
    then: Callback
    width = 620

    def actions(self) -> Mapping[str, Callback]:
        return {"back": self.closing(self.then)}

    def content(self) -> Sequence[Widget | None]:
        stage, former, fought = self.run.stage, self.run.former, self.run.battles[-1]
        assert former
        place = tr_data(fought.route.place)
        if fought.result == "won":
            points = tr("Score: +{points}", points=battle_points(fought))
            head = titled(tr("Victory at {place}", place=place), points)
            facts = [*gains_of(fought.route)]
            facts += [("star", tr("Bonus: {funds} funds", funds=tables().bonus))] * fought.bonus
        else:
            head = titled(tr("Retreat from {place}", place=place), "")
            cost = tr("It cost a day, and {funds} funds.", funds=former.funds - stage.funds)
            facts = [("failed", cost)]
        rows = [
            *(fact_row(*each) for each in facts),
            *aftermath(former, stage, rules_for(), PLAYER),
        ]
        go_on = Button("go_on", tr("Go on"), self.closing(self.then), primary=True)
        return [head, Column(rows, gap=6), self.footer(go_on)]

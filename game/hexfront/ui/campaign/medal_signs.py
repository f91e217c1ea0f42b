"""Medals as the lists of missions show them."""

from hexfront.campaign.course import medal_deadlines
from hexfront.rules.scenario import Scenario
from hexfront.storage.progress import Win
from hexfront.text.grammar import counted
from hexfront.text.names import noun
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle.cards import medal_icon
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Row
from hexfront.ui.kit.widgets.content import Text, note

_BESTS = {
    False: tr_noop("Your best: {medal}, {rounds}"),
    True: tr_noop("With help: {medal}, {rounds}"),
}


def medal_lines(scenario: Scenario, best: Win | None) -> list[Widget]:
    """What each medal asks for, and the player's best."""
    rows: list[Widget] = []
    for medal, last in medal_deadlines(scenario).items():
        aim = tr("Win") if last is None else tr("Win by round {last}", last=last)
        rows.append(Row([medal_icon(medal, 24), Text(aim, 14)]))
    if best is None:
        return [*rows, note(tr("Not won yet"))]
    for aided, line in _BESTS.items():
        if feat := best.feat(aided=aided):
            rows.append(
                note(tr(line, medal=noun(feat.medal), rounds=counted(feat.rounds, "round")), 1)
            )
    return rows

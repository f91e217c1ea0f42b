"""Medals as the lists of missions show them."""

from hexfront.campaign.course import medal_deadlines
from hexfront.rules.scenario import Scenario
from hexfront.storage.progress import Win
from hexfront.text.grammar import counted
from hexfront.text.names import noun
from hexfront.text.translation import tr
from hexfront.ui.battle.cards import medal_icon
from hexfront.ui.kit.widgets import Row, Text, Widget, note


def medal_lines(scenario: Scenario, best: Win | None) -> list[Widget]:
    """What each medal asks for, and the player's best."""
    rows = [
        Row(
            [
                medal_icon(medal, 24),
                Text(tr("Win") if last is None else tr("Win by round {last}", last=last), 14),
            ]
        )
        for medal, last in medal_deadlines(scenario).items()
    ]
    mine = (
        tr(
            "Your best: {medal}, {rounds}",
            medal=noun(best.medal),
            rounds=counted(best.rounds, "round"),
        )
        if best
        else tr("Not won yet")
    )
    return [*rows, note(mine)]

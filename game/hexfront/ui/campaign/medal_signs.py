"""Medals as the lists of missions show them."""

from hexfront.campaign.course import medal_deadlines
from hexfront.rules.scenario import Scenario
from hexfront.storage.progress import Win
from hexfront.text.grammar import counted
from hexfront.ui.battle.cards import medal_icon
from hexfront.ui.kit.widgets import Row, Text, Widget, note


def medal_lines(scenario: Scenario, best: Win | None) -> list[Widget]:
    """What each medal asks for, and the player's best."""
    rows = [
        Row([medal_icon(medal, 24), Text("Win" if last is None else f"Win by round {last}", 14)])
        for medal, last in medal_deadlines(scenario).items()
    ]
    mine = f"Your best: {best.medal}, {counted(best.rounds, 'round')}" if best else "Not won yet"
    return [*rows, note(mine)]

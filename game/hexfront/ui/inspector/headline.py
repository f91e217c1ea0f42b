"""Who decides what, in a few lines."""

from hexfront.players.wording import describe_command
from hexfront.rules.commands import Build, UsePower
from hexfront.text.names import capital, title
from hexfront.ui.battle import cards
from hexfront.ui.board.pieces import officer_picture, unit_picture
from hexfront.ui.inspector.finding import Finding, Occasion
from hexfront.ui.kit import theme
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Icon, Text

_OCCASIONS: dict[Occasion, str] = {
    "next": "{player}'s next decision",
    "now": "{player}, if this unit moved now",
    "later": "{player}, next turn, if nothing else moves",
    "past": "{player}'s decision in round {round}",
    "hint": "Hint: what {player} would do",
}


def headline(finding: Finding) -> Widget:
    view, command, unit = finding.view, finding.command, finding.unit
    kind = command.kind if isinstance(command, Build) else unit and unit.kind
    portrait = cards.emblem(view.to_move, 32)
    if kind and kind in view.rules.units:
        portrait = Icon(unit_picture(view.rules, kind, view.to_move), 46)
    elif isinstance(command, UsePower):
        portrait = Icon(officer_picture(view.rules, view.scenario.officers[view.to_move]), 46)
    occasion = _OCCASIONS[finding.occasion].format(player=finding.player, round=view.round)
    who = Text(capital(occasion), 11, theme.MUTED, lines=2) if finding.player else None
    words = [who, Text(title(describe_command(view, command)), 14, bold=True, lines=4)]
    caveat = Text(finding.caveat, 12, theme.GOLD, lines=5) if finding.caveat else None
    return Column([Row([portrait, Column(words, gap=0, grow=True)], gap=6), caveat], gap=4)

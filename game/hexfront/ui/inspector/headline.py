"""Who decides what, in a few lines."""

from collections.abc import Callable
from functools import partial

from hexfront.players.wording import describe_command
from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, UsePower
from hexfront.text.names import capital, title
from hexfront.ui.battle import cards
from hexfront.ui.board.pieces import officer_picture, unit_picture
from hexfront.ui.inspector.finding import Finding, Occasion
from hexfront.ui.kit import theme
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Pressable

_OCCASIONS: dict[Occasion, str] = {
    "next": "{player}'s next decision",
    "now": "{player}, if this unit moved now",
    "later": "{player}, next turn, if nothing else moves",
    "past": "{player}'s decision in round {round}",
    "hint": "Hint: what {player} would do",
}


def headline(
    finding: Finding, pin: Callable[[Cell], object] | None = None, brief: bool = False
) -> Widget:
    """`pin` compares a hex with the chosen one. A `brief` one leaves the room to that."""
    view, command, unit = finding.view, finding.command, finding.unit
    kind = command.kind if isinstance(command, Build) else unit and unit.kind
    portrait = cards.emblem(view.to_move, 32)
    if kind and kind in view.rules.units:
        portrait = Icon(unit_picture(view.rules, kind, view.to_move), 40)
    elif isinstance(command, UsePower):
        portrait = Icon(officer_picture(view.rules, view.scenario.officers[view.to_move]), 40)
    occasion = _OCCASIONS[finding.occasion].format(player=finding.player, round=view.round)
    who = Text(capital(occasion), 11, theme.MUTED, lines=2) if finding.player else None
    words = [who, Text(title(describe_command(view, command)), 13, bold=True, lines=4)]
    rows: list[Widget | None] = [Row([portrait, Column(words, gap=0, grow=True)], gap=6)]
    if not brief:
        rows += [_small(_basis(finding), theme.MUTED), _caveat(finding, pin)]
        rows.append(
            _small(change.label, theme.GOLD) if (change := finding.decision.change) else None
        )
    return Column(rows, gap=3)


def _basis(finding: Finding) -> str:
    """The goal, the tempo and whatever else the move was weighed with."""
    decision, board = finding.decision, finding.view.board
    goal = decision.goal and f"goal: {decision.goal.kind} at {board.name(decision.goal.cell)}"
    items = (goal, decision.aim if decision.basis else "", *decision.basis)
    return " ".join(f"{capital(str(item))}." for item in items if item)


def _caveat(finding: Finding, pin: Callable[[Cell], object] | None) -> Widget | None:
    caveat, played = _small(finding.caveat, theme.GOLD), finding.played
    if not (caveat and played and pin):
        return caveat
    face = Row([Column([caveat], grow=True), Text("Weigh\nit", 11, bold=True, lines=2, align=0.5)])
    press = partial(pin, played.to)
    return Pressable("played", "Weigh the move played", face, press, theme.CONTROL, pad=6, pad_y=2)


def _small(words: str, ink: theme.Colour) -> Widget | None:
    return Text(str(words), 11, ink, lines=5) if words else None

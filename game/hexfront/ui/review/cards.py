"""What the window and the picture both show of a review."""

from hexfront.review.mistakes import Mistake
from hexfront.review.work import Reviewing
from hexfront.rules.commands import Order
from hexfront.text.names import side_title
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle.cards import emblem
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.marks import border
from hexfront.ui.board.turn_marks import command_marks, turn_marks
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Meter, Text, note

_PIPS = 28
_LEAST_SHOWN = 0.02
"""A win that was missed or a unit that was thrown away may have cost no chance."""


def mistake_card(mistake: Mistake, *, whole: bool) -> Widget:
    name = tr("Round {round}, {side}", round=mistake.round, side=side_title(mistake.side))
    costly = mistake.loss >= _LEAST_SHOWN
    head = [
        emblem(mistake.side, 16),
        Text(name, 13, bold=True, grow=True),
        Text(f"−{mistake.loss:.0%}", 13, theme.BAD, True) if costly else None,
    ]
    if not whole:
        return Column([Row(head, gap=6), Text(mistake.text, 12, theme.MUTED)], gap=0)
    line = tr_noop("That left a chance of {left}, where it could have had {better}.")
    odds = tr(line, left=f"{mistake.chance:.0%}", better=f"{mistake.chance + mistake.loss:.0%}")
    words = Text(mistake.text, 13, lines=7)
    return Column([Row(head, gap=6), words, note(odds) if costly else None], gap=3)


def mistake_marks(
    grid: Grid, mistake: Mistake, *, better: bool
) -> tuple[list[Sprite], list[Sprite]]:
    """Under the units, the hex that its sentence is about; over them, one of the two turns.

    The turn that was played has the blows that punish it, from those enemies that were in sight.
    """
    commands, colour = (mistake.better, theme.GOOD) if better else (mistake.played, theme.MUTED)
    about, over = mistake.hexes[:1], turn_marks(grid, mistake.view, commands, colour)
    for move in () if better else mistake.punishment:
        order = move.command
        enemy = move.before.army.get(order.unit) if isinstance(order, Order) else None
        if isinstance(order, Order) and enemy and mistake.view.army.at(enemy.cell):
            over += command_marks(grid, enemy.cell, order, theme.BAD)
    return [*border(grid, about, theme.INK, 16), *border(grid, about, theme.GOLD, 10)], over


def progress_card(reviewing: Reviewing) -> Widget:
    review = reviewing.review
    if reviewing.failure:
        return note(tr("The review failed: {failure}", failure=reviewing.failure), 3, theme.BAD)
    if reviewing.readiness:
        words, (done, parts) = tr("The AI is getting ready to review."), reviewing.readiness
    elif review.charted:
        done, parts = review.judged, review.turns
        words = tr("Looking for mistakes: {judged} of {turns} turns.", judged=done, turns=parts)
    else:
        words, parts = tr("Weighing the chances."), len(review.record.steps)
        done = review.weighed
    return Column([note(words, 1), Meter(_PIPS * done // max(1, parts), _PIPS)], gap=4)

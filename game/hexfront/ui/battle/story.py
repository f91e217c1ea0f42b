"""How a map's story looks: its objectives and their state, and who is speaking."""

from functools import lru_cache

from hexfront.rules.ruleset import RuleSet
from hexfront.rules.script import Portrait
from hexfront.rules.state import State
from hexfront.storage.pictures import decode_png
from hexfront.text.objectives import main_goal
from hexfront.text.script import GoalLine, goal_lines
from hexfront.text.translation import tr
from hexfront.ui.board.pieces import officer_picture, unit_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Row
from hexfront.ui.kit.widgets.content import Icon, Text, note

_MARKS = {"open": "goal", "done": "step", "failed": "failed"}


def goal_rows(
    view: State, side: int, points: float, most: int, *, but_the_aim: bool = False
) -> list[Widget]:
    """If there are too many, those still open come first. The aim is the top bar's."""
    aim = main_goal(view, side) if but_the_aim else None
    lines = [line for line in goal_lines(view, side) if line != aim]
    if len(lines) <= most:
        return [_goal_row(line, points) for line in lines]
    shown = sorted(lines, key=lambda line: line.status != "open")[: most - 1]
    more = note(tr("{count} more", count=len(lines) - len(shown)))
    return [*(_goal_row(line, points) for line in shown), more]


def _goal_row(line: GoalLine, points: float) -> Widget:
    words = tr("Bonus: {text}", text=line.text) if line.bonus else line.text
    colour = {"open": theme.TEXT, "done": theme.MUTED, "failed": theme.BAD}[line.status]
    mark = Icon(icon(_MARKS[line.status]), points + 2)
    return Row([mark, Text(words, points, colour, lines=2, grow=True)], gap=6)


def portrait_picture(portrait: Portrait | None, rules: RuleSet, listener: int) -> Picture | None:
    if portrait is None:
        return None
    if portrait.officer:
        return officer_picture(rules, portrait.officer)
    if portrait.kind:
        side = listener if portrait.side is None else portrait.side
        return unit_picture(rules, portrait.kind, side)
    return _from_png(portrait.png) if portrait.png else None


@lru_cache(8)
def _from_png(png: bytes) -> Picture:
    """On a square, so that a wide one leaves room for the words."""
    image = decode_png(png)
    side = max(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 2
    return Picture(image.crop((left, top, left + side, top + side)))

"""A decision's reasons as a tree that folds. It knows nothing of any player."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from hexfront.players.decision import Goal, Reason, WhyNot
from hexfront.players.wording import describe_turn, figure
from hexfront.rules.board import Board, Cell
from hexfront.rules.state import State
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.kit import theme
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Gap, Row
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.controls import Pressable

_ROOMY = 26
"""With more rows than this, plain lists start folded, to leave the room to trees."""
_LONGEST_RUN = 2
_INDENT, _DEEPEST_INDENT = 10, 6
_INKS = {
    "chosen": theme.GOLD,
    "vetoed": theme.BAD,
    "under threshold": theme.MUTED,
    "pruned": theme.MUTED,
}


class Tree:
    """A tree of reasons that can be folded.

    Remembers by label what the user folded and unfolded, so that it holds from step to step.
    """

    def __init__(self) -> None:
        self._unfolded: dict[str, bool] = {}
        self.hexes: dict[str, tuple[Cell, ...]] = {}
        """Those of each row, by the name of its control."""
        self.pressed = ""

    def rows(self, roots: Sequence[Reason], *, unfold: bool | None = None) -> list[Widget]:
        """`unfold` says whether every root starts unfolded, or none; else the room decides."""
        crowded = sum(1 + len(root.children) for root in roots) + 8 > _ROOMY
        crowded &= any(map(_is_deep, roots))
        self.hexes = {}

        def usual(root: Reason) -> bool:
            if unfold is None:
                return not crowded or _is_deep(root) or _is_short(root)
            return unfold

        return [row for root in roots for row in self._branch(root, "", 0, usual(root))]

    def _branch(self, reason: Reason, above: str, depth: int, usual: bool) -> Iterator[Widget]:
        name = f"{above} > {reason.label}" if above else str(reason.label)
        while name in self.hexes:
            name += "'"
        unfolded = bool(reason.children) and self._unfolded.get(name, usual)
        self.hexes[name] = reason.hexes
        face = _face(reason, depth, unfolded)
        fill = theme.CARD if not depth or name == self.pressed else theme.PANEL
        press = partial(self._press, name, unfolded)
        yield Pressable(name, name, face, press, fill, pad=4, pad_y=1 if depth else 3)
        if unfolded:
            children = reason.children if reason.status == "pruned" else _gathered(reason.children)
            for child in children:
                yield from self._branch(child, name, depth + 1, child.status == "chosen")

    def _press(self, name: str, unfolded: bool) -> None:
        self._unfolded[name], self.pressed = not unfolded, name


def reasons_of(finding: Finding) -> tuple[Reason, ...]:
    decision = finding.decision
    change = [replace(decision.change, label="the plan that it leaves")] if decision.change else []
    return (*(each for each in change if each.children), *decision.reasons, *_course(finding))


def reasons_against(view: State, found: WhyNot) -> tuple[Reason, ...]:
    """The plan that goes to a hex, the reply to it, and its terms."""
    name, (plan, reply) = view.board.name(found.cell), describe_turn(view, found.plan, found.reply)
    return (
        Reason(f"the best plan that goes to {name}", children=plan),
        Reason(found.reply_title, children=reply or (Reason("no attack, and no capture"),)),
        Reason("what it gains and loses", found.lead, children=found.terms),
    )


def _face(reason: Reason, depth: int, unfolded: bool) -> Widget:
    status = str(reason.status or "")
    ink, bold = _INKS.get(status, theme.TEXT), not depth or status == "chosen"
    if depth > 1 and not status:
        ink = theme.MUTED
    fold = ("▼" if unfolded else "►") if reason.children else ""
    cells = [
        Gap(width=_INDENT * min(depth, _DEEPEST_INDENT)) if depth else None,
        Text(fold, 8, theme.MUTED, width=9),
        Text(str(reason.label), 12, ink, bold, lines=5, grow=True),
        Text(f"{status} ", 10, ink) if status in _INKS else None,
        None if reason.value is None else Text(figure(reason.value), 12, ink, bold, align=1),
    ]
    return Row(cells, gap=3)


def _gathered(reasons: Sequence[Reason]) -> Iterator[Reason]:
    """A long run of pruned ones goes under one row."""
    for status, run in groupby(reasons, lambda reason: reason.status):
        alike = tuple(run)
        if status == "pruned" and len(alike) > _LONGEST_RUN:
            hexes = tuple(cell for reason in alike for cell in reason.hexes)
            yield Reason(f"{len(alike)} more", None, hexes, status, alike)
        else:
            yield from alike


def _course(finding: Finding) -> tuple[Reason, ...]:
    """The goal and the way to it, which a decision holds apart from its reasons."""
    decision, board = finding.decision, finding.view.board
    parts = [_goal(board, "goal", decision.goal)] if decision.goal else []
    if (waypoint := decision.waypoint) is not None:
        parts.append(Reason(f"waypoint: {board.name(waypoint)}", None, (waypoint,)))
    if path := decision.path:
        parts.append(Reason(f"path: {' > '.join(map(board.name, path))}", None, path))
    if decision.noted:
        noted = tuple(_goal(board, "noted", goal) for goal in decision.noted)
        cells = tuple(goal.cell for goal in decision.noted)
        parts.append(Reason("also noted on the way", None, cells, None, noted))
    return (Reason("course", children=tuple(parts)),) if parts else ()


def _goal(board: Board, role: str, goal: Goal) -> Reason:
    return Reason(f"{role}: {goal.kind} at {board.name(goal.cell)}", goal.score, (goal.cell,))


def _is_deep(reason: Reason) -> bool:
    return any(child.children and child.status for child in reason.children)


def _is_short(reason: Reason) -> bool:
    return len(reason.children) <= _LONGEST_RUN

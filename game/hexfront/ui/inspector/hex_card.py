"""One hex's T term by term, alone or against the chosen hex."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hexfront.players.wording import describe_command, figure
from hexfront.rules.board import Cell
from hexfront.ui.inspector import breakdown as breakdown
from hexfront.ui.inspector import palette
from hexfront.ui.inspector.breakdown import TermRow
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.shapes import rectangle
from hexfront.ui.kit.widgets.base import Canvas, Widget
from hexfront.ui.kit.widgets.boxes import Gap, Row
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.controls import Pressable

_TITLES = {"G": "G  geography", "R": "R  risk", "T": "T  total"}
_FIGURE_WIDTH = 52
_BEST_HEXES = 5


class _Rule(Widget):
    def put(self, canvas: Canvas, box: Box) -> None:
        canvas.sprites.append(rectangle(box._replace(height=max(1, canvas.px(1))), theme.FAINT))


def hex_card(finding: Finding, pointed: Cell | None, pinned: Cell | None) -> list[Widget]:
    """Its rows: of the pinned hex; else of the one pointed at; else of the chosen one."""
    cell, chosen = finding.focus(pinned, pointed if pinned is None else None), finding.focus()
    if cell is None:
        return []
    board, deed = finding.view.board, _deed(finding, cell)
    compared = cell == pinned and chosen is not None and cell != chosen
    cells = [cell, chosen] if compared and chosen is not None else [cell]
    ink = palette.CHOSEN if cell == chosen else palette.MARKED if compared else theme.TEXT
    cube = "({}, {}, {})".format(*board.cube(cell))
    title = f"{'Chosen hex' if cell == chosen else 'Hex'} {board.name(cell)}"
    entries = breakdown.entries(finding, cells)
    if cell != chosen:
        title += f", T {figure(entries[-1].values[0])}"
    verdict = breakdown.verdict(finding, cell if pinned is None else pinned)
    rows: list[Widget | None] = [
        Row([Text(title, 16, ink, True, grow=True), Text(cube, 12, theme.MUTED)]),
        Text(f"Here it would {deed}", 12, theme.MUTED, lines=2) if deed else None,
        Text(verdict, 12, lines=3) if verdict else None,
        Gap(height=3),
    ]
    if compared:
        heads = [*map(board.name, cells), "diff."]
        inks = palette.MARKED, palette.CHOSEN, theme.MUTED
        rows.append(_row(Gap(grow=True), list(zip(heads, inks, strict=True)), 12, True))
    # The sum and the largest terms come first, since a long list runs out of sight.
    ground, risk, *terms, total = entries
    terms.sort(key=lambda term: -max(map(abs, term.values)))
    rows += [_line(total), _Rule(height=2), *map(_line, (ground, risk, *terms))]
    rows += _threats([part for entry in entries for part in entry.parts])
    return [row for row in rows if row]


def best_hexes(finding: Finding, compare: Callable[[Cell], object] | None = None) -> list[Widget]:
    """Rows for the chosen hex and its nearest rivals."""
    ratings = finding.decision.ratings
    if not ratings or len(finding.places) < 2:
        return []
    totals, rows = ratings.T, list[Widget]()
    ranked = sorted(finding.places.items(), key=lambda e: (e[0] != finding.chosen, -totals[e[1]]))
    for cell, index in ranked[:_BEST_HEXES]:
        name = finding.view.board.name(cell)
        ink = palette.CHOSEN if cell == finding.chosen else theme.TEXT
        face = [
            Text(name, 12, ink, True, width=48),
            Text(_deed(finding, cell) or "wait", 12, theme.MUTED, grow=True),
            Text(figure(totals[index]), 12, ink, True),
        ]
        press = partial(compare, cell) if compare else None
        row = Row(face, gap=4)
        rows.append(Pressable(f"compare {cell}", f"Compare {name}", row, press, pad=0, pad_y=1))
    heading = Text(f"The best of {len(ranked)} hexes, by T", 12, theme.MUTED, True)
    return [Gap(height=12), heading, *rows]


def _deed(finding: Finding, cell: Cell) -> str:
    """What the unit would do there, if that is more than waiting."""
    ratings = finding.decision.ratings
    order = ratings.orders.get(cell) if ratings else None
    return describe_command(finding.view, order).split(" and ", 1)[-1] if order else ""


def _line(entry: TermRow) -> Widget:
    main, ink = entry.name in _TITLES, palette.INKS.get(entry.name, theme.TEXT)
    name = Text(_TITLES.get(entry.name, entry.name.replace("_", " ")), 14, ink, main, grow=True)
    return _row(name, _figures(entry, ink), 13 if len(entry.values) > 1 else 14, main)


def _threats(parts: Sequence[TermRow]) -> Iterator[Widget]:
    """Under the terms, which a crowd of enemies would push out of sight."""
    if parts:
        yield Gap(height=8)
        yield Text("Each enemy's part in R", 12, theme.MUTED, True)
    for part in parts:
        name = Text(part.name, 12, grow=True)
        yield _row(name, _figures(part, theme.TEXT), 12, False)
        if len(part.values) == 1 and part.harm:
            yield Row([Gap(width=4), Text(part.harm, 12, theme.MUTED, grow=True)])


def _figures(entry: TermRow, ink: theme.Colour) -> list[tuple[str, theme.Colour]]:
    figures = [(figure(value), ink) for value in entry.values]
    if len(entry.values) == 2:
        lead = entry.values[0] - entry.values[1]
        if (words := figure(lead)) == "0":
            figures.append(("=", theme.FAINT))
        else:
            figures.append((f"+{words}", theme.GOOD) if lead > 0 else (words, theme.BAD))
    return figures


def _row(
    name: Widget, figures: Sequence[tuple[str, theme.Colour]], points: float, bold: bool
) -> Widget:
    width = _FIGURE_WIDTH if len(figures) > 1 else None
    cells = [Text(words, points, ink, bold, align=1, width=width) for words, ink in figures]
    return Row([name, *cells], gap=2)

"""One hex's T term by term, alone or against the chosen hex."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hexfront.players.decision import SET_ASIDE, Reason, TermNote, WhyNot
from hexfront.players.why_not import verdict
from hexfront.players.wording import describe_deed, describe_screen, figure
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront.text.names import capital
from hexfront.ui.inspector import breakdown, palette
from hexfront.ui.inspector.breakdown import TermRow
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.shapes import rectangle
from hexfront.ui.kit.widgets.base import Canvas, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.controls import Pressable

_TITLES = {"G": "G  geography", "R": "R  risk", "T": "T  total"}
_OF_A_SEARCH = "T  gain over staying put"
_FIGURE_WIDTH = 50
_BEST_HEXES, _MOST_TOPICS = 5, 8
_LEAST_SHOWN = 0.005


class _Rule(Widget):
    def put(self, canvas: Canvas, box: Box) -> None:
        canvas.sprites.append(rectangle(box._replace(height=max(1, canvas.px(1))), theme.FAINT))


class HexCard:
    """The card's rows. A click on a term opens what there is to say of it."""

    def __init__(self) -> None:
        self.hexes: dict[str, tuple[Cell, ...]] = {}
        """Those of each row, by the name of its control."""
        self._opened = ""

    def rows(
        self, finding: Finding, pointed: Cell | None, pinned: Cell | None, found: WhyNot | None
    ) -> list[Widget]:
        """Of the pinned hex; else of the one pointed at; else of the chosen one.

        `found` is what the player answered about the pinned hex, if it has.
        """
        self.hexes, ratings, board = {}, finding.decision.ratings, finding.view.board
        cell, chosen = finding.focus(pinned, pointed if pinned is None else None), finding.focus()
        if cell is None or not ratings:
            return []
        searched = SET_ASIDE in ratings.terms
        if found and found.terms and searched:
            return self._searched_answer(finding, found)
        compared = cell == pinned and chosen is not None and cell != chosen
        cells = [cell, chosen] if compared and chosen is not None and not searched else [cell]
        *terms, total = entries = breakdown.entries(finding, cells)
        if searched:
            terms = [term for term in terms if term.name not in ("G", "R", SET_ASIDE)]
        terms.sort(key=lambda term: -abs(term.values[0] - sum(term.values[1:])))
        ink = palette.CHOSEN if cell == chosen else palette.MARKED if compared else theme.TEXT
        title = "Chosen hex" if cell == chosen else "Why not" if compared else "Hex"
        cube = "({}, {}, {})".format(*board.cube(cell))
        asked = cell if pinned is None else pinned
        speaks = asked != chosen or pinned is not None or not terms
        sentence = _verdict(finding, asked) if speaks else ""
        deed = _deed(finding, cell) if cell != chosen else ""
        screen = describe_screen(board, ratings, finding.places[cell])
        rows: list[Widget | None] = [
            Row(
                [
                    Text(f"{title} {board.name(cell)}{'?' * compared}", 15, ink, True, grow=True),
                    Text(cube, 11, theme.MUTED),
                ]
            ),
            _heads(finding, cells) if len(cells) > 1 else None,
            self._term(finding, total, _OF_A_SEARCH if searched else ""),
            Text(sentence, 12, lines=5) if sentence else None,
            Text(screen, 12, theme.GOLD, lines=5) if screen else None,
            _Rule(height=3),
            *(self._term(finding, term) for term in terms),
            Text(f"Here it would {deed}.", 12, theme.MUTED, lines=2) if deed else None,
            _draft(entries) if searched else None,
            *_threats([part for entry in entries for part in entry.parts]),
        ]
        return [row for row in rows if row]

    def worths(self, pieces: Sequence[Reason]) -> list[Widget]:
        """The rows for what each of these units and buildings is worth."""
        self.hexes, rows = {}, list[Widget]()
        for piece in pieces:
            name = Text(capital(str(piece.label)), 15, bold=True, lines=2, grow=True)
            rows += [Row([name, Text(_signed(piece.value or 0), 15, bold=True)]), _Rule(height=3)]
            for topic in _noticeable(piece.children)[:_MOST_TOPICS]:
                rows += [_line(topic, 12, theme.TEXT), *_details(topic, 2)]
            rows.append(Gap(height=6))
        return rows

    def _searched_answer(self, finding: Finding, found: WhyNot) -> list[Widget]:
        name, chosen = finding.view.board.name(found.cell), found.cell == finding.chosen
        ink = palette.CHOSEN if chosen else palette.MARKED
        title = Text(f"Why {name}?" if chosen else f"Why not {name}?", 15, ink, True, grow=True)
        return [
            Row([title, Text(_signed(found.lead), 15, ink, True)]),
            Text(found.sentence, 12, lines=7),
            _Rule(height=3),
            *map(self._reason, _noticeable(found.terms)),
        ]

    def _term(self, finding: Finding, entry: TermRow, title: str = "") -> Widget:
        ratings = finding.decision.ratings
        note = (ratings and ratings.notes.get(entry.name)) or TermNote()
        main, ink = entry.name in _TITLES, palette.INKS.get(entry.name, theme.TEXT)
        words = title or _TITLES.get(entry.name, entry.name.replace("_", " "))
        name = Text(words, 12 if note.part_of else 13, ink, main, lines=5, grow=True)
        face = _row(name, _figures(entry, ink), 13, main)
        about = note.meaning or (note.part_of and f"A part of the term {note.part_of}.")
        more = [_indented(Text(str(about), 11, theme.MUTED, lines=4))] if about else []
        return self._openable(entry.name, face, note.hexes, more) if more else face

    def _reason(self, reason: Reason) -> Widget:
        face = _line(reason, 12, theme.TEXT)
        return self._openable(str(reason.label), face, reason.hexes, _details(reason, 5))

    def _openable(
        self, label: str, face: Widget, hexes: tuple[Cell, ...], more: Sequence[Widget]
    ) -> Widget:
        name = f"term {label}"
        self.hexes[name] = hexes
        if name == self._opened and more:
            face = Column([face, *more], gap=0)
        return Pressable(name, name, face, partial(self._open, name), pad=0, pad_y=0)

    def _open(self, name: str) -> None:
        self._opened = "" if name == self._opened else name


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


def _verdict(finding: Finding, cell: Cell) -> str:
    given = finding.command
    return (
        verdict(finding.view, finding.decision, given, cell)[0] if isinstance(given, Order) else ""
    )


def _deed(finding: Finding, cell: Cell) -> str:
    """What the unit would do there, if that is more than waiting."""
    ratings = finding.decision.ratings
    order = ratings.orders.get(cell) if ratings else None
    return describe_deed(finding.view, order) if order else ""


def _heads(finding: Finding, cells: Sequence[Cell]) -> Widget:
    heads = [*map(finding.view.board.name, cells), "diff."]
    inks = palette.MARKED, palette.CHOSEN, theme.MUTED
    return _row(Gap(grow=True), list(zip(heads, inks, strict=True)), 12, True)


def _draft(entries: Sequence[TermRow]) -> Widget:
    ground, risk = (figure(entry.values[0]) for entry in entries[:2])
    words = f"G is {ground} and R is {risk}. They made only the search's first draft."
    return Text(words, 11, theme.MUTED, lines=3)


def _noticeable(reasons: Sequence[Reason]) -> list[Reason]:
    return [each for each in reasons if each.value is None or abs(each.value) >= _LEAST_SHOWN]


def _line(reason: Reason, points: float, ink: theme.Colour) -> Widget:
    name = Text(str(reason.label), points, ink, lines=4, grow=True)
    if reason.value is None:
        return name
    colour = ink if ink == theme.MUTED else theme.GOOD if reason.value > 0 else theme.BAD
    return _row(name, [(_signed(reason.value), colour)], points, False)


def _details(reason: Reason, most: int) -> list[Widget]:
    return [_indented(_line(each, 11, theme.MUTED)) for each in _noticeable(reason.children)[:most]]


def _indented(row: Widget) -> Widget:
    return Row([Gap(width=8), Column([row], grow=True)], gap=0)


def _signed(value: float) -> str:
    return f"+{figure(value)}" if value > 0 else figure(value)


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
        if figure(lead) == "0":
            figures.append(("=", theme.FAINT))
        else:
            figures.append((_signed(lead), theme.GOOD if lead > 0 else theme.BAD))
    return figures


def _row(
    name: Widget, figures: Sequence[tuple[str, theme.Colour]], points: float, bold: bool
) -> Widget:
    cells = [Text(text, points, ink, bold, align=1, width=_FIGURE_WIDTH) for text, ink in figures]
    return Row([name, *cells], gap=2)

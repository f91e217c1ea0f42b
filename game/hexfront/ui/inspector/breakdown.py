"""The lines that add up to T at one hex, or at two side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexfront.players.decision import Column
from hexfront.players.wording import describe_harm, figure
from hexfront.rules.board import Cell
from hexfront.rules.check import check_order
from hexfront.rules.commands import IllegalCommand, Order
from hexfront.text.refusals import refusal_text
from hexfront.ui.inspector.finding import Finding

_TIE = 1e-6


@dataclass(frozen=True)
class TermRow:
    """One term of a rating, with its value on each of the hexes that are compared."""

    name: str
    values: tuple[float, ...]
    """One for each hex."""
    parts: tuple["TermRow", ...] = ()
    harm: str = ""
    """For an enemy's part in R: what it would do at the first hex."""


def entries(finding: Finding, cells: Sequence[Cell]) -> list[TermRow]:
    """G, R with each enemy's part, every other term that is not 0, and last their sum, T."""
    ratings, board, unit = finding.decision.ratings, finding.view.board, finding.unit
    assert ratings
    places = [finding.places[cell] for cell in cells]

    def at(column: Column) -> tuple[float, ...]:
        return tuple(float(column[place]) + 0.0 for place in places)

    parts = [
        TermRow(
            f"{threat.enemy.kind} at {board.name(threat.enemy.cell)}",
            at(threat.risk),
            harm=describe_harm(unit, threat, places[0]) if unit else "",
        )
        for threat in ratings.threats
        if any(at(threat.risk)) or any(at(threat.damage))
    ]
    parts.sort(key=lambda part: min(part.values))
    terms = [TermRow(str(name), at(column)) for name, column in ratings.terms.items()]
    return [
        TermRow("G", at(ratings.G)),
        TermRow("R", at(ratings.R), tuple(parts)),
        *(term for term in terms if any(term.values)),
        TermRow("T", at(ratings.T)),
    ]


def verdict(finding: Finding, cell: Cell) -> str:
    """Why the unit does not go to this hex."""
    board, chosen = finding.view.board, finding.focus()
    if cell not in finding.places:
        return f"{board.name(cell)} is not rated: {_why_unrated(finding, cell)}."
    if chosen is None or cell == chosen:
        return ""
    *terms, total = entries(finding, (cell, chosen))
    behind = total.values[1] - total.values[0]
    if abs(behind) < _TIE:
        return f"{board.name(cell)} ties with {board.name(chosen)}; the player broke the tie."
    if behind < 0:
        return f"{board.name(cell)} rates {figure(-behind)} higher, yet was not chosen."
    worst = min(terms, key=lambda term: term.values[0] - term.values[1])
    return f"{board.name(cell)} is {figure(behind)} behind. It loses most on {worst.name}."


def _why_unrated(finding: Finding, cell: Cell) -> str:
    if unit := finding.unit:
        try:
            check_order(finding.view, Order(unit.id, cell))
        except IllegalCommand as error:
            return refusal_text(error.refusal)
    return "the player left it out"

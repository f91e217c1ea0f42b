"""The lines that add up to T at one hex, or at two side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexfront.players.decision import Column
from hexfront.players.wording import after_its_order, describe_harm, kind_at
from hexfront.rules.board import Cell
from hexfront.ui.inspector.finding import Finding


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
    unit = unit and after_its_order(finding.view, unit, ratings.orders.get(cells[0]))

    def at(column: Column) -> tuple[float, ...]:
        return tuple(float(column[place]) + 0.0 for place in places)

    parts = [
        TermRow(
            kind_at(board, threat.enemy),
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

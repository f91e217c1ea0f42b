"""The difference between two evaluations, as parts that name units and buildings and sum to it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hexfront.players.decision import Reason
from hexfront.players.wording import figure
from hexfront.rules.board import Board, Cell
from hexfront.sim.compiling.records import Floats
from hexfront_ai.evaluation.terms import TERMS, unit_term
from hexfront_ai.planning import clauses
from hexfront_ai.planning.ledger import LedgerSubjects, ValueLedger
from hexfront_ai.profile.features import UnitFeature

SMALLER = "smaller changes"
SLIGHT = 1e-7
_ARMY, _LOSSES = TERMS.index("army"), TERMS.index("losses")
UNIT_TERMS = np.array([*(TERMS.index(unit_term(each)) for each in UnitFeature), _ARMY])
"""For each column of a ledger's units, the place of its term among the TERMS."""
_IF_WOUNDED = np.where(UNIT_TERMS == _LOSSES, _LOSSES, _ARMY)


class Part(NamedTuple):
    """One clause about one unit, one building or the whole, and what that is worth."""

    clause: str
    value: float
    family: str
    """The term of the evaluation that it belongs to."""
    hexes: tuple[Cell, ...] = ()
    subject: int = -1
    """Its place among the units, the two camps' purchases, the buildings and the TERMS."""
    features: tuple[Reason, ...] = ()

    @property
    def reason(self) -> Reason:
        return Reason(self.clause, self.value, self.hexes, None, self.features)


class LedgerDifference:
    """What one position gains and loses against another, where both come from one layout."""

    def __init__(
        self,
        board: Board,
        subjects: LedgerSubjects,
        here: ValueLedger,
        there: ValueLedger,
        reply: str = "the reply",
    ) -> None:
        """`reply` is what the enemy's greedy turn is called."""
        self._board, self._subjects, self._reply = board, subjects, reply
        self._here, self._there = here, there
        self._units, self._bought = here.units - there.units, here.bought - there.bought
        self._sites, self._rest = here.sites - there.sites, here.rest - there.rest
        # Most features follow health. Of a unit that has only been hit, they all tell of that.
        one, other = here.fighters, there.fighters
        self._groups = np.tile(UNIT_TERMS, (len(one), 1))
        self._groups[(one["hp"] != other["hp"]) & (one["cell"] == other["cell"])] = _IF_WOUNDED
        self._groups[(one["hp"] == 0) | (other["hp"] == 0)] = _ARMY
        places = self._groups + len(TERMS) * np.arange(len(one))[:, None]
        self._values: Floats = np.concatenate(
            [
                np.bincount(places.ravel(), self._units.ravel(), len(one) * len(TERMS)),
                self._bought.sum(axis=1),
                self._sites.sum(axis=1),
                np.bincount(here.terms, self._rest, len(TERMS)),
            ]
        )

    def parts(self) -> list[Part]:
        """All of them, the largest first, each with its features."""
        return [self._part(place, True) for place in _ranked(self._values)]

    def largest(self, count: int, least: float) -> list[Part]:
        """As `largest_of` picks them, and then the sum of the others."""
        named, left = largest_of(self._values, count, least)
        rest = [Part(SMALLER, left, SMALLER)] if abs(left) > SLIGHT else []
        return [*(self._part(place, False) for place in named), *rest]

    def _part(self, place: int, detailed: bool) -> Part:
        value, units = float(self._values[place]), len(self._units)
        if place < units * len(TERMS):
            return self._of_unit(*divmod(place, len(TERMS)), value, detailed)
        index = place - units * len(TERMS)
        if index < len(self._bought):
            part = self._of_purchases(index, value, detailed)
        elif index - len(self._bought) < len(self._sites):
            part = self._of_site(index - len(self._bought), value, detailed)
        else:
            part = self._of_term(index - len(self._bought) - len(self._sites), value, detailed)
        return part._replace(subject=units + index)

    def _of_unit(self, slot: int, term: int, value: float, detailed: bool) -> Part:
        here, there, unit = self._here, self._there, self._subjects.units[slot]
        values = self._units[slot] * (self._groups[slot] == term)
        clause = clauses.of_health(here, there, slot, unit.ours) if term == _ARMY else ""
        if term == _LOSSES:
            clause = clauses.of_losses(here, there, slot, values, self._reply)
        clause = clause or clauses.of_unit(here, there, slot, values)
        facts = [each.fighters["features"][slot] for each in (here, there)]
        features = by_feature(clauses.UNIT_NAMES, values, *facts) if detailed else ()
        return Part(f"{unit.name} {clause}", value, TERMS[term], (unit.cell,), slot, features)

    def _of_purchases(self, camp: int, value: float, detailed: bool) -> Part:
        clause, hexes = of_purchases(self._board, self._here, self._there, value)
        features = by_feature(clauses.UNIT_NAMES, self._bought[camp]) if detailed else ()
        return Part(clause, value, "army", hexes, features=features)

    def _of_site(self, index: int, value: float, detailed: bool) -> Part:
        here, there, site = self._here, self._there, self._subjects.sites[index]
        values = self._sites[index]
        clause = clauses.of_ownership(here, there, index, self._subjects.team, value)
        clause = clause or clauses.of_site(here, there, index, values, self._reply)
        facts = [each.races["features"][index] for each in (here, there)]
        features = by_feature(clauses.SITE_NAMES, values, *facts) if detailed else ()
        return Part(f"{site.name} {clause}", value, "captures", (site.cell,), features=features)

    def _of_term(self, term: int, value: float, detailed: bool) -> Part:
        here, crowned = self._here, self._subjects.crowned
        clause = clauses.of_crown(crowned, TERMS[term], value)
        hexes = (crowned.cell,) if crowned and clause else ()
        clause = clause or clauses.of_term(here, self._there, TERMS[term], value, self._reply)
        places = np.flatnonzero(here.terms == term).tolist() if detailed else []
        names = [clauses.name_in_rest(here, place) for place in places]
        features = by_feature(names, self._rest[places])
        return Part(clause, value, TERMS[term], hexes, features=features)


def largest_of(values: Floats, count: int, least: float) -> tuple[list[int], float]:
    """The places of so many, unless they are below `least`; and the sum of the others.

    More are named while that sum is larger than the last of them.
    """
    named, left = list[int](), float(values.sum())
    for place in _ranked(values):
        trifles = max(abs(left), abs(values[place])) < least
        if trifles or (len(named) >= count and abs(left) < abs(values[named[-1]])):
            break
        named.append(place)
        left -= float(values[place])
    return named, left


def _ranked(values: Floats) -> list[int]:
    sizes = np.abs(values)
    places = np.flatnonzero(sizes > SLIGHT)
    ranked: list[int] = places[np.argsort(-sizes[places], kind="stable")].tolist()
    return ranked


def of_purchases(
    board: Board, here: ValueLedger, there: ValueLedger, gain: float
) -> tuple[str, tuple[Cell, ...]]:
    """A clause about our new units, and their hexes."""
    now, other = (
        " and ".join(f"{kind} at {board.name(cell)}" for kind, cell in each.purchases)
        for each in (here, there)
    )
    hexes = tuple(cell for _, cell in here.purchases or there.purchases)
    if now == other:
        return f"the new {now} stands {'better' if gain > 0 else 'worse'}", hexes
    if now and other:
        return f"it buys {now}, not {other}", hexes
    return f"it buys {now}" if now else f"it does not buy {other}", hexes


def by_feature(names: Sequence[str], values: Floats, *facts: Floats) -> tuple[Reason, ...]:
    """The largest first. `facts` are the features themselves, in one position or in two."""

    def label(place: int) -> str:
        told = [figure(each[place]) for each in facts if place < len(each)]
        return f"{names[place]} ({', not '.join(told)})" if told else names[place]

    places = np.flatnonzero(np.abs(values) > SLIGHT).tolist()
    return by_size(Reason(label(place), float(values[place])) for place in places)


def by_size(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    return tuple(sorted(reasons, key=lambda reason: -abs(reason.value or 0)))

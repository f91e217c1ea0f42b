"""One evaluation, taken apart into what each unit and each building adds to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hexfront.rules.board import Board, Cell
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.sim.compiling.records import Floats, Ints, column
from hexfront.sim.position import NOBODY, Place, Position, StepAction
from hexfront_ai.evaluation.context import US, Context
from hexfront_ai.evaluation.terms import TERMS, terms_by_weight
from hexfront_ai.profile.features import (
    FIRST_PRICE,
    FIRST_SIDE,
    FIRST_SITE,
    UNIT_FEATURES,
    UnitFactor,
)


class LedgerSubject(NamedTuple):
    """A unit or a building, by where it stands as the decision is made."""

    name: str
    cell: Cell
    ours: bool = False


class LedgerSubjects(NamedTuple):
    """Those of one layout, by slot."""

    units: list[LedgerSubject]
    sites: list[LedgerSubject]
    team: int
    crowned: LedgerSubject | None
    """The vip, if there is just one."""


def subjects_of(pos: Position, board: Board, kinds: Sequence[str], side: int) -> LedgerSubjects:
    """Another side's units have its colour in their names."""
    team, units = int(pos.sides[side].team), []
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        cell = int(unit.cell if unit.carrier == NOBODY else pos.units[unit.carrier].cell)
        colour = "" if unit.side == side else f"{SIDE_NAMES[unit.side]} "
        where = {Place.ON_BOARD: "at", Place.ABOARD: "aboard at"}.get(unit.place, "expected at")
        name = f"{colour}{kinds[unit.kind % len(kinds)]} {where} {board.name(cell)}"
        units.append(LedgerSubject(name, cell, bool(unit.team == team)))
    cells = column(pos.sites, "cell").tolist()
    sites = [
        LedgerSubject(f"{board.sites[cell].kind} at {board.name(cell)}", cell) for cell in cells
    ]
    vips = np.flatnonzero(column(pos.units, "vip")[: len(units)]).tolist()
    return LedgerSubjects(units, sites, team, units[vips[0]] if len(vips) == 1 else None)


@dataclass(frozen=True, slots=True)
class ValueLedger:
    """`units`, `bought`, `sites` and `rest` sum to the position's worth to our team."""

    units: Floats
    """A row for each slot that was in use at the start: each feature's value, then its price's."""
    bought: Floats
    """The same for all new units together: a row for ours, and one for the enemy's."""
    sites: Floats
    """A row for each building, with each feature's value."""
    rest: Floats
    """By feature and set term: the value that belongs to no one unit or building."""
    terms: Ints
    """For each of those, the place of its term among the TERMS."""
    fighters: Any
    races: Any
    """Copies of the context's tables, which hold the facts behind the values."""
    mirrored: bool
    """Whether the features were written for the enemy. The values are ours all the same."""
    outcome: float
    purchases: tuple[tuple[str, Cell], ...]
    """Ours, each as its kind and its hex."""


class Bookkeeper:
    """Makes a ledger of the evaluation that a context holds."""

    def __init__(
        self,
        pos: Position,
        ctx: Context,
        kinds: Sequence[str],
        team: int,
        factors: Mapping[str, float] | None = None,
    ) -> None:
        """With `factors`, only those terms count, each by its factor."""
        self._ctx, self._team, self._names = ctx, team, kinds
        self._kinds = column(pos.units, "kind")[: pos.turn.slots] % len(kinds)
        self._terms = terms_by_weight(ctx.fitted)
        by_term = np.array([1.0 if factors is None else factors.get(name, 0.0) for name in TERMS])
        self._factors = by_term[self._terms]

    def read(self, values: Floats, *turns: Any) -> ValueLedger:
        """From its row of output, and the steps of each turn before it, ours first."""
        ctx, viewpoint, known = self._ctx, self._ctx.viewpoint, len(self._kinds)
        buys = [steps[steps["action"] == StepAction.BUY] for steps in turns]
        kinds = np.concatenate([self._kinds, *(each["target"] % len(self._names) for each in buys)])
        fighters, races = np.array(ctx.fighters[: len(kinds)]), np.array(ctx.races)
        mirrored = viewpoint.team != self._team
        counted = -self._factors if mirrored else self._factors
        rest, weights = (
            values * counted,
            ctx.fitted * viewpoint.currency * counted[: len(ctx.fitted)],
        )

        gone, own = fighters["camp"] == NOBODY, fighters["camp"] == US
        for stale in (
            "hp",
            "health",
            "health_after_reply",
            "health_after_answer",
            "features",
            "shares",
        ):
            fighters[stale][gone] = 0
        sign, cost = np.where(own, 1, -1) * fighters["weight"], fighters["cost"]
        factors = np.zeros((len(fighters), len(UnitFactor)))
        for flat, by_cost, camp in (
            (UnitFactor.OURS, UnitFactor.OURS_BY_COST, own),
            (UnitFactor.THEIRS, UnitFactor.THEIRS_BY_COST, ~own),
        ):
            factors[:, flat], factors[:, by_cost] = sign * camp, sign * camp * cost
        units, span = np.zeros((len(fighters), UNIT_FEATURES + 1)), slice(FIRST_SITE)
        units[:, :-1] = _take(rest[span], weights[span], factors, fighters["features"])
        camps = np.zeros_like(factors)
        camps[:, UnitFactor.OURS], camps[:, UnitFactor.THEIRS] = own, ~own
        units[:, :-1] += _take(rest[span], counted[span], camps, fighters["shares"])
        lead = sign * fighters["health"] * cost * viewpoint.spends
        units[:, -1] = lead * weights[FIRST_PRICE + kinds]
        np.subtract.at(rest, FIRST_PRICE + kinds, units[:, -1])
        span = slice(FIRST_SITE, FIRST_SIDE)
        sites = _take(rest[span], weights[span], races["factors"], races["features"])

        ours = buys[0][["target", "to"]].tolist() if buys else []
        bought = units[known : known + len(ours)], units[known + len(ours) :]
        return ValueLedger(
            units[:known],
            np.array([each.sum(axis=0) for each in bought]),
            sites,
            rest,
            self._terms,
            fighters[:known],
            races,
            bool(mirrored),
            float(-viewpoint.outcome if mirrored else viewpoint.outcome),
            tuple((self._names[row % len(self._names)], cell) for row, cell in ours),
        )


def _take(totals: Floats, weights: Floats, factors: Floats, features: Floats) -> Floats:
    """Each row's value by feature. That much is taken out of `totals`, so nothing counts twice."""
    totals -= (factors.T @ features).ravel() * weights
    values: Floats = features * (factors @ weights.reshape(factors.shape[1], -1))
    return values

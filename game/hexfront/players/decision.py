"""What a player answers: commands, its next memory, and the numbers that made the choice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command, Order

Column = NDArray[np.float64]
Status = Literal["chosen", "considered", "pruned", "vetoed", "under threshold"]
SET_ASIDE = "G and R set aside"
"""The term that takes G and R out of T again, where they made only a search's first draft."""
KEEPING = "keeping to the plan"
"""The family of the term that lifts a planned hex to the T of one that scores more."""
_SLIGHT_RISK = 0.2


@dataclass(frozen=True, slots=True)
class Reason:
    """A node of a tree of reasons, which the inspector draws without knowing the player."""

    label: str
    value: float | None = None
    hexes: tuple[Cell, ...] = ()
    status: Status | None = None
    children: tuple["Reason", ...] = ()


@dataclass(frozen=True, slots=True)
class Goal:
    """A hex that a unit heads for, and why."""

    cell: Cell
    kind: str
    """The kind of unit or building there, or a word such as `exit`."""
    score: float = 0.0


@dataclass(frozen=True, slots=True)
class Threat:
    """One enemy's part in R. The columns follow `Ratings.cells`."""

    enemy: Unit
    risk: Column
    """Its part of R; the parts of all threats sum to R."""
    damage: Column
    """The hp that its attack would take there; 0 where it cannot attack."""
    share: Column
    """The part of its one attack that falls on this unit there, from 0 to 1."""
    other_targets: tuple[Cell, ...] = ()
    """Our other units that it could attack."""


@dataclass(frozen=True, slots=True)
class ScreeningFriend:
    """A friend that keeps enemies off the unit, but that others could destroy first."""

    friend: Unit
    killers: tuple[Unit, ...]
    R: Column
    """As it would be then. The columns follow `Ratings.cells`."""
    threats: tuple[Threat, ...]


@dataclass(frozen=True, slots=True)
class TermNote:
    """What there is to say of a term of T, beyond its name."""

    meaning: str = ""
    part_of: str = ""
    """For a term whose name is a clause about one unit or building: the family that it is of."""
    hexes: tuple[Cell, ...] = ()
    """Those that it names."""


@dataclass(frozen=True, slots=True)
class Rating:
    """One hex's row of `Ratings`, without the terms that are 0."""

    cell: Cell
    G: float
    R: float
    T: float
    terms: dict[str, float]
    order: Order | None


@dataclass(frozen=True, slots=True)
class Ratings:
    """Columns over every hex where the unit may end its move. T = G + R + the sum of the terms."""

    cells: Sequence[Cell]
    G: Column
    R: Column
    terms: Mapping[str, Column] = field(default_factory=dict)
    threats: tuple[Threat, ...] = ()
    orders: Mapping[Cell, Order] = field(default_factory=dict)
    """The best order at each hex where that is more than waiting."""
    notes: Mapping[str, TermNote] = field(default_factory=dict)
    screens: tuple[ScreeningFriend, ...] = ()

    @property
    def T(self) -> Column:
        return sum(self.terms.values(), self.G + self.R)

    def screen_at(self, index: int) -> ScreeningFriend | None:
        """The friend whose fall would lower R most at the hex with this index, if any would."""
        worst = min(self.screens, key=lambda screen: screen.R[index], default=None)
        return worst if worst and worst.R[index] < self.R[index] - _SLIGHT_RISK else None

    def rows(self) -> list[Rating]:
        totals, terms = self.T, [dict[str, float]() for _ in self.cells]
        for name, column in self.terms.items():
            for i in np.flatnonzero(column).tolist():
                terms[i][name] = float(column[i])
        return [
            Rating(
                cell,
                float(self.G[i]),
                float(self.R[i]) + 0.0,  # adding 0.0 turns -0.0 into 0.0
                float(totals[i]),
                terms[i],
                self.orders.get(cell),
            )
            for i, cell in enumerate(self.cells)
        ]


@dataclass(frozen=True, slots=True)
class Plan:
    """Commands that were weighed as a whole, from the position of the decision."""

    name: str
    commands: tuple[Command, ...]
    score: float
    terms: Mapping[str, float]
    chosen: bool = False
    reply: tuple[Order, ...] | None = None
    """What the other sides are expected to do next, if the player worked that out."""
    against: tuple[Reason, ...] = ()
    """For one that was rejected: what it gains and loses against the chosen one, part by part."""


@dataclass(frozen=True, slots=True)
class WhyNot:
    """One hex against the chosen one: the best plan that goes there, and how it fares.

    The chosen hex itself is set against its best rival.
    """

    cell: Cell
    sentence: str
    terms: tuple[Reason, ...] = ()
    """What it gains and loses, the largest first. Their sum is its lead."""
    plan: tuple[Command, ...] = ()
    reply: tuple[Order, ...] = ()
    reply_title: str = ""
    """How that reply was found, such as "the searched reply"."""

    @property
    def lead(self) -> float:
        return sum(term.value or 0.0 for term in self.terms)


@dataclass(frozen=True, slots=True)
class Decision:
    """A player's answer: its commands, its memory and its reasons.

    Only `commands` is needed. The rest after `memory` is for the inspector.
    """

    commands: Sequence[Command]
    """Executed in order. An ambush or the end of the turn drops those that remain."""
    memory: Any = None
    """Plain JSON data, handed back in the next view. Never change it in place."""
    unit: Unit | None = None
    goal: Goal | None = None
    noted: tuple[Goal, ...] = ()
    """The other goals that the search reached."""
    path: tuple[Cell, ...] = ()
    waypoint: Cell | None = None
    wedge: tuple[Cell, ...] = ()
    """The rated hexes that lie inside the geography wedge."""
    ratings: Ratings | None = None
    reasons: tuple[Reason, ...] = ()
    why: Reason | None = None
    """A sentence: why this unit moves before the others, or what a purchase is for."""
    plans: tuple[Plan, ...] = ()
    aim: str = ""
    """What the side is about in this turn."""
    standing: Mapping[str, float] = field(default_factory=dict)
    """What the position is worth to the side, term by term."""
    basis: tuple[str, ...] = ()
    """A few words each on what the move was weighed with, such as its caution."""
    change: Reason | None = None
    """A sentence, if the player here leaves its plan: why, and what it had meant to do."""
    why_not: WhyNot | None = None
    """The answer to the view's question, from a player that knows more than its ratings tell."""
    worths: tuple[Reason, ...] = ()
    """If the view asks: what each unit and building is worth to the side, with its hex first."""

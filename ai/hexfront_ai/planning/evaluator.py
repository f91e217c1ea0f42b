"""Weighing a position, or each choice in it, with no search."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from hexfront.rules.commands import Order
from hexfront.sim.compiling.records import Floats
from hexfront_ai.evaluation.context import TEAMS
from hexfront_ai.evaluation.terms import MIRRORED, named
from hexfront_ai.planning.layout import BattleTables
from hexfront_ai.planning.ledger import Bookkeeper, ValueLedger
from hexfront_ai.search.jobs import Job

_USUAL_SIZE = 12.0
"""The pipeline's terms do not grow with the armies, so neither may those that join them."""
_SUREST = 12.0
"""In log-odds."""


class Appraisal(NamedTuple):
    """What a position is worth to one side."""

    terms: dict[str, float]
    log_odds: float
    """Of its team's winning."""


class Evaluator(BattleTables):
    """A layout that answers what its position is worth."""

    def soonest(self) -> list[float]:
        """By team: the turns until it wins, if nobody interferes."""
        self.run(Job.FORESEE)
        return [float(turns) for turns in self.ctx.viewpoint.soonest]

    def judge(self, side: int) -> Appraisal:
        """For this side. Of three teams or more, it is weighed as if it had just moved."""
        sign, viewpoint = self.weigh(side), self.ctx.viewpoint
        terms = named(self.terms()[0])
        odds = sum(terms.values()) / (viewpoint.own_size * viewpoint.currency)
        odds = float(max(-_SUREST, min(_SUREST, odds)))
        if sign > 0:
            return Appraisal(terms, odds)
        return Appraisal({MIRRORED.get(name, name): -each for name, each in terms.items()}, -odds)

    def weigh(self, side: int) -> int:
        """Do the job behind `judge`. Gives 1 if it was done for this side's team, or else -1."""
        pos, viewpoint, mover = self.pos, self.ctx.viewpoint, int(self.pos.turn.to_move)
        playing = [each for each in range(TEAMS) if pos.sides[each].playing]
        if len({pos.sides[each].team for each in playing}) > 2 and side in playing:
            viewpoint.side, pos.turn.to_move = side, (playing * 2)[playing.index(side) + 1]
        else:
            viewpoint.side = max((each for each in playing if each < mover), default=playing[-1])
        viewpoint.urge = 0.0
        self.run(Job.JUDGE)
        pos.turn.to_move = mover
        return 1 if viewpoint.team == pos.sides[side].team else -1

    def weigh_choices(self) -> tuple[list[Order], Floats]:
        """Each choice of a squad of one, and a row of terms for the position that it leaves."""
        self.search.counters.choices, self.ctx.viewpoint.held_size = 0, _USUAL_SIZE
        self.run(Job.WEIGH_CHOICES, len(self.search.choices))
        return self.choices(), self.terms(self.search.counters.choices)

    def ledger(self, *turns: Any) -> ValueLedger:
        """Of the last evaluation. `turns` are the steps that led to it, ours first."""
        return self._bookkeeper.read(self.search.output[: self._width], *turns)

    def ledgers_of_choices(
        self, rows: list[int], factors: Mapping[str, float]
    ) -> list[ValueLedger]:
        """After `weigh_choices`: those of some of them, with only these terms by their factors."""
        search, found = self.search, []
        books, choices = self._books(factors), search.choices.copy()
        search.counters.squad, search.counters.choices = 0, 1
        for row in rows:
            search.choices[0] = choices[row]
            self.run(Job.WEIGH_CHOICES)
            found.append(books.read(search.output[: self._width]))
        search.choices[0] = choices[0]
        return found

    @cached_property
    def _bookkeeper(self) -> Bookkeeper:
        return self._books(None)

    def _books(self, factors: Mapping[str, float] | None) -> Bookkeeper:
        kinds, team = self._simulator.kind_names, self._cache.scenario.teams[self._side]
        return Bookkeeper(self.pos, self.ctx, kinds, team, factors)

"""The objectives as terms of T, for the levels that do not search every turn."""

import numpy as np

from hexfront.players.decision import Column, TermNote
from hexfront.rules.army import Unit
from hexfront.rules.capturing import completes_capture
from hexfront.rules.commands import Order
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.evaluation.terms import TERMS
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.evaluator import Evaluator
from hexfront_ai.planning.parts import LedgerDifference
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.carrying import carriers_at_hand
from hexfront_ai.ratings.move_ratings import MoveRatings
from hexfront_ai.strategy.memory import Memory

# The pipeline has its own terms for a vip's health.
_NAMES = {name: name for name in ("points", "headquarters", "exit", "deadline")}
_NAMES |= {"keys": "points", "buildings": "race", "captures": "race"}
_COLUMNS = list(dict.fromkeys(_NAMES.values()))
_SUMS = np.array([[_NAMES.get(term) == name for name in _COLUMNS] for term in TERMS], float)
_NEGLIGIBLE, _SLIGHT = 0.1, 1e-6
_PARTS_NAMED = 3
_PERIL = {
    True: "it could fall there, and lose what it gains in the races",
    False: "it is less likely to fall there, and lose what it has in the races",
}
_LATE_POINTS = 3.0
"""Points are weighed only as their race ends, and then they must outweigh a better target."""


def bears_on(battle: BattleIndex, unit: Unit, memory: Memory, profile: Profile) -> bool:
    """Whether the terms could matter to this unit, and so are worth working out."""
    kind = battle.state.kind(unit)
    if not (profile.objectives.race and battle.carriers and (kind.captures or kind.capacity)):
        return memory.racing
    # With no race near its end, they only weigh a ride against a walk.
    ferries = unit.cargo or (kind.capacity and kind.domain != "land")
    boards = kind.captures and any(carriers_at_hand(battle, unit))
    return bool(battle.state.board.sites and (memory.racing or ferries or boards))


class ObjectiveTerms:
    """How each of a unit's choices changes the races, with no looking ahead."""

    def __init__(
        self, cache: SearchCache, battle: BattleIndex, profile: Profile, unit: Unit
    ) -> None:
        self._evaluator = Evaluator(cache, battle, profile.search, [unit])
        self.orders, terms = self._evaluator.weigh_choices()
        self._values = _weighted(terms, profile)

    def add_to(self, ratings: MoveRatings, explain: bool) -> None:
        """Each term is 0 for staying put. With `explain`, its parts are named."""
        rows = {(each.to, each.action, each.target): row for row, each in enumerate(self.orders)}
        stay = rows.get((ratings.unit.cell, "wait", None), 0)
        there = [rows.get((cell, "wait", None), stay) for cell in ratings.cells.tolist()]
        found, at_risk = there[:], there[:]
        for column, order in enumerate((each.order for each in ratings.options), ratings.waits):
            found[column] = rows.get((order.to, order.action, order.target), stay)
            if order.action == "capture" and not completes_capture(
                ratings.state, ratings.unit, order.to
            ):
                at_risk[column] = found[column]
        # What a unit would gain by standing somewhere goes with it, if it falls there.
        peril = ratings.profile.objectives.peril * (ratings.risk.worst / ratings.unit.hp).clip(0, 1)
        stakes = (self._values[at_risk] - self._values[there].min(axis=0)).clip(0)
        values = self._values[found] - peril[:, None] * stakes
        home = ratings.cells.tolist().index(ratings.unit.cell)
        changes = values - values[home]
        for name, change in zip(_COLUMNS, changes.T, strict=True):
            if np.abs(change).max() > _NEGLIGIBLE:
                ratings.terms[name] = ratings.terms.get(name, 0) + change
                if explain:
                    self._name_parts(ratings, name, change, found, found[home])

    def _name_parts(
        self, ratings: MoveRatings, name: str, change: Column, rows: list[int], home: int
    ) -> None:
        """`rows` are those of each choice among the orders, and `home` that of staying put."""
        evaluator, board, factor = self._evaluator, ratings.state.board, _factors(ratings.profile)
        factors = {term: factor[name] for term in TERMS if _NAMES.get(term) == name}
        wanted = sorted({*rows})
        ledgers = dict(zip(wanted, evaluator.ledgers_of_choices(wanted, factors), strict=True))
        parts = {}
        for row, ledger in ledgers.items():
            difference = LedgerDifference(board, evaluator.subjects, ledger, ledgers[home])
            parts[row] = difference.largest(_PARTS_NAMED, _NEGLIGIBLE / 2)
        for column, row in enumerate(rows):
            for part in parts[row]:
                ratings.add_part(part.clause, TermNote("", name, part.hexes), column, part.value)
            if abs(peril := change[column] - sum(part.value for part in parts[row])) > _SLIGHT:
                ratings.add_part(_PERIL[bool(peril < 0)], TermNote("", name), column, peril)

    def rides(self, battle: BattleIndex) -> list[Order]:
        """The ways to board and to unload, of which the pipeline lists only some."""
        return [
            order
            for order in self.orders
            if order.action == "unload"
            or (order.action == "wait" and battle.carriers >> order.to & 1)
        ]


def _factors(profile: Profile) -> dict[str, float]:
    weights = profile.objectives
    special = {"race": weights.race, "points": _LATE_POINTS * weights.weight}
    return {name: special.get(name, weights.weight) for name in _COLUMNS}


def _weighted(terms: Column, profile: Profile) -> Column:
    factors = list(_factors(profile).values())
    # Not a matrix product, whose rounding differs between machines.
    values: Column = (terms[:, :, None] * _SUMS).sum(axis=1) * factors
    return values

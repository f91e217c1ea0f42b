"""Abilities as terms of T, for the levels that do not search every turn. Each is played out."""

import numpy as np
from msgspec.structs import replace

from hexfront.players.decision import TermNote
from hexfront.rules.abilities import abilities_of, readiness_refusal
from hexfront.rules.army import Unit
from hexfront.rules.commands import Order
from hexfront.rules.repertoire import MERGE
from hexfront.sim.compiling.records import column
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import members
from hexfront_ai.analysis.paths import Course
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.ledger import ValueLedger
from hexfront_ai.planning.parts import SMALLER, LedgerDifference, Part
from hexfront_ai.planning.planner import Planner
from hexfront_ai.planning.unit_goals import destinations_of
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.move_ratings import MoveRatings
from hexfront_ai.strategy.memory import Memory

ENEMY_TERM = "enemy abilities"
_LEAP = "it is carried toward its goal"
_NEGLIGIBLE = 0.1
_PARTS_NAMED = 3
_SIZE = 12.0
"""The pipeline's terms do not grow with the armies, so neither may these."""
_LONGEST_LEAP = 2.0
"""In moves: the most progress that an ability which carries the unit off is credited with."""


class AbilityTerms:
    """What each use of a unit's abilities adds, and what the enemy's take from each choice."""

    def __init__(
        self,
        cache: SearchCache,
        battle: BattleIndex,
        profile: Profile,
        memory: Memory,
        unit: Unit,
        course: Course | None,
        explain: bool,
    ) -> None:
        """With `explain`, the parts of the terms are named."""
        weights, self._course = profile.abilities, course
        self.uses: dict[Order, float] = {}
        """Those that do better than waiting on the same hex, and by how much."""
        self._feared: dict[Order, float] = {}
        self._parts: dict[tuple[str, Order], list[Part]] = {}
        """By term and order."""
        fears = weights.enemy and _foes_have_abilities(battle, unit)
        if not (fears or (weights.enabled and weights.gain and _can_use_any(battle, unit))):
            return
        goals = tuple(destinations_of(battle, unit, course))
        memory = replace(memory, destinations=goals, size=_SIZE, plan_caution=memory.caution)
        planner, stay = Planner(cache, battle, profile, memory, [unit]), Order(unit.id, unit.cell)
        worths, ledgers = _worths(planner, stay, explain)

        def name_parts(term: str, order: Order, other: ValueLedger, factor: float) -> None:
            gap = LedgerDifference(battle.state.board, planner.subjects, ledgers[order], other)
            parts = gap.largest(_PARTS_NAMED, _NEGLIGIBLE / 2)
            self._parts[term, order] = [e._replace(value=factor * e.value) for e in parts]

        for order, worth in worths.items():
            plain = Order(unit.id, order.to)
            plain = plain if plain in worths else Order(unit.id, order.to, "capture")
            if order.ability and plain in worths and not battle.trespasses(unit, order):
                leap = self._leap(battle, profile, unit, order)
                if (gain := weights.gain * (worth - worths[plain]) + leap) > _NEGLIGIBLE:
                    self.uses[order], term = gain, f"use {order.ability}"
                    if explain:
                        name_parts(term, order, ledgers[plain], weights.gain)
                        self._parts[term, order] += [Part(_LEAP, leap, term)] * bool(leap)
        if fears:
            kinds, sides = (
                planner.pos.kinds,
                np.arange(len(planner.pos.kinds)) // planner.pos.game.kinds_each % 4,
            )
            hostile = np.array(battle.state.scenario.teams)[sides] != battle.team
            column(kinds, "end_ability")[hostile] = 0
            without, others = _worths(planner, stay, explain)
            for order in (each for each in ledgers if each in others and not each.ability):
                name_parts(ENEMY_TERM, order, others[order], weights.enemy)
            self._feared = {
                o: weights.enemy * (worths[o] - without[o]) for o in worths if o in without
            }

    def _leap(self, battle: BattleIndex, profile: Profile, unit: Unit, order: Order) -> float:
        """G is for the hex that it walks to, so the further way that it is carried is added.

        R is for that hex too, so a landing within an enemy's reach must pay by itself.
        """
        state, course = battle.state, self._course
        if not (
            course and order.target and "drop" in abilities_of(state, unit)[order.ability].verbs
        ):
            return 0.0
        start, end = (state.board.distance(c, course.goal.cell) for c in (order.to, order.target))
        kind, foes = state.kind(unit), map(battle.unit_on, members(battle.foes))
        exposed = any(
            state.kind(foe).power.get(kind.unit_class)
            and state.board.distance(foe.cell, order.target) <= state.kind(foe).span
            for foe in foes
        )
        moves = (start - end) / max(1, kind.move)
        return profile.geography.peak * min(0.0 if exposed else _LONGEST_LEAP, moves)

    def add_to(self, ratings: MoveRatings) -> None:
        """The enemy's term is 0 for the choice that has least to fear."""
        if not (self.uses or self._feared):
            return
        orders = [ratings.order(each) for each in range(len(ratings.cells))]
        for place, order in enumerate(orders):
            if order in self.uses:
                term = ratings.terms.setdefault(f"use {order.ability}", np.zeros(len(orders)))
                term[place] = self.uses[order]
                self._add_parts(ratings, f"use {order.ability}", order, place)
        # A use's own term has what the enemy could do about it.
        by_hex = {
            order.to: fear
            for order, fear in self._feared.items()
            if order.action in ("wait", "capture")
        }
        feared = np.array(
            [
                by_hex.get(o.to, np.nan)
                if o.ability
                else self._feared.get(o, by_hex.get(o.to, np.nan))
                for o in orders
            ]
        )
        if by_hex and not np.isnan(feared).all():
            feared = np.nan_to_num(feared - np.nanmax(feared))
            if feared.min() < -_NEGLIGIBLE:
                ratings.terms[ENEMY_TERM] = feared
                for place, order in enumerate(orders):
                    known = order in self._feared and not order.ability
                    plain = order if known else Order(order.unit, order.to)
                    self._add_parts(ratings, ENEMY_TERM, plain, place, ", by the enemy's abilities")

    def _add_parts(
        self, ratings: MoveRatings, term: str, order: Order, place: int, suffix: str = ""
    ) -> None:
        for part in self._parts.get((term, order), ()):
            clause = part.clause + suffix * (part.clause != SMALLER)
            ratings.add_part(clause, TermNote("", term, part.hexes), place, part.value)


def _worths(
    planner: Planner, first: Order, explain: bool
) -> tuple[dict[Order, float], dict[Order, ValueLedger]]:
    """Each choice's score and, if asked to `explain`, its ledger."""
    orders, terms = planner.rate((first,))
    worths = dict(zip(orders, terms.sum(axis=1).tolist(), strict=True))
    return worths, {order: planner.trace((order,)).ledger for order in orders if explain}


def _can_use_any(battle: BattleIndex, unit: Unit) -> bool:
    state = battle.state
    return state.rules.has_abilities and any(
        ability.when == "ordered" and not readiness_refusal(state, unit, name, ability)
        for name, ability in abilities_of(state, unit).items()
    )


def _foes_have_abilities(battle: BattleIndex, unit: Unit) -> bool:
    """Whether any enemy has one that could bear on where the unit goes."""
    state, board_index = battle.state, battle.board_index
    if not state.rules.has_abilities:
        return False
    move = state.kind(unit).move
    near = board_index.grow(1 << unit.cell, 0, move + state.scenario.longest_span + 2) & battle.foes
    return any(
        state.board.distance(foe.cell, unit.cell)
        <= move + state.kind(foe).span + each.range[1] + each.area
        for foe in map(battle.unit_on, members(near))
        for name, each in abilities_of(state, foe).items()
        if name != MERGE and name not in state.rules.perks
    )

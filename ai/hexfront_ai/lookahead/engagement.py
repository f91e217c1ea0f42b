"""Trying choices out to the enemy's reply, within one engagement and a fixed budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from msgspec.structs import astuple

from hexfront.players.decision import Column, Reason, Status, TermNote
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront.sim.position import StepAction
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import indexes
from hexfront_ai.lookahead.playout import Gains, Playout
from hexfront_ai.lookahead.trial_parts import trial_parts
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.profile.weights import LookaheadWeights, Profile
from hexfront_ai.ratings.exchanges import DECISIVE
from hexfront_ai.ratings.move_ratings import MoveRatings
from hexfront_ai.strategy.memory import Memory

_STAGES = ("the action", "the rest of our turn", "their reply")
_REPLACED = "its trial takes the place of some of R and the attack's terms"


@dataclass(frozen=True, slots=True)
class Trial:
    """The discounted score of each stage that was simulated."""

    stages: tuple[float, ...]
    gains: Gains
    """Each by the weight that it had in those scores."""
    struck: tuple[Cell, ...] = ()
    """The hexes from which the enemy replies."""
    cut_short: bool = False

    @property
    def score(self) -> float:
        return sum(self.stages)

    def reasons(self) -> tuple[Reason, ...]:
        return tuple(
            Reason(name, value, self.struck if name == _STAGES[-1] else ())
            for name, value in zip(_STAGES, self.stages, strict=False)
        )


class Engagement:
    """A squad and the enemies that could answer it."""

    def __init__(
        self,
        cache: SearchCache,
        battle: BattleIndex,
        squad: Sequence[Unit],
        profile: Profile,
        memory: Memory,
    ) -> None:
        self.battle, self.weights = battle, profile.lookahead
        self._cache, self._squad, self._profile, self._memory = cache, squad, profile, memory

    @cached_property
    def _playout(self) -> Playout:
        """Made at the first trial, after which nothing else may use the cache."""
        return Playout(self._cache, self.battle, self._profile, self._memory, self._squad)

    def in_contact(self) -> bool:
        reaches = map(self.battle.reach, self._squad)
        area = np.concatenate([indexes(reach.stands) + reach.base for reach in reaches])
        return not self.battle.goal_table.markers.issuperset(self.battle.goal_table.near(area))

    def trial(self, orders: Sequence[Order], caution: float, bar: float = -np.inf) -> Trial:
        """The first order and all attacks are the action; the other orders are the rest.

        Without `score_leaves_only`, the reply to a trial that is far below `bar` does not count.
        """
        weights = self.weights
        gains = self._playout.play_out(orders if weights.depth > 1 else orders[:1])
        lives, healths, holdings = _factors(weights, caution)
        weighed = Gains(
            gains.lives * lives, gains.healths * healths, gains.holdings * holdings, gains.reply
        )
        action, rest, reply, answer = np.concatenate(weighed[:3]).sum(axis=0).tolist()
        stages = (action, rest)[: weights.depth]
        if weights.depth < len(_STAGES):
            return Trial(stages, weighed)
        if not weights.score_leaves_only and sum(stages) < bar - weights.hopeless:
            return Trial(stages, weighed, cut_short=True)
        struck = gains.reply["to"][gains.reply["action"] != StepAction.POWER]
        return Trial((*stages, reply + answer), weighed, tuple(struck.tolist()))

    def reply_to(self, orders: Sequence[Order]) -> tuple[Order, ...]:
        return self._playout.reply_to(orders, self._playout.play_out(orders))

    def refine(
        self,
        ratings: MoveRatings,
        planned: Order | None,
        rest: Sequence[Order],
        caution: float,
        explain: bool,
    ) -> tuple[Reason, ...]:
        """Add the term `lookahead`: how each tried choice compares with the first.

        With `explain`, its parts are named, and it gives the moves that were tried as a reason.
        """
        weights = self.weights
        tried, pruned = self._shortlist(ratings, planned)
        trials: dict[int, Trial] = {}
        for column in tried if len(tried) > 1 else ():
            bar = max((trial.score for trial in trials.values()), default=-np.inf)
            trials[column] = self.trial([ratings.order(column), *rest], caution, bar)
        guessed = weights.replaces * ratings.fighting_estimate()
        finished = {
            column: weights.weight * trial.score - guessed[column]
            for column, trial in trials.items()
            if not trial.cut_short
        }
        term = ratings.terms["lookahead"] = np.zeros(len(ratings.cells))
        for column, score in finished.items():
            term[column] = score - finished[tried[0]]
            if explain and column != tried[0]:
                gains = trials[column].gains, trials[tried[0]].gains
                parts = list(trial_parts(self._playout.subjects, *gains, weights.weight))
                for clause, value, hexes in [
                    *parts,
                    (_REPLACED, guessed[tried[0]] - guessed[column], ()),
                ]:
                    ratings.add_part(clause, TermNote("", "lookahead", hexes), column, value)
        if not explain:
            return ()
        chosen = ratings.choose()

        def node(column: int, status: Status, note: str = "") -> Reason:
            trial = trials.get(column)
            label = describe(ratings, column) + (f": {note}" if note else "")
            hexes = (int(ratings.cells[column]),)
            if not trial:
                return Reason(label, None, hexes, status)
            return Reason(label, trial.score, hexes, status, trial.reasons())

        nodes = [
            node(column, "pruned", "too far behind to need a reply")
            if column in trials and column not in finished
            else node(column, "chosen" if column == chosen else "considered")
            for column in tried
        ]
        nodes += [node(column, "pruned", why) for column, why in pruned]
        return (Reason("moves tried", children=tuple(nodes)),)

    def _shortlist(
        self, ratings: MoveRatings, planned: Order | None
    ) -> tuple[list[int], list[tuple[int, str]]]:
        """The best choices by T, and those passed over on the way with the reason."""
        weights, totals = self.weights, ratings.totals()
        floor = totals.max() - DECISIVE / 4
        ranked = [c for c in np.argsort(-totals, kind="stable").tolist() if totals[c] > floor]
        tried, pruned = ranked[:1], []
        if ratings.unit.vip or not (ratings.risk.attackers or ratings.options):
            return tried, []
        if planned:
            at_plan = (ratings.cells == planned.to).nonzero()[0].tolist()
            tried += [c for c in at_plan if c in ranked[1:] and ratings.order(c) == planned]
        first = ratings.option(tried[0])
        free = bool(first and first.target and not first.returned and not ratings.risk.R[tried[0]])
        likeness = {_likeness(ratings, column) for column in tried}
        targets = {ratings.order(column).target for column in tried} - {None}
        for column in ranked[1 : 8 * weights.width]:
            if len(tried) >= weights.width:
                break
            if column in tried:
                continue
            option = ratings.option(column)
            target = option.target if option else None
            if weights.force_free_attacks and free and not target:
                pruned.append((column, "a free attack is at hand"))
            elif weights.merge_equivalent_moves and _likeness(ratings, column) in likeness:
                pruned.append((column, "much like one that was tried"))
            elif target and target.cell not in targets and len(targets) >= weights.top_targets:
                pruned.append((column, "not among the top targets"))
            elif (
                weights.drop_useless_attackers
                and option
                and target
                and option.damage == 1 < target.hp
            ):
                pruned.append((column, "it would only scratch"))
            else:
                tried.append(column)
                likeness.add(_likeness(ratings, column))
                targets |= {target.cell} if target else set()
        return tried, pruned[: weights.width]


def describe(ratings: MoveRatings, column: int) -> str:
    board, order, option = ratings.state.board, ratings.order(column), ratings.option(column)
    if option and option.target:
        target = f"{option.target.kind} at {board.name(option.target.cell)}"
        return f"attack {target} from {board.name(order.to)}"
    verb: str = "board" if option and "board" in option.terms else order.action
    verb += f" {order.ability}" * bool(order.ability)
    return f"{verb} at {board.name(order.to)}"


def _likeness(ratings: MoveRatings, column: int) -> tuple[object, ...]:
    option = ratings.option(column)
    what = (option.order.action, option.order.target, option.damage) if option else ()
    return what, ratings.risk.damage[:, column].tobytes()


@lru_cache(8)
def _factors(weights: LookaheadWeights, caution: float) -> Column:
    """For kills, damage and captures, a row with the factor on each stage and on our answer."""
    action, rest, reply = (
        discount * (stage < weights.depth) for stage, discount in enumerate(weights.discounts)
    )
    fight = (action, rest, reply * caution, reply * weights.answer)
    effects = [astuple(each) for each in (weights.ours,) * 2 + (weights.theirs,) * 2]
    factors: Column = np.array([fight, fight, (action, rest, reply, 0)]) * np.array(effects).T
    return factors

"""Trying choices out to the enemy's reply, within one engagement and a fixed budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from hexfront.players.decision import Reason, Status
from hexfront.rules.army import Unit
from hexfront.rules.commands import Order
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Indexes, indexes
from hexfront_ai.analysis.nearby import nearest_first
from hexfront_ai.evaluation.exchanges import DECISIVE
from hexfront_ai.evaluation.move_ratings import MoveRatings
from hexfront_ai.profile.weights import LookaheadWeights
from hexfront_ai.search.sandbox import Effects, Sandbox

_STAGES = ("the action", "the rest of our turn", "their reply")


@dataclass(frozen=True, slots=True)
class Trial:
    """The discounted score of each stage that was simulated."""

    stages: tuple[float, ...]
    replies: tuple[Order, ...] = ()
    cut_short: bool = False

    @property
    def score(self) -> float:
        return sum(self.stages)

    def reasons(self) -> tuple[Reason, ...]:
        struck = tuple(order.target or order.to for order in self.replies)
        return tuple(
            Reason(name, value, struck if name == _STAGES[-1] else ())
            for name, value in zip(_STAGES, self.stages, strict=False)
        )


class Engagement:
    """A squad and the enemies that could answer it."""

    def __init__(
        self, battle: BattleIndex, squad: Sequence[Unit], weights: LookaheadWeights
    ) -> None:
        self.battle, self.weights = battle, weights
        self.enemies = self._enemies(squad)
        self._kill = weights.theirs.kills / (weights.theirs.damage or 1)
        self.comrades = self._comrades(squad) if self.enemies and weights.answer else []
        """Our other units close by, which join in the answer to their reply."""

    def _comrades(self, squad: Sequence[Unit]) -> list[Unit]:
        battle = self.battle
        others = battle.occupancy.teams[battle.team] ^ sum(1 << unit.cell for unit in squad)
        near = nearest_first(battle, squad[0].cell, others)
        return list(islice(near, max(0, self.weights.enemies - len(squad))))

    def _enemies(self, squad: Sequence[Unit]) -> list[Unit]:
        battle, board = self.battle, self.battle.state.board
        areas: list[Indexes] = []
        for unit in squad:
            reach = battle.reach(unit)
            areas.append(indexes(reach.stands) + reach.base)
        near = [
            enemy for enemy, marker in battle.goal_table.near(np.concatenate(areas)) if not marker
        ]
        if len(near) > self.weights.enemies:
            near.sort(key=lambda enemy: min(board.distance(enemy.cell, u.cell) for u in squad))
            del near[self.weights.enemies :]
        return near

    def trial(self, orders: Sequence[Order], caution: float, bar: float = -np.inf) -> Trial:
        """The first order and all attacks are the action; the other orders are the rest.

        Without `score_leaves_only`, a trial that is far below `bar` gets no reply.
        """
        weights, battle, sandbox = self.weights, self.battle, Sandbox(self.battle)
        action, rest = Effects(), Effects()
        moved, freed = [], []
        for order in orders if weights.depth > 1 else orders[:1]:
            unit = battle.unit(order.unit)
            if order is orders[0] or sandbox.allows(unit, order):
                sandbox.play(unit, order, action if order is orders[0] or order.target else rest)
                moved.append(order.to)
            elif order.target:
                freed.append(unit)
            else:
                moved.append(unit.cell)
        moved += [order.to for order in sandbox.strike(freed, rest, self._kill)]
        stages = [
            weights.discounts[stage] * weights.ours.weigh(each.kills, each.damage, each.capture)
            for stage, each in enumerate((action, rest)[: weights.depth])
        ]
        if weights.depth < len(_STAGES):
            return Trial(tuple(stages))
        if not weights.score_leaves_only and sum(stages) < bar - weights.hopeless:
            return Trial(tuple(stages), cut_short=True)

        reply, answer = Effects(), Effects()
        replies = sandbox.strike(self.enemies, reply, self._kill)
        if weights.answer and replies:
            # Stopping at their reply would make every bait look like a loss.
            ours = [each for each in map(sandbox.at, moved) if each and each.side == battle.side]
            sandbox.strike(ours + self.comrades, answer, self._kill)
        kills = caution * reply.kills - weights.answer * answer.kills
        damage = caution * reply.damage - weights.answer * answer.damage
        harm = weights.theirs.weigh(kills, damage, reply.capture)
        return Trial((*stages, -weights.discounts[2] * harm), tuple(replies))

    def refine(
        self, ratings: MoveRatings, planned: Order | None, rest: Sequence[Order], caution: float
    ) -> Reason:
        """Add the term `lookahead`: how each tried choice compares with the first."""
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
        return Reason("moves tried", children=tuple(nodes))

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
    verb = "board" if option and "board" in option.terms else order.action
    return f"{verb} at {board.name(order.to)}"


def _likeness(ratings: MoveRatings, column: int) -> tuple[object, ...]:
    option = ratings.option(column)
    what = (option.order.action, option.order.target, option.damage) if option else ()
    return what, ratings.risk.damage[:, column].tobytes()

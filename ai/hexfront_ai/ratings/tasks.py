"""The terms `orders` and `objective`: what a map's script makes of each choice."""

from collections.abc import Sequence

import numpy as np

from hexfront.players.decision import Column
from hexfront.rules.army import Unit
from hexfront.rules.capturing import completes_capture
from hexfront.rules.script import Subject
from hexfront_ai.analysis.aims import is_meant
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Flags, Indexes
from hexfront_ai.analysis.stakes import distances_to
from hexfront_ai.analysis.tasks import OBJECTIVE, ORDERS, Task, task_of
from hexfront_ai.ratings.exchanges import DECISIVE
from hexfront_ai.ratings.options import Option

_DETOUR = 2.0
"""How many times its weight it costs to turn from a task."""


def task_terms(
    battle: BattleIndex, unit: Unit, cells: Indexes, options: Sequence[Option], ground: Column
) -> dict[str, Column]:
    """`cells` has one for each choice, the options last. `ground` is G."""
    stakes, terms = battle.stakes, dict[str, Column]()
    if task := task_of(battle, unit):
        terms[task.source] = _rate(battle, unit, task, cells, options, ground)
    extra, weight = np.zeros(len(cells)), battle.suitability.weights.objective
    if shunned := stakes.shunned.get(unit.id):
        extra -= np.array([cell in shunned for cell in cells.tolist()]) * DECISIVE
    for column, option in enumerate(options, len(cells) - len(options)):
        cell = option.order.to
        if option.target and option.target.id in stakes.marked:
            # Beyond the attack's own worth, which a lookahead replaces with its own reckoning.
            worth = DECISIVE / 2 if stakes.marked[option.target.id] else weight
            extra[column] += worth * option.damage / option.target.hp
        if option.order.action == "capture" and cell in stakes.prizes:
            wins = stakes.prizes[cell] and completes_capture(battle.state, unit, cell)
            extra[column] += DECISIVE if wins else weight
        if option.order.action != "attack" and battle.trespasses(unit, option.order):
            extra[column] -= 2 * DECISIVE
    if extra.any():
        terms[OBJECTIVE] = terms.get(OBJECTIVE, 0) + extra
    return terms


def _rate(
    battle: BattleIndex,
    unit: Unit,
    task: Task,
    cells: Indexes,
    options: Sequence[Option],
    ground: Column,
) -> Column:
    weights = battle.suitability.weights
    weight = weights.orders if task.source == ORDERS else weights.objective
    targets = [None] * (len(cells) - len(options)) + [option.target for option in options]
    # On the way, it acts only where it would have gone anyway.
    acts = np.zeros(len(cells))
    acts[len(cells) - len(options) :] = [o.order.action in ("attack", "capture") for o in options]
    onward = ground - acts * (_DETOUR * weight * (1 - ground / max(ground.max(), 1e-9)))
    if task.quarry:
        subject = unit.duty.subject if unit.duty else Subject()
        hits = np.array([bool(each and is_meant(each, subject)) for each in targets])
        return _either(hits, _DETOUR * weight + ground.max(), onward)
    here, *far = distances_to(battle.board_index, np.append(unit.cell, cells), task.cells)
    away, fights = np.array(far), np.array([each is not None for each in targets])
    if task.leash is None:
        return _either(away == 0, weight / 2, 0)
    if here > task.leash:
        return _either(away <= task.leash, ground + (DECISIVE if task.wins else weight), onward)
    # At its post, G is for standing still, and must not keep it from a fight.
    leaving = -weight * (_DETOUR + away - task.leash) - DECISIVE * task.wins
    return _either(away <= task.leash, fights * (ground.max() - ground), leaving)


def _either(holds: Flags, then: Column | float, otherwise: Column | float) -> Column:
    return np.where(holds, then, otherwise).astype(float)

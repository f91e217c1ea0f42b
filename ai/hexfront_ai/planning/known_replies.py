"""The replies that a search has found, kept in the memory until its plan has been played.

Each later order of the plan is then explained against the very replies that chose it.
"""

from typing import Any

import numpy as np

from hexfront.sim.compiling.records import column, dtype_of
from hexfront.sim.position import NOBODY, NOWHERE, Position, Step, StepAction
from hexfront_ai.profile.weights import MOST_PHASES
from hexfront_ai.search.plans import PLANS, Kept, Search, Timing

_STORED = np.dtype(
    [("reply", "<i8"), ("timing", "<i8"), ("step", dtype_of(Step).newbyteorder("<"))]
)


def stored_replies(pos: Position, rival: Search) -> bytes:
    """With ids and cells in place of slots, which differ in the next layout."""
    rows, count = _rows(rival), rival.counters.known
    kept = [Kept.FIRST_CANDIDATE + n % MOST_PHASES for n in range(count)][-MOST_PHASES:]
    found = np.array(
        [
            (reply, rival.plans[each].timing, step)
            for reply, each in enumerate(kept)
            for step in rows[each][: rival.plans[each].length].tolist()
            if step[2] != StepAction.SKIP
        ],
        _STORED,
    )
    _translate(found["step"], dict(enumerate(_ids(pos))), dict(enumerate(_cells(pos))))
    return found.tobytes()


def recall_replies(pos: Position, rival: Search, stored: bytes) -> None:
    """Give the rival those replies, less the steps that mean nothing in this position."""
    found, rows = (
        np.frombuffer(stored, _STORED, len(stored) // _STORED.itemsize).copy(),
        _rows(rival),
    )
    slots, sites = ({name: slot for slot, name in enumerate(e)} for e in (_ids(pos), _cells(pos)))
    _translate(found["step"], slots, sites)
    found = found[_fit(pos, found["step"]) & np.isin(found["timing"], list(Timing))]
    for kept, reply in enumerate(np.unique(found["reply"])[:MOST_PHASES], Kept.FIRST_CANDIDATE):
        steps, note = found[found["reply"] == reply][: rows.shape[1]], rival.plans[kept]
        rows[kept][: len(steps)], note.length, note.timing = steps["step"], len(steps), steps[0][1]
        rival.counters.known += 1


def _rows(rival: Search) -> Any:
    return np.asarray(rival.steps).reshape(PLANS, -1)


def _ids(pos: Position) -> list[int]:
    """Units that are yet to be bought are numbered below NOBODY."""
    ids: list[int] = column(pos.units, "id")[: pos.turn.slots].tolist()
    return [*ids, *range(NOBODY - 1, NOBODY - 1 - len(pos.units) + len(ids), -1)]


def _cells(pos: Position) -> list[int]:
    cells: list[int] = column(pos.sites, "cell").tolist()
    return cells


def _translate(steps: Any, units: dict[int, int], sites: dict[int, int]) -> None:
    attacks = steps["action"] == StepAction.ATTACK
    steps["unit"] = [units.get(each, NOBODY) for each in steps["unit"].tolist()]
    steps["site"] = [sites.get(each, NOBODY) for each in steps["site"].tolist()]
    steps["target"][attacks] = [units.get(e, NOBODY) for e in steps["target"][attacks].tolist()]


def _fit(pos: Position, steps: Any) -> Any:
    """A memory can come from a file, and kernels check no index."""
    board = np.flatnonzero(column(pos.hexes, "ground") != NOBODY)
    action, kinds = steps["action"], pos.game.kinds_each * len(pos.sides)
    buys = (steps["site"] != NOBODY) & (steps["target"] >= 0) & (steps["target"] < kinds)
    uses = (steps["ability"] >= 0) & (steps["ability"] < len(pos.abilities))
    orders = np.isin(action, list(StepAction)) & (steps["unit"] != NOBODY)
    orders &= ~np.isin(action, (StepAction.SKIP, StepAction.POWER))
    orders &= (action != StepAction.USE) | (uses & np.isin(steps["aim"], board))
    lands = (np.isin(steps["drops"], board) | (steps["drops"] == NOWHERE)).all(axis=1)
    return np.where(action == StepAction.BUY, buys, orders) & np.isin(steps["to"], board) & lands

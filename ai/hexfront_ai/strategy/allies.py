"""Dividing the buildings among allies. Each works it out from the same sight, so they agree."""

import numpy as np

from hexfront.rules.board import Cell
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import members
from hexfront_ai.strategy.memory import CLAIMS_KEPT


def allies_buildings(battle: BattleIndex) -> tuple[Cell, ...]:
    """Those that fall to allies when the team's capturers take one each, the soonest first."""
    if not battle.allies:
        return ()
    state, cubes = battle.state, battle.board_index.cubes
    team = map(battle.unit_on, members(battle.occupancy.teams[battle.team]))
    capturers = [unit for unit in team if state.kind(unit).captures and unit.stance == "free"]
    sites = [c for c in state.board.sites if not state.allied(state.owners.get(c), battle.side)]
    ours = np.array([unit.side == battle.side for unit in capturers])
    if not (sites and ours.any()):
        return ()
    hexes = np.abs(cubes[[unit.cell for unit in capturers], None] - cubes[sites]).max(axis=2)
    turns = hexes / np.array([[max(1, state.kind(unit).move)] for unit in capturers])
    temptation = turns[ours].min(axis=0)
    theirs = []
    for _ in range(min(turns.shape)):
        row, column = divmod(int(turns.argmin()), len(sites))
        turns[row] = turns[:, column] = np.inf
        if not ours[row]:
            theirs.append(column)
    theirs.sort(key=lambda column: temptation[column])
    return tuple(sites[column] for column in theirs[:CLAIMS_KEPT])

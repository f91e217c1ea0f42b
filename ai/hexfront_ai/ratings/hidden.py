"""The terms for enemies that are only guessed at: their fire, and the use of finding them."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from hexfront.players.decision import Column
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront.rules.state import State
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Indexes
from hexfront_ai.profile.weights import FogWeights

_COST_OF_A_HEX = 4
"""A scout that is this much dearer must see a hex further, to go first."""


class Guess(NamedTuple):
    kind: str
    cell: Cell
    marked: bool
    """Whether it left a marker, by which R counts it already."""


def still_hidden(
    guesses: tuple[Guess, ...], state: State, unit: Unit, to: Cell
) -> tuple[Guess, ...]:
    """Less those that the unit will have in sight from `to`."""
    if not guesses:
        return guesses
    board, sight = state.board, state.scenario.ground.sight(state.kind(unit), to)
    xs, x = board.x, board.x[to]
    return tuple(
        [g for g in guesses if abs(xs[g.cell] - x) > sight or board.distance(g.cell, to) > sight]
    )


def scouts_first(state: State, orders: Sequence[Order], guesses: Sequence[Guess]) -> list[Order]:
    """The moves of cheap units that look far into the fog come first, and attacks last."""

    def lateness(order: Order) -> float:
        if order.action == "attack" or not (unit := state.army.get(order.unit)):
            return inf
        kind = state.kind(unit)
        away = min(state.board.distance(order.to, guess.cell) for guess in guesses)
        return away - state.scenario.ground.sight(kind, order.to) + kind.cost / _COST_OF_A_HEX

    return sorted(orders, key=lateness)


def hidden_terms(
    battle: BattleIndex,
    unit: Unit,
    cells: Indexes,
    guesses: Sequence[Guess],
    caution: float,
    weights: FogWeights,
) -> dict[str, Column]:
    """A guess may be some hexes out, so each term fades over that `spread`."""
    kind, kinds = battle.state.kind(unit), battle.state.rules.units
    board_index, on_land = battle.board_index, kind.domain == "land"
    # The chance is 1 up to half the spread short of a range, and 0 from half the spread beyond it.
    margin, rows = 0.5 + weights.spread / 2, []
    for name, cell, marked in guesses:
        theirs = kinds[name]
        blow = min(theirs.power.get(kind.unit_class, 0), unit.hp)
        steps = 0 if theirs.moves_or_fires else weights.stride * theirs.move
        x, z = board_index.board.x[cell], board_index.board.z[cell]
        blow_expected = blow * weights.marked if marked else blow
        rows.append((x, z, theirs.range[1] + steps + margin, blow_expected, theirs.cost))
    xs, zs, ranges, blows, prizes = np.array(rows).T
    ours = board_index.cubes.take(cells, axis=0)
    dx, dz = ours[:, :1] - xs, ours[:, 2:] - zs
    distances = (np.abs(dx) + np.abs(dz) + np.abs(dx + dz)) / 2

    def expected(hexes: Column, amounts: Column) -> Column:
        inside = np.minimum(weights.spread, np.maximum(0, hexes - distances))
        total: Column = inside @ amounts / weights.spread
        return total

    fire = expected(ranges, blows)
    spared = unit.hp / (unit.hp + fire)
    terms: dict[str, Column] = {
        "hidden fire": (spared - 1) * (weights.fire * caution * battle.hp_worth(unit) * unit.hp)
    }
    if on_land:
        hidden = board_index.hides.take(cells) & (fire > 0)
        terms["concealment"] = np.where(hidden, weights.concealment, 0.0)
    if followers := min(len(battle.ready) - 1, weights.followers) / weights.followers:
        sight = board_index.outlook.take(cells)[:, None] * float(on_land) + (kind.sight + margin)
        # A scout should be cheap, and should live to look again.
        scale = weights.scouting * followers / battle.price(unit) ** 0.5
        terms["scouting"] = scale * np.sqrt(expected(sight, prizes)) * spared * spared
    return terms

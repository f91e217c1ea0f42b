"""The plainest difference between a turn and a better one, as a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hexfront.review.turns import as_far_as_legal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command, Order
from hexfront.rules.economy import army_value
from hexfront.rules.formulas import MAX_HP, damage
from hexfront.rules.legal import attackers_at
from hexfront.rules.state import State
from hexfront.rules.victory import victors
from hexfront.text import review as words

_BUILDING, _DECISIVE = 6.0, 100.0
"""What a capture counts for in units of cost, and a crowned unit or an HQ."""
_WORTH_SAYING = 1.5


class _Fault(NamedTuple):
    cost: float
    text: str
    hexes: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class _Turns:
    """The position before, and after the orders of each turn."""

    start: State
    played: State
    better: State

    @property
    def side(self) -> int:
        return self.start.to_move

    def worth_of_hp(self, unit: Unit) -> float:
        return (self.start.kind(unit).cost + _DECISIVE * unit.vip) / MAX_HP

    def worth_of_site(self, cell: Cell) -> float:
        if self.start.scenario.ground.buildings[cell].headquarters:
            return _DECISIVE
        return _BUILDING * (1 + self.start.board.sites[cell].key)


def blame(
    start: State, played: Sequence[Command], better: Sequence[Command]
) -> tuple[str, tuple[Cell, ...]]:
    """The sentence, and the hexes that it is about."""
    could_be, ended = as_far_as_legal(start, better)
    if start.to_move in victors(ended):
        return words.missed_win(start.to_move), ()
    turns = _Turns(start, as_far_as_legal(start, played)[0], could_be)
    faults = [*_own_units(turns), *_enemies(turns), *_buildings(turns), *_funds(turns)]
    idle = not any(isinstance(each, Order) for each in played)
    vague = words.gave_no_orders if idle else words.stood_worse
    _, text, hexes = max([_Fault(_WORTH_SAYING, vague(start.to_move)), *faults])
    return text, hexes


def _own_units(turns: _Turns) -> Iterator[_Fault]:
    start, side, name = turns.start, turns.side, turns.start.board.name
    exposed, would_be = _exposure(turns.played, side), _exposure(turns.better, side)
    for unit in start.army.of_side(side):
        now, then = turns.played.army.get(unit.id), turns.better.army.get(unit.id)
        if then is None or _aboard(turns.played, unit):
            continue
        worth, kept = turns.worth_of_hp(unit), then.hp - would_be[unit.id][0]
        if now is None:
            text = words.threw_away(side, unit.kind, name(unit.cell))
            yield _Fault(worth * kept, text, (unit.cell,))
            continue
        harm, enemies = exposed[unit.id]
        if harm > then.hp - now.hp and enemies:
            text = words.left_in_reach(side, now, name(now.cell), [e.kind for e in enemies])
            yield _Fault(
                worth * (kept - now.hp + harm), text, (now.cell, *(e.cell for e in enemies))
            )
        elif now.hp < unit.hp:
            text = words.attacked_at_a_loss(side, unit.kind, name(now.cell), unit.hp - now.hp)
            yield _Fault(worth * (then.hp - now.hp), text, (now.cell,))


def _aboard(state: State, unit: Unit) -> bool:
    return any(each.id == unit.id for carrier in state.army for each in carrier.cargo)


def _exposure(state: State, side: int) -> dict[int, tuple[float, list[Unit]]]:
    """By id: the hp that a unit stands to lose, and to whom. Each enemy takes its best target."""
    units, shield = state.army.of_side(side), state.scenario.ground.shield
    blows: dict[Unit, list[tuple[float, int, int]]] = {}
    for unit in units:
        kind = state.kind(unit)
        for enemy in attackers_at(state, unit, unit.cell):
            power = state.kind(enemy).power.get(kind.unit_class, 0)
            harm = min(unit.hp, damage(power, enemy.hp, shield(kind, unit.cell)))
            worth = harm * (kind.cost + _DECISIVE * unit.vip)
            blows.setdefault(enemy, []).append((worth, unit.id, harm))
    exposure = {}
    for unit in units:
        enemies = [e for e, choices in blows.items() if any(c[1] == unit.id for c in choices)]
        taken = sum(harm for _, target, harm in map(max, blows.values()) if target == unit.id)
        exposure[unit.id] = float(min(unit.hp, taken)), enemies
    return exposure


def _enemies(turns: _Turns) -> Iterator[_Fault]:
    start, side, name = turns.start, turns.side, turns.start.board.name
    for unit in start.army:
        now, then = turns.played.army.get(unit.id), turns.better.army.get(unit.id)
        if start.allied(unit.side, side) or now is None:
            continue
        spared, at = now.hp - (then.hp if then else 0), name(unit.cell)
        cost = turns.worth_of_hp(unit) * spared
        if unit.capture_progress:
            text = words.let_capture(side, unit.kind, start.board.sites[unit.cell].kind, at)
            cost += turns.worth_of_site(unit.cell) * spared / now.hp
        elif then is None:
            text = words.missed_kill(side, unit.kind, at)
        else:
            text = words.missed_attack(side, unit.kind, at, spared)
        yield _Fault(cost, text, (unit.cell,))


def _buildings(turns: _Turns) -> Iterator[_Fault]:
    def progress(state: State, cell: Cell) -> float:
        unit = state.army.at(cell)
        begun = unit and unit.side == turns.side and unit.capture_progress
        return 1.0 if state.owners.get(cell) == turns.side else 0.5 if begun else 0.0

    for cell, site in turns.start.board.sites.items():
        if (more := progress(turns.better, cell) - progress(turns.played, cell)) > 0:
            text = words.missed_capture(turns.side, site.kind, turns.start.board.name(cell))
            yield _Fault(more * turns.worth_of_site(cell), text, (cell,))


def _funds(turns: _Turns) -> Iterator[_Fault]:
    """Funds keep, so they count for half."""
    side = turns.side
    left = turns.played.sides[side].funds
    if army_value(turns.better, side) > army_value(turns.played, side):
        yield _Fault((left - turns.better.sides[side].funds) / 2, words.left_funds(side, left))

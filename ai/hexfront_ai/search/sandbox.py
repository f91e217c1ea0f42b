"""A light copy of one engagement, in which orders and the enemy's reply are tried.

It is several times quicker than `execute`, and tests hold it to the same results.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.combat import NO_FLANK, damage
from hexfront.rules.commands import Order
from hexfront.rules.ranks import with_experience
from hexfront.rules.ruleset import MAX_HP
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import cut, members
from hexfront_ai.analysis.occupancy import Reach
from hexfront_ai.evaluation.exchanges import DECISIVE

_BUILDING_WORTH = 6.0
_HEADQUARTERS_WORTH = 20.0


@dataclass(slots=True)
class Effects:
    """What one side's orders achieved, in units of cost, net of the return fire they drew."""

    kills: float = 0.0
    damage: float = 0.0
    capture: float = 0.0


class Sandbox:
    def __init__(self, battle: BattleIndex) -> None:
        self.battle, self.board_index, self.state = battle, battle.board_index, battle.state
        self.occupancy = battle.occupancy.copy()
        self.changed: dict[Cell, Unit | None] = {}
        self._was_at = battle.state.army.at

    def at(self, cell: Cell) -> Unit | None:
        changed = self.changed
        return changed[cell] if cell in changed else self._was_at(cell)

    def play(self, unit: Unit, order: Order, effects: Effects) -> None:
        """Carry out as much of the order as still makes sense. It must be within reach."""
        if order.to != unit.cell:
            if self.at(order.to):
                return
            self._lift(unit)
            unit = self.changed[order.to] = replace(unit, cell=order.to, capture_progress=0)
            self.occupancy.toggle(unit)
        if order.action == "capture":
            effects.capture += self._capture_worth(unit, unit.cell)
        target = None if order.target is None else self.at(order.target)
        if target and not self.state.scenario.allied(target.side, unit.side):
            dealt, returned = self._exchange(unit, unit.cell, target)
            self._wound(target, dealt, effects, 1)
            self._wound(unit, returned, effects, -1)
            if self.state.rules.ranks:
                self._season(unit.cell, dealt)
                self._season(target.cell, returned)

    def allows(self, unit: Unit, order: Order) -> bool:
        """Whether a planned order still makes sense: it may have counted on another's."""
        if order.to != unit.cell and self.at(order.to):
            return False
        if order.target is None:
            return True
        target = self.at(order.target)
        if not target or self.state.scenario.allied(target.side, unit.side):
            return False
        reach = self.occupancy.reach(unit)
        return bool(reach.stands >> order.to - reach.base & 1)

    def strike(self, units: Iterable[Unit], effects: Effects, kill: float) -> list[Order]:
        """Each takes its best attack or capture: guns first, then the hardest hitters.

        `kill` is the share of a victim's worth that is added for finishing it.
        """
        kind_of, teams = self.board_index.kind, self.state.scenario.teams
        alive = [now for was in units if (now := self.at(was.cell)) and now.id == was.id]
        alive.sort(key=lambda u: (kind_of(u).range[1] == 1, -kind_of(u).cost * u.hp, u.cell))
        orders = []
        for unit, reach in [(unit, self.occupancy.reach(unit)) for unit in alive]:
            ours = self.occupancy.teams[self.battle.team]
            foes = self.occupancy.everyone ^ ours if teams[unit.side] == self.battle.team else ours
            if order := self._best_order(unit, reach, foes, kill):
                self.play(unit, order, effects)
                orders.append(order)
        return orders

    def _best_order(self, unit: Unit, reach: Reach, foes: int, kill: float) -> Order | None:
        board_index, at, base = self.board_index, self.at, reach.base
        kind_of, price = board_index.kind, self.battle.price
        kind = kind_of(unit)
        stands = 1 << unit.cell - base if kind.moves_or_fires else reach.stands
        own_cover = board_index.ground.cover[kind.unit_class]
        best, most = None, 0.0
        for cell in members(reach.hits & cut(foes, base), base):
            target = at(cell)
            if not target:
                continue
            theirs = kind_of(target)
            power = kind.power.get(theirs.unit_class)
            if not power:
                continue
            origin, shelter = None, -99
            for near in members(stands & board_index.ring(cell, *kind.range, base), base):
                if own_cover[near] > shelter and (near == unit.cell or not at(near)):
                    origin, shelter = near, own_cover[near]
            if origin is None:
                continue
            dealt, returned = self._exchange(unit, origin, target)
            gain = dealt * price(target) - returned * price(unit)
            value = gain / MAX_HP + (dealt >= target.hp) * (
                kill * price(target) + DECISIVE * target.vip
            )
            if value > most:
                best, most = (origin, cell), value
        if kind.captures:
            site = self._best_capture(unit, reach, most)
            if site is not None:
                return Order(unit.id, site, "capture")
        return Order(unit.id, best[0], "attack", best[1]) if best else None

    def _best_capture(self, unit: Unit, reach: Reach, most: float) -> Cell | None:
        best, state = None, self.state
        for site in members(reach.stands & cut(self.board_index.sites, reach.base), reach.base):
            free = site == unit.cell or not self.at(site)
            if free and not state.scenario.allied(state.owners.get(site), unit.side):
                value = self._capture_worth(unit, site)
                if value > most:
                    best, most = site, value
        return best

    def _capture_worth(self, unit: Unit, site: Cell) -> float:
        building = self.board_index.ground.buildings[site]
        before = unit.capture_progress if site == unit.cell else 0
        done = min(1, (before + unit.hp + self.board_index.kind(unit).capture) / building.capture)
        if building.headquarters:
            return DECISIVE if done == 1 else _HEADQUARTERS_WORTH * done * done
        return _BUILDING_WORTH * (1 + self.board_index.board.sites[site].key) * done * done

    def _exchange(self, unit: Unit, origin: Cell, target: Unit) -> tuple[int, int]:
        board_index = self.board_index
        kind_of = self.state.kind if unit.side == self.battle.side else board_index.kind
        ours, theirs, shield = kind_of(unit), kind_of(target), board_index.ground.shield
        adjacent = origin - target.cell in board_index.board.steps
        flank = (
            self._flank(unit, origin, target) if adjacent and theirs.domain != "air" else NO_FLANK
        )
        power = ours.power[theirs.unit_class]
        dealt = damage(power, unit.hp, shield(theirs, target.cell), flank)
        if dealt >= target.hp:
            return target.hp, 0
        answer = theirs.power.get(ours.unit_class) if adjacent and theirs.range[0] == 1 else 0
        if not answer:
            return dealt, 0
        return dealt, min(unit.hp, damage(answer, target.hp - dealt, shield(ours, origin)))

    def _flank(self, unit: Unit, origin: Cell, target: Unit) -> int:
        board_index, scenario = self.board_index, self.board_index.scenario
        corner, percent, theirs = (
            target.cell - board_index.stride,
            NO_FLANK,
            board_index.kind(target),
        )
        extra = board_index.kind(unit).flank_percent
        friends = cut(self.occupancy.teams[scenario.teams[unit.side]], corner)
        for cell in members(friends & board_index.adjacent, corner):
            friend = self.at(cell)
            if friend and friend.id != unit.id and board_index.kind(friend).hits(theirs, 1):
                if cell + origin == 2 * target.cell:
                    return scenario.rules.combat.pincer_percent + extra
                percent = scenario.rules.combat.flank_percent + extra
        return percent

    def _wound(self, unit: Unit, hp: int, effects: Effects, sign: int) -> None:
        if not hp:
            return
        effects.damage += sign * hp * self.battle.hp_worth(unit)
        if hp < unit.hp:
            self.changed[unit.cell] = replace(unit, hp=unit.hp - hp)
            return
        self._lift(unit)
        lost = (unit, *unit.cargo)
        effects.kills += sign * sum(map(self.battle.price, lost))
        effects.capture += sign * DECISIVE * any(each.vip for each in lost)

    def _season(self, cell: Cell, dealt: int) -> None:
        if survivor := self.at(cell):
            self.changed[cell] = with_experience(survivor, dealt, self.state.rules)

    def _lift(self, unit: Unit) -> None:
        self.occupancy.toggle(unit)
        self.changed[unit.cell] = None

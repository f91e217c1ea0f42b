"""What friends who have yet to move need: the one hex to act from, or the enemy they can finish."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.check import capture_refusal
from hexfront.rules.combat import forecast
from hexfront.rules.movement import allowance
from hexfront.rules.state import State
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import cut, members
from hexfront_ai.analysis.nearby import friends_near
from hexfront_ai.analysis.occupancy import Reach
from hexfront_ai.analysis.roles import holds_vip
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.exchanges import DECISIVE, attack_value, capture_value, stake
from hexfront_ai.ratings.gangs import Gang
from hexfront_ai.ratings.options import captures, origins_of, targets_of

_ALLIES_ASKED = 4
_ALLIES_RANGE = 8


class Need(NamedTuple):
    """The best thing that a friend could do, if the mover were not in its way."""

    friend: Unit
    value: float
    cell: Cell | None
    """The hex to do it from, if only one will do."""
    loss: float
    """How much worse the friend does without that hex."""
    kill: Unit | None
    """The enemy that it destroys."""


class _Deed(NamedTuple):
    value: float
    cells: int
    kill: Unit | None = None


def first_to_make_way(
    battle: BattleIndex, squad: Sequence[Unit], bar: float, profile: Profile
) -> Unit | None:
    """A ready unit on the hex from which one of the squad could do something worth over `bar`."""
    if not profile.place.right_of_way:
        return None
    found, movable = None, battle.ready_cells & ~battle.occupancy.rooted
    for friend in squad:
        for cell in members(_held_by_friends(battle, friend, movable)):
            blocker = battle.unit_on(cell)
            need = _need(battle, friend, blocker, profile)
            if need and need.cell == cell and need.value > bar:
                found, bar = blocker, need.value
    return found


def needs_around(
    battle: BattleIndex, mover: Unit, squad: Sequence[Unit], gang: Gang | None, profile: Profile
) -> list[Need]:
    """Of those in the squad that the mover holds up or strikes with, and of the nearest allies."""
    if not profile.place.right_of_way:
        return []
    friends = [
        friend
        for friend in squad
        if friend.id != mover.id
        and ((gang and friend in gang.members) or _held_by_friends(battle, friend, 1 << mover.cell))
    ]
    if battle.allies:
        friends += _allies_concerned(battle, mover)
    return [need for friend in friends if (need := _need(battle, friend, mover, profile))]


def left_to_allies(battle: BattleIndex, needs: Sequence[Need], profile: Profile) -> set[Cell]:
    """The enemies that an ally can destroy before they move, and on which nothing else hangs."""
    return {
        kill.cell
        for friend, _, _, _, kill in needs
        if kill
        and friend.side != battle.side
        and _turns_until(battle.state, friend.side) < _turns_until(battle.state, kill.side)
        and not stake(battle, kill, kill.hp, profile.attack)
    }


def _turns_until(state: State, side: int) -> int:
    sides = state.scenario.sides
    return (sides.index(side) - sides.index(state.to_move)) % len(sides)


def _held_by_friends(battle: BattleIndex, unit: Unit, among: int) -> int:
    """Those of these friends' hexes from which the unit could do what it cannot from a free one."""
    state, board_index = battle.state, battle.board_index
    kind = state.kind(unit)
    posts = among & battle.near_foes(kind.range[1]) if kind.armed and not kind.moves_or_fires else 0
    # One that is capturing has no need of another building.
    sites = among & board_index.sites if kind.captures and not unit.capture_progress else 0
    exits = among & board_index.exits if battle.vips and holds_vip(unit) else 0
    if not (posts or sites or exits):
        return 0
    reach = battle.reach(unit)
    walked = cut(reach.walked, -reach.base) ^ 1 << unit.cell
    held = exits & walked
    for cell in members(sites & walked):
        held |= (not capture_refusal(state, unit, cell)) << cell
    if posts & walked:
        beyond = battle.occupancy.prey(kind, battle.team) & ~cut(reach.hits, -reach.base)
        held |= posts & walked & board_index.grow(beyond, 0, kind.range[1])
    return held


def _allies_concerned(battle: BattleIndex, mover: Unit) -> Iterator[Unit]:
    """The nearest allies for whom the mover might take a last hex or a kill."""
    state, ours = battle.state, battle.reach(mover)
    stands, hits = cut(ours.stands, -ours.base), cut(ours.hits, -ours.base) & battle.foes
    sites = sum(
        1 << cell
        for cell in members(stands & battle.board_index.sites)
        if not state.allied(state.owners.get(cell), mover.side)
    )
    if not (hits or sites or battle.vips):
        return
    near = friends_near(battle, mover.cell, _ALLIES_RANGE, battle.allies)
    near.sort(key=lambda ally: state.board.distance(ally.cell, mover.cell))
    for ally in near[:_ALLIES_ASKED]:
        kind = state.kind(ally)
        if not (hits or (sites and kind.captures) or holds_vip(ally)):
            continue
        reach = _reach_past(battle, ally, mover)
        shared = cut(stands, reach.base) & reach.stands
        if (shared & cut(sites, reach.base) and kind.captures) or holds_vip(ally):
            yield ally
            continue
        for target in targets_of(battle, ally, reach):
            origins = origins_of(battle, ally, reach, target)
            weak = target.hp <= kind.power[state.kind(target).unit_class]
            if (origins.bit_count() == 1 and origins & shared) or (
                weak and hits >> target.cell & 1
            ):
                yield ally
                break


def _reach_past(battle: BattleIndex, friend: Unit, mover: Unit) -> Reach:
    """With the mover lifted off the board. Its `hits` may be too many."""
    reach = battle.occupancy.reach(friend, allowance(battle.state, friend), given_way=True)
    taken = battle.occupancy.everyone ^ 1 << friend.cell ^ 1 << mover.cell
    return Reach(reach.base, reach.walked, reach.stands & ~cut(taken, reach.base), reach.hits)


def _need(battle: BattleIndex, friend: Unit, mover: Unit, profile: Profile) -> Need | None:
    reach = _reach_past(battle, friend, mover)
    deeds = list(_deeds(battle, friend, reach, profile))
    best = max(deeds, key=lambda deed: deed.value, default=None)
    if not best or best.value <= 0:
        return None
    if best.cells.bit_count() > 1:
        return Need(friend, best.value, None, 0, best.kill)
    otherwise = max([0, *(deed.value for deed in deeds if deed.cells != best.cells)])
    cell = next(members(best.cells, reach.base))
    return Need(friend, best.value, cell, best.value - otherwise, best.kill)


def _deeds(battle: BattleIndex, unit: Unit, reach: Reach, profile: Profile) -> Iterator[_Deed]:
    state = battle.state
    for target in targets_of(battle, unit, reach):
        if origins := origins_of(battle, unit, reach, target):
            result = forecast(state, unit, next(members(origins, reach.base)), target)
            dealt, returned = result.damage, result.return_damage
            value = attack_value(battle, unit, target, dealt, returned, profile.attack)
            yield _Deed(value, origins, target if dealt >= target.hp else None)
    for cell in captures(battle, unit, reach):
        factor = profile.place.make_way_hq if cell in state.scenario.ground.headquarters else 1
        value = factor * capture_value(state, unit, cell, profile.capture)
        yield _Deed(value, 1 << cell - reach.base)
    if holds_vip(unit):
        ours = {cell for side, cell in state.scenario.objectives.exits if side == unit.side}
        if exits := cut(sum(1 << cell for cell in ours), reach.base) & reach.stands:
            yield _Deed(DECISIVE, exits)

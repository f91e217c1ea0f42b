"""Which known enemies could attack a unit before its side moves again.

An enemy is counted if its friends could open the way for it, by stepping off its firing hex or by
destroying whoever stands in between. Where that is in doubt it is counted, so that a hex which is
called safe is safe. What abilities add is in `ability_danger.py`.
"""

from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.rules.ability_danger import AbilityDanger, Menace
from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Cell
from hexfront.rules.combat import shield
from hexfront.rules.economy import repairs_at
from hexfront.rules.formulas import NO_FLANK, damage, repair_gain
from hexfront.rules.movement import reach, route
from hexfront.rules.next_turn import after_powers, foreseen, power_effects
from hexfront.rules.ruleset import LONGEST_AIM, UnitKind
from hexfront.rules.state import State

_CHAIN = 3
"""Enemies this many of the longest strikes away may still have a part, by helping each other."""


class _Blow(NamedTuple):
    """An enemy that could attack a unit that is in the way, and from where."""

    enemy: Unit
    origins: set[Cell]


def can_step_aside(unit: Unit, kind: UnitKind) -> bool:
    return unit.stance != "hold" and kind.move > 0


def firing_places(view: State, unit: Unit) -> dict[Cell, int]:
    """The free hexes from which the unit could attack in its next turn, with the cost of each."""
    if view.kind(unit).moves_or_fires:
        return {unit.cell: 0}
    costs = reach(view, unit)
    return {c: cost for c, cost in costs.items() if c == unit.cell or not view.army.at(c)}


class Harm(NamedTuple):
    """What the enemies in reach could do to a unit on one hex."""

    hp: int
    """The most that the unit could lose, up to all that it has."""
    enemies: list[Unit]


def danger_at(view: State, unit: Unit, cells: Sequence[Cell]) -> dict[Cell, list[Unit]]:
    """Who could attack the unit on each of these free hexes, with no help from an ability."""
    found = _blows_at(foreseen(view, unit.side), unit, cells, ())
    return {cell: [blow.enemy for blow in blows] for cell, blows in found.items()}


def harm_at(view: State, unit: Unit, cells: Sequence[Cell]) -> dict[Cell, Harm]:
    """What the enemies could do to the unit on each free hex. Safe ones are left out."""
    return harms_at(view, unit, cells)[0]


def harms_at(
    view: State, unit: Unit, cells: Sequence[Cell]
) -> tuple[dict[Cell, Harm], dict[Cell, Harm]]:
    """What `harm_at` gives, and what the enemies' attacks could do with no ability.

    A power's own damage is the same everywhere, so it marks a safe hex only if it is deadly.
    """
    view = foreseen(view, unit.side)
    worst, plain = _harms(view, unit, cells)
    if (worn := after_powers(view, unit.side)).army is view.army:
        return worst, plain
    if not (left := worn.army.get(unit.id)):
        doomed = {c: Harm(unit.hp, worst[c].enemies if c in worst else []) for c in cells}
        return doomed, doomed

    def greater(without: dict[Cell, Harm], after: dict[Cell, Harm]) -> dict[Cell, Harm]:
        """A power may come before the attacks, or after some of them."""
        worse = {c: each for c, each in after.items() if each.hp >= without.get(c, each).hp}
        return {
            cell: Harm(min(unit.hp, hp + max(0, unit.hp - left.hp)), enemies)
            for cell, (hp, enemies) in (without | worse).items()
        }

    worst_after, plain_after = _harms(worn, left, cells)
    return greater(worst, worst_after), greater(plain, plain_after)


def _harms(
    view: State, unit: Unit, cells: Sequence[Cell]
) -> tuple[dict[Cell, Harm], dict[Cell, Harm]]:
    plain = _worst(view, unit, cells, {}, ())
    readies = any(effect.what == "ready" for _, effect in power_effects(view, unit.side))
    if not (view.rules.has_effects or readies):
        return plain, plain
    menaces, cleared = _menaces(view, unit, cells)
    if cleared:
        return _worst(view, unit, cells, menaces, cleared), plain
    return plain | _worst(view, unit, (), menaces, ()), plain


def _worst(
    view: State,
    unit: Unit,
    cells: Sequence[Cell],
    menaces: dict[Cell, Menace],
    cleared: Collection[int],
) -> dict[Cell, Harm]:
    """A menace already counts the plain attacks on its hex."""
    rest = [cell for cell in cells if cell not in menaces]
    plain = {
        cell: Harm(
            min(unit.hp, _most_lost(view, _put_on(unit, cell), blows)),
            [blow.enemy for blow in blows],
        )
        for cell, blows in (_blows_at(view, unit, rest, cleared) if rest else {}).items()
    }
    return plain | {cell: Harm(each.hp, each.enemies) for cell, each in menaces.items()}


def _put_on(unit: Unit, cell: Cell) -> Unit:
    return unit if cell == unit.cell else replace(unit, cell=cell, dug=0)


def _menaces(view: State, unit: Unit, cells: Sequence[Cell]) -> tuple[dict[Cell, Menace], set[int]]:
    """Where abilities have a part, and the ids of the units that they may take out of the way."""
    lifted, board = replace(view, army=view.army.without(unit)), view.board
    heeded = _CHAIN * view.scenario.longest_span + LONGEST_AIM
    heeded += max([0, *(board.distance(unit.cell, cell) for cell in cells)])
    near = [each for each in lifted.army if board.distance(each.cell, unit.cell) <= heeded]
    standing = [each for each in near if _is_obstacle(view, unit.side, each)]
    enemies = [each for each in near if not view.allied(each.side, unit.side)]
    while True:  # plain attacks and abilities take turns at clearing the way
        blows = _blows_on(lifted, unit.side, standing)
        standing = [u for u in standing if not _falls(lifted, unit.side, u, blows[u.id])]
        abilities = AbilityDanger(lifted, unit.side, enemies, standing)
        if len(abilities.standing) == len(standing):
            break
        standing = abilities.standing
    menaces = {cell: menace for cell in cells if (menace := abilities.menace(unit, cell))}
    touched = (each for each in near if each not in standing and abilities.touches(each))
    return menaces, {each.id for each in touched}


def _is_obstacle(view: State, side: int, unit: Unit) -> bool:
    return view.allied(unit.side, side) or not can_step_aside(unit, view.kind(unit))


def _blows_at(
    view: State, unit: Unit, cells: Sequence[Cell], cleared: Collection[int]
) -> dict[Cell, list[_Blow]]:
    board, lifted = view.board, replace(view, army=view.army.without(unit))
    # At least its whole move, so that one hex gets the same answer alone as among others.
    roam = max([view.kind(unit).move, *(board.distance(unit.cell, cell) for cell in cells)])
    enemies = _enemies_near(lifted, unit.side, [unit], roam)
    near = {c for e in enemies for c in board.within(e.cell, 0, view.kind(e).move + 1)}
    obstacles = [
        other
        for other in filter(None, map(lifted.army.at, near))
        if _is_obstacle(view, unit.side, other) and other.id not in cleared
    ]
    blows = _blows_on(lifted, unit.side, obstacles)
    found: dict[Cell, list[_Blow]] = {}
    for enemy in enemies:
        # An enemy has one attack, so it cannot help to clear its own way.
        standing = [
            other
            for other in obstacles
            if not _falls(
                lifted, unit.side, other, [b for b in blows[other.id] if b.enemy != enemy]
            )
        ]
        army = Army.of(standing).put(enemy)
        # The unit can only get in the enemy's way, so these include every hex that it could use.
        origins = firing_places(replace(view, army=army), enemy)
        for cell in cells:
            in_range = [c for c in board.within(cell, *view.kind(enemy).range) if c in origins]
            in_range = [c for c in in_range if not view.screens(c, cell)]
            if in_range:
                after = replace(view, army=army.put(replace(unit, cell=cell)))
                if any(route(after, enemy, c) for c in sorted(in_range, key=origins.__getitem__)):
                    found.setdefault(cell, []).append(_Blow(enemy, set(in_range)))
    return found


def _enemies_near(view: State, side: int, targets: Sequence[Unit], roam: int = 0) -> list[Unit]:
    """The enemies of `side` that could, on bare road, attack within `roam` hexes of a target."""
    return sorted(
        (
            enemy
            for enemy in view.army.by_id.values()
            if not view.allied(enemy.side, side) and within_span(view, enemy, targets, roam)
        ),
        key=attrgetter("id"),
    )


def within_span(view: State, enemy: Unit, targets: Iterable[Unit], roam: int = 0) -> bool:
    """Whether the enemy could, on bare road, attack within `roam` hexes of any target."""
    span = roam + view.kind(enemy).span
    return any(
        view.board.distance(enemy.cell, target.cell) <= span and _can_hurt(view, enemy, target)
        for target in targets
    )


def _can_hurt(view: State, unit: Unit, target: Unit) -> bool:
    armed = view.kind(unit).power.get(view.kind(target).unit_class)
    return bool(armed) and not view.allied(unit.side, target.side)


def _blows_on(view: State, side: int, obstacles: list[Unit]) -> dict[int, list[_Blow]]:
    """By id, the blows that could land on each obstacle, as one after another falls."""
    raiders, standing = _enemies_near(view, side, obstacles), obstacles
    while True:
        blows: dict[int, list[_Blow]] = {each.id: [] for each in obstacles}
        army = Army.of(standing)
        for raider in raiders:
            places = firing_places(replace(view, army=army.put(raider)), raider).keys()
            for target in obstacles:
                if within_span(view, raider, [target]):
                    in_range = view.board.within(target.cell, *view.kind(raider).range)
                    if origins := places & in_range:
                        blows[target.id].append(_Blow(raider, origins))
        left = [each for each in standing if not _falls(view, side, each, blows[each.id])]
        if len(left) == len(standing):
            return blows
        standing = left


def _falls(view: State, side: int, target: Unit, blows: list[_Blow]) -> bool:
    """Whether these blows could destroy it, or return fire could if it is an enemy of `side`."""
    lost = _most_lost(view, target, blows)
    if lost >= target.hp:
        return True
    neighbours = filter(None, map(view.army.at, view.board.neighbours(target.cell)))
    worn = replace(target, hp=target.hp - lost)
    return not view.allied(target.side, side) and any(
        _dies_attacking(view, worn, target.cell, other) for other in neighbours
    )


def _most_lost(view: State, target: Unit, blows: list[_Blow]) -> int:
    """Neighbours need a hex each, and all but the first to arrive may be flanking."""
    combat, steps = view.rules.combat, view.board.steps
    beside = {c for blow in blows for c in blow.origins if c - target.cell in steps}
    percent = NO_FLANK
    if len(blows) > 1 and len(beside) > 1 and view.kind(target).domain != "air":
        opposite = any(2 * target.cell - cell in beside for cell in beside)
        percent = max(percent, combat.flank_percent, combat.pincer_percent * opposite)
    lost, needing_a_hex, gains = 0, [], []
    for enemy, origins in blows:
        plain = hardest = _hardest(view, enemy, target, target.cell, NO_FLANK)
        if origins & beside:
            hardest = _hardest(view, enemy, target, target.cell, percent)
            gains.append(0 if enemy.cell - target.cell in steps else hardest - plain)
        if origins <= beside and not any(_dies_attacking(view, enemy, c, target) for c in origins):
            needing_a_hex.append(hardest)
        else:
            lost += hardest
    return lost + sum(sorted(needing_a_hex, reverse=True)[: len(beside)]) - min(gains, default=0)


def _dies_attacking(view: State, unit: Unit, origin: Cell, target: Unit) -> bool:
    ours, theirs = view.kind(unit), view.kind(target)
    fight = _can_hurt(view, unit, target) and ours.hits(theirs, 1) and theirs.hits(ours, 1)
    return fight and _hardest(view, target, unit, origin, NO_FLANK) >= unit.hp


def _hardest(view: State, unit: Unit, target: Unit, cell: Cell, percent: int) -> int:
    """The damage to `target` on `cell`, after any repair that the unit may get first."""
    unit_class = view.kind(target).unit_class
    hp = unit.hp + repair_gain(view.rules.economy.repair, unit.hp) * repairs_at(
        view, unit, unit.cell
    )
    cover = shield(view, target, view.kind(target), cell)
    kind = view.kind(unit)
    flank = NO_FLANK if percent == NO_FLANK else percent + kind.flank_percent
    return damage(kind.power[unit_class], hp, cover, flank)

"""Who can attack where, as a view has it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.arrivals import with_enemy_arrivals
from hexfront.rules.board import Cell
from hexfront.rules.danger import Harm, harms_at
from hexfront.rules.fog.guesses import with_last_seen
from hexfront.rules.state import State


class Danger(NamedTuple):
    """What threatens a unit on one hex, before its side moves again."""

    hp: int
    """The most that it could lose."""
    enemies: list[Unit]
    guessed: bool
    """Whether that counts on enemies being where they were last seen."""
    certain_hp: int
    """The most that it could lose to those in sight."""
    plain: Harm | None = None
    """What attacks alone could do, where abilities could do more. Their bound is a wide one."""


def danger(view: State, unit: Unit, stops: Sequence[Cell]) -> dict[Cell, Danger]:
    """For each of these free hexes where the unit could be attacked next turn."""
    lifted = replace(view, army=view.army.without(unit))
    joined = with_enemy_arrivals(lifted, unit.side)
    if joined is lifted:
        return _feared(view, unit, stops)
    free = [cell for cell in stops if not joined.army.at(cell)]
    found: dict[Cell, Danger] = {}
    # To stop where an enemy will arrive is to have it arrive close by.
    for cells in filter(None, (free, *([cell] for cell in stops if joined.army.at(cell)))):
        there = unit if unit.cell in cells else replace(unit, cell=cells[0], dug=0)
        after = with_enemy_arrivals(replace(view, army=lifted.army.put(there)), unit.side)
        found |= _feared(after, there, cells)
    return found


def _feared(view: State, unit: Unit, stops: Sequence[Cell]) -> dict[Cell, Danger]:
    """From the enemies on the board, and those that were last seen."""
    found = _danger(view, unit, stops)
    believed = with_last_seen(view)
    if believed is view:
        return found
    free = [cell for cell in stops if cell == unit.cell or not believed.army.at(cell)]
    feared = _danger(believed, unit, free)
    for cell in set(stops).difference(free):  # to stop on a marker is to find that enemy gone
        marker = believed.army.at(cell)
        assert marker
        feared |= _danger(replace(believed, army=believed.army.without(marker)), unit, [cell])
    for cell, guess in feared.items():
        if guess.hp > (certain := found[cell].hp if cell in found else 0):
            found[cell] = guess._replace(guessed=True, certain_hp=certain)
    return found


def _danger(view: State, unit: Unit, stops: Sequence[Cell]) -> dict[Cell, Danger]:
    """If the enemies are where this view has them."""
    worst, plain = harms_at(view, unit, stops)
    found = {}
    for cell, (hp, enemies) in worst.items():
        by_attacks = plain.get(cell, Harm(0, []))
        found[cell] = Danger(hp, enemies, False, hp, by_attacks if by_attacks.hp < hp else None)
    return found

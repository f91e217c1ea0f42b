"""Who can attack where, as a view has it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.danger import harm_at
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


def danger(view: State, unit: Unit, stops: Sequence[Cell]) -> dict[Cell, Danger]:
    """For each of these free hexes where the unit could be attacked next turn."""
    found = {c: Danger(hp, by, False, hp) for c, (hp, by) in harm_at(view, unit, stops).items()}
    believed = with_last_seen(view)
    if believed is view:
        return found
    free = [cell for cell in stops if cell == unit.cell or not believed.army.at(cell)]
    feared = harm_at(believed, unit, free)
    for cell in set(stops).difference(free):  # to stop on a marker is to find that enemy gone
        marker = believed.army.at(cell)
        assert marker
        feared |= harm_at(replace(believed, army=believed.army.without(marker)), unit, [cell])
    for cell, (hp, enemies) in feared.items():
        if hp > (certain := found[cell].hp if cell in found else 0):
            found[cell] = Danger(hp, enemies, True, certain)
    return found

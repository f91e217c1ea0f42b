"""Who can attack where, as a view has it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.danger import Harm, harm_at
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
    found = _danger(view, unit, stops, abilities=True)
    if found and view.rules.has_effects:
        plain = _danger(view, unit, stops, abilities=False)
        for cell, worst in found.items():
            harm = Harm(plain[cell].hp, plain[cell].enemies) if cell in plain else Harm(0, [])
            found[cell] = worst._replace(plain=harm) if worst.hp > harm.hp else worst
    return found


def _danger(view: State, unit: Unit, stops: Sequence[Cell], abilities: bool) -> dict[Cell, Danger]:
    harm = partial(harm_at, abilities=abilities)
    found = {c: Danger(hp, by, False, hp) for c, (hp, by) in harm(view, unit, stops).items()}
    believed = with_last_seen(view)
    if believed is view:
        return found
    free = [cell for cell in stops if cell == unit.cell or not believed.army.at(cell)]
    feared = harm(believed, unit, free)
    for cell in set(stops).difference(free):  # to stop on a marker is to find that enemy gone
        marker = believed.army.at(cell)
        assert marker
        feared |= harm(replace(believed, army=believed.army.without(marker)), unit, [cell])
    for cell, (hp, enemies) in feared.items():
        if hp > (certain := found[cell].hp if cell in found else 0):
            found[cell] = Danger(hp, enemies, True, certain)
    return found

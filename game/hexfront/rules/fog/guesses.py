"""A view with its last-seen enemies back on the board."""

from msgspec.structs import replace

from hexfront.rules.fog.vision import sightings
from hexfront.rules.state import State


def with_last_seen(view: State) -> State:
    """Each where it was seen or, if that hex is taken, beside it. With none, the same view."""
    army, ground = view.army, view.scenario.ground
    for unit in (each.unit for each in sightings(view)):
        near = (unit.cell, *view.board.neighbours(unit.cell))
        free = (c for c in near if not army.at(c) and ground.can_stand(view.kind(unit), c))
        if (cell := next(free, None)) is not None and not army.get(unit.id):
            army = army.put(replace(unit, cell=cell, acted=False, capture_progress=0))
    return view if army is view.army else replace(view, army=army)

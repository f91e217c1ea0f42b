"""The ids by which a team knows its enemies under fog.

A true id counts the units that its side had before, seen or not. An alias counts only the enemies
that the team has met.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfront.rules.army import Army, Unit, unit_id
from hexfront.rules.intmap import IntMap
from hexfront.rules.state import Aliases, Intel, Sighting

_NOTHING = Intel(Army.of(()), IntMap())


def first_aliases(met: Iterable[int] = ()) -> Aliases:
    """Those of a team that has met the enemies with these true ids, in this order."""
    serials = {enemy: serial for serial, enemy in enumerate(dict.fromkeys(met))}
    return Aliases(IntMap(serials.items()), len(serials), _NOTHING)


def enemies_met(aliases: Aliases) -> list[int]:
    """Their true ids, in the order of meeting."""
    return [enemy for enemy, _ in sorted(aliases.serials.items(), key=lambda each: each[1])]


def meet(aliases: Aliases, enemy: Unit) -> Aliases:
    if aliases.serials.get(enemy.id) is not None:
        return aliases
    return Aliases(aliases.serials.put(enemy.id, aliases.count), aliases.count + 1, aliases.shown)


def disguised(aliases: Aliases, unit: Unit) -> Unit:
    """An enemy that has been met, under its alias. Any other unit as it is."""
    serial = aliases.serials.get(unit.id)
    return unit if serial is None else replace(unit, id=unit_id(unit.side, serial))


def with_aliases(
    intel: Intel, aliases: Aliases, foes: Iterable[int], since: Intel = _NOTHING
) -> Intel:
    """`intel`, with `aliases` brought up to date from what they showed of `since`."""
    units = list(intel.army.by_id.changes_since(since.army.by_id))
    markers = list(intel.sightings.changes_since(since.sightings))
    if not (units or markers):
        return replace(intel, aliases=aliases)
    hostile = set(foes)
    seen = [new for _, _, new in units if new] + [new.unit for _, _, new in markers if new]
    # By hex, since the order of true ids is itself a secret.
    for unit in sorted((u for u in seen if u.side in hostile), key=lambda u: u.cell):
        aliases = meet(aliases, unit)
    army, sightings = aliases.shown.army, aliases.shown.sightings
    # Lift every changed unit before placing any: one may have taken the hex of another.
    for _, old, _ in units:
        army = army.without(disguised(aliases, old)) if old else army
    for _, _, new in units:
        army = army.put(disguised(aliases, new)) if new else army
    for _, was, marker in markers:
        if either := marker or was:
            unit = disguised(aliases, either.unit)
            sightings = sightings.put(unit.id, marker and Sighting(unit, marker.round))
    return replace(intel, aliases=replace(aliases, shown=Intel(army, sightings)))

"""Properties that the game knows, set where they do nothing."""

from collections.abc import Iterable

from hexfront.authoring.battlefield.map_properties import MAP_PROPERTIES
from hexfront.authoring.battlefield.pieces import PIECE_PROPERTIES
from hexfront.authoring.battlefield.problems import Problems

_PLACES = {
    **PIECE_PROPERTIES,
    "map": MAP_PROPERTIES,
    "tile": ("terrain",),
    "tileset": ("hexfront_art",),
}
# Common words, which older maps may use for ends of their own.
_UNCLAIMED = ("group", "condition", "flags", "secret", "bonus", "repeat")
_HOMES = {
    name: [place for place, names in _PLACES.items() if name in names]
    for names in _PLACES.values()
    for name in names
    if name not in _UNCLAIMED
}
_CALLED = {"map": "the map (Map > Map Properties)", "exit": "an exit", "objective": "an objective"}


def is_known(name: str) -> bool:
    return name in _HOMES


def warn_of_misplaced(
    names: Iterable[str], places: Iterable[str], owner: str, problems: Problems
) -> None:
    """`places` are what `owner` counts as, such as `unit` or `map`; none for a layer or a note."""
    fitting = set(places)
    for name in names:
        if name in _HOMES and fitting.isdisjoint(_HOMES[name]):
            *first, last = (_CALLED.get(place, f"a {place}") for place in _HOMES[name])
            homes = f"{', '.join(first)} or {last}" if first else last
            problems.warning(f'The property "{name}" of {owner} is ignored. It belongs on {homes}.')

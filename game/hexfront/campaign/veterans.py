"""The units that go on from battle to battle. Each is known by its name."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from hexfront.authoring.battlefield.carried import VETERANS, with_veterans
from hexfront.authoring.battlefield.pieces import Posting
from hexfront.authoring.maps import LoadedMap
from hexfront.rules.army import Unit
from hexfront.rules.script import name_key
from hexfront.rules.state import State
from hexfront.storage.journeys import Veteran
from hexfront.text.grammar import english_ordinal
from hexfront.text.names import capital, english


def as_units(veterans: Iterable[Veteran], side: int) -> list[Unit]:
    return [
        Unit(0, each.kind, side, 0, name=each.name, rank=each.rank, experience=each.experience)
        for each in veterans
    ]


class Deployment:
    """Which veterans can go into a battle, worked out on its map as read without any."""

    def __init__(self, reading: LoadedMap, side: int, veterans: Sequence[Veteran]) -> None:
        self.rules, self._side, self.veterans = reading.state.rules, side, veterans
        self._postings = [each for each in reading.contents.postings if each.unit.side == side]
        names = {name_key(each.unit.name) for each in self._postings}
        self.called = [v for v in veterans if name_key(v.name) in names and self.fits([v])]
        """Those that the map names. They always go."""
        self.places = [each.unit for each in self._open_places(self.called)]

    @property
    def offers_a_choice(self) -> bool:
        others = (each for each in self.veterans if each not in self.called)
        return any(self.fits([*self.called, each]) for each in others)

    def fits(self, chosen: Sequence[Veteran]) -> bool:
        pairs = zip(self._posted(chosen), self._postings, strict=True)
        return sum(new is not old for new, old in pairs) == len(chosen)

    def displaced(self, chosen: Sequence[Veteran]) -> dict[str, str]:
        """By a veteran's name, the kind of the map's unit that makes way for it."""
        pairs = zip(self._posted(chosen), self._postings, strict=True)
        return {new.unit.name: old.unit.kind for new, old in pairs if new is not old}

    def suggested(self) -> list[Veteran]:
        """The best that there is room for, but none that would make the army worth less."""
        kinds, chosen = self.rules.units, list(self.called)

        def worth(sent: Sequence[Veteran]) -> int:
            return sum(kinds[each.unit.kind].cost for each in self._posted(sent))

        others = (each for each in self.veterans if each.kind in kinds and each not in chosen)
        for each in sorted(others, key=lambda v: (-v.rank, -kinds[v.kind].cost, -v.experience)):
            if self.fits([*chosen, each]) and worth([*chosen, each]) >= worth(chosen):
                chosen.append(each)
        return chosen

    def _posted(self, chosen: Sequence[Veteran]) -> list[Posting]:
        return with_veterans(self._postings, as_units(chosen, self._side), self.rules)

    def _open_places(self, chosen: Sequence[Veteran]) -> list[Posting]:
        pairs = zip(self._posted(chosen), self._postings, strict=True)
        return [old for new, old in pairs if new is old and name_key(old.unit.group) == VETERANS]


def after_battle(
    veterans: Sequence[Veteran], start: State, end: State, side: int, most: int
) -> tuple[tuple[Veteran, ...], tuple[Veteran, ...]]:
    """The veterans now, and those that fell. Every survivor with a rank is one, up to `most`."""
    sent = {name_key(unit.name): unit.id for unit in _everyone(start, side)}
    survivors = {unit.id: unit for unit in _everyone(end, side)}
    army, fallen = [], []
    for veteran in veterans:
        if (number := sent.get(name_key(veteran.name))) is None:
            army.append(veteran)
        elif unit := survivors.pop(number, None):
            # Rules with fewer ranks take none away.
            rank, experience = max((veteran.rank, veteran.experience), (unit.rank, unit.experience))
            army.append(replace(veteran, rank=rank, experience=experience))
        else:
            fallen.append(veteran)
    ranked = (unit for unit in survivors.values() if unit.rank)
    best = sorted(ranked, key=lambda unit: (not unit.name, -unit.rank, -unit.experience, unit.id))
    newcomers = [Veteran(each.name, each.kind, each.rank, each.experience) for each in best]
    joined = enlisted(army, newcomers[: max(0, most - len(army))], fallen)
    return joined, tuple(fallen)


def names_lost(start: State, end: State, side: int) -> list[str]:
    """Whether or not those units were veterans."""
    left = {unit.id for unit in _everyone(end, side)}
    return [unit.name for unit in _everyone(start, side) if unit.name and unit.id not in left]


def enlisted(
    army: Sequence[Veteran], newcomers: Iterable[Veteran], fallen: Sequence[Veteran] = ()
) -> tuple[Veteran, ...]:
    """A newcomer with no name, or with one that is taken, gets a number: 2nd Tank."""
    joined = list(army)
    for each in newcomers:
        taken = {"", *(name_key(other.name) for other in (*joined, *fallen))}
        names = (
            f"{english_ordinal(n)} {each.name or capital(english(each.kind))}" if n else each.name
            for n in count()
        )
        joined.append(replace(each, name=next(n for n in names if name_key(n) not in taken)))
    return tuple(joined)


def _everyone(state: State, side: int) -> list[Unit]:
    units = (*state.army, *(arrival.unit for arrival in state.reserves))
    return [each for unit in units for each in (unit, *unit.cargo) if each.side == side]

"""The units that go on from battle to battle."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.authoring.battlefield.carried import VETERANS, fielded, with_veterans
from hexfront.authoring.battlefield.pieces import Posting
from hexfront.authoring.maps import LoadedMap
from hexfront.campaign.careers import Career, careers
from hexfront.rules.army import Unit
from hexfront.rules.script import name_key
from hexfront.rules.state import State
from hexfront.session.record import MatchRecord, everyone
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
        self.called = [each for each in veterans if self._replaces_a_namesake(each)]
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

    def _replaces_a_namesake(self, veteran: Veteran) -> bool:
        pairs = zip(self._posted([veteran]), self._postings, strict=True)
        name = name_key(veteran.name)
        return any(new is not old and name_key(old.unit.name) == name for new, old in pairs)

    def _posted(self, chosen: Sequence[Veteran]) -> list[Posting]:
        return with_veterans(self._postings, as_units(chosen, self._side), self.rules)

    def _open_places(self, chosen: Sequence[Veteran]) -> list[Posting]:
        pairs = zip(self._posted(chosen), self._postings, strict=True)
        return [old for new, old in pairs if new is old and name_key(old.unit.group) == VETERANS]


class RollCall(NamedTuple):
    """The player's army after a battle."""

    veterans: tuple[Veteran, ...]
    fallen: tuple[Veteran, ...]
    names_lost: list[str]
    """Of the player's units that were lost, veterans or not, unless a veteran still has it."""


def roll_call(veterans: Sequence[Veteran], record: MatchRecord, side: int, most: int) -> RollCall:
    """Every survivor with a rank is a veteran now, up to `most`."""
    named = careers(record)
    survivors = {unit.id: unit for unit in everyone(record.present) if unit.side == side}
    army, fallen = [], []
    for veteran in veterans:
        if (career := _career_of(veteran, named, record.start, side)) is None:
            army.append(veteran)
        elif unit := career.survivor and survivors.pop(career.survivor.id, None):
            # Rules with fewer ranks take none away.
            rank, experience = max((veteran.rank, veteran.experience), (unit.rank, unit.experience))
            army.append(replace(veteran, rank=rank, experience=experience))
        else:
            fallen.append(veteran)
    ranked = (unit for unit in survivors.values() if unit.rank)
    best = sorted(ranked, key=lambda unit: (not unit.name, -unit.rank, -unit.experience, unit.id))
    newcomers = [Veteran(each.name, each.kind, each.rank, each.experience) for each in best]
    joined = enlisted(army, newcomers[: max(0, most - len(army))], fallen)
    lost = [*(v.name for v in fallen), *(c.first.name for c in named if _is_lost(c, side))]
    living = {name_key(each.name) for each in joined}
    return RollCall(joined, tuple(fallen), [name for name in lost if name_key(name) not in living])


def _career_of(veteran: Veteran, named: Sequence[Career], start: State, side: int) -> Career | None:
    """None if it stayed at home.

    A veteran takes the first place that suits it among its namesakes, so of those with its kind
    and its rank, it is the first. The opening triggers may already have lent it to another side.
    """
    earned = fielded(veteran.rank, veteran.experience, len(start.rules.ranks))
    opening = (effect for place in start.fired for effect in start.scenario.triggers[place].then)
    lent = any(effect.what == "give" and not effect.subject.buildings for effect in opening)
    found = {}
    for career in named:
        unit = career.first
        has, ours = (unit.rank, unit.experience), unit.side == side
        alike = (name_key(unit.name), unit.kind) == (name_key(veteran.name), veteran.kind)
        # A history that begins in mid-battle shows it with what it has earned since.
        if alike and (has >= earned if ours else lent and has == earned):
            found[has != earned, not ours, unit.id] = career
    return found[min(found)] if found else None


def _is_lost(career: Career, side: int) -> bool:
    """One that joined the player is lost only if it died there, and not if it went back."""
    if career.last_side == side:
        return career.survivor is None
    return career.first.side == side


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

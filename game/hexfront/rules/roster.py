"""A unit's numbers as its rank, officer, army and state make them. Nothing else applies a bonus."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.rules.ruleset import MOST_HEXES, TOP_RANK, Bonus, RuleSet, UnitKind

Kinds = Mapping[str, UnitKind]

Roster = Sequence[Sequence[Kinds]]
"""One side's kinds: by whether its officer's power is in use, and then by rank."""


class Circumstances(NamedTuple):
    """All that changes a unit's numbers beyond its roster."""

    perks: tuple[str, ...]
    statuses: tuple[str, ...]
    weather: str
    out_of_ammunition: bool


def roster_of(rules: RuleSet, officer: str, army: str) -> Roster:
    leader, faction = rules.officers.get(officer), rules.armies.get(army)
    trait = (*(leader.trait if leader else ()), *(faction.trait if faction else ()))
    powered = (*trait, *leader.power.bonuses) if leader else trait
    return [
        [_kinds_with(rules, (*bonuses, *rules.ranks[:rank])) for rank in range(TOP_RANK + 1)]
        for bonuses in (trait, powered)
    ]


def is_among(name: str, kind: UnitKind, words: Sequence[str]) -> bool:
    """Whether any of the words is the kind's name or one of its groups."""
    return name in words or not kind.groups.isdisjoint(words)


def varied(rules: RuleSet, name: str, kind: UnitKind, now: Circumstances) -> UnitKind:
    """The numbers that a kind of a roster has in these circumstances."""
    plain, weather = rules.units[name], rules.weather.get(now.weather)
    statuses = [
        s for s in map(rules.statuses.get, now.statuses) if s and is_among(name, plain, s.units)
    ]
    others = (*(rules.perks[each] for each in now.perks), *(weather.bonuses if weather else ()))
    kind = with_bonuses(kind, [*statuses, *(b for b in others if is_among(name, plain, b.units))])
    if any(each.immobile for each in statuses):
        kind = replace(kind, move=0)
    if now.out_of_ammunition or any(each.disarmed for each in statuses):
        kind = replace(kind, power={})
    return kind


def _kinds_with(rules: RuleSet, bonuses: Sequence[Bonus]) -> Kinds:
    if not bonuses:
        return rules.units
    return {
        name: with_bonuses(kind, [each for each in bonuses if is_among(name, kind, each.units)])
        for name, kind in rules.units.items()
    }


def with_bonuses(kind: UnitKind, bonuses: Sequence[Bonus]) -> UnitKind:
    """Bonuses add up. None gives or takes away a weapon, or the ability to move."""
    if not bonuses:
        return kind

    def total(number: str) -> int:
        return sum(getattr(bonus, number) for bonus in bonuses)

    def hexes(base: int, number: str, least: int = 1) -> int:
        return base and min(MOST_HEXES, max(least, base + total(number)))

    return replace(
        kind,
        cost=max(1, (kind.cost * (100 + total("cost_percent")) + 50) // 100),
        power={aim: old and max(1, old + total("power")) for aim, old in kind.power.items()},
        defence=kind.defence + total("defence"),
        move=hexes(kind.move, "move"),
        range=(kind.range[0], hexes(kind.range[1], "range", kind.range[0])),
        sight=hexes(kind.sight, "sight"),
        capture=kind.capture + total("capture"),
        flank_percent=kind.flank_percent + total("flank_percent"),
        moves_or_fires=kind.moves_or_fires and not total("moves_and_fires"),
        ignores_zones=kind.ignores_zones or bool(total("ignores_zones")),
        dig_in=kind.dig_in + total("dig_in"),
    )

"""What wins have opened: more variants and harder tiers, and never a stronger army."""

from collections.abc import Sequence

from hexfront.expedition.tables import tables
from hexfront.storage.expeditions import Entry


def open_tiers(entries: Sequence[Entry]) -> list[str]:
    """Those up to the usual one, and the one after each that was won."""
    names, won = [*tables().tiers], {each.outset.tier for each in entries if each.won}
    opened = [place + 1 for place, name in enumerate(names) if name in won]
    return names[: max([names.index(tables().usual_tier), *opened]) + 1]


def open_variants(entries: Sequence[Entry], army: str) -> list[str]:
    """The first, and one more for each win with that army."""
    wins = sum(each.won and each.outset.army == army for each in entries)
    return [*tables().armies[army].variants][: wins + 1]


def opened_by_last(entries: Sequence[Entry]) -> tuple[list[str], list[str]]:
    """The tiers, and the variants of its army."""
    earlier, army = entries[:-1], entries[-1].outset.army
    tiers = open_tiers(entries)[len(open_tiers(earlier)) :]
    return tiers, open_variants(entries, army)[len(open_variants(earlier, army)) :]

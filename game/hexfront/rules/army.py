"""Units, and the frozen collection of those on the board."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.intmap import IntMap
from hexfront.rules.script import Duty

Stance = Literal["free", "hold", "guard"]


class Unit(Struct, frozen=True):
    """One unit, on the board, aboard a carrier or in reserve."""

    id: int
    """Unique, and rising in the order in which a side got its units. On a view under fog, an
    enemy's is an alias."""
    kind: str
    side: int
    cell: Cell
    """For a passenger, the hex that it boarded from."""
    hp: int = MAX_HP
    acted: bool = False
    capture_progress: int = 0
    stance: Stance = "free"
    vip: bool = False
    cargo: tuple["Unit", ...] = ()
    name: str = ""
    group: str = ""
    """A script may call it by either. Several units may share one."""
    duty: Duty | None = None
    rank: int = 0
    experience: int = 0
    """Earned toward the next rank."""
    perks: tuple[str, ...] = ()
    statuses: tuple[tuple[str, int], ...] = ()
    """Each with the `State.clock` at which it ends."""
    used: tuple[tuple[str, int], ...] = ()
    """How often it has used each ability whose uses are limited."""
    waits: tuple[tuple[str, int], ...] = ()
    """Each ability that is recharging, with the round in which it is ready."""
    shots: int = 0
    """Its attacks since it was last resupplied, if its kind has ammunition."""
    dug: int = 0
    """The cover that it has gained by holding its hex."""


def holds_vip(unit: Unit) -> bool:
    """Whether it is a vip, or carries one."""
    return unit.vip or any(passenger.vip for passenger in unit.cargo)


def roused(unit: Unit) -> Unit:
    """After a fight, which ends a guard."""
    return replace(unit, stance="free") if unit.stance == "guard" else unit


def unit_id(side: int, serial: int) -> int:
    """Each side counts its own units, so that its ids say nothing of another's army."""
    return serial * 4 + side


class Army:
    """The units on the board, of every side. Passengers are in their carrier's `cargo`."""

    __slots__ = ("at", "by_cell", "by_id", "counts", "get")

    def __init__(self, by_id: IntMap[Unit], by_cell: IntMap[Unit], counts: list[int]) -> None:
        self.by_id, self.by_cell = by_id, by_cell
        self.counts = counts
        """How many units each side has, with passengers."""
        self.get = by_id.get
        """The unit with this id, or None."""
        self.at = by_cell.get
        """The unit on this cell, or None."""

    @classmethod
    def of(cls, units: Iterable[Unit]) -> "Army":
        listed = list(units)
        counts = [0, 0, 0, 0]
        for unit in listed:
            counts[unit.side] += 1 + len(unit.cargo)
        return cls(IntMap((u.id, u) for u in listed), IntMap((u.cell, u) for u in listed), counts)

    def put(self, unit: Unit) -> "Army":
        """With `unit` added, or in the place of the unit that has its id."""
        old, by_cell, counts = self.get(unit.id), self.by_cell, self.counts
        if old and old.cell != unit.cell:
            by_cell = by_cell.put(old.cell, None)
        gained = len(unit.cargo) - len(old.cargo) if old else 1 + len(unit.cargo)
        if gained:
            counts = counts.copy()
            counts[unit.side] += gained
        return Army(self.by_id.put(unit.id, unit), by_cell.put(unit.cell, unit), counts)

    def without(self, unit: Unit) -> "Army":
        """Less the unit that has this one's id, if there is one."""
        old = self.get(unit.id)
        if old is None:
            return self
        counts = self.counts.copy()
        counts[old.side] -= 1 + len(old.cargo)
        return Army(self.by_id.put(old.id, None), self.by_cell.put(old.cell, None), counts)

    def of_side(self, side: int) -> list[Unit]:
        """That side's units on the board, in map order and then build order."""
        return sorted((u for u in self.by_id.values() if u.side == side), key=attrgetter("id"))

    def __iter__(self) -> Iterator[Unit]:
        return iter(sorted(self.by_id.values(), key=attrgetter("id")))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Army) and self.by_id == other.by_id

    def __repr__(self) -> str:
        return f"Army.of({list(self)})"

"""The part of what happened that one side saw."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.abilities import ability_named
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.fog.aliases import disguised, meet
from hexfront.rules.fog.vision import from_outside, glimpsed, watches
from hexfront.rules.state import State


def witnessed(
    before: State, after: State, events: Sequence[ev.Event], side: int
) -> tuple[ev.Event, ...]:
    """The events of one command as `side` saw them. Takes true states, not views."""
    if before.rules.has_abilities:
        events = [without_mines(before, event, side) for event in events]
    if not before.intel:
        return tuple(e for e in events if _is_for(before, e, side))
    onlooker = _Onlooker(before, after, side)
    return tuple(seen for event in events for seen in onlooker.watch(event))


def without_mines(state: State, event: ev.Event, side: int | None) -> ev.Event:
    """Enemies and spectators may see that mines are being laid, but not where."""
    if isinstance(event, ev.Used) and not state.allied(side, event.unit.side):
        ability = ability_named(state, event.unit, event.ability)
        return replace(event, cell=None) if ability and "mine" in ability.verbs else event
    return event


def _is_for(state: State, event: ev.Event, side: int) -> bool:
    """Whether the side may learn of it at all, fog or not."""
    if isinstance(event, ev.Told | ev.Revealed | ev.GoalSettled | ev.Mined | ev.Answered):
        return event.side is None or state.scenario.allied(event.side, side)
    return not isinstance(event, ev.Fired)


class _Onlooker:
    """One side, watching one command through the fog."""

    def __init__(self, before: State, after: State, side: int) -> None:
        self.before, self.after, self.side = before, after, side

    def watch(self, event: ev.Event) -> Iterator[ev.Event]:
        match event:
            case ev.Moved(unit, path):
                for seen, stretch in groupby(path, lambda cell: self._sees(unit, cell)):
                    if seen:
                        cells = tuple(stretch)
                        yield ev.Moved(replace(self._looks(unit), cell=cells[-1]), cells)
            case ev.Pushed(unit, path) | ev.Dropped(unit, path):
                if cells := tuple(cell for cell in path if self._sees(unit, cell)):
                    yield replace(
                        event, unit=replace(self._looks(unit), cell=cells[-1]), path=cells
                    )
            case ev.Used(unit, _, cell):
                if user := self._glimpse(unit):
                    ours = self.before.allied(unit.side, self.side)
                    told = cell is not None and (ours or self._watches(cell))
                    yield replace(event, unit=user, cell=cell if told else None)
            case ev.Swept(cells):
                if cells := tuple(cell for cell in cells if self._knows_of_mine(cell)):
                    yield ev.Swept(cells)
            case ev.Detonated(cell):
                if self._knows_of_mine(cell):
                    yield event
            case ev.Attacked(attacker, target, damage):
                attacker, target = self._glimpse(attacker), self._glimpse(target)
                if attacker or target:
                    yield ev.Attacked(attacker, target, damage if target else 0, event.return_fire)
            case ev.Boarded(unit, carrier):
                if (rider := self._glimpse(unit)) and (seen_carrier := self._glimpse(carrier)):
                    yield ev.Boarded(rider, seen_carrier)
            case ev.Unloaded(unit, ship):
                if rider := self._glimpse(unit):
                    yield ev.Unloaded(rider, self._glimpse(ship))
            case ev.Paid(side):
                if self.before.scenario.allied(side, self.side):
                    yield event
            case (
                ev.Answered()
                | ev.Told()
                | ev.Revealed()
                | ev.GoalSettled()
                | ev.Fired()
                | ev.Mined()
            ):
                if _is_for(self.before, event, self.side):
                    yield event
            case ev.PowerUsed() | ev.Captured() | ev.Ceded() | ev.Reshaped() | ev.Scored():
                yield event
            case ev.Smoked() | ev.Wrecked() | ev.WeatherChanged():
                yield event
            case ev.TurnBegan() | ev.SideOut() | ev.GameEnded():
                yield event
            case ev.Defected(unit, former_id):
                if seen_unit := self._glimpse(unit):
                    was = self.before.army.get(former_id)
                    known = was and self._sees(was, was.cell) and self._looks(was)
                    yield ev.Defected(seen_unit, known.id if known else seen_unit.id)
            case (
                ev.Ambushed()
                | ev.Destroyed()
                | ev.CaptureAdvanced()
                | ev.Built()
                | ev.Arrived()
                | ev.Repaired()
                | ev.Promoted()
                | ev.Struck()
                | ev.Readied()
                | ev.Left()
                | ev.StatusChanged()
                | ev.PerkChosen()
                | ev.Resupplied()
                | ev.Merged()
            ):
                # These say nothing but of the one unit.
                if seen_unit := self._glimpse(event.unit):
                    yield replace(event, unit=seen_unit)
            case _:
                assert_never(event)

    def _sees(self, unit: Unit, cell: Cell) -> bool:
        teams = self.before.scenario.teams
        team = teams[self.side]
        return teams[unit.side] == team or glimpsed(self.before, self.after, team, unit, cell)

    def _watches(self, cell: Cell) -> bool:
        team = self.before.scenario.teams[self.side]
        return watches(self.before, team, cell, on_land=True)

    def _knows_of_mine(self, cell: Cell) -> bool:
        """Whether it learns that the mine there has gone: its own, or by its move, or in sight."""
        before, mine = self.before, self.before.mines.get(cell)
        moves = before.allied(before.to_move, self.side) and before.to_move == self.after.to_move
        return moves or before.allied(mine.side if mine else None, self.side) or self._watches(cell)

    def _looks(self, unit: Unit) -> Unit:
        scenario = self.before.scenario
        if scenario.allied(unit.side, self.side):
            return unit
        intel, unit = self.after.intel[scenario.teams[self.side]], from_outside(unit)
        return disguised(meet(intel.aliases, unit), unit) if intel and intel.aliases else unit

    def _glimpse(self, unit: Unit | None) -> Unit | None:
        return self._looks(unit) if unit and self._sees(unit, unit.cell) else None

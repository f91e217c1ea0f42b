"""Making positions from states."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from hexfront.rules import army
from hexfront.rules.board import Cell
from hexfront.rules.economy import offer
from hexfront.rules.scenario import SIDE_NAMES, Scenario
from hexfront.rules.state import Arrival, State
from hexfront.rules.vocabulary import CLEAR
from hexfront.sim.compiling.records import Table, column, copied, record, table
from hexfront.sim.mark_tables import MarkTables
from hexfront.sim.position import (
    DOMAINS,
    MOST_CARGO,
    NOBODY,
    PLAYING,
    STANCES,
    Hex,
    Kind,
    Place,
    Position,
    Side,
    Snapshot,
    Turn,
    Unit,
)
from hexfront.sim.repertoire import Aiming, EffectScope
from hexfront.sim.scenario_tables import (
    game_record,
    ground_table,
    hex_table,
    kind_table,
    site_table,
)
from hexfront.sim.scratch import Scratch
from hexfront.sim.scripting.tables import ScriptTables

_SIDES = range(len(SIDE_NAMES))
_ROOM_TO_SPAWN = 16
"""Effects make no more units in a position than it has spare slots."""


class Simulator:
    """Makes the positions of one scenario. They share a board, so only the latest is good."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.kind_names = list(scenario.rules.units)
        self._kind_rows = {name: row for row, name in enumerate(self.kind_names)}
        self._scratch, self.script = record(Scratch), ScriptTables(scenario)
        self.hexes: Table[Hex] = hex_table(scenario, self.script)
        self.abilities = abilities = self.script.abilities
        self._game = game_record(scenario, self.script)
        self._kinds = kind_table(scenario, abilities)
        self._grounds, self.marks = ground_table(scenario), MarkTables(scenario, abilities.verbs)
        self._aiming = record(Aiming)
        self._area, self._aims = np.zeros((2, len(self.hexes)), np.int64)
        verbs = abilities.verbs.union(effect.what for effect in scenario.script.effects)
        self.least_spare = _ROOM_TO_SPAWN * ("spawn" in verbs)
        self._sites = np.asarray(site_table(scenario))
        self._site_rows = {cell: row for row, cell in enumerate(scenario.board.sites)}
        self._latest: Position | None = None
        self._holdings: tuple[object, Any, dict[str, Any]] | None = None
        self.slots: dict[int, int] = {}
        """In the latest position: the slot of each unit, by its id."""

    def position(
        self,
        state: State,
        units: Iterable[army.Unit] | None = None,
        sites: Sequence[Cell] | None = None,
        guesses: Sequence[Arrival] = (),
        spare: int = 0,
    ) -> Position:
        """The position of the whole state, or of just these units and sites.

        `spare` units can be bought, and `guesses` join as reserves do.
        Under fog nobody is routed, as on any view.
        """
        changeable, spare = self.marks.changeable(state), max(spare, self.least_spare)
        if latest := self._latest:
            column(self.hexes, "unit")[column(latest.units, "cell")] = NOBODY
            column(self.hexes, "site")[column(latest.sites, "cell")] = NOBODY
            for name in ("smoke", "mine", "swept") if latest.changeable is not changeable else ():
                column(self.hexes, name)[:] = 0
        listed = list(state.army if units is None else units)
        reserves = (*state.reserves, *guesses)
        unit_table, by_slot = self._unit_table(state, listed, reserves, spare)
        all_sites, holdings = self._holdings_in(state)
        rows = self._site_rows.values() if sites is None else map(self._site_rows.get, sites)
        site_rows: Any = all_sites.take(np.fromiter(rows, np.intp))
        if state.wrecked:
            site_rows["wrecked"] = [state.wrecked.get(cell, 0) for cell in site_rows["cell"]]
        if state.built:
            site_rows["used"] = np.isin(site_rows["cell"], state.built)
        column(self.hexes, "unit")[[unit.cell for unit in listed]] = range(len(listed))
        column(self.hexes, "site")[site_rows["cell"]] = range(len(site_rows))
        turn = record(
            Turn,
            round_number=state.round,
            to_move=state.to_move,
            built=len(state.built),
            slots=len(unit_table) - spare,
            boardings=MOST_CARGO,
            winner=PLAYING,
        )
        self._note_the_times(state, turn)
        sides = self._side_table(state, reserves, holdings)
        tallies = self.script.tallies(state)
        if len(changeable):
            tallies = np.concatenate([tallies, self.marks.tallies(state, changeable)])
        kinds: Any = copied(self._kinds)
        if state.rules.varies:
            kinds = table(Kind, len(kinds) + len(unit_table))
            np.asarray(kinds)[: len(self._kinds)] = self._kinds
        tries_things = self.scenario.script_index.entrances or state.rules.has_abilities
        slots, caught = np.zeros((2, len(unit_table)), np.int64)
        now = Snapshot(turn, unit_table, site_rows, sides, tallies)
        self._latest = Position(
            self._game,
            self._scratch,
            turn,
            self.hexes,
            kinds,
            unit_table,
            site_rows,
            sides,
            copied(self.script.triggers),
            copied(self.script.clauses),
            tallies,
            self.script.lists,
            backup=snapshot_for(now) if tries_things else now,
            grounds=self._grounds,
            changeable=changeable,
            abilities=self.abilities.abilities,
            bonuses=self.abilities.bonuses,
            scope=EffectScope(self._aiming, self._area, slots, caught, self._aims),
        )
        self._game.is_view = state.viewer is not None
        self.marks.paint(self._latest)
        self.abilities.fill_in(state, self._latest, by_slot)
        self.script.fill_in(state, self._latest, by_slot)
        self._game.rout_decides = state.rules.victory.rout and not state.scenario.fog
        self._count_the_rest(state, self._latest)
        return self._latest

    def _note_the_times(self, state: State, turn: Turn) -> None:
        if state.mines or state.wrecked or state.rules.weather or state.called_weather:
            weathers, (called, until) = (
                state.rules.names_in("weather"),
                state.called_weather or (CLEAR, 0),
            )
            turn.miners = sum(
                {1 << self.scenario.teams[mine.side] for mine in state.mines.values()}
            )
            turn.wrecks_until = max(state.wrecked.values(), default=0)
            turn.weather, turn.called_weather = (
                weathers.index(state.weather),
                weathers.index(called),
            )
            turn.called_until = until

    def kind_row(self, side: int, name: str) -> int:
        """The first row of a kind: with no rank, and no power in use."""
        return side * len(self.kind_names) + self._kind_rows[name]

    def _row_of(self, state: State, unit: army.Unit) -> int:
        top = len(state.rules.ranks)
        block = state.sides[unit.side].powered * (top + 1) + min(unit.rank, top)
        return block * len(_SIDES) * len(self.kind_names) + self.kind_row(unit.side, unit.kind)

    def _unit_table(
        self, state: State, listed: list[army.Unit], reserves: Sequence[Arrival], spare: int
    ) -> tuple[Table[Unit], list[army.Unit]]:
        units = [*listed, *(arrival.unit for arrival in reserves)]
        places = [Place.ON_BOARD] * len(listed) + [Place.IN_RESERVE] * len(reserves)
        carriers, order = [NOBODY] * len(units), [0] * len(units)
        for slot, carrier in [(slot, unit) for slot, unit in enumerate(units) if unit.cargo]:
            units += carrier.cargo
            places += [Place.ABOARD if slot < len(listed) else Place.ABOARD_IN_RESERVE] * len(
                carrier.cargo
            )
            carriers += [slot] * len(carrier.cargo)
            order += range(len(carrier.cargo))
        self.slots = {unit.id: slot for slot, unit in enumerate(units)}
        teams = self.scenario.teams
        rows = table(
            Unit,
            len(units) + spare,
            id=[unit.id for unit in units],
            kind=[self._row_of(state, unit) for unit in units],
            side=[unit.side for unit in units],
            team=[teams[unit.side] for unit in units],
            cell=[unit.cell for unit in units],
            hp=[unit.hp for unit in units],
            acted=[unit.acted for unit in units],
            progress=[unit.capture_progress for unit in units],
            experience=[unit.experience for unit in units],
            stance=[STANCES.index(unit.stance) for unit in units],
            vip=[u.vip + sum(each.vip for each in u.cargo) if u.cargo else u.vip for u in units],
            load=[len(unit.cargo) for unit in units],
            arrives=[0] * len(listed) + [arrival.round for arrival in reserves],
            awaits=[0] * len(listed) + [self._awaited(arrival) for arrival in reserves],
            place=places,
            carrier=carriers,
            boarded=order,
        )
        return rows, units

    def _awaited(self, arrival: Arrival) -> int:
        """One whose trigger the script lacks waits for NOBODY."""
        return (self.script.number_of(arrival.trigger) or NOBODY) if arrival.trigger else 0

    def _holdings_in(self, state: State) -> tuple[Any, dict[str, Any]]:
        """Every site with its owner, and what each side has of them."""
        if not self._holdings or self._holdings[0] is not state.owners:
            sites = self._sites.copy()
            owners = dict(state.owners.items())
            sites["owner"] = [owners.get(cell, NOBODY) for cell in self._site_rows]
            held = sites["owner"] == np.array(_SIDES)[:, None]
            for_sale = self.scenario.domains_for_sale
            buys = np.array([[each in for_sale[side] for each in DOMAINS] for side in _SIDES])
            counts = {
                "buildings": held.sum(axis=1),
                "income": held @ sites["income"],
                "keys": held @ sites["key"],
                "rallies": (held * buys[:, sites["builds"]]) @ sites["rallies"],
                "buys": buys,
                "headquarters": held @ (sites["headquarters"] * (sites["home"] == sites["owner"])),
            }
            self._holdings = state.owners, sites, counts
        return self._holdings[1:]

    def _side_table(
        self, state: State, reserves: Sequence[Arrival], holdings: dict[str, Any]
    ) -> Table[Side]:
        scenario = self.scenario
        due = [each.unit for each in reserves if not each.trigger]
        waiting = [each.unit for each in reserves if each.trigger]
        sides = table(
            Side,
            len(_SIDES),
            playing=[side in scenario.sides and not state.sides[side].out for side in _SIDES],
            team=list(scenario.teams),
            funds=[side.funds for side in state.sides],
            points=[side.points for side in state.sides],
            next_serial=[side.next_serial for side in state.sides],
            charge=[side.charge for side in state.sides],
            powered=[side.powered for side in state.sides],
            units=state.army.counts,
            reserves=[sum(each.side == side for each in due) for side in _SIDES],
            waiting=[sum(1 + len(u.cargo) for u in waiting if u.side == side) for side in _SIDES],
            **holdings,
        )
        seems_routed = state.viewer is not None and state.rules.victory.rout
        for side in scenario.sides:
            if seems_routed and not (
                sides[side].units or sides[side].reserves or sides[side].rallies
            ):
                # It is still in, so it has units that a view does not show.
                sides[side].waiting = sides[side].next_serial
        for side, last_round in scenario.objectives.survive:
            if not 0 < sides[side].survives <= last_round:
                sides[side].survives = last_round
        return sides

    def _count_the_rest(self, state: State, pos: Position) -> None:
        """What is on offer, and what the rules need to know of units that were left out."""
        rules, first = state.rules, state.to_move * len(self.kind_names)
        if rules.economy.draw:
            drawn = set(offer(state))
            offered = [name in drawn for name in self.kind_names]
            column(pos.kinds, "offered")[first : first + len(offered)] = offered
        limit = self.scenario.round_limit
        if not (column(pos.kinds, "cap").any() or (limit and state.round >= limit - 1)):
            return
        rest = (unit for unit in state.army.by_id.values() if unit.id not in self.slots)
        hp: Counter[tuple[int, str]] = Counter()
        for each in (each for unit in rest for each in (unit, *unit.cargo)):
            hp[each.side, each.kind] += each.hp
            pos.kinds[self.kind_row(each.side, each.kind)].left_out += 1
        for (side, name), total in hp.items():
            pos.sides[side].value_left_out += rules.units[name].cost * total


def snapshot_for(pos: Position | Snapshot) -> Snapshot:
    """Room to `save` the position in."""
    return Snapshot(
        record(Turn), copied(pos.units), copied(pos.sites), copied(pos.sides), pos.tallies.copy()
    )

"""From a stored position to a state, refusing whatever no game could have reached."""

from msgspec.structs import replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Cell
from hexfront.rules.fog.vision import survey
from hexfront.rules.intmap import IntMap
from hexfront.rules.scenario import (
    SIDE_NAMES,
    Scenario,
)
from hexfront.rules.state import Arrival, Intel, Mine, Outcome, Side, Sighting, State
from hexfront.rules.vocabulary import LONGEST_ROUNDS
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.checks import cell_at, cells_at, known_name, require, side_number
from hexfront.storage.saves.script import unpack_duty


class PositionReader:
    """Reads a true state or, given its `viewer`, a view."""

    def __init__(
        self, scenario: Scenario, position: saved.Position, key: str, viewer: int | None = None
    ) -> None:
        self.scenario, self.position, self.key, self.viewer = scenario, position, key, viewer
        self.books = {side_number(name): side for name, side in position.sides.items()}
        self.ids: set[int] = set()
        self.duties = {
            text: unpack_duty(text, orders, scenario.board, f"{key}.orders")
            for text, orders in position.orders.items()
        }

    def state(self) -> State:
        scenario, position, key = self.scenario, self.position, self.key
        require(len(self.books) == len(SIDE_NAMES), f"{key}.sides", "all four must be listed")
        ended, to_move = position.outcome, side_number(position.to_move)
        playing = [side for side in scenario.sides if ended or not self.books[side].out]
        require(to_move in playing, f"{key}.to_move", "that side is not in the game")
        teams = {scenario.teams[side] for side in playing}
        require(ended or len(teams) > 1, f"{key}.sides", "no opponent is left, yet nobody has won")
        state = State(
            scenario=scenario,
            army=self._army(),
            owners=self._owners(),
            sides=tuple(
                Side(
                    each.funds,
                    each.points,
                    each.out,
                    each.next_serial,
                    tuple(each.told),
                    charge=each.charge,
                    powered=each.powered,
                )
                for _, each in sorted(self.books.items())
            ),
            round=position.round,
            to_move=to_move,
            built=tuple(cell_at(scenario.board, at, f"{key}.built") for at in position.built),
            gained=tuple(cell_at(scenario.board, at, f"{key}.gained") for at in position.gained),
            reserves=tuple(
                Arrival(
                    each.round, self._living(each.unit, f"{key}.reserves[{index}]"), each.trigger
                )
                for index, each in enumerate(position.reserves)
            ),
            outcome=Outcome(tuple(map(side_number, ended.winners)), ended.reason)
            if ended
            else None,
            viewer=self.viewer,
        )
        state = self._with_marks(self._with_script_so_far(state))
        markers = [
            [self._marker(each, team) for each in listed]
            for team, listed in enumerate((*position.sightings, [], [], [], []))
        ]
        if self.viewer is None or not scenario.fog:
            return survey(state, markers, self._met())
        own = scenario.teams[self.viewer]
        intel = Intel(state.army, IntMap((each.unit.id, each) for each in markers[own]))
        return replace(state, intel=tuple(intel if team == own else None for team in range(4)))

    def _marker(self, seen: saved.DatedUnit, team: int) -> Sighting:
        key = f"{self.key}.sightings[{team}]"
        unit = self._unit(seen.unit, key)
        hostile = unit.id % len(SIDE_NAMES) == unit.side and self.scenario.teams[unit.side] != team
        require(hostile, key, f"{unit.id} cannot be the id of an enemy")
        return Sighting(unit, seen.round)

    def _met(self) -> list[list[int] | None]:
        teams, met = self.scenario.teams, [*self.position.met, None, None, None, None]
        for team, enemies in enumerate(met):
            hostile = all(teams[each % len(SIDE_NAMES)] != team for each in enemies or ())
            require(hostile, f"{self.key}.met[{team}]", "it lists a unit that is no enemy")
        return met

    def _with_script_so_far(self, state: State) -> State:
        position, board, key = self.position, state.board, self.key
        count = len(state.scenario.script.with_goals)
        require(all(n < count for n in position.fired), f"{key}.fired", "there is no such trigger")
        terrain = {
            cell_at(board, at, f"{key}.terrain"): known_name(
                name, state.rules.terrain, f"{key}.terrain"
            )
            for at, name in position.terrain
        }
        revealed = {team: cells_at(board, at, f"{key}.revealed") for team, at in position.revealed}
        state = replace(state, flags=position.flags, fired=(*position.fired,), revealed=revealed)
        return state.with_terrain(terrain)

    def _with_marks(self, state: State) -> State:
        """With what effects have left on the board."""
        position, board, key = self.position, state.board, self.key
        mines = {
            cell_at(board, at, f"{key}.mines"): Mine(side_number(side), damage)
            for at, side, damage in position.mines
        }
        laid = all(mine.side in state.scenario.sides for mine in mines.values())
        require(laid and mines.keys().isdisjoint(board.sites), f"{key}.mines", "no game lays these")
        smoke = {cell_at(board, at, f"{key}.smoke"): until for at, until in position.smoke}
        wrecked = {cell_at(board, at, f"{key}.wrecked"): until for at, until in position.wrecked}
        require(wrecked.keys() <= board.sites.keys(), f"{key}.wrecked", "no building is there")
        if weather := position.weather:
            known_name(weather[0], state.rules.names_in("weather"), f"{key}.weather")
        return replace(state, mines=mines, smoke=smoke, wrecked=wrecked, called_weather=weather)

    def _books_hidden(self, side: int) -> bool:
        scenario = self.scenario
        return scenario.fog and self.viewer is not None and not scenario.allied(self.viewer, side)

    def _army(self) -> Army:
        units: dict[Cell, Unit] = {}
        for index, each in enumerate(self.position.units):
            key = f"{self.key}.units[{index}]"
            unit = self._living(each, key)
            require(unit.cell not in units, f"{key}.at", "another unit stands there")
            units[unit.cell] = unit
        return Army.of(units.values())

    def _owners(self) -> IntMap[int]:
        board, owners = self.scenario.board, dict[Cell, int]()
        for side, books in self.books.items():
            key = f"{self.key}.sides.{SIDE_NAMES[side]}.buildings"
            for at in books.buildings:
                cell = cell_at(board, at, key)
                free = cell in board.sites and cell not in owners and side in self.scenario.sides
                require(free, key, f"it cannot hold a building at {board.name(cell)}")
                owners[cell] = side
        return IntMap(owners.items())

    def _living(self, packed: saved.Unit, key: str) -> Unit:
        unit = self._unit(packed, key)
        for each in (unit, *unit.cargo):
            serial, side = divmod(each.id, len(SIDE_NAMES))
            counted = self._books_hidden(side) or serial < self.books[side].next_serial
            issued = side == each.side == unit.side and counted
            require(issued and each.id not in self.ids, f"{key}.id", f"{each.id} cannot be its id")
            self.ids.add(each.id)
        return unit

    def _unit(self, unit: saved.Unit, key: str) -> Unit:
        scenario = self.scenario
        kind = known_name(unit.kind, scenario.rules.units, f"{key}.kind")
        require(
            side_number(unit.side) in scenario.sides, f"{key}.side", "that side is not in the game"
        )
        fits = len(unit.cargo) <= scenario.rules.units[kind].capacity
        fits = fits and not any(passenger.cargo for passenger in unit.cargo)
        require(fits, f"{key}.cargo", f"a {kind} cannot carry that much")
        require(
            not unit.orders or unit.orders in self.duties, f"{key}.orders", "they are not listed"
        )
        abilities = scenario.repertoires[side_number(unit.side)][kind]
        counted = [name for name, grant in abilities.items() if not grant.rank]
        for part, names, known in (
            ("perks", unit.perks, scenario.rules.perks),
            ("statuses", unit.statuses, scenario.rules.statuses),
            ("used", unit.used, counted),
            ("waits", unit.waits, counted),
        ):
            for name in names:
                known_name(name, known, f"{key}.{part}")
        now = self.position.round + LONGEST_ROUNDS + 1
        lasts = max(
            [0, *unit.waits.values(), *(until // 4 + 1 for until in unit.statuses.values())]
        )
        within = all(count <= abilities[name].ability.uses for name, count in unit.used.items())
        within &= unit.shots <= scenario.rules.units[kind].ammunition and unit.dug < 1000
        require(lasts <= now and within, key, "no game gives it these statuses, uses or shots")
        return Unit(
            id=unit.id,
            kind=kind,
            side=side_number(unit.side),
            cell=cell_at(scenario.board, unit.at, f"{key}.at"),
            hp=unit.hp,
            acted=unit.acted,
            capture_progress=unit.capture_progress,
            stance=unit.stance,
            vip=unit.vip,
            cargo=tuple(self._unit(passenger, f"{key}.cargo") for passenger in unit.cargo),
            rank=unit.rank,
            experience=unit.experience,
            name=unit.name,
            group=unit.group,
            duty=self.duties.get(unit.orders),
            perks=tuple(sorted(set(unit.perks))),
            statuses=tuple(sorted(unit.statuses.items())),
            used=tuple(sorted(unit.used.items())),
            waits=tuple(sorted(unit.waits.items())),
            shots=unit.shots,
            dug=unit.dug,
        )

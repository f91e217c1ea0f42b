"""From the shapes of a save to a record, refusing whatever no game could have reached."""

from collections.abc import Collection, Iterator
from typing import Any, assert_never

from msgspec import UNSET
from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.players.seat import Seat
from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Board, Cell, Site
from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.fog.vision import survey
from hexfront.rules.hexes import Layout
from hexfront.rules.interventions import FireTrigger, Intervention, SetFlag
from hexfront.rules.intmap import IntMap
from hexfront.rules.opening import with_cast, with_crowns
from hexfront.rules.scenario import (
    SIDE_NAMES,
    MapMessage,
    Scenario,
    Story,
    TutorialStep,
    VictoryTerms,
)
from hexfront.rules.secrets import Role
from hexfront.rules.state import FIRST_EDITION, Arrival, Intel, Mine, Outcome, Side, Sighting, State
from hexfront.rules.vocabulary import LONGEST_ROUNDS
from hexfront.session.record import CampaignBattle, Checkpoint, MatchRecord, MatchStep, NamedUnit
from hexfront.session.standing import StandingOrder
from hexfront.spelling import likely
from hexfront.storage.map_paths import unpack_path
from hexfront.storage.rulesets import contradictions
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.events import checked_events
from hexfront.storage.saves.script import cell_at, cells_at, unpack_duty, unpack_script

MOST_CELLS = 2048 * 2048

_side = SIDE_NAMES.index


def unpack(save: saved.Save) -> MatchRecord:
    """Raises BadFile, naming the key."""
    scenario = unpack_scenario(save.scenario)
    start = PositionReader(scenario, save.start, "start").state()
    everyone = (*start.army, *(each.unit for each in start.reserves))
    if not scenario.objectives.crowned:
        scenario = with_crowns(scenario, everyone)
    if not scenario.cast:
        scenario = with_cast(scenario, everyone)
    players = {_side(name): player for name, player in save.players.items()}
    require(set(players) == set(scenario.sides), "players", "there must be one for each side")
    return MatchRecord(
        start=replace(start, scenario=scenario).with_terrain(dict(start.terrain)),
        seats={
            s: Seat(p.name, p.settings, from_file=p.from_file, called=p.called)
            for s, p in players.items()
        },
        seeds={side: player.seed for side, player in players.items()},
        steps=tuple(unpack_history(save.history, scenario.board)),
        present=PositionReader(scenario, save.present, "present").state(),
        start_memories=_memories(save.start),
        map_file=unpack_path(save.map_file),
        memories=_memories(save.present),
        checkpoint=_checkpoint(save, scenario),
        fog_lifted={_side(name): last for name, last in (save.fog_lifted or {}).items()},
        campaign=None if save.campaign is UNSET else _campaign(save.campaign),
        standing={each.unit: _standing(each, scenario.board) for each in save.standing or ()},
        start_news={
            _side(name): checked_events(news, scenario, f"start_news.{name}")
            for name, news in (save.start_news or {}).items()
        },
        debugged=bool(save.debugged),
        aids=save.aids or (),
    )


def _standing(order: saved.Standing, board: Board) -> StandingOrder:
    goal = None if order.goal is None else cell_at(board, order.goal, "standing")
    return StandingOrder(goal, order.hp, order.known, order.tried_in)


def _campaign(battle: saved.CampaignBattle) -> CampaignBattle:
    file = unpack_path(battle.file)
    units = tuple(
        NamedUnit(u.id, _side(u.side), u.name, u.kind, u.rank, u.experience)
        for u in battle.first_units
    )
    return CampaignBattle(
        file, battle.mission, battle.difficulty, battle.stage, battle.players, units
    )


def _checkpoint(save: saved.Save, scenario: Scenario) -> Checkpoint | None:
    if (recent := save.recent) is UNSET:
        return None
    require(recent.step <= len(save.history), "recent.step", "the history is not that long")
    state = PositionReader(scenario, recent.position, "recent.position").state()
    return Checkpoint(recent.step, state, _memories(recent.position))


def require(holds: object, key: str, otherwise: str) -> None:
    if not holds:
        raise BadFile(f"{key}: {otherwise}")


def _known(name: str, names: Collection[str], key: str) -> str:
    if name not in names:
        raise BadFile(f"{key}: {name!r} is not in the save's rules; {likely(name, names)}")
    return name


def _side_or_none(name: str | None) -> int | None:
    return None if name is None else _side(name)


def _memories(position: saved.Position) -> tuple[Any, ...]:
    by_side = {_side(name): memory for name, memory in position.memories.items()}
    return tuple(map(by_side.get, range(len(SIDE_NAMES))))


def _board(scenario: saved.Scenario) -> Board:
    board, rules, key = scenario.board, scenario.rules, "scenario.board"
    names = [_known(name, rules.terrain, f"{key}.terrain") for name in board.terrain]
    width = len(board.rows[0]) if board.rows else 0
    require(all(len(row) == width for row in board.rows), f"{key}.rows", "they differ in length")
    require(width * len(board.rows) <= MOST_CELLS, f"{key}.rows", f"over {MOST_CELLS:,} hexes")
    highest = max((max(row, default=0) for row in board.rows), default=0)
    require(0 < highest <= len(names), f"{key}.rows", "they do not match the list of terrain")
    left, top = board.corner
    terrain = {
        (column, row): names[number - 1]
        for row, numbers in enumerate(board.rows, top)
        for column, number in enumerate(numbers, left)
        if number
    }
    sites = {}
    for index, each in enumerate(board.buildings):
        here = f"{key}.buildings[{index}]"
        require(each.at in terrain and each.at not in sites, here, "it has no hex of its own")
        kind = _known(each.kind, rules.buildings, f"{here}.kind")
        sites[each.at] = Site(kind, _side_or_none(each.home), each.key)
    return Board(Layout(board.flat, board.even), terrain, sites)


def unpack_scenario(scenario: saved.Scenario) -> Scenario:
    for problem in contradictions(scenario.rules):
        raise BadFile(f"scenario.rules.{problem}")
    board = _board(scenario)
    sides = tuple(map(_side, scenario.sides))
    in_order = len(sides) > 1 and list(sides) == sorted(set(sides))
    require(in_order, "scenario.sides", "there must be two or more, in order of play")
    teams = {_side(name): team for name, team in scenario.teams.items()}
    require(len(teams) == len(SIDE_NAMES), "scenario.teams", "all four sides must have one")
    objectives = VictoryTerms(
        scenario.points_to_win,
        scenario.round_limit,
        tuple((_side(name), last) for name, last in scenario.survive),
        tuple((_side(name), cell_at(board, at, "scenario.exits")) for name, at in scenario.exits),
        crowned=tuple(
            (_side(name), _known(kind, scenario.rules.units, "scenario.crowned"))
            for name, kind in scenario.crowned
        ),
    )
    messages = tuple(
        MapMessage(
            m.text,
            cell_at(board, m.at, "scenario.messages"),
            m.round,
            _side_or_none(m.side),
            cells_at(board, m.area, "scenario.messages"),
        )
        for m in scenario.messages
    )
    steps = tuple(
        TutorialStep(s.text, s.until, cell_at(board, s.at, "scenario.steps"))
        for s in scenario.steps
    )
    players = tuple(scenario.players)
    officers = {
        _side(side): _known(name, scenario.rules.officers, "scenario.officers")
        for side, name in scenario.officers.items()
    }
    armies = {
        _side(side): _known(name, scenario.rules.armies, "scenario.armies")
        for side, name in scenario.armies.items()
    }
    title, briefing, climate = scenario.title, scenario.briefing, scenario.climate
    return Scenario(
        board=board,
        rules=scenario.rules,
        sides=sides,
        teams=tuple(team for _, team in sorted(teams.items())),
        fog=scenario.fog,
        seed=scenario.seed,
        objectives=objectives,
        officers=tuple(officers.get(side, "") for side in range(len(SIDE_NAMES))),
        armies=tuple(armies.get(side, "") for side in range(len(SIDE_NAMES))),
        story=Story(title, briefing, scenario.par, players, messages, steps, climate),
        script=unpack_script(scenario.script, board, scenario.rules, sides),
        cast=tuple(
            Role(name, _side(side), _known(kind, scenario.rules.units, "scenario.cast"))
            for name, side, kind in scenario.cast
        ),
    )


class PositionReader:
    """Reads a true state or, given its `viewer`, a view."""

    def __init__(
        self, scenario: Scenario, position: saved.Position, key: str, viewer: int | None = None
    ) -> None:
        self.scenario, self.position, self.key, self.viewer = scenario, position, key, viewer
        self.books = {_side(name): side for name, side in position.sides.items()}
        self.ids: set[int] = set()
        self.duties = {
            text: unpack_duty(text, orders, scenario.board, f"{key}.orders")
            for text, orders in position.orders.items()
        }

    def state(self) -> State:
        scenario, position, key = self.scenario, self.position, self.key
        require(len(self.books) == len(SIDE_NAMES), f"{key}.sides", "all four must be listed")
        ended, to_move = position.outcome, _side(position.to_move)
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
            outcome=Outcome(tuple(map(_side, ended.winners)), ended.reason) if ended else None,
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
            cell_at(board, at, f"{key}.terrain"): _known(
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
            cell_at(board, at, f"{key}.mines"): Mine(_side(side), damage)
            for at, side, damage in position.mines
        }
        laid = all(mine.side in state.scenario.sides for mine in mines.values())
        require(laid and mines.keys().isdisjoint(board.sites), f"{key}.mines", "no game lays these")
        smoke = {cell_at(board, at, f"{key}.smoke"): until for at, until in position.smoke}
        wrecked = {cell_at(board, at, f"{key}.wrecked"): until for at, until in position.wrecked}
        require(wrecked.keys() <= board.sites.keys(), f"{key}.wrecked", "no building is there")
        if weather := position.weather:
            _known(weather[0], state.rules.names_in("weather"), f"{key}.weather")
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
        kind = _known(unit.kind, scenario.rules.units, f"{key}.kind")
        require(_side(unit.side) in scenario.sides, f"{key}.side", "that side is not in the game")
        fits = len(unit.cargo) <= scenario.rules.units[kind].capacity
        fits = fits and not any(passenger.cargo for passenger in unit.cargo)
        require(fits, f"{key}.cargo", f"a {kind} cannot carry that much")
        require(
            not unit.orders or unit.orders in self.duties, f"{key}.orders", "they are not listed"
        )
        abilities = scenario.repertoires[_side(unit.side)][kind]
        counted = [name for name, grant in abilities.items() if not grant.rank]
        for part, names, known in (
            ("perks", unit.perks, scenario.rules.perks),
            ("statuses", unit.statuses, scenario.rules.statuses),
            ("used", unit.used, counted),
            ("waits", unit.waits, counted),
        ):
            for name in names:
                _known(name, known, f"{key}.{part}")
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
            side=_side(unit.side),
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


def unpack_history(steps: list[saved.MatchStep], board: Board) -> Iterator[MatchStep]:
    memory, edition = None, FIRST_EDITION
    for index, step in enumerate(steps):
        memory = memory if step.memory is UNSET else step.memory
        commands = tuple(_command(each, board, f"history[{index}]") for each in step.commands)
        edition, gave_up = step.edition or edition, _side_or_none(step.surrender)
        act = _intervention(step)
        yield MatchStep(commands, memory, step.forfeit, gave_up, step.called_off, edition, act)


def _intervention(step: saved.MatchStep) -> Intervention | None:
    if step.set_flag:
        return SetFlag(*step.set_flag)
    return None if step.fire is None else FireTrigger(step.fire)


def _command(command: saved.Command, board: Board, key: str) -> Command:
    def cell(at: saved.Hex) -> Cell:
        return cell_at(board, at, key)

    match command:
        case saved.Order(unit, to, action, target, drops, via, ability):
            aim = None if target is None else cell(target)
            landings = tuple((passenger, cell(at)) for passenger, at in drops)
            return Order(unit, cell(to), action, aim, landings, tuple(map(cell, via)), ability)
        case saved.Build(site, kind, at):
            return Build(cell(site), kind, cell(at))
        case saved.EndTurn():
            return EndTurn()
        case saved.UsePower():
            return UsePower()
        case saved.Answer(option):
            return Answer(option)
        case _:
            assert_never(command)

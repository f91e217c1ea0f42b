"""Many games of one scenario as tables, with their actions and planes by name."""

import operator
from collections.abc import Iterator
from itertools import accumulate, chain, product
from pathlib import Path
from typing import Any, assert_never

import numpy as np

from hexfront.api import load, true_state
from hexfront.env.numbering import Choice, Phase, action_runs, name_of, plane_runs
from hexfront.env.stepping import STEP
from hexfront.env.tables import NOTHING, BoardTables, Cursor, Games, Look, Setup
from hexfront.errors import WrongUsage
from hexfront.rules.commands import Build, Command, EndTurn, Order, UsePower
from hexfront.rules.script import Effect, Fact
from hexfront.rules.state import State
from hexfront.sim import position as sim
from hexfront.sim.compiling.records import Table, column, dtype_of, record, table
from hexfront.sim.position import MOST_CARGO, NOBODY, NOWHERE, Position, Step, StepAction
from hexfront.sim.simulator import Simulator
from hexfront.sim.steps import ACTIONS, use_order

Map = str | Path | State
Workspace = tuple[Position, Table[Step]]
Played = tuple[bytes, bytes]
_CHOICES_NAMED = 8


def start_of(map: Map, rules: str | None, fog: bool | None) -> State:
    """The state that games begin from. It refuses what the simulation does not follow."""
    if isinstance(map, State) and (rules is not None or fog is not None):
        raise WrongUsage("a state holds its own rules and fog; pass them to hexfront.load")
    state = true_state(load(map, rules=rules, fog=fog) if isinstance(map, str | Path) else map)
    if lacking := next(_unsupported(state), None):
        raise WrongUsage(f"the environment cannot play {lacking}")
    return state


def _unsupported(state: State) -> Iterator[str]:
    triggers = state.scenario.script.with_goals
    parts: list[Fact | Effect] = [fact for trigger in triggers for fact in trigger.when.facts]
    parts += [effect for trigger in triggers for effect in trigger.then]
    if state.outcome:
        yield "a battle that is over"
    if state.rules.economy.draw:
        yield "a rule set with economy.draw"
    if any("safe" in each.subject.traits for each in parts):
        yield "a trigger that asks whether a unit is safe"
    if state.scenario.script.questions:
        yield "a trigger that asks for a choice"
    changes = {each.what for each in parts} & {"enters", "reveal", "fog"}
    if state.scenario.fog and (changes or state.revealed):
        yield "a trigger with enters, reveal or fog under fog"


class Engine:
    """The tables of many games of one scenario, and the way to the kernels that play them.

    It holds one game more than is asked for. That one stays at the start, for the others to copy.
    """

    def __init__(
        self, start: State, count: int, rounds: int, shaping: float = 0, restarts: bool = False
    ) -> None:
        if not isinstance(rounds, int | np.integer) or rounds < 1:
            raise WrongUsage(f"rounds must be a whole number from 1, not {rounds!r}")
        self._arguments = start, count, rounds, shaping, restarts
        self.start, self.count, board, rules = start, count, start.board, start.rules
        rows = range(board.top, board.top + board.height)
        self._offsets = [(c, r) for r in rows for c in range(board.left, board.left + board.width)]
        actions, planes = action_runs(rules, self._offsets), plane_runs(rules)
        self.action_names, self.plane_names = [*chain(*actions)], [*chain(*planes)]
        self.shape = len(self.plane_names), board.height, board.width
        most = min(rules.army.cap * len(start.scenario.sides), len(board.cells) * (1 + MOST_CARGO))
        self._loader = Simulator(start.scenario)
        self._slots = _slots_of(start) + most + len(board.sites) + self._loader.least_spare
        setup = record(
            Setup,
            fog=start.scenario.fog,
            veils=start.scenario.fog and start.viewer is None,
            slots_each=self._slots,
            last_round=start.round + rounds - 1,
            restarts=restarts,
            shaping=shaping,
            first_action=[0, *accumulate(map(len, actions))],
            first_plane=[0, *accumulate(map(len, planes))],
        )
        self.stage = self._stage(setup)
        self._workspace = self.new_workspace()
        self.position = self._workspace[0]
        self.games = self._games(count + 1)
        self.put(slice(None), start)
        self.masks = self.games.masks[:count].view(np.int8)
        self.planes = self.games.planes[:count].reshape(count, *self.shape)
        self.cursors: Any = np.asarray(self.games.cursors)[:count]
        self.turns: Any = np.asarray(self.games.turns)[:count]
        self.rewards = self.games.rewards[:count]
        self.to_move, self.ended = self.turns["to_move"], self.cursors["ended"]
        self.commands, self.results = self.cursors["commands"], self.cursors["results"]
        self.playing = column(self.games.sides, "playing").reshape(count + 1, -1)[:count]

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is built anew and then filled, since copied views would not share their rows."""
        return Engine, self._arguments, tuple(self.games)

    def __setstate__(self, tables: tuple[Any, ...]) -> None:
        for own, given in zip(self.games, tables, strict=True):
            np.asarray(own)[:] = given

    def new_workspace(self) -> Workspace:
        """Room for one thread to work in."""
        pos = self._position(Simulator(self.start.scenario), self.start)
        pos.game.rout_decides = self.start.rules.victory.rout
        return pos, table(Step, self._slots + len(StepAction))

    def put(self, games: int | slice, state: State) -> None:
        """Set these games to a state of the same scenario, and look at them."""
        pos, count = self._position(self._loader, state), self.count + 1
        if state.drawn is not None:  # only a bot's view, since no episode may have a draw
            np.asarray(self.position.kinds)[:] = np.asarray(pos.kinds)
        own = self.games
        for rows, new in ((own.units, pos.units), (own.sites, pos.sites), (own.sides, pos.sides)):
            used = np.asarray(new)[: pos.turn.slots if new is pos.units else None]
            np.asarray(rows).reshape(count, -1)[games, : len(used)] = used
        own.tallies.reshape(count, -1)[games] = pos.tallies
        np.asarray(own.turns)[games], np.asarray(own.cursors)[games] = pos.turn, record(Cursor)
        chosen = range(count)[games if isinstance(games, slice) else slice(games, games + 1)]
        own.actions[games] = NOTHING
        self.run(self._workspace, chosen.start, chosen.stop)

    def run(self, workspace: Workspace, first: int, end: int, viewer: int = NOBODY) -> None:
        """Play the action of each game from `first` up to `end`."""
        STEP(*workspace, self.stage, self.games, first, end, viewer)

    def holds(self, state: State) -> bool:
        """Whether its tables have room for that state, and for a purchase."""
        marked = len(self._loader.marks.changeable(state)) == len(self.position.changeable)
        return marked and _slots_of(state) + self._loader.least_spare < self._slots

    def act(self, action: object) -> None:
        """Play an action in the first game. Raises WrongUsage if it is not legal."""
        number = self._number(action)
        if number is None or not self.masks[0, number]:
            raise self.refusal(0, action)
        self.games.actions[0] = number
        self.run(self._workspace, 0, 1)

    def look(self, side: int = NOBODY) -> None:
        """Draw the first game for this side, or else for the side to move."""
        self.games.actions[0] = NOTHING
        self.run(self._workspace, 0, 1, side)

    def latest(self) -> Played:
        """The command that the last action completed in the first game, as its step and cursor."""
        return np.asarray(self.games.steps).tobytes(), self.cursors.tobytes()

    def command_of(self, played: Played) -> Command:
        """What `latest` gave, as a command of the rules. This is slow, so it is left for later."""
        step: Step = np.frombuffer(played[0], dtype_of(Step))[0]
        cursor: Cursor = np.frombuffer(played[1], dtype_of(Cursor))[0]
        unit, to = int(cursor.unit_id), int(step.to)
        match step.action:
            case StepAction.WAIT | StepAction.CAPTURE:
                return Order(unit, to, ACTIONS[step.action])
            case StepAction.ATTACK:
                return Order(unit, to, "attack", int(cursor.target_cell))
            case StepAction.UNLOAD:
                pairs = zip(map(int, cursor.passenger_ids), map(int, step.drops), strict=True)
                drops = tuple(pair for pair in pairs if pair[1] != NOWHERE)
                return Order(unit, to, "unload", drops=drops)
            case StepAction.USE:
                return use_order(self._loader, unit, to, int(step.ability), int(step.aim))
            case StepAction.BUY:
                kind = self._loader.kind_names[self.stage.looks[step.target].kind]
                return Build(int(self.position.sites[step.site].cell), kind, to)
            case StepAction.POWER:
                return UsePower()
            case StepAction.SKIP | StepAction.ANSWER:
                return EndTurn()
            case _:
                assert_never(step.action)

    def refusal(self, game: int, action: object) -> WrongUsage:
        names, legal = self.action_names, self.masks[game].nonzero()[0].tolist()
        if not legal:
            return WrongUsage(f"action {action!r} comes after the end of the game; call reset()")
        if (number := self._number(action)) is None:
            return WrongUsage(f"action {action!r} is not a whole number from 0 to {len(names) - 1}")
        some = ", ".join(f"{each} ({names[each]})" for each in legal[:_CHOICES_NAMED])
        phase, more = name_of(Phase(self.cursors[game]["phase"])), len(legal) > _CHOICES_NAMED
        return WrongUsage(
            f"action {number} ({names[number]}) is not legal in the phase {phase!r}"
            f"{f' of game {game}' * (self.count > 1)}; the mask allows {some}{', …' * more}"
        )

    def _number(self, action: Any) -> int | None:
        """Of an action that is given as any kind of integer, such as an array with no axis."""
        try:
            number = operator.index(action)
        except TypeError:
            return None
        return number if 0 <= number < len(self.action_names) else None

    def _position(self, simulator: Simulator, state: State) -> Position:
        return simulator.position(state, spare=self._slots - _slots_of(state))

    def _stage(self, setup: Setup) -> BoardTables:
        scenario, board = self.start.scenario, self.start.board
        cells = np.array([board.find(at) or NOWHERE for at in self._offsets], np.int64)
        places = np.zeros(board.size, np.int64)
        places[cells] = range(len(cells))
        powers, ranks = range(1 + any(scenario.officers)), range(1 + len(scenario.rules.ranks))
        rows = list(product(powers, ranks, scenario.rosters, range(len(scenario.rules.units))))
        looks = table(Look, len(rows), kind=[row[3] for row in rows], rank=[row[1] for row in rows])
        exits = [cell for _, cell in scenario.objectives.exits]
        choices = np.repeat(np.array([*Choice], np.int64), np.diff(setup.first_action))
        return BoardTables(setup, looks, choices, cells, places, np.array(exits, np.int64))

    def _games(self, count: int) -> Games:
        pos = self.position
        return Games(
            table(sim.Turn, count),
            table(sim.Unit, count * self._slots),
            table(sim.Site, count * len(pos.sites)),
            table(sim.Side, count * len(pos.sides)),
            np.zeros(count * len(pos.tallies), np.int64),
            table(Cursor, count),
            table(Step, count),
            np.zeros(count, np.int64),
            np.zeros((count, len(pos.sides))),
            np.zeros((count, len(self.action_names)), np.uint8),
            np.zeros((count, len(self.plane_names), len(self._offsets)), np.uint8),
        )


def _slots_of(state: State) -> int:
    units = (*state.army.by_id.values(), *(arrival.unit for arrival in state.reserves))
    return sum(1 + len(unit.cargo) for unit in units)

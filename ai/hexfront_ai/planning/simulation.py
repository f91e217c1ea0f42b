"""The simulation that a user's bot searches with. `players/simulation.py` says what it does."""

from contextlib import suppress
from copy import copy
from hashlib import blake2b
from threading import RLock
from typing import Any, Self

import numpy as np
from msgspec.structs import replace

from hexfront.errors import WrongUsage
from hexfront.rules.commands import ACTIONS, Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import survey
from hexfront.rules.script import MOST_OPTIONS
from hexfront.rules.state import State
from hexfront.sim.compiling.records import dtype_of, record, table
from hexfront.sim.position import NOBODY, PLAYING, Place, Snapshot, Step, Turn, Unit
from hexfront.sim.reading import read_back
from hexfront.sim.repertoire import Aiming, Target
from hexfront.sim.simulator import snapshot_for
from hexfront.sim.steps import commands_for, steps_for
from hexfront_ai.analysis.battle_index import BattleIndex, BattleIndexes
from hexfront_ai.evaluation.context import TEAMS
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.evaluator import Evaluator
from hexfront_ai.profile.weights import Profile, SearchSettings
from hexfront_ai.search.jobs import Job
from hexfront_ai.search.stepwise import ENDS_THE_TURN

MOST_BOUGHT = 400
_MOST_TURNS = 10_000
_NOISE = 0.5
_TO_MOVE, _SLOTS, _WINNER = map([*Turn.__annotations__].index, ("to_move", "slots", "winner"))
"""Their places among the numbers that a position begins with."""
_busy = RLock()
"""Kernels release the GIL, and the simulations of one scenario share their working space."""


class Workbench(Evaluator):
    """The tables on which all the simulations of one start take turns. Each is only its bytes.

    Unlike another layout, it has its own board and fields, and so stays good.
    """

    def __init__(self, cache: SearchCache, battle: BattleIndex, limits: SearchSettings) -> None:
        state = battle.state
        if any(each.builds for each in state.scenario.ground.buildings.values()):
            self.room = MOST_BOUGHT
        super().__init__(cache, battle, limits)
        pos, ctx = self.pos, self.ctx
        self.start, self._simulator = state, copy(cache.simulator)
        game, scratch = (np.array([each])[0] for each in (pos.game, pos.scratch))
        # The cache clears its board by the units as they were laid out.
        hexes, units = pos.hexes.copy(), pos.units.copy()
        scope = pos.scope._replace(
            now=record(Aiming), cells=pos.scope.cells.copy(), aims=pos.scope.aims.copy()
        )
        self.pos = pos._replace(game=game, scratch=scratch, hexes=hexes, units=units, scope=scope)
        self._simulator.hexes = self.pos.hexes
        sees_all = state.viewer is None or not state.scenario.fog
        game.rout_decides = state.rules.victory.rout and sees_all
        used, routes = np.unique(np.append(ctx.routes, 0), return_inverse=True)
        styles: Any = np.concatenate([np.asarray(ctx.hints.styles)] * 2)
        self.ctx = ctx._replace(
            hints=ctx.hints._replace(styles=styles),
            fields=ctx.fields[used],
            routes=routes[:-1].reshape(ctx.routes.shape).astype(np.int16),
        )
        self._style, self._manner = self.ctx.hints.styles[len(styles) - 1], (False, -1)
        self._style.powers = 1
        self.search = self.search._replace(members=np.zeros(1, np.int64))
        self._make_vessel()
        self.run(Job.FORESEE)
        self.ctx.viewpoint.held_size = self.ctx.viewpoint.own_size
        self.loaded = self._bytes()

    def _make_vessel(self) -> None:
        """One run of memory that holds a snapshot, with its units last, so that it can be cut."""
        fields = snapshot_for(self.pos)._asdict()
        names = ["turn", *(name for name in fields if name not in ("turn", "units")), "units"]
        parts = {name: np.atleast_1d(fields[name]) for name in names}
        self._vessel = memoryview(bytearray(sum(part.nbytes for part in parts.values())))
        self._numbers, views, first = self._vessel.cast("q"), dict[str, Any](), 0
        for name, part in parts.items():
            views[name] = np.frombuffer(self._vessel, part.dtype, len(part), first)
            views[name][:] = getattr(self.pos, name)
            self._first_unit, first = first, first + part.nbytes
        self._unit_size = views["units"].itemsize
        self.rival = self.search._replace(start=Snapshot(**views | {"turn": views["turn"][0]}))

    def _bytes(self) -> bytes:
        return bytes(self._vessel[: self._first_unit + self._numbers[_SLOTS] * self._unit_size])

    def run(self, job: Job, rows: int = 1) -> None:
        self._serial = self._cache.serial
        super().run(job, rows)

    def do(self, job: Job, position: bytes) -> bytes:
        """One of the jobs that take up a position, and the position that it leaves."""
        self.loaded = b""  # in case of an interruption
        self._vessel[: len(position)] = position
        self.run(job)
        self.loaded = self._bytes()
        return self.loaded

    def take_up(self, position: bytes) -> None:
        if position != self.loaded:
            self.do(Job.TAKE_UP, position)

    def greedily(self, position: bytes, turns: int, advance: bool, seed: int) -> bytes:
        if (advance, seed) != self._manner:
            style, self._manner = self._style, (advance, seed)
            style.advances, style.seed, style.noise = advance, seed % (1 << 30), _NOISE * bool(seed)
        self.search.counters.budget = turns
        return self.do(Job.PLAY_GREEDILY, position)

    def greedy_orders(self, position: bytes, advance: bool, seed: int) -> list[Command]:
        self.greedily(position, 1, advance, seed)
        steps = np.asarray(self.ctx.hints.log)[: self.ctx.hints.survey.logged].tolist()
        self.take_up(position)
        return [*commands_for(self._simulator, self.pos, steps)]

    def commands(self, position: bytes, unit: int | None) -> list[Command]:
        """All that are legal but for the end of the turn, or those of one unit."""
        slot = NOBODY if unit is None else self._slots(position).get(unit)
        if slot is None:
            return []
        self.search.members[0] = slot
        self.do(Job.LIST_COMMANDS, position)
        while (count := self.search.counters.choices) == len(self.search.choices):
            self.search = self.search._replace(choices=table(Step, 4 * count))
            self.do(Job.LIST_COMMANDS, position)
        steps = np.asarray(self.search.choices)[:count].tolist()
        asked = self._simulator.script.open_question(self.pos) if unit is None else 0
        answers = map(Answer, range(self.pos.clauses[asked].amount))
        return [*commands_for(self._simulator, self.pos, steps, in_turn=False), *answers]

    def after(self, position: bytes, command: Command) -> bytes:
        """Raises IllegalCommand, or WrongUsage."""
        if self._write(position, command):
            following = self.do(Job.APPLY, position)
            if self.search.counters.played:
                return following
        execute(self.state_of(position), command)  # the rules know why
        raise WrongUsage(
            f"the simulation cannot play {command!r}: it buys at most {MOST_BOUGHT} units, "
            "and a unit cannot choose its path"
        )

    def _write(self, position: bytes, command: Command) -> bool:
        """Make it the first step. False if it names what is not there: kernels check no index."""
        if not isinstance(command, Command):
            raise WrongUsage(f"{command!r} is no Order, Build, UsePower, Answer or EndTurn")
        if isinstance(command, EndTurn):
            self.search.steps[0].action = ENDS_THE_TURN
            return True
        self.take_up(position)
        self._simulator.slots = self._slots(position)
        with suppress(KeyError, TypeError):
            if self._is_sound(command):
                np.asarray(self.search.steps)[:1] = steps_for(self._simulator, self.pos, [command])
                return True
        return False

    def _is_sound(self, command: Order | Build | UsePower | Answer) -> bool:
        board, slots, units = self.start.board, self._simulator.slots, self.pos.units
        if isinstance(command, Build):
            return command.site in board.sites and board.holds(command.at)
        if isinstance(command, Answer):
            return command.option in range(MOST_OPTIONS)
        if isinstance(command, UsePower):
            return True
        if command.via or command.action not in ACTIONS or not board.holds(command.to):
            return False
        if command.action == "use":
            row = steps_for(self._simulator, self.pos, [replace(command, target=None)])[0].ability
            if (self.pos.abilities[row].target == Target.SELF) != (command.target is None):
                return False
        elif command.ability:
            return False
        if command.target is not None:
            aims = command.action in ("attack", "use")
            return aims and board.holds(command.target) and not command.drops
        if not command.drops:
            return True
        riders = [units[slots[each]] for each in dict(command.drops)]
        aboard = sum((r.place, r.carrier) == (Place.ABOARD, slots[command.unit]) for r in riders)
        on_board = all(board.holds(cell) for _, cell in command.drops)
        return command.action == "unload" and aboard == len(command.drops) and on_board

    def _units(self, position: bytes) -> Any:
        return np.frombuffer(position, dtype_of(Unit), offset=self._first_unit)

    def _slots(self, position: bytes) -> dict[int, int]:
        ids = self._units(position)["id"].tolist()
        return dict(zip(ids, range(len(ids)), strict=True))

    def key(self, position: bytes) -> bytes:
        """The position less what tells only how it came about, such as where a unit fell."""
        units = self._units(position).copy()
        ashore, riding = units["place"] == Place.ON_BOARD, units["place"] == Place.ABOARD
        units["boarded"], units["chosen"], units["carrier"][ashore] = 0, 0, NOBODY
        units["cell"][riding] = 0
        turn = np.frombuffer(position, dtype_of(Turn), 1).copy()
        turn["boardings"] = 0
        rest = position[turn.nbytes : self._first_unit]
        return b"".join([turn.tobytes(), rest, units[units["place"] != Place.GONE].tobytes()])

    def state_of(self, position: bytes) -> State:
        self.take_up(position)
        start, state = self.start, read_back(self._simulator, self.pos, self.start)
        markers = [each.sightings.values() if each else () for each in start.intel]
        return survey(replace(state, viewer=start.viewer), markers, [None] * TEAMS)

    def check_side(self, side: int) -> None:
        if side not in self.start.scenario.sides:
            raise WrongUsage(f"the sides are {list(self.start.scenario.sides)}, not {side!r}")

    def worth(self, side: int) -> float:
        """As `judge`, without the time that it takes to name the terms."""
        return self.weigh(side) * float(self.ctx.viewpoint.worth)


class FastSimulation:
    """A `Simulation`: the bytes of one position, and the workbench that plays on them."""

    __slots__ = ("_bench", "_position")

    def __init__(self, bench: Workbench, position: bytes) -> None:
        self._bench, self._position = bench, position

    @classmethod
    def of(cls, cache: SearchCache, indexes: BattleIndexes, profile: Profile, state: State) -> Self:
        with _busy:
            bench = Workbench(cache, indexes.at(state), profile.search)
            return cls(bench, bench.loaded)

    @property
    def to_move(self) -> int:
        return memoryview(self._position).cast("q")[_TO_MOVE]

    @property
    def over(self) -> bool:
        return memoryview(self._position).cast("q")[_WINNER] != PLAYING

    def copy(self) -> Self:
        return type(self)(self._bench, self._position)

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FastSimulation) or other._bench is not self._bench:
            return False
        return self._bench.key(self._position) == self._bench.key(other._position)

    def __hash__(self) -> int:
        return int.from_bytes(blake2b(self._bench.key(self._position), digest_size=7).digest())

    def __repr__(self) -> str:
        return repr(self.state())

    def state(self) -> State:
        with _busy:
            return self._bench.state_of(self._position)

    def legal_commands(self, unit: int | None = None) -> list[Command]:
        if not isinstance(unit, int | np.integer | None):
            raise WrongUsage(f"legal_commands takes a unit's id, not {unit!r}")
        if self.over:
            return []
        with _busy:
            return self._bench.commands(self._position, unit) + [EndTurn()] * (unit is None)

    def apply(self, *commands: Command) -> Self:
        position = self._position
        with _busy:
            for command in commands:
                position = self._bench.after(position, command)
        self._position = position
        return self

    def greedy_orders(self, *, advance: bool = True, seed: int = 0) -> list[Command]:
        with _busy:
            return self._bench.greedy_orders(self._position, advance, seed)

    def greedy_turn(self, turns: int = 1, *, advance: bool = True, seed: int = 0) -> Self:
        if not (isinstance(turns, int | np.integer) and 0 <= turns <= _MOST_TURNS):
            raise WrongUsage(f"turns must be a whole number up to {_MOST_TURNS:,}, not {turns!r}")
        with _busy:
            self._position = self._bench.greedily(self._position, turns, advance, seed)
        return self

    def value(self, side: int) -> float:
        self._bench.check_side(side)
        with _busy:
            self._bench.take_up(self._position)
            return self._bench.worth(side)

    def terms(self, side: int) -> dict[str, float]:
        self._bench.check_side(side)
        with _busy:
            self._bench.take_up(self._position)
            return self._bench.judge(side).terms

"""`commander`'s orders, played out in the simulation."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.commands import Order
from hexfront.sim.compiling.records import Floats
from hexfront.sim.steps import commands_for, steps_for
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.layout import BattleTables
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.jobs import Job
from hexfront_ai.search.stage_gains import STAGES, accounts_of
from hexfront_ai.strategy.memory import Memory


class Gains(NamedTuple):
    """What each stage of a trial brings us. Each table has a column for each stage."""

    lives: Floats
    healths: Floats
    """These two have a row for each unit."""
    holdings: Floats
    """A row for each building, and last one for the game's result."""
    reply: Any
    """The steps of the enemy's reply."""


class Playout(BattleTables):
    """A squad and the enemies that could answer it, with kinds at the prices of this turn."""

    def __init__(
        self,
        cache: SearchCache,
        battle: BattleIndex,
        profile: Profile,
        memory: Memory,
        squad: Sequence[Unit],
    ) -> None:
        weights, scenario = profile.lookahead, battle.state.scenario
        limits = replace(profile.search, friends=weights.enemies, enemies=weights.enemies)
        super().__init__(cache, battle, limits, squad)
        hints, (ours, theirs) = self.ctx.hints, memory.prices
        hints.styles[1].kill = weights.theirs.kills / (weights.theirs.damage or 1)
        for side in scenario.sides:
            for name, price in (ours if scenario.allied(side, battle.side) else theirs).items():
                rows = slice(self._simulator.kind_row(side, name), None, self.pos.game.rank_rows)
                hints.hp_worth[rows] *= price / scenario.rules.units[name].cost

    def play_out(self, orders: Sequence[Order]) -> Gains:
        self.load(tuple(orders))
        self.search.counters.length = len(orders)
        size, units = accounts_of(self.pos) * (STAGES + 1), len(self.pos.units)
        self.run(Job.PLAY_OUT, size // self._width + 1)
        rows = self.search.output[:size].reshape(-1, STAGES + 1)[:, :STAGES].copy()
        reply = np.array(self.ctx.hints.log[: self.ctx.hints.survey.replied])
        return Gains(rows[:units], rows[units : 2 * units], rows[2 * units :], reply)

    def reply_to(self, orders: Sequence[Order], gains: Gains) -> tuple[Order, ...]:
        """The enemy's steps in that trial, as orders."""
        ours = np.asarray(steps_for(self._simulator, self.pos, orders)).tolist()
        commands = commands_for(self._simulator, self.pos, [*ours, *gains.reply.tolist()])
        return tuple(each for each in commands[len(ours) :] if isinstance(each, Order))

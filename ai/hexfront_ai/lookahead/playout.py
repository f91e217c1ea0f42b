"""`commander`'s orders, played out in the simulation."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront.sim.compiling.records import column
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.layout import BattleTables
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.jobs import Job
from hexfront_ai.search.stage_gains import KINDS, STAGES
from hexfront_ai.strategy.memory import Memory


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

    def play_out(self, orders: Sequence[Order]) -> tuple[list[list[float]], list[Cell]]:
        """For each stage its kills, damage and captures; and where the enemy's reply falls."""
        self.load(tuple(orders))
        self.search.counters.length = len(orders)
        self.run(Job.PLAY_OUT)
        gains = self.search.output[: STAGES * KINDS].reshape(STAGES, KINDS).tolist()
        return gains, column(self.ctx.hints.log, "to")[: self.ctx.hints.survey.replied].tolist()

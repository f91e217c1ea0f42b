"""What a run is worth."""

from typing import NamedTuple

from hexfront.expedition.routes import enemy_of, spare_days, worth_of
from hexfront.expedition.runs import is_won
from hexfront.expedition.tables import rules_for, tables
from hexfront.storage.expeditions import Fought, Run

_FOR_WORTH, _FOR_A_ROUND, _FOR_A_BONUS = 3, 10, 40
_FOR_THE_RIVAL, _FOR_A_DAY, _FOR_A_RANK = 500, 150, 20


class Score(NamedTuple):
    """A run's points. All but the first come only with a win."""

    battles: int
    rival: int
    days: int
    army: int
    percent: int
    """The tier's."""

    @property
    def total(self) -> int:
        return (self.battles + self.rival + self.days + self.army) * self.percent // 100


def battle_points(fought: Fought) -> int:
    """By the enemy that was beaten, so a battle that had to be eased is worth less."""
    if fought.result != "won":
        return 0
    spared = max(0, tables().objectives[fought.route.objective].rounds - fought.rounds)
    beaten = worth_of(enemy_of(fought.route))
    return _FOR_WORTH * beaten + _FOR_A_ROUND * spared + _FOR_A_BONUS * fought.bonus


def score_of(run: Run) -> Score:
    won, kinds = is_won(run), rules_for().units
    army = sum(_FOR_WORTH * kinds[v.kind].cost + _FOR_A_RANK * v.rank for v in run.stage.veterans)
    return Score(
        sum(map(battle_points, run.battles)),
        _FOR_THE_RIVAL * won,
        _FOR_A_DAY * spare_days(run) * won,
        army * won,
        tables().tiers[run.outset.tier].score,
    )

"""What each side destroyed and lost in a game, and which of its units did the most."""

from collections import Counter
from dataclasses import dataclass, field

from hexfront.rules.army import Unit
from hexfront.rules.commands import IllegalCommand
from hexfront.rules.events import Attacked, Destroyed, Fired, Struck, TurnBegan, Used
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.state import State
from hexfront.session.moment import Moment
from hexfront.session.record import MatchRecord


@dataclass
class UnitTally:
    """The kills and the damage of one unit."""

    unit: Unit
    kills: int = 0
    damage: int = 0
    worth: float = 0
    """The damage, in what it cost the enemy."""


@dataclass
class Tally:
    """The kills and the losses of every side in a game."""

    kills: Counter[int] = field(default_factory=Counter)
    """By side, as are the losses. Passengers count."""
    losses: Counter[int] = field(default_factory=Counter)
    units: dict[int, UnitTally] = field(default_factory=dict)

    def credit(self, state: State, dealer: Unit, target: Unit, damage: int) -> None:
        """For a shot or an ability. `target` is as that left it."""
        own = self.units.setdefault(dealer.id, UnitTally(dealer))
        kills = 0 if target.hp else 1 + len(target.cargo)
        own.unit, own.kills = dealer, own.kills + kills
        own.damage += damage
        own.worth += damage * state.kind(target).cost / MAX_HP
        self.kills[dealer.side] += kills

    def best(self, side: int) -> UnitTally | None:
        own = (each for each in self.units.values() if each.unit.side == side and each.damage)
        return max(own, key=lambda each: each.worth, default=None)


def tally_of(record: MatchRecord) -> Tally | None:
    """None if its history cannot be played."""
    tally, moment = Tally(), Moment(record.start, record.start_memories)
    for step in record.steps:
        try:
            moment, _ = Moment(moment.state, moment.memories).after(step)
        except IllegalCommand:
            return None
        user: Unit | None = None
        for event in moment.events:
            match event:
                case Destroyed(unit):
                    tally.losses[unit.side] += 1 + len(unit.cargo)
                case Attacked(shooter, target, damage) if shooter and target:
                    tally.credit(moment.state, shooter, target, damage)
                case Used(unit):
                    user = unit
                case TurnBegan() | Fired():
                    user = None
                case Struck(target, damage) if user and not moment.state.allied(
                    user.side, target.side
                ):
                    tally.credit(moment.state, user, target, damage)
    return tally

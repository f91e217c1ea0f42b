"""What each side destroyed and lost in a game, and which of its units did the most."""

from collections import Counter
from dataclasses import dataclass, field

from hexfront.rules.army import Unit
from hexfront.rules.commands import IllegalCommand
from hexfront.rules.events import Attacked, Destroyed
from hexfront.rules.formulas import MAX_HP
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
        for event in moment.events:
            if isinstance(event, Destroyed):
                tally.losses[event.unit.side] += 1 + len(event.unit.cargo)
            elif isinstance(event, Attacked) and event.attacker and event.target:
                shooter, target = event.attacker, event.target
                own = tally.units.setdefault(shooter.id, UnitTally(shooter))
                kills = 0 if target.hp else 1 + len(target.cargo)
                own.unit, own.kills = shooter, own.kills + kills
                own.damage += event.damage
                own.worth += event.damage * moment.state.kind(target).cost / MAX_HP
                tally.kills[shooter.side] += kills
    return tally

"""What a map's author wants to know of one game."""

from collections import Counter
from dataclasses import dataclass, field

from hexfront.rules import events as ev
from hexfront.rules.board import Cell
from hexfront.rules.scripting.facts import goal_status
from hexfront.rules.state import Outcome, State


@dataclass
class Chronicle:
    """What happened in one game."""

    outcome: Outcome | None = None
    """None if it was stopped."""
    last_round: int = 0
    log_odds: list[float] = field(default_factory=list)
    """If the player tells: by side, how it judged its chances after its last turn."""
    fired: dict[int, int] = field(default_factory=dict)
    """By a trigger's number, the round in which it first fired."""
    settled: dict[int, tuple[str, int]] = field(default_factory=dict)
    """By an objective's number, whether it was done or failed, and in which round."""
    bought: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By side and kind."""
    deaths: Counter[tuple[Cell, int]] = field(default_factory=Counter)
    """By hex and side."""
    held: Counter[tuple[Cell, int]] = field(default_factory=Counter)
    """By building and side, for how many turns."""
    turns: int = 0
    taken: set[Cell] = field(default_factory=set)
    forfeits: list[str] = field(default_factory=list)

    def note(self, events: tuple[ev.Event, ...], state: State) -> None:
        """A step's events, and the state that they led to."""
        for event in events:
            match event:
                case ev.Destroyed(unit):
                    self.deaths[unit.cell, unit.side] += 1 + len(unit.cargo)
                case ev.Built(unit):
                    self.bought[unit.side, unit.kind] += 1
                case ev.Captured(cell):
                    self.taken.add(cell)
                case ev.TurnBegan():
                    self.turns += 1
                    self.held.update(state.owners.items())
        for number in state.fired:
            self.fired.setdefault(number, state.round)
        for number, goal in enumerate(state.scenario.script.goals):
            if (status := goal_status(state, goal)) != "open":
                self.settled.setdefault(number, (status, state.round))
        self.outcome, self.last_round = state.outcome, state.round

    def extend(self, rest: "Chronicle") -> None:
        """Add the rest of the game, on a map without a script."""
        self.outcome, self.last_round, self.log_odds = rest.outcome, rest.last_round, rest.log_odds
        self.bought += rest.bought
        self.deaths += rest.deaths
        self.held += rest.held
        self.turns += rest.turns
        self.taken |= rest.taken

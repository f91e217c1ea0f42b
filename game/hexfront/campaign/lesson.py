"""How far a game has come through its tutorial steps, and which commands would go on."""

from collections.abc import Sequence

from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Command, EndTurn, Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.legal import legal_commands
from hexfront.rules.scenario import TutorialStep
from hexfront.rules.scripting.facts import holds
from hexfront.rules.state import State
from hexfront.script_parser.conditions import parse_condition
from hexfront.script_parser.words import Vocabulary
from hexfront.session.debug import History
from hexfront.session.record import MatchStep


class Lesson:
    """A tutorial's steps, and which of them are done.

    Progress is worked out from the game's history alone, so undo and saves carry it.

    A step is done at the first moment at which its condition holds, after those before it.
    """

    def __init__(self, history: History) -> None:
        """Raises BadScript."""
        self._history, start = history, history.moment(0).state
        self.steps = start.scenario.story.steps
        known = Vocabulary.of(start.scenario, start.army)
        self._conditions = [parse_condition(step.until, known, step.cell) for step in self.steps]
        self._followed: list[MatchStep] = []
        self._reached = [self._advanced(0, start)]
        """How many steps were done at each moment of `_followed`."""
        self._answers: tuple[State, int, Sequence[Command]] | None = None

    @property
    def done(self) -> int:
        self._catch_up()
        return self._reached[-1]

    @property
    def step(self) -> TutorialStep | None:
        """None once all are done."""
        return next(iter(self.steps[self.done :]), None)

    @property
    def began_at(self) -> int:
        """The moment of the game at which the present step began."""
        done = self.done
        return self._reached.index(done)

    @property
    def previous_began_at(self) -> int | None:
        began = self.began_at
        return self._reached.index(self._reached[began - 1]) if began else None

    def answers(self) -> Sequence[Command]:
        """The commands that would finish the step at once. None do if it takes several."""
        state, done = self._history.state, self.done
        if not (self._answers and self._answers[0] is state and self._answers[1] == done):
            waiting = done < len(self.steps) and self._conditions[done].alternatives
            commands = legal_commands(view_of(state, state.to_move)) if waiting else ()
            found = [c for c in commands if holds(self._conditions[done], _after(state, c))]
            self._answers = state, done, found
        return self._answers[2]

    def picks(self) -> dict[Cell, list[Cell]]:
        """The answers as a player clicks them: a unit's or site's hex, then the hexes after it."""
        picks: dict[Cell, list[Cell]] = {}
        for command in self.answers():
            if isinstance(command, Build):
                picks.setdefault(command.site, []).append(command.at)
            elif isinstance(command, Order) and (
                unit := self._history.state.army.get(command.unit)
            ):
                picks.setdefault(unit.cell, []).extend(filter(None, (command.target, command.to)))
        return picks

    def allows(self, command: Command) -> bool:
        """A step that one command can finish takes no other, lest it never be finished."""
        if not self.answers():
            return True
        return holds(self._conditions[self.done], _after(self._history.state, command))

    def _catch_up(self) -> None:
        history, followed = self._history, self._followed
        kept = min(len(followed), len(history.steps))
        while kept and followed[kept - 1] is not history.steps[kept - 1]:
            kept -= 1
        del followed[kept:], self._reached[kept + 1 :]
        for index in range(kept, len(history.steps)):
            followed.append(history.steps[index])
            self._reached.append(self._advanced(self._reached[-1], history.moment(index + 1).state))

    def _advanced(self, done: int, state: State) -> int:
        while done < len(self._conditions) and holds(self._conditions[done], state):
            done += 1
        return done


def _after(state: State, command: Command) -> State:
    """Ending the turn leads on to the mover's next one, as if the others passed."""
    mover = state.to_move
    state, _ = execute(state, command)
    while state.to_move != mover and not (state.outcome or state.sides[mover].out):
        state, _ = execute(state, EndTurn())
    return state

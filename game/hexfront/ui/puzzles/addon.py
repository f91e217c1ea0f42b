"""What makes a battle a puzzle: its aim, its hints, and a turn that may end only in a win."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from hexfront.errors import HexfrontError
from hexfront.puzzles.puzzles import list_puzzles, read_puzzle, record_solving
from hexfront.rules.commands import Command, EndTurn
from hexfront.rules.execute import execute
from hexfront.rules.victory import victors
from hexfront.session.debug import History
from hexfront.storage.progress import Medal
from hexfront.text.names import title
from hexfront.text.puzzles import task
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.addon import Addon, CommandGiven, Input, Marks
from hexfront.ui.battle.cards import medal_icon
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.board.turn_marks import turn_marks
from hexfront.ui.kit import theme
from hexfront.ui.kit.keys import PUZZLE
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.puzzles.menu import start_puzzle

_WIDTH = 230


class PuzzleGuide(Addon):
    """The add-on that makes a battle a puzzle."""

    bindings = PUZZLE

    def __init__(self, host: BattleHost, history: History, path: Path) -> None:
        self._history = history
        self._host, self._path, self._puzzle = host, path, read_puzzle(path)
        self._hints = 0
        """How many of the solution's steps have been given away."""
        self._problem = ""

    def actions(self) -> Mapping[str, Callback]:
        host, actions = self._host, dict[str, Callback]()
        if host.selection:
            actions["end_turn"] = partial(host.give, EndTurn())
            if self._hints < len(self._puzzle.solution):
                actions["puzzle_hint"] = self._hint
            if not host.client.at_start:
                actions["start_again"] = partial(host.go_to, 0)
        return actions

    def intercept(self, given: Input) -> bool:
        view = self._host.client.view
        if given != CommandGiven(EndTurn()) or view.to_move in victors(execute(view, EndTurn())[0]):
            return False
        answers = [(tr("Go on"), None), (tr("Start again"), partial(self._host.go_to, 0))]
        self._host.notify(tr("Not yet"), tr("Ending the turn now would not win."), answers)
        return True

    def on_position(self) -> None:
        if self._solved:
            try:
                record_solving(self._path, self._medal)
            except HexfrontError as error:
                self._problem = str(error)

    def dock(self) -> Widget:
        host, puzzle, steps = self._host, self._puzzle, len(self._puzzle.solution)
        acted = any(unit.acted for unit in puzzle.state.army.of_side(puzzle.state.to_move))
        shown = note(tr("Shown: {hints} of {steps} steps.", hints=self._hints, steps=steps))
        column = [
            Text(host.game.title, 17, theme.GOLD, True),
            Text(task(puzzle.state, puzzle.solution), 16, lines=8),
            Text(tr_data(puzzle.about), 13, lines=6) if puzzle.about else None,
            note(tr("Grey units have already acted."), 2) if acted else None,
            note(tr("The order of the moves may matter, and so may the hex to attack from."), 4),
            shown if self._hints else None,
            Gap(grow=True),
            host.button("puzzle_hint"),
            host.button("start_again"),
            Button("puzzles", tr("All puzzles"), host.window.navigator.open_puzzles),
        ]
        return Panel(Column(column), radius=0, width=_WIDTH)

    def marks(self) -> Marks:
        """The hints that are still ahead, as long as the player keeps to them."""
        played, solution = self._played, self._puzzle.solution
        if self._host.animating or solution[: len(played)] != played:
            return Marks()
        ahead, scene = solution[len(played) : self._hints], self._host.scene
        return Marks((), turn_marks(scene.grid, scene.view, ahead, theme.GOOD, len(played) + 1))

    def result_rows(self) -> Sequence[Widget]:
        navigator, paths = self._host.window.navigator, list_puzzles()
        later = paths[paths.index(self._path) + 1 :] if self._path in paths else []
        buttons = [Button("puzzles", tr("All puzzles"), navigator.open_puzzles, grow=True)]
        if later:
            start = partial(start_puzzle, navigator, later[0])
            buttons.append(Button("next", tr("Next puzzle"), start, primary=True, grow=True))
        words = Text(tr("{medal} medal", medal=title(self._medal)), 18, bold=True, grow=True)
        medal = Panel(Row([medal_icon(self._medal, 52), words], gap=14), theme.CARD, 12, 8)
        problem = [note(self._problem, 5, theme.BAD)] if self._problem else []
        return [*[medal] * self._solved, *problem, Row(buttons)]

    @property
    def _played(self) -> tuple[Command, ...]:
        return tuple(command for step in self._history.steps for command in step.commands)

    @property
    def _solved(self) -> bool:
        return self._puzzle.state.to_move in victors(self._host.client.view)

    @property
    def _medal(self) -> Medal:
        return "gold" if not self._hints else "silver" if self._hints == 1 else "bronze"

    def _hint(self) -> None:
        """A player who has left the solution is taken back to the start."""
        if self._puzzle.solution[: len(self._played)] != self._played:
            self._host.go_to(0)
        self._hints = max(self._hints, len(self._played)) + 1

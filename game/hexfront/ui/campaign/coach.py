"""Leads a human through a map's tutorial steps."""

from collections.abc import Mapping, Sequence
from functools import partial

from hexfront.campaign.lesson import Lesson
from hexfront.rules.board import Cell
from hexfront.rules.commands import EndTurn
from hexfront.rules.scenario import TutorialStep
from hexfront.script_parser.words import BadScript
from hexfront.session.debug import History
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.addon import Addon, CommandGiven, Input, Marks, Panels
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.board.marks import border
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.keymap import with_keys
from hexfront.ui.kit.keys import LESSON
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Meter, Text, note
from hexfront.ui.kit.widgets.controls import Pager
from hexfront.ui.kit.widgets.surface import Placed

_WIDTH = 264
_POINTER_SIZE, _POINTER_RISE = 76, 74


class Coach(Addon):
    """The add-on that shows a tutorial's steps."""

    def __init__(self, host: BattleHost, history: History) -> None:
        self._host, self._history = host, history
        self._lesson: Lesson | None = None
        self._corrected = False
        self._pager = Pager(20)
        self._shown = 0
        """The step on the panel. It waits for the board to catch up with the game."""
        if history.state.scenario.story.steps and host.client.own_sides:
            try:
                self._lesson = Lesson(history)
            except BadScript as error:  # a save is not checked as a map is
                host.report_map_problems(tr("A tutorial step has a mistake"), [str(error)])
            else:
                self.bindings, self._shown = LESSON, self._lesson.done

    def actions(self) -> Mapping[str, Callback]:
        lesson, selection, actions = self._lesson, self._host.selection, dict[str, Callback]()
        if lesson and selection and lesson.step:
            midway = len(self._history.steps) > lesson.began_at
            if (moment := lesson.began_at if midway else lesson.previous_began_at) is not None:
                actions["lesson_back"] = partial(self._host.go_to, moment)
            if lesson.answers():
                # The step settles whether the turn may end, so there is no need to ask.
                actions["end_turn"] = partial(self._host.give, EndTurn())
        return actions

    def intercept(self, given: Input) -> bool:
        if not isinstance(given, CommandGiven):
            return False
        self._corrected = self._lesson is not None and not self._lesson.allows(given.command)
        return self._corrected

    def on_position(self) -> None:
        self._corrected = False

    def marks(self) -> Marks:
        return Marks(self._outline(), self._pointer())

    @property
    def pointed_at(self) -> Cell | None:
        """The unit or site to pick first; then the step's own hex, or another that will do."""
        lesson, selection, step = self._lesson, self._host.selection, self._step
        if not (lesson and selection and step) or self._asks_to_end_turn:
            return None
        picks = lesson.picks()
        picked = selection.unit.cell if selection.unit else selection.site
        if picked is None or picked not in picks:
            return next(iter(picks), step.cell)
        return step.cell if step.cell in picks[picked] else picks[picked][0]

    def dock(self) -> Widget | None:
        if (lesson := self._lesson) is None:
            return None
        if self._host.selection and self._shown != lesson.done:
            self._show_next_step(lesson)
        total = len(lesson.steps)
        shown = total if self._history.state.outcome else self._shown
        name = tr("The lesson is over")
        if shown < total:
            name = tr("Step {shown} of {total}", shown=shown + 1, total=total)
        words = tr_data(lesson.steps[shown].text) if shown < total else ""
        correction = tr("Not that yet, so nothing has changed. Try again as the step says.")
        column = [
            Row([Icon(icon("step"), 28), Text(name, 17, theme.GOLD, True, grow=True)]),
            Meter(shown, total, colour=theme.GOLD),
            Gap(height=2),
            self._pager.page_of(with_keys(words), 16, _WIDTH - 32) if words else None,
            self._pager.control() if words else None,
            Panel(note(correction, 3, theme.BAD), theme.CARD, 10) if self._corrected else None,
            Gap(grow=True),
            self._host.button("lesson_back"),
        ]
        return Panel(Column(column), radius=0, width=_WIDTH)

    def panels(self) -> Panels:
        if not self._asks_to_end_turn:
            return Panels()
        window, area = self._host.window.box, self._host.scene.camera.area
        above_the_button = window._replace(height=area.bottom)
        pointer = Row([Icon(icon("pointer"), 52), Gap(width=18)])
        return Panels(floating=[Placed(pointer, (1, 1), above_the_button, margin=2, solid=False)])

    def _outline(self) -> Sequence[Sprite]:
        lesson, step, grid = self._lesson, self._step, self._host.scene.grid
        if not (lesson and step) or self._asks_to_end_turn:
            return ()
        picks = lesson.picks()
        if picks and not any(step.cell in (first, *then) for first, then in picks.items()):
            return ()  # what the step is about has moved, and the pointer follows it
        return border(grid, [step.cell], theme.INK, 20) + border(grid, [step.cell], theme.GOLD, 13)

    def _pointer(self) -> Sequence[Sprite]:
        if (cell := self.pointed_at) is None:
            return ()
        x, y = self._host.scene.grid.centre(cell)
        return [Sprite(icon("pointer"), x, y - _POINTER_RISE, _POINTER_SIZE, _POINTER_SIZE)]

    def _show_next_step(self, lesson: Lesson) -> None:
        self._shown, scene = lesson.done, self._host.scene
        self._pager.page = 0
        if lesson.step:
            scene.camera.reveal(scene.grid.centre(lesson.step.cell))

    @property
    def _step(self) -> TutorialStep | None:
        return self._lesson.step if self._lesson and self._host.selection else None

    @property
    def _asks_to_end_turn(self) -> bool:
        return bool(self._lesson and self._step and list(self._lesson.answers()) == [EndTurn()])

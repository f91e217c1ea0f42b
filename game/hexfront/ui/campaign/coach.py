"""Leads a human through a map's tutorial steps."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from hexfront.authoring.battlefield.conditions import BadCondition
from hexfront.campaign.lesson import Lesson
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command, EndTurn
from hexfront.rules.scenario import TutorialStep
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.board_screen import BoardScreen
from hexfront.ui.battle.orders import Orders
from hexfront.ui.battle.screen import BattleScreen
from hexfront.ui.board.marks import border
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.keys import Binding
from hexfront.ui.kit.widgets import Column, Gap, Icon, Meter, Panel, Place, Row, Text, Widget, note
from hexfront.ui.kit.widgets.base import Callback

_WIDTH = 264
_POINTER_SIZE, _POINTER_RISE = 76, 74
_STEP_BACK = Binding("lesson_back", ("backspace",), "Go back", "Back a tutorial step", "Orders")


class Coach(Addon):
    def __init__(self, screen: BoardScreen) -> None:
        super().__init__(screen)
        self._lesson: Lesson | None = None
        self._corrected = False
        self._shown = 0
        """The step on the panel. It waits for the board to catch up with the match."""
        match = screen.match
        taught = match.state.scenario.story.steps and match.humans
        if taught and isinstance(screen, BattleScreen):
            try:
                self._lesson = Lesson(match)
            except BadCondition as error:  # a save is not checked as a map is
                screen.map_problems = "A tutorial step has a mistake", [str(error)]
            else:
                self.bindings, self._shown = (_STEP_BACK,), self._lesson.done

    def actions(self) -> Mapping[str, Callback]:
        lesson, orders, actions = self._lesson, self._orders, dict[str, Callback]()
        if lesson and orders and lesson.step:
            midway = self.screen.step > lesson.began_at
            if (moment := lesson.began_at if midway else lesson.previous_began_at) is not None:
                actions[_STEP_BACK.action] = partial(self.screen.go_to, moment)
            if lesson.answers():
                # The step settles whether the turn may end, so there is no need to ask.
                actions["end_turn"] = partial(orders.give, EndTurn())
        return actions

    def allows_command(self, command: Command) -> bool:
        self._corrected = self._lesson is not None and not self._lesson.allows(command)
        return not self._corrected

    def on_moment(self) -> None:
        self._corrected = False

    def under_units(self) -> Iterable[Sprite]:
        lesson, step, grid = self._lesson, self._step, self.screen.scene.grid
        if not (lesson and step) or self._asks_to_end_turn:
            return ()
        picks = lesson.picks()
        if picks and not any(step.cell in (first, *then) for first, then in picks.items()):
            return ()  # what the step is about has moved, and the pointer follows it
        return [
            *border(grid, [step.cell], theme.INK, 20),
            *border(grid, [step.cell], theme.GOLD, 13),
        ]

    def over_units(self) -> Iterable[Sprite]:
        if (cell := self.pointed_at) is None:
            return ()
        x, y = self.screen.scene.grid.centre(cell)
        return [Sprite(icon("pointer"), x, y - _POINTER_RISE, _POINTER_SIZE, _POINTER_SIZE)]

    @property
    def pointed_at(self) -> Cell | None:
        """The unit or site to pick first; then the step's own hex, or another that will do."""
        lesson, orders, step = self._lesson, self._orders, self._step
        if not (lesson and orders and step) or self._asks_to_end_turn:
            return None
        selection, picks = orders.selection, lesson.picks()
        picked = selection.unit.cell if selection.unit else selection.site
        if picked is None or picked not in picks:
            return next(iter(picks), step.cell)
        return step.cell if step.cell in picks[picked] else picks[picked][0]

    def dock(self) -> Widget | None:
        if (lesson := self._lesson) is None:
            return None
        if self._orders and self._shown != lesson.done:
            self._turn_the_page(lesson)
        total = len(lesson.steps)
        shown = total if self.screen.match.state.outcome else self._shown
        name = f"Step {shown + 1} of {total}" if shown < total else "The lesson is over"
        correction = "Not that yet, so nothing has changed. Try again as the step says."
        column = [
            Row([Icon(icon("step"), 28), Text(name, 17, theme.GOLD, True, grow=True)]),
            Meter(shown, total, colour=theme.GOLD),
            Gap(height=2),
            Text(lesson.steps[shown].text, 16, lines=22) if shown < total else None,
            Panel(note(correction, 3, theme.BAD), theme.CARD, 10) if self._corrected else None,
            Gap(grow=True),
            self.screen.button(_STEP_BACK.action),
        ]
        return Panel(Column(column), radius=0, width=_WIDTH)

    def panels(self) -> Sequence[Place]:
        if not self._asks_to_end_turn:
            return ()
        window, area = self.screen.window.box, self.screen.board_area
        above_the_button = window._replace(height=area.bottom)
        pointer = Row([Icon(icon("pointer"), 52), Gap(width=18)])
        return [Place(pointer, (1, 1), above_the_button, margin=2, solid=False)]

    def _turn_the_page(self, lesson: Lesson) -> None:
        self._shown, scene = lesson.done, self.screen.scene
        if lesson.step:
            scene.camera.reveal(scene.grid.centre(lesson.step.cell))

    @property
    def _orders(self) -> Orders | None:
        """None unless a human may give orders now."""
        return self.screen.orders if isinstance(self.screen, BattleScreen) else None

    @property
    def _step(self) -> TutorialStep | None:
        return self._lesson.step if self._lesson and self._orders else None

    @property
    def _asks_to_end_turn(self) -> bool:
        return bool(self._lesson and self._step and list(self._lesson.answers()) == [EndTurn()])
